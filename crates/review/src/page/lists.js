// A search's hits and the earlier decisions: two lists that lead to the reader.

import { act, ask } from "./api.js";
import { hitItem } from "./concordance.js";
import { withdraw } from "./decide.js";
import { $, badge, element, plural, showView } from "./dom.js";
import { onDeliberateClick } from "./input.js";
import { refresh } from "./progress.js";
import { read, source } from "./reader.js";

const CHOSEN = {
  search: "from a search",
  ranking: "suggested",
  import: "imported",
  audit: "drawn at random",
};

function quotation({ words, span }, elsewhere) {
  const isLost = !span && !elsewhere;
  return element(
    "span",
    { className: "snippet quotation" },
    words,
    isLost && element("span", { className: "quiet" }, " (not in this text)"),
  );
}

function summary({ id, date, opening, marks, verdict, chosen, note, changed, elsewhere }) {
  const facts = [
    date,
    id,
    CHOSEN[chosen],
    changed && "its text has changed since",
    elsewhere && "not among these documents",
    marks.length > 0 && verdict !== "relevant" && "its marks teach nothing",
  ];
  return [
    element("span", { className: "heading quiet" }, facts.filter(Boolean).join(" · "), badge(verdict)),
    element("span", { className: marks.length > 0 ? "opening quiet" : "snippet" }, opening),
    ...marks.map((mark) => quotation(mark, elsewhere)),
    note && element("span", { className: "note" }, note),
  ];
}

/** A document that is not open can't be read, but its decision can still be withdrawn. */
function itemElsewhere(listed) {
  const entry = element("div", { className: "entry" }, ...summary(listed));
  if (listed.verdict) {
    const button = element("button", { className: "link" }, "Withdraw");
    onDeliberateClick(button, () => act(() => withdraw(listed).then(history).then(refresh)));
    entry.append(button);
  }
  return element("li", {}, entry);
}

function decisionItem(listed) {
  if (listed.elsewhere) return itemElsewhere(listed);
  const onclick = () => act(() => read(source, listed.id));
  return element("li", {}, element("button", { className: "entry", onclick }, ...summary(listed)));
}

/** Fills the list, from `offset` on, and returns its full length and any spellings. */
async function fill(path, request, makeItem, offset = 0) {
  const { total, spellings, items } = await ask(path, { ...request, offset });
  if (offset === 0) $("items").replaceChildren();
  $("items").append(...items.map(makeItem));
  if (offset > 0) $("items").children[offset]?.querySelector("button")?.focus();
  $("more").hidden = offset + items.length >= total;
  $("more").onclick = () => act(() => fill(path, request, makeItem, $("items").children.length));
  return { total, spellings };
}

function searchHint(total, spellings) {
  if (total === 0) return "Try fewer words, a word’s beginning followed by *, or ~ after a word for its spellings.";
  const hint = "Open a line to read around it, or mark it here, which makes its document relevant.";
  return spellings.length > 0 ? `Spellings: ${spellings.join(", ")}. ${hint}` : hint;
}

export async function search(query) {
  const from = { kind: "search", query };
  const { total, spellings } = await fill("search", { query }, (hit) => hitItem(hit, from));
  $("query").value = query;
  $("list-title").textContent = `${plural(total, "document")} with “${query}”`;
  $("list-hint").textContent = searchHint(total, spellings);
  $("filter").hidden = true;
  $("read-hits").hidden = total === 0;
  $("read-hits").onclick = () => act(() => read(from));
  showView("list");
  $("read-hits").focus();
}

export async function history() {
  const { total } = await fill("history", { verdict: $("filter").value || null }, decisionItem);
  $("list-title").textContent = plural(total, "decision");
  $("list-hint").textContent = total > 0 ? "Newest first. Open one to change or withdraw it, or for its marks and note." : "";
  $("filter").hidden = false;
  $("read-hits").hidden = true;
  showView("list", "to-history");
}

$("filter").onchange = () => act(history);
