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

export function highlighted([text, reason]) {
  if (reason === "stray") return element("span", { className: reason }, text);
  return reason ? element("mark", { className: reason, title: REASONS[reason] }, text) : text;
}

export const option = (value, words) => element("option", { value }, words);

/** `victim-gender` as “Victim gender”. */
export const fieldInWords = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

export function percent(share) {
  // Enough places that a little never passes for nothing, nor nearly all for everything.
  const fromEnd = Math.min(share, 1 - share);
  let places = 1;
  while (fromEnd > 0 && fromEnd < 10 ** (-2 - places) && places < 6) places += 1;
  return `${(100 * share).toFixed(places)}%`;
}

/** A table that scrolls sideways by itself where it is too wide. */
export function table(headings, rows) {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = element("tbody");
  for (const each of rows) body.append(each);
  return element("div", { className: "scrolls", tabIndex: 0 }, element("table", {}, element("thead", {}, head), body));
}

/** Shows one view, and underlines the navigation button that leads to it, if any does. */
export function showView(view, button) {
  for (const section of document.querySelectorAll(".view")) section.hidden = section.id !== view;
  for (const other of document.querySelectorAll("nav button")) {
    other.setAttribute("aria-current", other.id === button);
  }
  document.body.dataset.view = view;
  // On the first screen the search box is the one thing to do, so it stands in the middle.
  const home = view === "start" ? $("first-step") : document.querySelector("header");
  if ($("search").parentElement !== home) home.append($("search"));
  $("notice").hidden = true;
  scrollTo(0, 0);
}
