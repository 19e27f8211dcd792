// One document at a time, and the note about it.

import { act, ask, save } from "./api.js";
import { $, VERDICTS, badge, element, marked, plural, showView } from "./dom.js";
import { refresh } from "./progress.js";

const NOTE_DELAY_MS = 700;

/** Where the documents come from. */
export let source = { kind: "ranking" };
/** The document on the screen, if there is one, and when it came there. */
export let shown = null;
export let shownAt = 0;
/** The index of the audit that is being read, if one is. */
export let audit = null;

let afterShow = async () => {};
let noteTimer;

const FINISHED = {
  search: "You have been through every document that this search finds.",
  ranking: "There is nothing to suggest: nothing is marked relevant yet, or nothing is left to read.",
  audit: "You have been through the whole sample. “What have I missed?” has the result.",
};

function paragraphs(runs) {
  const all = document.createDocumentFragment();
  all.append(element("p"));
  for (const [text, mark] of runs) {
    text.split("\n").forEach((line, index) => {
      if (index > 0) all.append(element("p"));
      if (line) all.lastChild.append(marked([line, mark]));
    });
  }
  return all;
}

function describeSource() {
  if (shown && shown.audit !== null) {
    return "Drawn at random for an audit, and so shown without highlights";
  }
  if (shown?.verdict) return "An earlier decision, which you can change";
  if (source.kind === "search") return `From your search for “${source.query}”`;
  return source.kind === "ranking" && shown ? "The likeliest unread document" : "";
}

function drawDocument() {
  $("title").textContent = shown.date ?? shown.id;
  $("id").textContent = shown.id;
  $("id").hidden = !shown.date;
  $("link").hidden = !/^https?:\/\//i.test(shown.link ?? "");
  $("link").href = $("link").hidden ? "" : shown.link;
  $("verdict").replaceChildren(badge(shown.verdict));
  $("withdraw").hidden = !shown.verdict;
  $("changed").hidden = !shown.changed;
  $("excerpt").hidden = !shown.excerpt;
  $("excerpt-text").replaceChildren(...(shown.excerpt ?? []).map(marked));
  $("text").replaceChildren(paragraphs(shown.text));
  const words = shown.text.map(([text]) => text).join("").match(/\S+/g) ?? [];
  $("length").textContent = plural(words.length, "word");
  $("jump").hidden = highlights().length === 0;
  $("note").value = shown.note;
  // Taking the focus from someone who is typing would turn their letters into decisions.
  if (!document.activeElement.matches("input, textarea")) $("title").focus({ preventScroll: true });
}

/** Names the function to call whenever another document has come on the screen. */
export function onShow(listener) {
  afterShow = listener;
}

export async function show(next, from = source) {
  await saveNote();
  shown = next;
  source = from;
  // An audit lasts until the reader turns to something else, past its last document too.
  audit = source.kind === "audit" ? (shown?.audit ?? audit) : null;

  showView("reader", `to-${source.kind}`);
  document.body.dataset.source = source.kind;
  $("source").textContent = describeSource();
  $("sheet").hidden = $("note").hidden = !shown;
  $("finished").textContent = shown ? "" : FINISHED[source.kind];
  for (const verdict in VERDICTS) $(verdict).disabled = !shown;
  if (shown) drawDocument();
  shownAt = performance.now();
  refresh();
  await afterShow();
}

const noteIsUnsaved = () => shown !== null && $("note").value !== shown.note;

/** Called before a request and again before its document is shown; either stops if it fails. */
export async function saveNote() {
  clearTimeout(noteTimer);
  while (noteIsUnsaved()) {
    const text = $("note").value;
    shown.note = await save("note", { id: shown.id, text, seen: shown.note });
    // The saved note may have gained another tab's words, and the box further typing.
    if (shown.note !== text) $("note").value = $("note").value.replace(text, () => shown.note);
    // The box has its own way with line endings, which is no change to be saved.
    shown.note = shown.note.replace(/\r\n?/g, "\n");
    $("saved").textContent = "Note saved";
  }
}

/** Reads on from `from`, starting with the document `id` if one is given. */
export async function read(from = source, id) {
  await saveNote();
  const first = await (id ? ask("show", { id, source: from }) : ask("first", from));
  await show(first, from);
}

const highlights = () => [...$("text").querySelectorAll("mark.match, mark.for")];

export function nextHighlight() {
  const marks = highlights();
  const at = marks.findIndex((mark) => mark.classList.contains("visited"));
  marks[at]?.classList.remove("visited");
  const next = marks[(at + 1) % marks.length];
  next?.classList.add("visited");
  next?.scrollIntoView({ block: "center" });
}

$("jump").onclick = nextHighlight;
$("note").onblur = () => noteIsUnsaved() && act(saveNote);
$("note").oninput = () => {
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => noteIsUnsaved() && act(saveNote), NOTE_DELAY_MS);
};
addEventListener("beforeunload", (event) => noteIsUnsaved() && event.preventDefault());
