// Opens the project where the reader stopped, and gives each key its job.

import { clearWarning, warn } from "./alert.js";
import { act, fetchExport, welcome } from "./api.js";
import { audit } from "./audit.js";
import { decide, undo, withdrawShown } from "./decide.js";
import { $, VERDICTS, element, showView } from "./dom.js";
import { bindKeys, onDeliberateClick } from "./input.js";
import { history, search } from "./lists.js";
import { chosenWords, markAndStay, removeChosenMark } from "./marks.js";
import { nextHighlight, nextSentence, previousSentence, widenBackwards, widenForwards } from "./outline.js";
import { refresh } from "./progress.js";
import { read, saveNote } from "./reader.js";

const KEEP_DOWNLOAD_MS = 60_000;

const toSuggestions = () => act(() => read({ kind: "ranking" }));
const toHistory = () => act(history);
const toAudits = () => act(audit);

function toSearch() {
  $("query").focus();
  $("query").select();
}

function markAndGoOn() {
  const selection = chosenWords();
  return selection && decide("relevant", selection);
}

async function exportDecisions() {
  // A project that can't be saved to can still be exported, and needs it most.
  await saveNote().catch((error) => warn(error.topic, error.message));
  try {
    const href = URL.createObjectURL(await fetchExport());
    element("a", { href, download: `${$("name").textContent}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
    clearWarning("export");
  } catch (error) {
    warn("export", `Not exported: ${error.message}`);
  }
}

bindKeys({
  anywhere: { "/": toSearch, r: toSuggestions, d: toHistory, a: toAudits },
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

$("to-ranking").onclick = $("suggest").onclick = toSuggestions;
$("to-history").onclick = toHistory;
$("to-audit").onclick = toAudits;
$("export").onclick = () => act(exportDecisions);
$("search").onsubmit = (event) => {
  event.preventDefault();
  const query = $("query").value.trim();
  if (query) act(() => search(query));
};
// Another tab may have been at work.
addEventListener("focus", refresh);

act(async () => {
  const { name, description, credit, source } = await welcome();
  document.title = `${name} · oldbailey review`;
  $("name").textContent = name;
  $("description").textContent = description && `Documents: ${description}`;
  $("credit").textContent = credit ?? "";
  if (source) return read(source);
  showView("start");
  $("query").focus();
  refresh();
});
