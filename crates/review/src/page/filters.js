// The form that narrows every view to a period, an offence or any query.

import { filters, place, setFilters, visit } from "./address.js";
import { act, ask, choices } from "./api.js";
import { $, option } from "./dom.js";
import { refresh } from "./progress.js";

const form = $("filters");

function offer(name, values) {
  const select = form.elements[name];
  const indented = ({ value, words }) => option(value, value.includes("/") ? `\u2003${words}` : words);
  select.replaceChildren(option("", "Any"), ...values.map(indented));
}

async function open() {
  const { offences, verdicts } = await choices();
  offer("offence", offences);
  offer("verdict", verdicts);
  for (const label of form.querySelectorAll(".of-trials")) label.hidden = offences.length === 0;
  for (const field of form.querySelectorAll("[name]")) field.value = filters[field.name] ?? "";
  setOpen(true);
  form.elements.from.focus();
}

function setOpen(isOpen) {
  form.hidden = !isOpen;
  $("narrow").ariaExpanded = isOpen;
}

async function apply(values) {
  const before = filters;
  setFilters(values);
  try {
    await ask("progress");
  } catch (error) {
    setFilters(before);
    throw error;
  }
  setOpen(false);
  refresh();
  // Her place in a list or a trial belongs to the documents that she is leaving.
  await visit(place.view, { ...place.settings, id: "", shown: "", at: "", back: "" });
}

$("narrow").onclick = () => (form.hidden ? act(open) : setOpen(false));
$("clear-filters").onclick = () => act(() => apply({}));
form.onsubmit = (event) => {
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  act(() => apply(values));
};
