// Tells typing from commands, for a reader who starts a note without first pressing t.
//
// The first letter of “see husband” can't be told from the key for Skip, and a quick reader must
// not be kept waiting. So a key acts at once. If the keys after it show that it began a word, it is
// reversed, the reader is told, and the letters go into the note.

import { act } from "./api.js";
import { $ } from "./dom.js";
import { read, shown, source } from "./reader.js";

/** Keys closer together than this are typing, or one key pressed twice. */
export const HASTY_MS = 300;
// The longest pause between the letters of a word: as a rule, and for the slowest typist.
const USUAL_PAUSE_MS = 800;
const LONGEST_PAUSE_MS = 2000;
// Even a quick typist may hesitate this long.
const HESITATION_MS = 500;
// No word begins with more letters than this that are all commands.
const MOST_TAKEN_BACK = 8;

// The recent keys, none far from the one before it.
let run = [];
// How many of the latest keys were y, n or m.
let verdictsInARow = 0;
// The letters on their way into a box, while commands are being reversed.
let pendingText = null;

export function endRun() {
  run = [];
  verdictsInARow = 0;
}

/** Tells of the change that the last key asked for: a promise of how to reverse it. */
export function noteCommand(change) {
  run.at(-1).change = change;
  // Three of these in a row are a reader at work, so a slip of the finger takes back only one.
  if (verdictsInARow >= 3) run = run.slice(-1);
}

/** Takes in a character key. If it is typing, this deals with it, and it must do nothing else. */
export function isTyping(event, isCommand) {
  if (pendingText !== null) {
    pendingText += event.key;
    return true;
  }
  if (run.length > 0 && event.timeStamp - run.at(-1).time > LONGEST_PAUSE_MS) endRun();

  // A space by itself says nothing, since readers page through a trial with it.
  const previous = run.findLast((key) => key.character !== " ");
  const key = {
    character: event.key,
    time: event.timeStamp,
    isCommand,
    place: $("reader").hidden || !shown ? null : { source, id: shown.id },
  };
  run = [...run.slice(1 - MOST_TAKEN_BACK), key];
  verdictsInARow = /[ynm]/i.test(key.character) ? verdictsInARow + 1 : 0;
  if (key.character === " " || !previous || !continuesWord(previous, key)) return false;

  takeAsText(key.time - previous.time);
  return true;
}

function continuesWord(previous, key) {
  const pause = key.time - previous.time;
  if (!previous.isCommand && !key.isCommand) return true;
  if (!previous.isCommand || !key.isCommand) return pause < USUAL_PAUSE_MS;
  // The t of “stole” or “nutmeg” opens the note, after which no key comes this way.
  if (/^[su]t$/i.test(previous.character + key.character)) return pause < USUAL_PAUSE_MS;
  return pause < HASTY_MS && previous.character !== key.character;
}

/** Where in the run the typing began, going by its rhythm. */
function findStart(pause) {
  const longest = Math.max(2 * pause, HESITATION_MS);
  let start = run.length - 1;
  while (start > 0 && run[start].time - run[start - 1].time <= longest) start -= 1;
  while (run[start].character === " ") start += 1;
  return start;
}

function takeAsText(pause) {
  const start = findStart(pause);
  const keyBefore = run.slice(0, start).findLast((key) => key.change);
  const typed = run.slice(start);
  const { place } = typed[0];
  pendingText = typed.map((key) => key.character).join("");
  endRun();

  act(async () => {
    try {
      const reversed = [];
      for (const key of typed.toReversed()) {
        const change = await key.change;
        await change?.reverse();
        if (change) reversed.unshift(change.description);
      }
      if (reversed.length > 0) $("saved").textContent = "";
      if (place && typed.some((key) => key.isCommand)) await read(place.source, place.id);
      explain(place ? "note" : "search box", reversed, await keyBefore?.change);
      moveTextInto(place ? $("note") : $("query"));
    } finally {
      pendingText = null;
    }
  });
}

function moveTextInto(box) {
  const earlier = box === $("note") && box.value ? `${box.value.trimEnd()} ` : "";
  box.value = earlier + pendingText;
  box.focus();
  box.dispatchEvent(new Event("input"));
}

function explain(box, reversed, standing) {
  $("notice").textContent = [
    `You seem to be typing, so your letters have gone into the ${box}. Escape leaves it.`,
    reversed.length > 0 ? `Taken back: ${reversed.join("; ")}.` : "",
    standing ? `Just before it came ${standing.description}, which stands.` : "",
  ].join(" ");
  $("notice").hidden = false;
}

// What is typed in a box is no part of any run.
addEventListener("focusin", (event) => event.target.matches("input, textarea") && endRun());
