// Unpacks the pieces that the reader asks for and puts them in place. All markup, figures and
// escaping come ready-made from the program that wrote the page.
"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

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

// Updates run in turn, so that a slow one can't overwrite a later choice.
let updates = Promise.resolve();

function update(...steps) {
  updates = updates
    .then(() => Promise.all(steps.map((step) => step())))
    .catch((error) => warn(`This browser could not show that: ${error.message}`));
}

function warn(message) {
  Object.assign($("#status"), { textContent: message, hidden: false }).scrollIntoView();
}

async function showMap() {
  const measure = $("#measure").value;
  $("#map").innerHTML = (await pack(`learner:${$("#learner").value}`))[measure];
  for (const meaning of $$("#meaning span")) meaning.hidden = meaning.dataset.measure !== measure;
}

async function showHistory(offence, plot, periods) {
  if (!$("#offence")) return;
  const pieces = await pack(`offence:${offence}`);
  $(plot).innerHTML = pieces[`over-time:${$("#learner").value}`];
  $(periods).innerHTML = pieces.periods;
  for (const link of $(periods).querySelectorAll("a")) {
    if (link.hash === location.hash) link.setAttribute("aria-current", "true");
  }
}

const showChosenHistory = () => showHistory($("#offence")?.value, "#history", "#history-periods");

/** The period and offence in an address such as #1830s:theft/burglary. */
const addressedCell = () => location.hash.match(/^#([^:]+):(.*)$/)?.slice(1) ?? [];

async function showCellHistory() {
  if ($("dialog").open) await showHistory(addressedCell()[1], "#cell-history", "#cell-periods");
}

async function showCell() {
  const dialog = $("dialog");
  const [period, offence] = addressedCell();
  const cell = period && (await pack(`offence:${offence}`))[`cell:${period}`];
  $("#status").hidden = true;
  if (!cell) {
    dialog.close();
    if (period) warn("The cell in this address was not scored in this report.");
    return;
  }
  const amongPeriods = $("#cell-periods").contains(document.activeElement);
  $("#cell").innerHTML = cell;
  if (!dialog.open) dialog.show();
  dialog.scrollTop = 0;
  await showCellHistory();
  const current = $("#cell-periods [aria-current]");
  current?.scrollIntoView({ block: "nearest", inline: "center" });
  if (amongPeriods) current?.focus();
}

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
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    if (!arrows[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [dx, dy] = arrows[event.key];
    const ahead = ({ x, y }) => (x - current.x) * dx + (y - current.y) * dy;
    const aside = ({ x, y }) => Math.abs((x - current.x) * dy + (y - current.y) * dx);
    const [next] = cells
      .filter((cell) => ahead(cell) > 0 && (dy || aside(cell) === 0))
      .sort((a, b) => ahead(a) - ahead(b) || aside(a) - aside(b));
    if (next) moveTo(next);
  });
}

function save(button) {
  const svg = new XMLSerializer().serializeToString(button.parentNode.querySelector("svg"));
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  Object.assign(document.createElement("a"), { href, download: button.dataset.file }).click();
}

function explore(dialog) {
  steerMap($(".links"));
  for (const menu of $$("select.learner")) {
    menu.addEventListener("change", () => {
      for (const other of $$("select.learner")) other.value = menu.value;
      update(showMap, showChosenHistory, showCellHistory);
    });
  }
  $("#measure").addEventListener("change", () => update(showMap));
  $("#offence")?.addEventListener("change", () => update(showChosenHistory));

  const close = () => {
    history.pushState(null, "", location.href.split("#")[0]);
    dialog.close();
  };
  // The sheet is modal by hand: showModal() restyles the whole heat map, which is slow.
  for (const closer of $$("#close, .backdrop")) closer.addEventListener("click", close);
  addEventListener("keydown", ({ key }) => dialog.open && key === "Escape" && close());
  addEventListener("focusin", ({ target }) => {
    if (dialog.open && !dialog.contains(target)) $("#close").focus();
  });
  addEventListener("hashchange", () => update(showCell));
  update(showCell);
}

addEventListener("click", ({ target }) => target.matches(".save") && save(target));
if ($("dialog")) explore($("dialog"));
