// "What have I missed?": the audits so far, and the price of the next.

import { act, ask, save } from "./api.js";
import { $, count, element, plural, row, showView } from "./dom.js";
import { read } from "./reader.js";

const readSample = () => read({ kind: "audit" });

let plan;

function result(audit, index) {
  const { date, found, unread, size, relevant, skipped, waiting, withdrawn, missed, recall } = audit;
  const population = plural(audit.documents, "document") + (audit.population && ` (${audit.population})`);
  const doubts = [
    waiting && `${count(waiting)} still unread`,
    skipped && `${count(skipped)} skipped`,
    withdrawn && `${plural(withdrawn, "earlier label")} since withdrawn`,
  ].filter(Boolean);
  const title = waiting
    ? `Audit ${index + 1}: ${plural(waiting, "read")} to go`
    : `Audit ${index + 1}: you had found at least ${recall}%`;
  return element(
    "div",
    { className: "result" },
    element("h3", {}, title),
    element(
      "p",
      {},
      `With 95% confidence, the ${count(found)} that you had found before the draw were at least ` +
        `${recall}% of all that are relevant among the ${population}: ` +
        `you had missed at most ${count(missed)}.`,
    ),
    !audit.is_open &&
      element(
        "p",
        {},
        "Other documents are open now, and this audit says nothing about them as a whole. ",
        audit.elsewhere > 0 &&
          `${count(audit.elsewhere)} of its sample can be read only when its own are open.`,
      ),
    element(
      "p",
      { className: "quiet" },
      `${count(size)} drawn from ${count(unread)} unread on ${date}; ` +
        `${count(relevant)} called relevant. `,
      doubts.length > 0 && `Also counted as relevant: ${doubts.join(", ")}. `,
      "This is a limit, not an estimate, and it takes your decisions to be right.",
    ),
    waiting > audit.elsewhere &&
      element("button", { className: "primary", onclick: () => act(readSample) }, "Read on"),
  );
}

async function replan() {
  plan = await ask("plan", { size: Math.min(Math.max(parseInt($("size").value) || 1, 1), 1e9) });
  const { number, found, unread, size, targets, outcomes } = plan;
  $("plan").hidden = found === 0 || unread === 0;
  $("no-plan").textContent =
    (unread === 0 && "Nothing is unread, so nothing has been missed.") ||
    (found === 0 && "An audit needs something to measure. Find some relevant documents first.") ||
    "";
  $("plan-title").textContent = number === 1 ? "Plan an audit" : `Plan audit ${number}`;
  $("plan-basis").textContent =
    `You have found ${count(found)}, and ${count(unread)} are unread. ` +
    "The rarer a theme is, the more reads a proof takes.";
  $("size").max = unread;
  const choose = (reads) => {
    $("size").value = reads;
    act(replan);
  };
  const price = (reads) =>
    element("button", { type: "button", className: "link", onclick: () => choose(reads) }, count(reads));
  $("targets").replaceChildren(...targets.map(({ recall, reads }) => row(`${recall}%`, price(reads))));
  $("outcomes-title").textContent = `What ${plural(size, "read")} can prove, with 95% confidence`;
  $("outcomes").replaceChildren(
    ...outcomes.map(({ relevant, missed, recall }) => row(count(relevant), count(missed), `${recall}%`)),
  );
}

export async function audit() {
  const { audits } = await ask("progress");
  $("audits").replaceChildren(...audits.map(result).reverse());
  await replan();
  $("size").value = plan.size;
  showView("audit", "to-audit");
}

$("size").oninput = () => act(replan);
$("plan").onsubmit = (event) => event.preventDefault();
// A draw spends part of the 5% for good, so it takes the button: Enter in the box won't do.
$("draw").onclick = () => {
  const { number } = plan;
  if (!$("plan").reportValidity()) return;
  act(async () => {
    if ($("audit").hidden) return;
    await save("audit", { size: plan.size, number });
    await readSample();
  });
};
