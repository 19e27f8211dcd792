// The list of earlier decisions, which can be searched by their notes and marks.

import { defineView, place, visit } from "./address.js";
import { act } from "./api.js";
import { withdraw } from "./decide.js";
import { $, element, plural } from "./dom.js";
import { onDeliberateClick } from "./input.js";
import { documentItem, showList, summary } from "./lists.js";

/** A document that is not open can't be read, but its decision can still be withdrawn. */
function itemElsewhere(listed) {
  const entry = element("div", { className: "entry" }, ...summary(listed));
  if (listed.verdict) {
    const button = element("button", { className: "link" }, "Withdraw");
    onDeliberateClick(button, () => act(() => withdraw(listed).then(() => visit("decisions", place.settings))));
    entry.append(button);
  }
  return element("li", {}, entry);
}

defineView("decisions", (settings) =>
  showList({
    view: "decisions",
    settings,
    path: "history",
    request: { verdict: settings.only || null, words: settings.words ?? "" },
    makeItem: (listed) => (listed.elsewhere ? itemElsewhere(listed) : documentItem(listed)),
    tools: "decisions",
    button: "to-history",
    describe({ total }) {
      $("filter").value = settings.only ?? "";
      $("words").value = settings.words ?? "";
      $("list-title").textContent = plural(total, "decision");
      $("list-hint").textContent =
        total > 0 ? "Newest first. Open one to change or withdraw it, or for its marks and note." : "";
    },
  }),
);

function narrow(event) {
  event.preventDefault();
  const settings = { only: $("filter").value, words: $("words").value.trim() };
  act(() => visit("decisions", settings));
}

$("filter").onchange = $("decision-tools").onsubmit = narrow;
