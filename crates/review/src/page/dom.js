// Small helpers for the page. Text only ever becomes text nodes, never markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const row = (...cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));

export const count = (number) => number.toLocaleString("en-GB");

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const VERDICTS = { relevant: "Relevant", irrelevant: "Not relevant", skipped: "Skipped" };

export const badge = (verdict) =>
  verdict ? element("span", { className: `badge ${verdict}` }, VERDICTS[verdict]) : "";

const REASONS = {
  match: "Matches your search",
  for: "Speaks for your theme",
  against: "Speaks against your theme",
};

export const highlighted = ([text, reason]) =>
  reason ? element("mark", { className: reason, title: REASONS[reason] }, text) : text;

/** Shows one view, and underlines the navigation button that leads to it, if any does. */
export function showView(view, button) {
  for (const section of document.querySelectorAll(".view")) section.hidden = section.id !== view;
  for (const other of document.querySelectorAll("nav button")) {
    other.setAttribute("aria-current", other.id === button);
  }
  $("notice").hidden = true;
  scrollTo(0, 0);
}
