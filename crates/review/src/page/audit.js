// "What have I missed?": the audits so far, and the price of the next.

import { arrive, defineView } from "./address.js";
import { act, ask, save } from "./api.js";
import { $, count, element, plural, row, showView } from "./dom.js";
import { auditResult } from "./draws.js";
import { refresh } from "./progress.js";
import { read } from "./reader.js";

let plan;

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

defineView("audit", async () => {
  $("audits").replaceChildren(...(await ask("audits")).map(auditResult).reverse());
  await replan();
  $("size").value = plan.size;
  showView("audit", "to-audit");
  arrive("audit");
  refresh();
});

$("size").oninput = () => act(replan);
$("plan").onsubmit = (event) => event.preventDefault();
// A draw spends part of the 5% for good, so it takes the button: Enter in the box won't do.
$("draw").onclick = () => {
  const { number } = plan;
  if (!$("plan").reportValidity()) return;
  act(async () => {
    if ($("audit").hidden) return;
    await save("audit", { size: plan.size, number });
    await read({ kind: "draw" });
  });
};
