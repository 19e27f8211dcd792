// Which words a mark would take: those that are selected, or else those that are outlined.

import { $ } from "./dom.js";
import { decorate, highlights, offsetOf, overlaps, selectedSpan, text } from "./text.js";

// Semicolons count, since a witness's whole story is often printed as one sentence. The stop of an
// initial, a shilling or a title does not.
const SENTENCE_END = /\n|(?:(?<!\b(?:\p{L}|Mrs?|Dr|St))\.|[?!;])["'”’)]*\s|[。？！]/gu;
const HAS_WORD = /[\p{L}\p{N}]/u;
// The least room between the outline and the bars above and below it, in pixels.
const MARGIN = 12;

let outline = null;
let marks = [];
// The selection as it last was.
let selected = null;
let isUsingControls = false;

export const chosenSpan = () => selectedSpan() ?? selected ?? outline;

function draw() {
  decorate(outline, marks);
  describe();
}

function describe() {
  $("text").classList.toggle("selecting", selected !== null);
  $("passage-name").textContent = selected ? "This selection" : "This passage";
  $("passage").disabled = $("stay").disabled = !(selected ?? outline);
}

export function showMarks(spans) {
  marks = spans;
  draw();
}

/** Outlines a span, or nothing, in place of any selection. */
export function setOutline(span) {
  if (selectedSpan()) getSelection().removeAllRanges();
  selected = null;
  outline = span && { start: span.start, end: span.end };
  draw();
}

/** Scrolls to the outline, unless all of it is in view between the heading and the controls. */
export function revealOutline() {
  const parts = $("text").querySelectorAll(".outlined");
  if (parts.length === 0) return;
  // The heading sticks only once the page has scrolled, which may take a second step.
  for (let step = 0; step < 2; step += 1) {
    const { top } = parts[0].getBoundingClientRect();
    const { bottom } = parts[parts.length - 1].getBoundingClientRect();
    const ceiling = $("head").getBoundingClientRect().bottom + MARGIN;
    const floor = $("controls").getBoundingClientRect().top - MARGIN;
    if (top >= ceiling && bottom <= floor) return;
    const spare = Math.max(floor - ceiling - (bottom - top), 0);
    scrollBy(0, top - ceiling - spare / 2);
  }
}

export function goTo(span) {
  if (!span) return;
  setOutline(span);
  revealOutline();
}

function sentences() {
  const ends = [...text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  const spans = [];
  let from = 0;
  for (const to of [...ends, text.length]) {
    const words = text.slice(from, to);
    if (HAS_WORD.test(words)) {
      // A dash comes before each answer.
      spans.push({ start: from + words.search(/[^\s\-–—]/), end: from + words.trimEnd().length });
    }
    from = to;
  }
  return spans;
}

const sentenceAt = (offset) => sentences().find(({ end }) => end > offset);

/** An outline that is not just one sentence first shrinks to the first that it touches. */
export function nextSentence() {
  const from = chosenSpan();
  const first = sentenceAt(from?.start ?? 0);
  const isOutlined = first && first.start === from?.start && first.end === from.end;
  goTo(isOutlined ? sentenceAt(from.end) : first);
}

export function previousSentence() {
  const from = chosenSpan();
  goTo(from ? sentences().findLast(({ start }) => start < from.start) : sentenceAt(0));
}

export function widenForwards() {
  if (!outline) return nextSentence();
  // A sentence whose stop is all that is left to take is as good as taken.
  const addsWords = ({ end }) => end > outline.end && HAS_WORD.test(text.slice(outline.end, end));
  goTo({ start: outline.start, end: (sentences().find(addsWords) ?? outline).end });
}

export function widenBackwards() {
  if (!outline) return nextSentence();
  const before = sentences().findLast(({ start }) => start < outline.start);
  goTo({ start: (before ?? outline).start, end: outline.end });
}

/** Outlines the next sentence that has a highlight, and after the last, the first. */
export function nextHighlight() {
  const all = highlights();
  const next = all.find(({ start }) => start >= (outline?.end ?? 0)) ?? all[0];
  if (!next) return;
  const around = sentences().filter((sentence) => overlaps(sentence, next));
  goTo({ start: (around[0] ?? next).start, end: (around.at(-1) ?? next).end });
}

addEventListener("pointerdown", (event) => (isUsingControls = $("controls").contains(event.target)), {
  capture: true,
});

// A tap on a button, or a turn to the note, may clear the selection. Its words then stay outlined.
document.addEventListener("selectionchange", () => {
  const lost = selected;
  selected = selectedSpan();
  const isKept = isUsingControls || document.activeElement === $("note");
  if (lost && !selected && isKept) setOutline(lost);
  describe();
});

// A finger has no arrow keys, so it taps the sentence that it wants.
$("text").addEventListener("pointerup", (event) => {
  if (event.pointerType !== "touch" || selected || selectedSpan()) return;
  const caret = document.caretPositionFromPoint?.(event.clientX, event.clientY);
  if (caret) setOutline(sentenceAt(offsetOf(caret.offsetNode, caret.offset)));
});

$("jump").onclick = nextHighlight;
$("previous").onclick = previousSentence;
$("next").onclick = nextSentence;
$("widen").onclick = widenForwards;
