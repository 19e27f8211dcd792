// The list of documents that a search, the decisions and a table's cell all use. It keeps the reader's
// place in its address, so that she comes back to the same item.

import { addressOf, amend, arrive, place } from "./address.js";
import { act, ask } from "./api.js";
import { $, badge, element, showView } from "./dom.js";
import { refresh } from "./progress.js";
import { read } from "./reader.js";

const CHOSEN = {
  search: "looked up",
  ranking: "suggested",
  import: "imported",
  audit: "drawn at random",
  sample: "drawn at random",
};

export function quotation(words, isLost) {
  const loss = isLost && element("span", { className: "quiet" }, " (not in this text)");
  return element("span", { className: "snippet quotation" }, words, loss);
}

/** A document's facts and opening, with its marks and note. */
export function summary({ id, date, opening, marks, verdict, chosen, note, changed, elsewhere }) {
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
    ...marks.map(({ words, span }) => quotation(words, !span && !elsewhere)),
    note && element("span", { className: "note" }, note),
  ];
}

/** Reads the document of the item that has `node` in it, and notes where to come back to. */
export function openItem(node, from, id, span) {
  const items = [...$("items").children];
  amend({ at: items.indexOf(node.closest("li")) });
  const back = addressOf(place.view, place.settings);
  return act(() => read({ ...from, back }, id, span));
}

/** An item that opens its document, and returns to the list after a decision. */
export function documentItem(listed) {
  const onclick = (event) => openItem(event.currentTarget, { kind: "list" }, listed.id);
  return element("li", {}, element("button", { className: "entry", onclick }, ...summary(listed)));
}

/**
 * Shows the list that `path` answers `request` with. `describe` is given the first answer, and
 * fills in the heading. Only the `tools` with that id are shown above the list.
 */
export async function showList({ view, settings, path, request, makeItem, describe, tools, button }) {
  const first = await ask(path, { ...request, offset: 0 });
  const items = first.items.map(makeItem);
  const fetchMore = async (offset) => (await ask(path, { ...request, offset })).items.map(makeItem);
  while (items.length < Math.min(Number(settings.shown) || 0, first.total)) {
    const more = await fetchMore(items.length);
    if (more.length === 0) break;
    items.push(...more);
  }

  $("items").replaceChildren(...items);
  $("items").className = "";
  $("more").hidden = items.length >= first.total;
  $("more").onclick = () =>
    act(async () => {
      const more = await fetchMore($("items").children.length);
      $("items").append(...more);
      more[0]?.querySelector("button")?.focus();
      $("more").hidden = $("items").children.length >= first.total;
      amend({ shown: $("items").children.length });
    });
  for (const each of $("list").querySelectorAll("[data-list]")) each.hidden = each.dataset.list !== tools;
  await describe(first);
  showView("list", button);
  arrive(view, settings);
  refresh();

  const last = settings.at ? (items[settings.at] ?? items.at(-1)) : undefined;
  last?.scrollIntoView({ block: "center" });
  last?.querySelector("button")?.focus({ preventScroll: true });
  return first;
}
