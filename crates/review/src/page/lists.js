// A search's hits and the earlier decisions: two lists that lead to the reader.

import { act, ask } from "./api.js";
import { withdraw } from "./decide.js";
import { $, badge, element, marked, plural, showView } from "./dom.js";
import { onDeliberateClick } from "./input.js";
import { refresh } from "./progress.js";
import { read } from "./reader.js";

const CHOSEN = {
  search: "from a search",
  ranking: "suggested",
  import: "imported",
  audit: "drawn at random",
};

function summary({ id, date, text, verdict, chosen, note, changed, elsewhere }) {
  const facts = [
    date,
    id,
    CHOSEN[chosen],
    changed && "its text has changed since",
    elsewhere && "not among these documents",
  ];
  return [
    element("span", { className: "heading quiet" }, facts.filter(Boolean).join(" · "), badge(verdict)),
    element("span", { className: "snippet" }, ...text.map(marked)),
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

function item(listed, source) {
  if (listed.elsewhere) return itemElsewhere(listed);
  const onclick = () => act(() => read(source, listed.id));
  return element("li", {}, element("button", { className: "entry", onclick }, ...summary(listed)));
}

/** Fills the list, from `offset` on, and returns its full length and any spellings. */
async function fill(path, request, source, offset = 0) {
  const { total, spellings, items } = await ask(path, { ...request, offset });
  if (offset === 0) $("items").replaceChildren();
  $("items").append(...items.map((each) => item(each, source)));
  if (offset > 0) $("items").children[offset]?.firstChild.focus();
  $("more").hidden = offset + items.length >= total;
  $("more").onclick = () => act(() => fill(path, request, source, $("items").children.length));
  return { total, spellings };
}

function searchHint(total, spellings) {
  if (total === 0) return "Try fewer words, a word’s beginning followed by *, or ~ after a word for its spellings.";
  return spellings.length > 0 ? `Spellings: ${spellings.join(", ")}.` : "";
}

export async function search(query) {
  const source = { kind: "search", query };
  const { total, spellings } = await fill("search", { query }, source);
  $("query").value = query;
  $("list-title").textContent = `${plural(total, "document")} with “${query}”`;
  $("list-hint").textContent = searchHint(total, spellings);
  $("filter").hidden = true;
  $("read-hits").hidden = total === 0;
  $("read-hits").onclick = () => act(() => read(source));
  showView("list");
  $("read-hits").focus();
}

export async function history() {
  const { total } = await fill("history", { verdict: $("filter").value || null });
  $("list-title").textContent = plural(total, "decision");
  $("list-hint").textContent = total > 0 ? "Newest first. Open one to change or withdraw it, or for its note." : "";
  $("filter").hidden = false;
  $("read-hits").hidden = true;
  showView("list", "to-history");
}

$("filter").onchange = () => act(history);
