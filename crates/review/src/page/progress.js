// The side panel: counts, the curve, what has been learned and the decades. Also the bar under the header.

import { addressOf } from "./address.js";
import { ask } from "./api.js";
import { $, count, plural, row } from "./dom.js";
import { saveFile } from "./figures.js";
import { drawLearned } from "./leads.js";

const RECENT = 50;
const POLL_MS = 250;
// The plot's corners, as the axes in the page have them.
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 274, 10, 108];

const finds = (reads) => reads.replaceAll("0", "").length;

function drawCurve({ curve, imported, skipped }) {
  $("curve-panel").hidden = !curve;
  if (!curve) return;
  const total = finds(curve);
  let found = 0;
  const points = [...curve].map((relevant, index) => {
    found += Number(relevant);
    const x = LEFT + ((RIGHT - LEFT) * (index + 1)) / curve.length;
    const y = BOTTOM - ((BOTTOM - TOP) * found) / Math.max(total, 1);
    return `L${x.toFixed(1)} ${y.toFixed(1)}`;
  });
  const line = `M${LEFT} ${BOTTOM}${points.join("")}`;
  $("curve-line").setAttribute("d", line);
  $("curve-area").setAttribute("d", `${line}V${BOTTOM}Z`);
  $("curve-found").textContent = total ? count(total) : "";
  $("curve-read").textContent = `${count(curve.length)} read`;
  const recent = curve.slice(-RECENT);
  $("pace").textContent = [
    `${finds(recent)} relevant in your last ${recent.length}.`,
    skipped ? `You have skipped ${count(skipped)}.` : "",
    imported ? `Leaves out ${plural(imported, "imported label")}.` : "",
  ].join(" ");
}

function listDecades(progress) {
  const decades = Object.entries(progress.decades).map(([year, counts]) => [`${year}s`, counts]);
  if (decades.length > 0 && progress.undated.documents > 0) {
    decades.push(["Undated", progress.undated]);
  }
  const most = Math.max(1, ...decades.map(([, { found }]) => found));
  const rows = decades.map(([decade, { found, read, documents }]) => {
    const made = row(decade, count(found), count(read), count(documents - read));
    made.style.setProperty("--share", `${(100 * found) / most}%`);
    return made;
  });
  $("decades").replaceChildren(...rows);
  $("decades-panel").hidden = rows.length === 0;
  $("as-table").href = addressOf("tables", { of: "all", by: "decade", and: "theme" });
}

/** An unfinished draw is easy to forget, so it is named until it is done. */
function drawUnfinished(draws, isReadingADraw) {
  const current = isReadingADraw ? draws[document.body.dataset.draw] : undefined;
  $("left").textContent = current?.waiting ? `${count(current.waiting)} of ${count(current.size)} to go` : "";
  const draw = draws.findLastIndex(({ readable }) => readable > 0);
  $("unfinished").hidden = draw < 0 || isReadingADraw;
  if (draw < 0) return;
  $("unfinished").textContent = `Finish your ${draws[draw].is_audit ? "audit" : "sample"}: ${count(draws[draw].waiting)} to go`;
  $("unfinished").href = addressOf("read", { draw });
}

function drawBar({ found, read, documents, filters, has_begun: hasBegun, has_finds: hasFinds }) {
  // The page offers only what she has a use for so far.
  document.body.dataset.stage = (hasFinds && "finds") || (hasBegun && "begun") || "new";
  const all = plural(documents, document.body.dataset.noun);
  $("scope").textContent = filters ? `${all}: ${filters}` : `All ${all}`;
  $("narrow").textContent = filters ? "Change" : "Narrow them";
  $("clear-filters").hidden = !filters;
  $("tally").textContent = `${count(found)} found · ${count(read)} read`;
}

function drawPanel(progress) {
  const { found, read, documents } = progress;
  const from = $("reader").hidden ? "" : document.body.dataset.source;
  drawBar(progress);
  drawUnfinished(progress.draws, from === "draw");
  $("found").textContent = count(found);
  $("read").textContent = count(read);
  $("unread").textContent = count(documents - read);
  $("elsewhere").hidden = progress.elsewhere === 0;
  $("elsewhere").textContent =
    `The project also keeps your work on ${plural(progress.elsewhere, "other document")}.`;
  $("suggest").hidden = found === 0 || from !== "search";
  drawCurve(progress);
  drawLearned(progress, from === "draw");
  listDecades(progress);
}

let newest = 0;

/** Brings the panel up to date, and again once the ranking has caught up. Nothing waits for it. */
export async function refresh() {
  const request = ++newest;
  // If the server has gone, the reader's next action says so.
  const progress = await ask("progress").catch(() => null);
  if (!progress || request !== newest) return;
  drawPanel(progress);
  if (progress.learning) setTimeout(() => request === newest && refresh(), POLL_MS);
}

$("save-curve").onclick = () => saveFile("-reading.svg", new XMLSerializer().serializeToString($("curve")), "image/svg+xml");
