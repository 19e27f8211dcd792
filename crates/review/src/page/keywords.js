// The words that set the finds apart.

import { addressOf, arrive, defineView, visit } from "./address.js";
import { act, ask } from "./api.js";
import { $, count, element, row, showView, table } from "./dom.js";
import { csvButton } from "./figures.js";
import { refresh } from "./progress.js";

const HEADINGS = ["Words", "Finds", "In the finds", "In the others", "Log-likelihood", "Log ratio"];

function keywordRow({ words, finds, in_finds: inFinds, in_others: inOthers, log_likelihood: sureness, log_ratio: size }) {
  const link = element("a", { href: addressOf("search", { q: `"${words}"`, sort: "right" }) }, words);
  return row(link, count(finds), count(inFinds), count(inOthers), sureness.toFixed(1), size.toFixed(1));
}

defineView("words", async (settings) => {
  let parts;
  try {
    const { caption, rows, csv } = await ask("keywords", { passages: settings.of === "passages" });
    parts = [element("p", { className: "quiet" }, caption)];
    if (rows.length > 0) parts.push(table(HEADINGS, rows.map(keywordRow)), csvButton("keywords", csv));
  } catch (error) {
    parts = [element("p", { className: "caution" }, error.message)];
  }
  $("words-of").value = settings.of ?? "";
  $("keyword-list").replaceChildren(...parts);
  showView("keywords", "to-words");
  arrive("words", settings);
  refresh();
});

$("words-of").onchange = () => {
  const of = $("words-of").value;
  act(() => visit("words", { of }));
};
