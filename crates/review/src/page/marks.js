// The marks of the document on the screen: listing them, adding one, and removing one.
//
// `markAndStay` and `removeChosenMark` resolve to a description and a way to reverse them, for keys
// that prove to be typing.

import { act, save } from "./api.js";
import { rememberDecision, report, saveAbout, takeBack } from "./decide.js";
import { $, element } from "./dom.js";
import { onDeliberateClick } from "./input.js";
import { chosenSpan, goTo, setOutline } from "./outline.js";
import { onShow, saveNote, shown, source, updateStatus } from "./reader.js";
import { overlaps, text } from "./text.js";

const LISTED_CHARACTERS = 200;

/** The words that a mark would take now. If there are none, the reader is told how to choose some. */
export function chosenWords() {
  const span = shown && chosenSpan();
  if (shown && !span) report("Nothing is outlined: select some words, or press →");
  return span && { span, digest: shown.digest };
}

/** Marks the chosen words, which makes the document relevant, and leaves it on the screen. */
export function markAndStay() {
  const marked = shown;
  const selection = chosenWords();
  return act(async () => {
    if (!selection || marked !== shown) return;
    await saveNote();
    const { id, verdict } = marked;
    const saved = await saveAbout("mark", { id, selection, seen: verdict, source });
    if (saved.decision) {
      rememberDecision({ id, ...saved, verdict: "relevant" });
      marked.markChanges = [];
    } else if (saved.mark) {
      marked.markChanges.push({ mark: saved.mark, wasAdded: true });
    }
    report(saved.mark ? `Saved: a mark in ${id}` : "That is marked already");
    await updateStatus();
    setOutline(marked.marks.find(({ number }) => number === saved.mark)?.span ?? selection.span);
    return { description: `a mark in ${id}`, reverse: () => takeBack({ id, ...saved }) };
  });
}

function remove({ number }) {
  const marked = shown;
  return act(async () => {
    if (marked !== shown) return;
    const name = { id: marked.id, mark: number };
    await saveAbout("unmark", name, "Not removed");
    marked.markChanges.push({ mark: number, wasAdded: false });
    report(`Removed: a mark in ${name.id}`);
    await updateStatus();
    return { description: `the removal of a mark in ${name.id}`, reverse: () => save("restore", name) };
  });
}

/** Removes the newest mark that the chosen words touch, or else the newest of all. */
export function removeChosenMark() {
  const chosen = chosenSpan();
  const marks = shown?.marks ?? [];
  const mark = marks.findLast(({ span }) => span && chosen && overlaps(span, chosen)) ?? marks.at(-1);
  return mark && remove(mark);
}

function listed(mark) {
  const { span, words } = mark;
  const quotation = span
    ? element(
        "button",
        { className: "quotation", title: "Go to this mark", onclick: () => goTo(span) },
        text.slice(span.start, Math.min(span.end, span.start + LISTED_CHARACTERS)),
      )
    : element("span", { className: "quotation", title: words }, words);
  const button = element("button", { className: "link remove" }, "Remove");
  onDeliberateClick(button, () => remove(mark));
  return element("li", {}, quotation, !span && element("span", { className: "quiet" }, "not in this text"), button);
}

onShow(() => {
  const marks = shown?.marks ?? [];
  $("marks").replaceChildren(...marks.map(listed));
  $("marks").hidden = marks.length === 0;
  $("marks").scrollTop = $("marks").scrollHeight;
  $("dormant").hidden = marks.length === 0 || shown.verdict === "relevant";
});
