// Deciding and undoing. Undo names its target, and never takes back a decision that is neither on
// the screen nor this tab's own.
//
// `decide` and `undo` resolve to a description and a way to reverse them, for keys that prove to be
// typing.

import { act, ask, identity, save } from "./api.js";
import { $, VERDICTS, plural } from "./dom.js";
import { draw, onShow, read, returnToList, saveNote, show, shown, source, updateStatus } from "./reader.js";

const MOST_REMEMBERED = 5000;

// This tab's decisions, oldest first. They outlast a reload, but not a restart on other documents,
// where an undone one could not be shown.
const storageKey = () => `decisions ${identity} ${$("description").textContent}`;
let ownDecisions = null;

// What Undo would do now: take back `decision` of `id` or, without a decision, only go back to `id`.
// With a `markChange`, it would reverse that.
let target = null;

function remembered() {
  ownDecisions ??= JSON.parse(sessionStorage.getItem(storageKey())) ?? [];
  return ownDecisions;
}

function remember(decisions) {
  ownDecisions = decisions.slice(-MOST_REMEMBERED);
  sessionStorage.setItem(storageKey(), JSON.stringify(ownDecisions));
}

const isSame = (one, other) => one.id === other.id && one.decision === other.decision;
const forget = (name) => remember(remembered().filter((own) => !isSame(own, name)));
const inWords = (verdict) => VERDICTS[verdict].toLowerCase();
export const report = (message) => ($("saved").textContent = message);

export const rememberDecision = (own) => remember([...remembered(), { source, draw, ...own }]);
export const isMadeByMarking = (name) => remembered().some((own) => own.byMarking && isSame(own, name));

/** Saves a change to a document. If another tab has come first, it is shown as it now stands. */
export async function saveAbout(name, request, failure) {
  try {
    return await save(name, request, failure);
  } catch (error) {
    report("");
    if (error.overtaken) await read(source, request.id);
    throw error;
  }
}

/** Records a verdict on the document that is on the screen, with any mark, and shows the next. */
export function decide(verdict, selection) {
  const judged = shown;
  return act(async () => {
    // The page has moved on while this waited its turn.
    if (!judged || judged !== shown) return;
    await saveNote();
    const { id } = judged;
    const { next, ...saved } = await saveAbout("decide", { id, verdict, seen: judged.verdict, source, selection });
    const own = { id, ...saved, verdict };
    rememberDecision(own);
    report(`Saved: ${id}, ${inWords(verdict)}${selection ? " and marked" : ""}`);
    await (source.kind === "list" ? returnToList() : show(next));
    return {
      description: `“${inWords(verdict)}” on ${id}`,
      reverse: () => takeBack(own),
    };
  });
}

/**
 * Takes back a decision with its marks, or a mark that came without one. Resolves to where the
 * document had come from, if there was a decision.
 */
export async function takeBack(name) {
  try {
    if (name.mark && !name.decision) await save("unmark", name, "Not undone");
    const undone = name.decision ? await save("undo", name, "Not undone") : null;
    forget(name);
    return undone?.source;
  } catch (error) {
    if (error.overtaken) forget(name);
    throw error;
  }
}

async function undoMarkChange({ id, markChange: { mark, wasAdded } }) {
  const [backwards, forwards] = wasAdded ? ["unmark", "restore"] : ["restore", "unmark"];
  await saveAbout(backwards, { id, mark }, "Not undone");
  shown.markChanges.pop();
  report(wasAdded ? `Undone: a mark in ${id}` : `Put back: a mark in ${id}`);
  await updateStatus();
  return { description: `the undo in ${id}`, reverse: () => save(forwards, { id, mark }) };
}

export function undo() {
  const named = target;
  return act(async () => {
    if (!named || named !== target) return;
    await saveNote();
    if (named.markChange) return undoMarkChange(named);
    const before = remembered();
    const origin = await takeBack(named).catch(async (error) => {
      if (error.overtaken) await read(source, named.id);
      throw error;
    });
    report(named.decision ? `Undone: ${named.id}, ${inWords(named.verdict)}` : "");
    await read(draw === null ? (named.source ?? origin) : source, named.id);
    if (!named.decision) return;
    return {
      description: `the undo of ${named.id}`,
      reverse: async () => {
        await save("redo", named);
        remember(before);
      },
    };
  });
}

/** Makes a document unread again, however often it has been decided. */
export async function withdraw({ id, decision }) {
  await save("withdraw", { id, decision }, "Not withdrawn");
  const others = remembered().filter((own) => own.id !== id);
  remember(others);
  report(`Withdrawn: ${id} is unread again`);
}

export function withdrawShown() {
  const { id, decision } = shown;
  act(async () => {
    await withdraw({ id, decision });
    await read(source, id);
  });
}

function describeOwn({ id, decision, verdict, mark }) {
  if (decision) return `“${inWords(verdict)}”${mark ? " and mark" : ""} on ${id}`;
  return mark ? `the mark in ${id}` : `go back to ${id}`;
}

function setTarget(next, label) {
  target = next;
  $("undo").disabled = !next;
  $("undo-target").textContent = label;
  $("undo").title = label;
}

async function chooseTarget() {
  const markChange = shown?.markChanges.at(-1);
  if (markChange) {
    setTarget({ id: shown.id, markChange }, markChange.wasAdded ? "the last mark" : "the mark’s removal");
    return;
  }
  // A skip from before a draw is no part of it.
  if (shown?.decision && !(draw !== null && shown.awaited)) {
    const { id, decision, verdict, earlier, marks_of_decision: marks } = shown;
    const result = earlier ? `back to ${inWords(earlier)}` : "leaving it unread";
    const withMarks = marks > 0 ? ` and ${plural(marks, "mark")}` : "";
    setTarget({ id, decision, verdict }, `this “${inWords(verdict)}”${withMarks}, ${result}`);
    return;
  }
  const own = remembered().at(-1);
  if (own && (draw === null || own.draw === draw)) {
    setTarget(own, describeOwn(own));
    return;
  }
  setTarget(null, draw === null ? "nothing to undo" : "nothing in this sample");
  // Another tab or sitting made the last decision, so it is shown before it can be taken back.
  const id = await ask("last-decided", { draw });
  if (id) setTarget({ id }, `go back to ${id}`);
}

onShow(chooseTarget);
