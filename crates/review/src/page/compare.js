// Another reader's labels: every disagreement at once, and nothing changes until all are settled.

import { addressOf, arrive, defineView } from "./address.js";
import { act, ask, save } from "./api.js";
import { $, VERDICTS, count, element, plural, showView } from "./dom.js";
import { csvButton, quotable } from "./figures.js";
import { quotation, summary } from "./lists.js";
import { refresh } from "./progress.js";

const MOST_BYTES = 47 * 2 ** 20;

// The other reader's file, and whose label is to stand for each document. They last while she goes
// to read one of them.
let file = null;
let settlements = new Map();
let disputed = [];

function readFile(chosen) {
  if (chosen.size > MOST_BYTES) throw new Error(`${chosen.name} is too large; export its labels as a table.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: chosen.name, bytes: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(chosen);
  });
}

function drawButton() {
  const left = disputed.filter((id) => !settlements.has(id)).length;
  $("settle").disabled = left > 0;
  $("settle").textContent = left > 0 ? `${plural(left, "disagreement")} to settle` : "Import their labels";
}

function disagreement(listed, index) {
  const { id, verdict } = listed;
  const choice = (side, words) => {
    const onchange = () => {
      settlements.set(id, side);
      drawButton();
    };
    const checked = settlements.get(id) === side;
    return element("label", {}, element("input", { type: "radio", name: `side-${index}`, value: side, checked, onchange }), words);
  };
  const theirs = verdict === "relevant" ? "irrelevant" : "relevant";
  const href = addressOf("read", { source: "list", id, back: addressOf("compare") });
  return element(
    "li",
    { className: "entry" },
    ...summary(listed),
    (listed.their_quotations.length > 0 || listed.their_note) && element("span", { className: "quiet" }, "The other reader:"),
    ...listed.their_quotations.map((words) => quotation(words)),
    listed.their_note && element("span", { className: "note" }, listed.their_note),
    element(
      "div",
      { className: "choices" },
      choice("mine", `Keep mine: ${VERDICTS[verdict].toLowerCase()}`),
      choice("theirs", `Take theirs: ${VERDICTS[theirs].toLowerCase()}`),
      element("a", { href }, "Read it"),
    ),
  );
}

async function compare() {
  $("comparison").hidden = true;
  if (!file) return;
  const { agreement, new: added, disagreements, csv } = await ask("compare", file);
  disputed = disagreements.map(({ id }) => id);
  $("agreement").replaceChildren(
    quotable(agreement),
    added > 0 ? element("p", {}, `${file.name} also has ${plural(added, "label")} for documents that you have not judged.`) : "",
    disputed.length > 0 ? csvButton("disagreements", csv) : "",
  );
  $("disagreements").replaceChildren(...disagreements.map(disagreement));
  drawButton();
  $("comparison").hidden = false;
}

defineView("compare", async () => {
  $("settled").textContent = "";
  showView("compare", "to-history");
  arrive("compare");
  refresh();
  await compare();
});

$("their-file").onchange = () =>
  act(async () => {
    const [chosen] = $("their-file").files;
    // Otherwise the same file, once mended, could not be chosen again.
    $("their-file").value = "";
    $("settled").textContent = "";
    settlements = new Map();
    file = chosen ? await readFile(chosen) : null;
    await compare();
  });

$("settle").onclick = () =>
  act(async () => {
    if (!file) return;
    const added = await save("settle", { ...file, settlements: Object.fromEntries(settlements) }, "Not imported");
    $("settled").textContent = `Imported from ${file.name}: ${count(added)} new or changed.`;
    file = null;
    await compare();
    refresh();
  });
