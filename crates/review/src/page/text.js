// The document's words on the screen, and the way between them and spans of its text.
//
// A span is a `start` and an `end` in the text, counted as JavaScript counts a string.

import { $, element, highlighted } from "./dom.js";

/** The whole text, without its highlights. */
export let text = "";
// Each has its span, its highlighted runs, its element, and what it was last drawn with.
let paragraphs = [];

export const overlaps = (one, other) => one.start < other.end && other.start < one.end;
export const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;

/** Takes a document's runs. They are drawn by `decorate`. */
export function setText(runs) {
  text = runs.map(([words]) => words).join("");
  paragraphs = [];
  const begin = (start) => paragraphs.push({ start, end: start, runs: [], node: element("p") });
  begin(0);
  for (const [words, reason] of runs) {
    words.split("\n").forEach((line, index) => {
      if (index > 0) begin(paragraphs.at(-1).end + 1);
      const paragraph = paragraphs.at(-1);
      const start = paragraph.end;
      paragraph.end += line.length;
      if (line) paragraph.runs.push({ start, end: paragraph.end, reason });
    });
  }
  const all = document.createDocumentFragment();
  for (const { node } of paragraphs) all.append(node);
  $("text").replaceChildren(all);
}

/** The spans of the words that match the search or speak for the theme. */
export const highlights = () =>
  paragraphs.flatMap(({ runs }) => runs.filter(({ reason }) => reason === "match" || reason === "for"));

/** Draws the outline and the marks. Only the paragraphs that they change are touched. */
export function decorate(outline, marks) {
  for (const paragraph of paragraphs) {
    const outlines = clip(outline ? [outline] : [], paragraph);
    const marked = clip(marks, paragraph);
    const decoration = JSON.stringify([outlines, marked]);
    if (decoration === paragraph.decoration) continue;
    paragraph.decoration = decoration;

    const drawRuns = (span) =>
      clip(paragraph.runs, span).map(({ start, end, reason }) => highlighted([text.slice(start, end), reason]));
    const drawMarks = (span) => wrap(span, marked, "marked", drawRuns);
    paragraph.node.replaceChildren(...wrap(paragraph, outlines, "outlined", drawMarks));
  }
}

/** The parts of `spans` that lie within `limits`, in order. */
function clip(spans, limits) {
  return spans
    .map((span) => ({ ...span, start: Math.max(span.start, limits.start), end: Math.min(span.end, limits.end) }))
    .filter(({ start, end }) => start < end)
    .sort((one, other) => one.start - other.start);
}

/** The nodes that `draw` gives for `whole`, with those of `spans` in elements of a class. */
function wrap(whole, spans, className, draw) {
  const parts = [];
  let reached = whole.start;
  for (const { start, end } of clip(spans, whole)) {
    if (end <= reached) continue;
    parts.push(draw({ start: reached, end: start }));
    parts.push(element("span", { className }, ...draw({ start: Math.max(start, reached), end })));
    reached = end;
  }
  parts.push(draw({ start: reached, end: whole.end }));
  return parts.flat();
}

/** Where a point of the page is in the text. One outside the text goes to its nearer end. */
export function offsetOf(node, offset) {
  const range = new Range();
  range.selectNodeContents($("text"));
  const side = range.comparePoint(node, offset);
  if (side !== 0) return side < 0 ? 0 : text.length;
  if (node === $("text")) return paragraphs[offset]?.start ?? text.length;

  const paragraph = paragraphs.find((each) => each.node.contains(node));
  range.setStart(paragraph.node, 0);
  range.setEnd(node, offset);
  return paragraph.start + range.toString().length;
}

/** The part of the text that the reader has selected, if any. */
export function selectedSpan() {
  const selection = getSelection();
  if (selection.rangeCount === 0 || selection.isCollapsed) return null;
  const first = selection.getRangeAt(0);
  const last = selection.getRangeAt(selection.rangeCount - 1);
  const start = offsetOf(first.startContainer, first.startOffset);
  const end = offsetOf(last.endContainer, last.endOffset);
  return start < end ? { start, end } : null;
}
