// "How common was it?": the samples so far, and what the next one would give.

import { amend, arrive, defineView } from "./address.js";
import { act, ask, choices, save } from "./api.js";
import { $, count, element, fieldInWords, option, percent, row, showView, table } from "./dom.js";
import { estimateResult } from "./draws.js";
import { csvButton } from "./figures.js";
import { refresh } from "./progress.js";
import { read } from "./reader.js";

const HEADINGS = ["Period", "Documents", "Found", "To read", "Likely width", "If it is commoner"];
const USUAL_SIZE = 300;
const OWN_PERIODS = "own";

// The plan whose forecast is on the screen, if it can be drawn.
let planned = null;

function forecastRow(forecast) {
  const width = (name) => `${count(forecast[name])} (${percent(forecast[`share_${name}`])})`;
  const { period, documents, found, to_read: toRead } = forecast;
  const name = period === "all" ? "All" : period;
  return row(name, count(documents), count(found), count(toRead), width("width"), width("width_if_commoner"));
}

function settingsInForm() {
  const isOwn = $("periods").value === OWN_PERIODS;
  $("own-periods").hidden = !isOwn;
  return {
    periods: isOwn ? $("own-periods").value : $("periods").value,
    size: Math.min(Math.max(parseInt($("reads").value) || 1, 1), 1e9),
  };
}

async function replan() {
  const request = settingsInForm();
  planned = null;
  try {
    if (!request.periods.trim()) throw new Error("Write your periods, like 1780-1799, 1800-1839.");
    const { advice, rows, csv, earlier_draws } = await ask("forecast", request);
    planned = { ...request, earlier_draws };
    const parts = [element("p", {}, advice), table(HEADINGS, rows.map(forecastRow)), csvButton("plan", csv)];
    $("forecast").replaceChildren(...parts);
  } catch (error) {
    $("forecast").replaceChildren(element("p", { className: "caution" }, error.message));
  }
  $("draw-sample").disabled = !planned;
  return request;
}

function fillForm(settings, groupings) {
  const options = groupings.map((name) => option(name, fieldInWords(name)));
  const hasDates = groupings.includes("decade");
  if (hasDates) options.push(option("20 years", "Twenty years"), option(OWN_PERIODS, "My own periods"));
  $("periods").replaceChildren(...options, option("none", "None: one figure for all"));
  const periods = settings.periods ?? (hasDates ? "decade" : "none");
  $("periods").value = periods;
  if (!$("periods").value) {
    $("periods").value = OWN_PERIODS;
    $("own-periods").value = periods;
  }
  $("reads").value = settings.size ?? USUAL_SIZE;
}

defineView("estimate", async (settings) => {
  const [{ groupings }, estimates, { draws }] = await Promise.all([choices(), ask("estimates"), ask("progress")]);
  $("estimates").replaceChildren(...estimates.map((each, index) => estimateResult(each, index, draws)).reverse());
  $("sample-title").textContent = estimates.length === 0 ? "Plan a sample" : `Plan sample ${estimates.length + 1}`;
  fillForm(settings, groupings);
  await replan();
  showView("estimate", "to-estimate");
  arrive("estimate", settings);
  refresh();
});

$("sample-plan").oninput = () =>
  act(async () => {
    const settings = await replan();
    if (!$("estimate").hidden) amend(settings);
  });
$("sample-plan").onsubmit = (event) => event.preventDefault();
// A draw is on the record for good, so it takes the button: Enter in a box won't do.
$("draw-sample").onclick = () =>
  act(async () => {
    if ($("estimate").hidden || !planned) return;
    await save("sample", planned);
    await read({ kind: "draw", draw: planned.earlier_draws });
  });
