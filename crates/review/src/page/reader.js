// One document at a time, and the note about it.

import { arrive, defineView, go } from "./address.js";
import { act, ask, save } from "./api.js";
import { $, VERDICTS, badge, element, plural, showView } from "./dom.js";
import { resultOf } from "./draws.js";
import { revealOutline, setOutline, showMarks } from "./outline.js";
import { refresh } from "./progress.js";
import { highlights, setText, text } from "./text.js";

const NOTE_DELAY_MS = 700;
const NAMED_DEFENDANTS = 3;
const LIST = new Intl.ListFormat("en-GB");

/** Where the documents come from. */
export let source = { kind: "ranking" };
/** The document on the screen, if there is one, and when it came there. */
export let shown = null;
export let shownAt = 0;
/** The index of the audit or sample that is being read, if one is. */
export let draw = null;

const listeners = [];
let noteTimer;

const FINISHED = {
  search: "You have been through every document that this search finds.",
  ranking: "There is nothing to suggest: nothing is relevant yet, or nothing is left to read.",
  draw: "You have been through the whole sample.",
  list: "",
};

function describeSource() {
  if (shown && shown.draw !== null) return "Drawn at random, and so shown without hints";
  if (shown?.verdict) return "An earlier decision, which you can change";
  if (source.kind === "search") return `From your search for “${source.query}”`;
  return source.kind === "ranking" && shown ? "The likeliest unread document" : "";
}

function drawCharge({ defendants, offences, outcomes, wording }) {
  const others = defendants.length - NAMED_DEFENDANTS;
  const names = others > 1 ? [...defendants.slice(0, NAMED_DEFENDANTS), plural(others, "other")] : defendants;
  const who = LIST.format(names);
  const what = LIST.format(offences);
  $("tried").textContent = what ? `${who ? `${who}, tried` : "Tried"} for ${what}` : who;
  $("outcome").replaceChildren(...outcomes.map((line) => element("span", {}, line)));
  $("outcome").title = outcomes.join("\n");
  $("outcome").hidden = outcomes.length === 0;
  $("wording").textContent = wording ?? "";
  $("charge").title = wording ?? "";
  $("charge").hidden = !who && !what && !wording;
}

function drawStatus() {
  $("verdict").replaceChildren(badge(shown.verdict));
  $("withdraw").hidden = !shown.verdict;
  $("changed").hidden = !shown.changed;
  showMarks(shown.marks.map(({ span }) => span).filter(Boolean));
}

function drawDocument() {
  $("title").textContent = shown.date ?? shown.id;
  $("id").textContent = shown.id;
  $("id").hidden = !shown.date;
  $("link").hidden = !/^https?:\/\//i.test(shown.link ?? "");
  $("link").href = $("link").hidden ? "" : shown.link;
  drawCharge(shown.charge ?? { defendants: [], offences: [], outcomes: [] });
  setText(shown.text);
  drawStatus();
  $("length").textContent = plural(text.match(/\S+/g)?.length ?? 0, "word");
  $("jump").hidden = highlights().length === 0;
  $("note").value = shown.note;
  // Taking the focus from someone who is typing would turn their letters into decisions.
  if (!document.activeElement.matches("input, textarea")) $("title").focus({ preventScroll: true });
}

/** Names a function to call whenever the screen has another document, or other marks. */
export function onShow(listener) {
  listeners.push(listener);
}

const tellListeners = () => Promise.all(listeners.map((listener) => listener()));

/** Shows a document at `span`, or else at its first mark or the passage that is offered. */
export async function show(next, from = source, span) {
  await saveNote();
  // A draw lasts until the reader turns to something else, past its last document too.
  const nextDraw = from.kind === "draw" ? (from.draw ?? next?.draw ?? draw) : null;
  const result = from.kind === "draw" && !next ? await resultOf(nextDraw) : "";
  // Undo takes back the marks that are added or removed while the document stays on the screen.
  shown = next && { ...next, markChanges: [] };
  draw = nextDraw;
  source = from.kind === "draw" ? { ...from, draw } : from;

  showView("reader", `to-${source.kind}`);
  const { kind, query, sort, back } = source;
  arrive("read", { source: kind, q: query, sort, draw, back, id: shown?.id });
  Object.assign(document.body.dataset, { source: kind, draw });
  $("back").hidden = !back;
  $("result").replaceChildren(result);
  $("source").textContent = describeSource();
  $("sheet").hidden = $("tools").hidden = !shown;
  $("finished").textContent = shown ? "" : FINISHED[source.kind];
  for (const verdict in VERDICTS) $(verdict).disabled = !shown;
  $("legend").hidden = !shown || shown.draw !== null;
  if (shown) drawDocument();
  else setText([]);
  // The listeners settle the height of the controls, which the outline must clear.
  const told = tellListeners();
  setOutline(span ?? shown?.marks.find((mark) => mark.span)?.span ?? shown?.passage ?? null);
  revealOutline();
  shownAt = performance.now();
  refresh();
  await told;
}

/** Brings the verdict and the marks up to date, and leaves the reader's place as it is. */
export async function updateStatus() {
  // The note is saved against the one that the reader was shown.
  Object.assign(shown, await ask("status", { id: shown.id }), { note: shown.note });
  drawStatus();
  refresh();
  await tellListeners();
}

const noteIsUnsaved = () => shown !== null && $("note").value !== shown.note;

/** Called before a request and again before its document is shown; either stops if it fails. */
export async function saveNote() {
  clearTimeout(noteTimer);
  while (noteIsUnsaved()) {
    const typed = $("note").value;
    shown.note = await save("note", { id: shown.id, text: typed, seen: shown.note });
    // The saved note may have gained another tab's words, and the box further typing.
    if (shown.note !== typed) $("note").value = $("note").value.replace(typed, () => shown.note);
    // The box has its own way with line endings, which is no change to be saved.
    shown.note = shown.note.replace(/\r\n?/g, "\n");
    $("saved").textContent = "Note saved";
  }
}

/** Reads on from `from`, starting with the document `id` if one is given, at its `span`. */
export async function read(from = source, id, span) {
  await saveNote();
  const first = await (id ? ask("show", { id, source: from }) : ask("first", from));
  await show(first, from, span);
}

export const returnToList = () => go(source.back ?? "#decisions");

defineView("read", ({ source: kind, q: query, sort, draw: index, back, id }) => {
  if (index || index === 0) return read({ kind: "draw", draw: Number(index) }, id);
  return read({ kind: kind === "list" && !id ? "ranking" : (kind ?? "ranking"), query, sort: sort || undefined, back }, id);
});

$("back").onclick = () => act(returnToList);
$("note").onblur = () => noteIsUnsaved() && act(saveNote);
$("note").oninput = () => {
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => noteIsUnsaved() && act(saveNote), NOTE_DELAY_MS);
};
addEventListener("beforeunload", (event) => noteIsUnsaved() && event.preventDefault());
