// Opens the project where the reader stopped, and gives each key its job.

import { arrive, defineView, follow, resume, visit } from "./address.js";
import { act, ask, choices, welcome } from "./api.js";
import "./audit.js";
import "./compare.js";
import { decide, undo, withdrawShown } from "./decide.js";
import "./decisions.js";
import { $, VERDICTS, showView } from "./dom.js";
import "./estimate.js";
import "./exports.js";
import "./filters.js";
import { bindKeys, onDeliberateClick } from "./input.js";
import "./keywords.js";
import { chosenWords, markAndStay, removeChosenMark } from "./marks.js";
import { nextHighlight, nextSentence, previousSentence, widenBackwards, widenForwards } from "./outline.js";
import { refresh } from "./progress.js";
import { read } from "./reader.js";
import "./search.js";
import "./tables.js";

const to = (view) => () => act(() => visit(view));

function toSearch() {
  $("query").focus();
  $("query").select();
}

function markAndGoOn() {
  const selection = chosenWords();
  return selection && decide("relevant", selection);
}

bindKeys({
  anywhere: { "/": toSearch, r: to("read"), d: to("decisions"), a: to("audit") },
  reading: { t: () => $("note").focus(), h: nextHighlight },
  deciding: {
    m: markAndGoOn,
    y: () => decide("relevant"),
    n: () => decide("irrelevant"),
    s: () => decide("skipped"),
    u: undo,
    // These are not letters, since the more of those are keys, the more words can't be told from
    // commands. On many keyboards = is + without Shift.
    "+": markAndStay,
    "=": markAndStay,
    "-": removeChosenMark,
  },
  arrows: {
    ArrowRight: nextSentence,
    ArrowLeft: previousSentence,
    "Shift+ArrowRight": widenForwards,
    "Shift+ArrowLeft": widenBackwards,
  },
});
for (const verdict in VERDICTS) onDeliberateClick($(verdict), () => decide(verdict));
onDeliberateClick($("passage"), markAndGoOn);
onDeliberateClick($("stay"), markAndStay);
onDeliberateClick($("undo"), undo);
onDeliberateClick($("withdraw"), withdrawShown);

for (const button of document.querySelectorAll("[data-to]")) button.onclick = to(button.dataset.to);
// Another tab may have been at work.
addEventListener("focus", refresh);
addEventListener("popstate", () => act(follow));

/** Where the project's own history says that she stopped, or else the first screen. */
defineView("home", async () => {
  const { source } = await ask("welcome");
  if (source) return read(source);
  showView("start");
  arrive("home");
  $("query").focus();
  return refresh();
});

act(async () => {
  const { identity, name, description, credit, has_trials: hasTrials } = await welcome();
  document.title = `${name} · oldbailey review`;
  document.body.dataset.noun = hasTrials ? "trial" : "document";
  $("name").textContent = name;
  $("description").textContent = description && `Documents: ${description}`;
  $("credit").textContent = credit ?? "";
  try {
    await follow(resume(`${identity} ${description}`));
  } catch (error) {
    // The address may be one from other documents.
    history.replaceState(null, "", "#home");
    await follow();
    throw error;
  }
  // A form that needs these says so if they don't come.
  choices().catch(() => null);
});
