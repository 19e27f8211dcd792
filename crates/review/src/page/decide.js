// Deciding and undoing. Undo names its target, and never takes back a decision that is neither on
// the screen nor this tab's own.
//
// `decide` and `undo` resolve to a description and a way to reverse them, for keys that prove to be
// typing.

import { act, ask, identity, save } from "./api.js";
import { $, VERDICTS } from "./dom.js";
import { audit, onShow, read, saveNote, show, shown, source } from "./reader.js";

const MOST_REMEMBERED = 5000;

// This tab's decisions, oldest first. They outlast a reload, but not a restart on other documents,
// where an undone one could not be shown.
const storageKey = () => `decisions ${identity} ${$("description").textContent}`;
let ownDecisions = null;

// What Undo would do now: take back `decision` of `id` or, without a decision, only go back to `id`.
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
const report = (message) => ($("saved").textContent = message);

/** Records a verdict on the document that is on the screen, and shows the next. */
export function decide(verdict) {
  const judged = shown;
  return act(async () => {
    // The page has moved on while this waited its turn.
    if (!judged || judged !== shown) return;
    await saveNote();
    const { id } = judged;
    let answer;
    try {
      answer = await save("decide", { id, verdict, seen: judged.verdict, source });
    } catch (error) {
      report("");
      if (error.overtaken) await read(source, id);
      throw error;
    }
    const own = { id, decision: answer.decision, verdict, source, audit };
    remember([...remembered(), own]);
    report(`Saved: ${id}, ${inWords(verdict)}`);
    await show(answer.next);
    return {
      description: `“${inWords(verdict)}” on ${id}`,
      reverse: () => takeBack(own),
    };
  });
}

/** Resolves to where the document had come from, if there was a decision to take back. */
async function takeBack(name) {
  try {
    const undone = name.decision ? await save("undo", name, "Not undone") : null;
    forget(name);
    return undone?.source;
  } catch (error) {
    if (error.overtaken) forget(name);
    throw error;
  }
}

export function undo() {
  const named = target;
  return act(async () => {
    if (!named || named !== target) return;
    await saveNote();
    const before = remembered();
    const origin = await takeBack(named).catch(async (error) => {
      if (error.overtaken) await read(source, named.id);
      throw error;
    });
    report(named.decision ? `Undone: ${named.id}, ${inWords(named.verdict)}` : "");
    await read(audit === null ? (named.source ?? origin) : source, named.id);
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

function setTarget(next, label) {
  target = next;
  $("undo").disabled = !next;
  $("undo-target").textContent = label;
  $("undo").title = label;
}

async function chooseTarget() {
  // A skip from before an audit is no part of the audit.
  if (shown?.decision && !(audit !== null && shown.awaited)) {
    const { id, decision, verdict, earlier } = shown;
    const result = earlier ? `back to ${inWords(earlier)}` : "leaving it unread";
    setTarget({ id, decision, verdict }, `this “${inWords(verdict)}”, ${result}`);
    return;
  }
  const own = remembered().at(-1);
  if (own && (audit === null || own.audit === audit)) {
    const { id, decision, verdict } = own;
    setTarget(own, decision ? `“${inWords(verdict)}” on ${id}` : `go back to ${id}`);
    return;
  }
  setTarget(null, audit === null ? "nothing to undo" : "nothing in this audit");
  // Another tab or sitting made the last decision, so it is shown before it can be taken back.
  const id = await ask("last-decided", { audit });
  if (id) setTarget({ id }, `go back to ${id}`);
}

onShow(chooseTarget);
