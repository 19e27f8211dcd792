// Unpacks the pieces that the reader asks for and puts them in place. All markup, figures and
// escaping come ready-made from the program that wrote the page.
//
// The address holds all that the reader has chosen, and the page follows it:
// report.html?learner=tfidf&measure=recall&offence=kill#1830s:theft/burglary
"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

/** The sheet for a chosen cell. A report of one cell has none. */
const dialog = $("dialog");

// Packs

const unpacked = new Map();

/** A pack's pieces by name; none if there is no such pack. */
function pack(name) {
  if (!unpacked.has(name)) unpacked.set(name, unpack(document.getElementById(name)));
  return unpacked.get(name);
}

async function unpack(element) {
  if (!element) return {};
  const bytes = Uint8Array.from(atob(element.textContent), (byte) => byte.charCodeAt(0));
  const json = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(json).json();
}

const shownIn = new Map();

/** Puts markup in an element, unless it is there already: replacing it would drop the focus. */
function put(selector, markup = "") {
  if (shownIn.get(selector) === markup) return false;
  shownIn.set(selector, markup);
  $(selector).innerHTML = markup;
  return true;
}

// The address

/** Mail programs often escape the colon and the slash. */
function decoded(hash) {
  try {
    return decodeURIComponent(hash);
  } catch {
    return hash;
  }
}

const isAddressed = (hash) => decoded(hash) === decoded(location.hash);

/** The cell in an address such as #1830s:theft/burglary, if it has one. */
const addressedCell = () => decoded(location.hash).match(/^#(?<period>[^:]+):(?<offence>.*)$/s)?.groups;

const nameInAddress = (option) => option.dataset.name ?? option.value;

const defaultOption = (menu) => menu.querySelector("[selected]") ?? menu.options[0];

function rememberChoice(menu) {
  const address = new URL(location);
  address.searchParams.set(menu.name, nameInAddress(menu.selectedOptions[0]));
  history.replaceState(null, "", address);
}

function setMenus() {
  for (const menu of $$("select")) {
    const wanted = new URLSearchParams(location.search).get(menu.name);
    const option = [...menu.options].find((option) => nameInAddress(option) === wanted);
    (option ?? defaultOption(menu)).selected = true;
    if (wanted && !option) {
      warn(`This report has no ${menu.name} called “${wanted}”.`);
      rememberChoice(menu);
    }
  }
}

// Updates run in turn, so that a slow one can't overwrite a later choice.
let updates = Promise.resolve();

function followAddress() {
  updates = updates.then(showAll).catch((error) => warn(`This browser could not show that: ${error.message}`));
}

async function showAll() {
  $("#status").hidden = true;
  if (!dialog) return showOnlyCell();
  setMenus();
  await Promise.all([showMap(), showHistory($("#offence")?.value, "#history", "#history-periods"), showCell()]);
}

function warn(message) {
  Object.assign($("#status"), { textContent: message, hidden: false }).scrollIntoView();
}

const NOT_SCORED = "The cell in this address was not scored in this report.";

// Plots

async function showMap() {
  const [learner, measure] = [$("#learner"), $("#measure")];
  // The page comes with its first map in place, which spares a reader the unpacking.
  const isFirstMap = learner.selectedIndex === 0 && measure.selectedIndex === 0;
  if (isFirstMap && !shownIn.has("#map")) return;
  put("#map", (await pack(`learner:${learner.value}`))[measure.value]);
  for (const meaning of $$("#meaning span")) meaning.hidden = meaning.dataset.measure !== measure.value;
}

async function showHistory(offence, plot, periods) {
  if (!$("#offence")) return;
  const pieces = await pack(`offence:${offence}`);
  put(plot, pieces[`over-time:${$("#learner").value}`]);
  put(periods, pieces.periods);
}

function save(button) {
  const svg = new XMLSerializer().serializeToString(button.parentNode.querySelector("svg"));
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  Object.assign(document.createElement("a"), { href, download: button.dataset.file }).click();
}

// The chosen cell

/** The cell that the page shows in full, if the address names it. It may be in no pack. */
function addressedFeature() {
  const article = $("#featured article");
  return article && isAddressed(article.dataset.address) ? article : null;
}

function showOnlyCell() {
  if (addressedFeature()) addressedFeature().scrollIntoView();
  else if (addressedCell()) warn(NOT_SCORED);
}

async function showCell() {
  const cell = addressedCell();
  const pieces = cell && (await pack(`offence:${cell.offence}`));
  const markup = pieces?.[`cell:${cell.period}`] ?? addressedFeature()?.innerHTML;
  if (!markup) {
    closeDialog();
    if (cell) warn(NOT_SCORED);
    return;
  }
  await showHistory(cell.offence, "#cell-history", "#cell-periods");
  const isAnotherCell = put("#cell", markup);
  if (dialog.open && !isAnotherCell) return;
  openDialog();
  dialog.scrollTop = 0;
  for (const link of $$("#cell-periods a")) link.ariaCurrent = isAddressed(link.hash) ? "true" : null;
  $("#cell-periods [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Where the reader was before the dialog opened. */
let place;

function openDialog() {
  if (dialog.open) return;
  place = { focused: document.activeElement, top: scrollY };
  dialog.show();
}

function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  place.focused.focus({ preventScroll: true });
  scrollTo({ top: place.top });
}

function leaveCell() {
  history.pushState(null, "", location.href.split("#")[0]);
  closeDialog();
}

// The dialog is modal by hand, since showModal() restyles the whole heat map, which is slow. Tab
// leaves it for the backdrop, and Shift+Tab for the page; either way the focus goes round.
function keepFocusInDialog({ target }) {
  if (!dialog.open || dialog.contains(target)) return;
  const stops = [...dialog.querySelectorAll("a[href], button, select, [tabindex]")];
  stops.at(target === $(".backdrop") ? 0 : -1).focus();
}

// The heat map

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The map is a single stop for Tab; the arrow keys move to the nearest cell in their direction. */
function steerMap(map) {
  const cells = [...map.querySelectorAll("a")].map((link) => {
    const { x, y } = link.querySelector("rect");
    return { link, x: x.baseVal.value, y: y.baseVal.value };
  });
  let current = cells[0];
  current.link.tabIndex = 0;

  const moveTo = (cell) => {
    current.link.tabIndex = -1;
    current = cell;
    current.link.tabIndex = 0;
    current.link.focus();
  };
  map.addEventListener("click", ({ target }) => {
    const clicked = cells.find(({ link }) => link.contains(target));
    if (clicked) moveTo(clicked);
  });
  map.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const ahead = ({ x, y }) => (x - current.x) * dx + (y - current.y) * dy;
    const aside = ({ x, y }) => Math.abs((x - current.x) * dy + (y - current.y) * dx);
    const [next] = cells
      .filter((cell) => ahead(cell) > 0 && (dy || aside(cell) === 0))
      .sort((a, b) => ahead(a) - ahead(b) || aside(a) - aside(b));
    if (next) moveTo(next);
  });
}

if (dialog) {
  steerMap($(".links"));
  addEventListener("change", ({ target }) => {
    rememberChoice(target);
    followAddress();
  });
  for (const closer of $$("#close, .backdrop")) closer.addEventListener("click", leaveCell);
  addEventListener("keydown", ({ key }) => key === "Escape" && dialog.open && leaveCell());
  addEventListener("focusin", keepFocusInDialog);
}
addEventListener("click", ({ target }) => target.matches(".save") && save(target));
// It fires for a link within the page too, as well as for Back and Forward.
addEventListener("popstate", followAddress);
followAddress();
