// A search: its concordance in any order, its hits over time, and the spellings that it found.

import { addressOf, defineView, place, visit } from "./address.js";
import { act, ask, askForFile } from "./api.js";
import { hitItem } from "./concordance.js";
import { $, count, element, plural } from "./dom.js";
import { csvButton, figure, saveFile } from "./figures.js";
import { showList } from "./lists.js";
import { read } from "./reader.js";

const isByWords = (sort) => sort === "left" || sort === "right";

const quoted = (query) => (query.includes('"') ? query : `“${query}”`);

function hint({ documents, thinned_to: thinned }, sort) {
  if (documents === 0) return "Try fewer words, a word’s beginning followed by *, or ~ after a word for its spellings.";
  const usual = "Open a line to read around it, or mark it here, which makes its document relevant.";
  if (!thinned) return usual;
  return isByWords(sort)
    ? `There are too many to sort at once, so these are the matches in ${count(thinned)} of them, evenly spread. ${usual}`
    : `There are too many to rank, so they are in their own order. ${usual}`;
}

function drawSpread({ forms, over_time: overTime }, thinned) {
  const form = ({ words, matches }) =>
    element("a", { href: addressOf("search", { q: `"${words}"` }) }, words, " ", element("small", {}, count(matches)));
  const heading = thinned ? `Spellings, in ${count(thinned)} of them` : "Spellings";
  $("forms").replaceChildren(element("span", { className: "quiet" }, heading), ...forms.map(form));
  $("forms").hidden = forms.length < 2;
  $("over-time").hidden = !overTime;
  if (!overTime) return;
  const alt = "The share of each period’s documents that the search finds";
  $("over-time-figure").replaceChildren(figure("hits", overTime.svg, alt), csvButton("hits", overTime.sheet.csv));
}

defineView("search", async (settings) => {
  const request = { query: settings.q ?? "", sort: settings.sort || undefined };
  const from = { kind: "search", ...request };
  const spread = ask("spread", request).catch(() => ({ forms: [] }));
  const { total, named } = await showList({
    view: "search",
    settings,
    path: "search",
    request,
    makeItem: (hit) => hitItem(hit, from),
    tools: "search",
    async describe(found) {
      drawSpread(found.documents > 0 ? await spread : { forms: [] }, found.thinned_to);
      $("query").value = request.query;
      $("sort").value = settings.sort ?? "";
      $("items").classList.toggle("aligned", isByWords(settings.sort));
      $("list-title").textContent = `${plural(found.documents, "document")} with ${quoted(request.query)}`;
      $("list-hint").textContent = hint(found, settings.sort);
      $("read-hits").hidden = found.total === 0;
      $("search-tools").hidden = found.documents === 0;
      $("named").hidden = !found.named;
      $("named").textContent = `Open the document ${found.named}`;
      const back = addressOf("search", settings);
      $("named").onclick = () => act(() => read({ kind: "list", back }, found.named));
    },
  });
  $("read-hits").onclick = () => act(() => read({ ...from, back: addressOf("search", settings) }));
  $("save-lines").onclick = () =>
    act(async () => saveFile("-concordance.csv", await askForFile("concordance", request), "text/csv"));
  if (!settings.at) (named && total === 0 ? $("named") : $("read-hits")).focus();
});

$("sort").onchange = () => {
  const settings = { q: place.settings.q, sort: $("sort").value };
  act(() => visit("search", settings));
};

$("search").onsubmit = (event) => {
  event.preventDefault();
  const q = $("query").value.trim();
  if (q) act(() => visit("search", { q }));
};
