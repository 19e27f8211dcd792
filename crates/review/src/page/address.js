// Every view has an address, such as #tables?by=decade&from=1780, so that Back, a reload and a restart
// all return to it. The filters are part of every address.

const FILTERS = ["from", "to", "offence", "verdict", "gender", "where"];

/** The filters of this tab. Those that are blank are left out. */
export let filters = {};
/** The view that is shown, and its settings. */
export let place = { view: "", settings: {} };

const views = new Map();
let storageKey = null;
// While an address is being followed, the view that it leads to takes its place in the history.
let isFollowing = false;

const present = (values) => Object.entries(values).filter(([, value]) => value || value === 0);

/** Names the function that shows a view. It is given the view's settings, and must call `arrive`. */
export function defineView(view, show) {
  views.set(view, show);
}

export function addressOf(view, settings = {}) {
  const query = String(new URLSearchParams(present({ ...settings, ...filters })));
  return `#${view}${query && `?${query}`}`;
}

function write(method) {
  const address = addressOf(place.view, place.settings);
  history[address === location.hash ? "replaceState" : method](null, "", address);
  localStorage.setItem(storageKey, address);
}

/** Records that a view is now on the screen. */
export function arrive(view, settings = {}) {
  place = { view, settings };
  write(isFollowing ? "replaceState" : "pushState");
}

/** Changes some settings of the view, without adding a step for Back to take. */
export function amend(settings) {
  place.settings = { ...place.settings, ...settings };
  write("replaceState");
}

export function setFilters(values) {
  filters = Object.fromEntries(present(values).filter(([name]) => FILTERS.includes(name)));
}

export const visit = (view, settings = {}) => views.get(view)(settings);

function parse(address) {
  const [, view, query] = address.match(/^#?([^?]*)\??(.*)$/s);
  const settings = Object.fromEntries(new URLSearchParams(query));
  setFilters(settings);
  for (const name of FILTERS) delete settings[name];
  return { view: views.has(view) ? view : "home", settings };
}

/** Goes to an address, as a new step. */
export function go(address) {
  const { view, settings } = parse(address);
  return visit(view, settings);
}

/** Shows what the browser's own address leads to, or else `fallback`. */
export async function follow(fallback = "") {
  isFollowing = true;
  try {
    await go(location.hash || fallback);
  } finally {
    isFollowing = false;
  }
}

/** The address at which the reader last left the project that has this key, in any tab. */
export function resume(key) {
  storageKey = `address ${key}`;
  return localStorage.getItem(storageKey) ?? "";
}
