// Tables of trials, defendants or charges by their fields, and the documents in a cell.

import { addressOf, arrive, defineView, visit } from "./address.js";
import { act, ask, choices } from "./api.js";
import { $, count, element, fieldInWords, option, percent, plural, row, showView, table } from "./dom.js";
import { csvButton, figure } from "./figures.js";
import { documentItem, showList } from "./lists.js";
import { refresh } from "./progress.js";

const FIELDS = ["by", "and", "then"];
const form = $("table-form");

const requestFor = (settings) => ({
  by: FIELDS.map((name) => settings[name]).filter(Boolean),
  unit: settings.unit,
  of: settings.of,
});

function fillForm(settings, { fields, offences }) {
  const options = () => [...fields, "theme"].map((name) => option(name, fieldInWords(name)));
  for (const name of FIELDS) {
    form.elements[name].replaceChildren(...(name === "by" ? [] : [option("", "nothing else")]), ...options());
  }
  for (const only of form.querySelectorAll(".of-trials")) only.hidden = only.disabled = offences.length === 0;
  $("documents-unit").textContent = offences.length === 0 ? "documents" : "trials";
  for (const field of form.elements) field.value = settings[field.name] ?? "";
}

/** The last field goes across, unless it is the only one. */
function drawCounts({ fields, cells }, settings) {
  const wordsOf = fields.map(({ values }) => new Map(values.map(({ value, words }) => [value, words])));
  const inWords = (values) => values.map((value, field) => wordsOf[field].get(value));
  const link = ({ values, count: number }) => {
    const name = inWords(values).join(", ");
    const href = addressOf("cell", { ...settings, values: JSON.stringify(values), name });
    return element("a", { href, title: `List the documents: ${name}` }, count(number));
  };
  const share = (cell) => (cell.share === null ? "" : percent(cell.share));
  const names = fields.map(({ name }) => fieldInWords(name));
  if (fields.length === 1) {
    const rows = cells.map((cell) => row(inWords(cell.values)[0], link(cell), share(cell)));
    return table([names[0], "Count", "Share"], rows);
  }

  const across = fields.at(-1).values;
  const groups = Map.groupBy(cells, ({ values }) => JSON.stringify(values.slice(0, -1)));
  const rows = [...groups.values()].map((group) => {
    const byValue = new Map(group.map((cell) => [cell.values.at(-1), cell]));
    const numbers = across.map(({ value }) => {
      const cell = byValue.get(value);
      return cell ? element("span", {}, link(cell), element("small", {}, share(cell))) : "0";
    });
    return row(inWords(group[0].values.slice(0, -1)).join(", "), ...numbers, count(group[0].out_of));
  });
  return table([names.slice(0, -1).join(", "), ...across.map(({ words }) => words), "All"], rows);
}

function drawTable(shown, settings) {
  const shares = settings.of === "compared" ? "Matched shares" : "Shares";
  const guide = `${shown.fields.length > 1 ? `${shares} are of each row. ` : ""}A count opens its documents.`;
  return [
    element("h3", {}, shown.title),
    element("p", { className: "quiet" }, `${shown.caption} ${guide}`),
    ...shown.notes.map((note) => element("p", { className: "caution" }, note)),
    drawCounts(shown, settings),
    csvButton("table", shown.csv),
    figure("table", shown.svg, `A chart of the table: ${shown.title}`),
  ];
}

defineView("tables", async (given) => {
  const offered = await choices();
  const usual = {
    unit: "trials",
    of: document.body.dataset.stage === "finds" ? "finds" : "all",
    by: offered.fields.includes("decade") ? "decade" : "theme",
  };
  const settings = { ...usual, ...given };
  let parts;
  try {
    parts = drawTable(await ask("table", requestFor(settings)), settings);
  } catch (error) {
    // The form stays, so that she can ask for another table.
    parts = [element("p", { className: "caution" }, error.message)];
  }
  fillForm(settings, offered);
  $("table").replaceChildren(...parts);
  showView("tables", "to-tables");
  arrive("tables", settings);
  refresh();
});

defineView("cell", (settings) =>
  showList({
    view: "cell",
    settings,
    path: "cell",
    request: { ...requestFor(settings), values: JSON.parse(settings.values) },
    makeItem: documentItem,
    tools: "cell",
    button: "to-tables",
    describe({ total }) {
      $("list-title").textContent = `${settings.name}: ${plural(total, "document")}`;
      $("list-hint").textContent = settings.unit === "trials" ? "" : `One trial can have several ${settings.unit}.`;
      $("to-table").href = addressOf("tables", { ...settings, values: "", name: "", shown: "", at: "" });
    },
  }),
);

form.onchange = () => {
  const settings = Object.fromEntries(new FormData(form));
  act(() => visit("tables", settings));
};
