// The result of an audit or a sample, as its own view and the last screen of its reading both show it.

import { addressOf } from "./address.js";
import { ask } from "./api.js";
import { count, element, percent, plural, row, table } from "./dom.js";
import { csvButton, figure, quotable } from "./figures.js";

const ESTIMATE_HEADINGS = ["Period", "Documents", "Found", "Estimate", "95% interval", "Share", "95% interval"];

const readOn = (draw) => element("a", { className: "button primary", href: addressOf("read", { draw }) }, "Read on");

export function auditResult(audit, index) {
  const { date, unread, size, relevant, skipped, waiting, withdrawn, recall } = audit;
  const doubts = [
    waiting && `${count(waiting)} still unread`,
    skipped && `${count(skipped)} skipped`,
    withdrawn && `${plural(withdrawn, "earlier label")} since withdrawn`,
  ].filter(Boolean);
  const title = waiting ? `${plural(waiting, "read")} to go` : `you had found at least ${recall}%`;
  return element(
    "div",
    { className: "result" },
    element("h3", {}, `Audit ${index + 1}: ${title}`),
    quotable(audit.statement),
    !audit.is_open &&
      element(
        "p",
        {},
        "Other documents are open now, and this audit says nothing about them as a whole. ",
        audit.elsewhere > 0 && `${count(audit.elsewhere)} of its sample can be read only when its own are open.`,
      ),
    element(
      "p",
      { className: "quiet" },
      `${count(size)} drawn from ${count(unread)} unread on ${date}; ${count(relevant)} called relevant. `,
      doubts.length > 0 && `Also counted as relevant: ${doubts.join(", ")}. `,
      "This is a limit, not an estimate, and it takes your decisions to be right.",
    ),
    waiting > audit.elsewhere && readOn(audit.draw),
  );
}

function estimateRow({ period, documents, found, estimate, low, high, share, share_low: least, share_high: most }) {
  return row(
    period === "all" ? "All" : period,
    count(documents),
    count(found),
    count(estimate),
    `${count(low)} to ${count(high)}`,
    percent(share),
    `${percent(least)} to ${percent(most)}`,
  );
}

/** `draws` says how far the reading of each has come. */
export function estimateResult(estimate, index, draws) {
  const { size, waiting, readable } = draws[estimate.draw];
  const parts = [
    table(ESTIMATE_HEADINGS, estimate.rows.map(estimateRow)),
    csvButton("estimate", estimate.csv),
    figure("estimate", estimate.svg, "The theme’s share of each period, with its interval"),
    element("h4", {}, "For your paper"),
    quotable(estimate.method),
  ];
  const early = element("summary", {}, "The result so far, which every unread document widens");
  return element(
    "div",
    { className: "result" },
    element("h3", {}, `Sample ${index + 1}: ${waiting ? `${plural(waiting, "read")} to go` : estimate.result}`),
    element("p", { className: "quiet" }, `${count(size)} drawn on ${estimate.date}.`),
    waiting > readable && element("p", {}, `${count(waiting - readable)} can be read only when its own documents are open.`),
    readable > 0 && element("p", {}, readOn(estimate.draw)),
    ...(waiting ? [element("details", {}, early, ...parts)] : parts),
  );
}

/** The result of the draw that has this index, or else of the newest. */
export async function resultOf(wanted) {
  const { draws } = await ask("progress");
  const draw = wanted ?? draws.length - 1;
  if (!draws[draw]) return "";
  const all = await ask(draws[draw].is_audit ? "audits" : "estimates");
  const index = all.findIndex((each) => each.draw === draw);
  return draws[draw].is_audit ? auditResult(all[index], index) : estimateResult(all[index], index, draws);
}
