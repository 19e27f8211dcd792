// One document at a time, and the decisions and notes about it.

import { act, ask, save } from "./api.js";
import { $, VERDICTS, badge, element, longDate, marked, plural, showView } from "./dom.js";
import { refresh } from "./progress.js";

const NOTE_DELAY_MS = 700;

let source = { kind: "ranking" };
let sheet = null;
// This tab's decisions, so that undo doesn't take back another tab's.
const decisions = [];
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
  if (sheet?.drawn) return "Drawn at random for an audit, and so shown without highlights";
  if (sheet?.verdict) return "An earlier decision, which you can change";
  if (source.kind === "search") return `From your search for “${source.query}”`;
  return source.kind === "ranking" && sheet ? "The likeliest unread document" : "";
}

async function show(next, from = source) {
  await saveNote();
  [sheet, source] = [next, from];
  showView("reader", `to-${source.kind}`);
  document.body.dataset.source = source.kind;
  $("source").textContent = describeSource();
  $("sheet").hidden = $("note").hidden = !sheet;
  $("finished").textContent = sheet ? "" : FINISHED[source.kind];
  for (const verdict in VERDICTS) $(verdict).disabled = !sheet;
  refresh();
  if (!sheet) return;

  $("title").textContent = sheet.date ? longDate(sheet.date) : sheet.id;
  $("id").textContent = sheet.id;
  $("id").hidden = !sheet.date;
  $("link").hidden = !/^https?:\/\//i.test(sheet.link ?? "");
  $("link").href = $("link").hidden ? "" : sheet.link;
  $("verdict").replaceChildren(badge(sheet.verdict));
  $("excerpt").hidden = !sheet.excerpt;
  $("excerpt-text").replaceChildren(...(sheet.excerpt ?? []).map(marked));
  $("text").replaceChildren(paragraphs(sheet.text));
  const words = sheet.text.map(([text]) => text).join("").match(/\S+/g) ?? [];
  $("length").textContent = plural(words.length, "word");
  $("jump").hidden = highlights().length === 0;
  $("note").value = sheet.note;
  // Taking the focus from someone who is typing would turn their letters into decisions.
  if (!document.activeElement.matches("input, textarea")) $("title").focus({ preventScroll: true });
}

const noteIsUnsaved = () => sheet !== null && $("note").value !== sheet.note;

/** Called before a request and again before its document is shown; either stops if it fails. */
export async function saveNote() {
  clearTimeout(noteTimer);
  while (noteIsUnsaved()) {
    const text = $("note").value;
    sheet.note = await save("note", { id: sheet.id, text, seen: sheet.note });
    // The saved note may have gained another tab's words, and the box further typing.
    if (sheet.note !== text) $("note").value = $("note").value.replace(text, () => sheet.note);
    // The box has its own way with line endings, which is no change to be saved.
    sheet.note = sheet.note.replace(/\r\n?/g, "\n");
    $("saved").textContent = "Note saved";
  }
}

/** Reads on from `from`, starting with the document `id` if one is given. */
export async function read(from = source, id) {
  await saveNote();
  const first = await (id ? ask("show", { id, source: from }) : ask("first", from));
  await show(first, from);
}

export function decide(verdict) {
  // A key pressed twice in haste must not judge a document that the reader has yet to see.
  const judged = sheet;
  act(async () => {
    if (!judged || judged !== sheet) return;
    await saveNote();
    const { id } = judged;
    try {
      const { decision, next } = await save("decide", { id, verdict, seen: judged.verdict, source });
      if (decision) decisions.push([id, decision]);
      $("saved").textContent = `Saved: ${id}, ${VERDICTS[verdict].toLowerCase()}`;
      await show(next);
    } catch (error) {
      $("saved").textContent = "";
      if (error.overtaken) await read(source, id);
      throw error;
    }
  });
}

export function undo() {
  act(async () => {
    await saveNote();
    const undone = await ask("undo", { decision: decisions.at(-1) }).catch((error) => {
      if (error.overtaken) decisions.pop();
      error.message = `Not undone: ${error.message}`;
      throw error;
    });
    decisions.pop();
    $("saved").textContent = `Undone: your last decision on ${undone.sheet.id}`;
    await show(undone.sheet, undone.source);
  });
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

for (const verdict in VERDICTS) $(verdict).onclick = () => decide(verdict);
$("undo").onclick = undo;
$("jump").onclick = nextHighlight;
$("note").onblur = () => noteIsUnsaved() && act(saveNote);
$("note").oninput = () => {
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => noteIsUnsaved() && act(saveNote), NOTE_DELAY_MS);
};
addEventListener("beforeunload", (event) => noteIsUnsaved() && event.preventDefault());
