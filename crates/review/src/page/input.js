// Keys and clicks, and the guard that keeps a hasty second one from judging an unseen document.

import { $ } from "./dom.js";
import { shownAt } from "./reader.js";
import { selectedSpan } from "./text.js";
import { HASTY_MS, endRun, isTyping, noteCommand } from "./typing.js";

// Nobody reacts to a new document sooner than this.
const REACTION_MS = 150;

const hasBeenSeen = (event) => event.timeStamp - shownAt >= REACTION_MS;

let lastClickAt = -Infinity;
let isSecondClick = false;

// Any click counts, since the first of a double click may be what puts a button under the second.
addEventListener(
  "click",
  (event) => {
    isSecondClick = event.timeStamp - lastClickAt < HASTY_MS;
    lastClickAt = event.timeStamp;
    endRun();
  },
  { capture: true },
);

/** Gives a button a job that changes a decision. A double click does it once. */
export function onDeliberateClick(button, job) {
  button.onclick = (event) => {
    if (!isSecondClick && hasBeenSeen(event)) job();
  };
}

/**
 * Gives keys their jobs. `anywhere` work in every view and `reading` only in the reader, as do
 * `deciding`, which change decisions or marks, and `arrows`.
 */
export function bindKeys({ anywhere, reading, deciding, arrows }) {
  let lastKeyAt = -Infinity;

  addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    // A held Enter would click the focused button again and again.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isReading = !$("reader").hidden;

    const arrow = arrows[event.shiftKey ? `Shift+${event.key}` : event.key];
    // With Shift, the browser's own arrows stretch a selection.
    if (arrow && isReading && !(event.shiftKey && selectedSpan())) {
      event.preventDefault();
      endRun();
      arrow();
      return;
    }
    const isCharacter = [...event.key].length === 1;
    if (!isCharacter || event.repeat) return;

    const key = event.key.toLowerCase();
    const job = anywhere[key] ?? (isReading ? (reading[key] ?? deciding[key]) : undefined);
    if (isTyping(event, Boolean(job))) {
      event.preventDefault();
      return;
    }
    if (!job) return;
    event.preventDefault();

    const isSecondPress = event.timeStamp - lastKeyAt < HASTY_MS;
    lastKeyAt = event.timeStamp;
    if (!deciding[key]) {
      job();
    } else if (!isSecondPress && hasBeenSeen(event)) {
      noteCommand(job());
    }
  });
}
