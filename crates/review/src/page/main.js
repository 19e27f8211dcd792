// Opens the project where the reader stopped, and gives each key its job.

import { act, welcome } from "./api.js";
import { audit } from "./audit.js";
import { $, element, showView } from "./dom.js";
import { history, search } from "./lists.js";
import { refresh } from "./progress.js";
import { decide, nextHighlight, read, saveNote, undo } from "./reader.js";

const suggestions = () => act(() => read({ kind: "ranking" }));

const KEYS = {
  "/": () => {
    $("query").focus();
    $("query").select();
  },
  r: suggestions,
  d: () => act(history),
  a: () => act(audit),
};

const READING_KEYS = {
  y: () => decide("relevant"),
  n: () => decide("irrelevant"),
  s: () => decide("skipped"),
  u: undo,
  t: () => $("note").focus(),
  h: nextHighlight,
};

addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const job = KEYS[key] ?? ($("reader").hidden ? undefined : READING_KEYS[key]);
  if (!job) return;
  event.preventDefault();
  job();
});

$("to-ranking").onclick = $("suggest").onclick = suggestions;
$("to-history").onclick = KEYS.d;
$("to-audit").onclick = KEYS.a;
$("export").onclick = () =>
  act(async () => {
    await saveNote();
    element("a", { href: "/export.csv", download: `${$("name").textContent}.csv` }).click();
  });
$("search").onsubmit = (event) => {
  event.preventDefault();
  const query = $("query").value.trim();
  if (query) act(() => search(query));
};
// Another tab may have been at work.
addEventListener("focus", refresh);

act(async () => {
  const { name, description, credit, source } = await welcome();
  document.title = `${name} · oldbailey review`;
  $("name").textContent = name;
  $("description").textContent = description && `Documents: ${description}`;
  $("credit").textContent = credit ?? "";
  if (source) return read(source);
  showView("start");
  $("query").focus();
  refresh();
});
