// A search's hit: a line for each match, which can be marked where it stands.

import { act, ask, save } from "./api.js";
import { isMadeByMarking, rememberDecision, takeBack } from "./decide.js";
import { badge, element, highlighted, plural } from "./dom.js";
import { onDeliberateClick } from "./input.js";
import { openItem } from "./lists.js";
import { refresh } from "./progress.js";
import { contains } from "./text.js";

/** The mark that has a line's match, and is no longer than the line. */
function markOf(hit, line) {
  return hit.marks.findLast(({ span }) => span && contains(span, line.focus) && isAbout(span, line.span));
}

// A mark takes whole words, so it may reach a little past a line that was cut within one.
const isAbout = (mark, line) => mark.end - mark.start < 2 * (line.end - line.start);

async function markLine(hit, line, source) {
  const selection = { span: line.span, digest: hit.digest };
  const saved = await save("mark", { id: hit.id, selection, seen: hit.verdict, source });
  if (saved.decision) {
    rememberDecision({ id: hit.id, ...saved, verdict: "relevant", source, draw: null, byMarking: true });
  }
}

/** The last mark takes with it a decision that only the marking of a line had made. */
async function unmarkLine(hit, mark) {
  const { id, decision } = hit;
  if (hit.marks_of_decision === 1 && hit.marks.at(-1) === mark && isMadeByMarking({ id, decision })) {
    await takeBack({ id, decision });
  } else {
    await save("unmark", { id, mark: mark.number }, "Not removed");
  }
}

export function hitItem(hit, source) {
  const verdict = element("span");
  const rows = hit.lines.map((line) => {
    const onclick = () => openItem(words, source, hit.id, line.focus && line.span);
    const side = (className, runs) => element("span", { className }, element("span", {}, ...runs.map(highlighted)));
    const sides = [side("left", line.text.slice(0, line.left)), side("right", line.text.slice(line.left))];
    const words = element("button", { className: "snippet", onclick }, ...sides);
    const button = line.focus && element("button", { className: "mark-line" });
    if (button) onDeliberateClick(button, () => toggle(line));
    return { line, button, node: element("div", { className: "line" }, words, button) };
  });

  // The elements stay, and with them the focus and the reader's place in the list.
  function draw() {
    verdict.replaceChildren(badge(hit.verdict));
    for (const { line, button, node } of rows.filter((row) => row.button)) {
      const isMarked = hit.verdict === "relevant" && Boolean(markOf(hit, line));
      node.classList.toggle("is-marked", isMarked);
      button.textContent = isMarked ? "Take back" : "Mark";
      button.title = isMarked ? "Remove this mark" : "Relevant, and these are the words";
    }
  }

  function toggle(line) {
    const mark = hit.verdict === "relevant" && markOf(hit, line);
    act(async () => {
      try {
        await (mark ? unmarkLine(hit, mark) : markLine(hit, line, source));
      } finally {
        // After a refusal too, since another tab's decision has then to be seen.
        Object.assign(hit, await ask("status", { id: hit.id }).catch(() => ({})));
        draw();
        refresh();
      }
    });
  }

  draw();
  const facts = [
    hit.date,
    hit.id,
    hit.further_matches > 0 && `matches ${plural(hit.further_matches, "more time")}`,
    hit.changed && "its text has changed since",
  ];
  const onclick = () => openItem(verdict, source, hit.id);
  return element(
    "li",
    { className: "entry hit" },
    element("button", { className: "heading quiet", onclick }, facts.filter(Boolean).join(" · "), verdict),
    ...rows.map(({ node }) => node),
    hit.note && element("span", { className: "note" }, hit.note),
  );
}
