// The side panel: counts, the curve, what has been learned and the decades.

import { ask } from "./api.js";
import { $, count, plural, row } from "./dom.js";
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
}

function draw(progress) {
  const { found, read, documents, audits } = progress;
  const from = $("reader").hidden ? "" : document.body.dataset.source;
  $("found").textContent = count(found);
  $("read").textContent = count(read);
  $("unread").textContent = count(documents - read);
  $("elsewhere").hidden = progress.elsewhere === 0;
  $("elsewhere").textContent =
    `The project also keeps your work on ${plural(progress.elsewhere, "other document")}.`;
  $("suggest").hidden = found === 0 || from !== "search";
  drawCurve(progress);
  drawLearned(progress, from === "audit");
  listDecades(progress);
  const sample = audits.findLast(({ waiting, elsewhere }) => waiting > elsewhere);
  $("left").textContent =
    from === "audit" && sample ? `${count(sample.waiting)} of ${count(sample.size)} to go` : "";
}

let newest = 0;

/** Brings the panel up to date, and again once the ranking has caught up. Nothing waits for it. */
export async function refresh() {
  const request = ++newest;
  // If the server has gone, the reader's next action says so.
  const progress = await ask("progress").catch(() => null);
  if (!progress || request !== newest) return;
  draw(progress);
  if (progress.learning) setTimeout(() => request === newest && refresh(), POLL_MS);
}
