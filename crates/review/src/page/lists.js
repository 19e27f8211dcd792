// A search's hits and the earlier decisions: two lists that lead to the reader.

import { act, ask } from "./api.js";
import { $, badge, element, longDate, marked, plural, showView } from "./dom.js";
import { read } from "./reader.js";

const CHOSEN = {
  search: "from a search",
  ranking: "suggested",
  import: "imported",
  audit: "drawn at random",
};

function item({ id, date, text, verdict, chosen, note }, source) {
  const facts = [date && longDate(date), id, CHOSEN[chosen]].filter(Boolean).join(" · ");
  const button = element(
    "button",
    { onclick: () => act(() => read(source, id)) },
    element("span", { className: "heading quiet" }, facts, badge(verdict)),
    element("span", { className: "snippet" }, ...text.map(marked)),
    note && element("span", { className: "note" }, note),
  );
  return element("li", {}, button);
}

/** Fills the list, from `offset` on, and returns its full length. */
async function fill(path, request, source, offset = 0) {
  const { total, items } = await ask(path, { ...request, offset });
  if (offset === 0) $("items").replaceChildren();
  $("items").append(...items.map((each) => item(each, source)));
  if (offset > 0) $("items").children[offset]?.firstChild.focus();
  $("more").hidden = offset + items.length >= total;
  $("more").onclick = () => act(() => fill(path, request, source, $("items").children.length));
  return total;
}

export async function search(query) {
  const source = { kind: "search", query };
  const total = await fill("search", { query }, source);
  $("query").value = query;
  $("list-title").textContent = `${plural(total, "document")} with “${query}”`;
  $("list-hint").textContent =
    total > 0 ? "" : "Try fewer words, another spelling, or a word’s beginning followed by *.";
  $("filter").hidden = true;
  $("read-hits").hidden = total === 0;
  $("read-hits").onclick = () => act(() => read(source));
  showView("list");
  $("read-hits").focus();
}

export async function history() {
  const total = await fill("history", { verdict: $("filter").value || null });
  $("list-title").textContent = plural(total, "decision");
  $("list-hint").textContent = total > 0 ? "Newest first. Open one to change it or its note." : "";
  $("filter").hidden = false;
  $("read-hits").hidden = true;
  showView("list", "to-history");
}

$("filter").onchange = () => act(history);
