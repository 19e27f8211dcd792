// Talks to the server, one action at a time, and tells the reader when that fails.

import { filters } from "./address.js";
import { clearWarning, warn } from "./alert.js";

const SLOW_MS = 4000;
const SLOW =
  "The server is not answering. The page is still waiting, and what you did last may not be " +
  "saved yet. If this lasts, stop “oldbailey review” and start it again.";
const STOPPED = "The server doesn’t answer. Start “oldbailey review” again, then retry.";

// Sent with each request, so that a tab left open never reads or writes another project.
export let identity;

/** The server's answer, as text or else as a file. */
async function send(path, options = {}, asFile = false) {
  const headers = { "content-type": "application/json" };
  if (identity) headers["x-project"] = identity;
  let reply;
  let body;
  try {
    reply = await fetch(path, { ...options, headers });
    body = await (asFile && reply.ok ? reply.blob() : reply.text());
  } catch {
    throw new Error(STOPPED);
  }
  if (!reply.ok) {
    throw Object.assign(new Error(body), { overtaken: reply.status === 409 });
  }
  return body;
}

/** Every request goes with the tab's filters. */
function post(name, request, asFile) {
  const body = JSON.stringify({ ...request, filters: { ...filters, query: filters.where } });
  return send(`api/${name}`, { method: "POST", body }, asFile);
}

export const ask = async (name, request) => JSON.parse(await post(name, request, false));

export const askForFile = (name, request) => post(name, request, true);

/** As `ask`, for a change: a failure says plainly that it was not made. */
export async function save(name, request, failure = "Not saved") {
  try {
    const answer = await ask(name, request);
    clearWarning("change");
    return answer;
  } catch (error) {
    throw Object.assign(error, { message: `${failure}: ${error.message}`, topic: "change" });
  }
}

export const fetchExport = () => send("export.csv", {}, true);

export async function welcome() {
  const project = await ask("welcome");
  identity = project.identity;
  return project;
}

let knownChoices = null;

/** The fields, offences and verdicts that the forms offer. */
export function choices() {
  knownChoices ??= ask("choices").catch((error) => {
    knownChoices = null;
    throw error;
  });
  return knownChoices;
}

let queue = Promise.resolve();
let waiting = 0;

async function run(action) {
  // The request is not given up, because the server may yet carry it out.
  const slow = setTimeout(() => warn("slow", SLOW), SLOW_MS);
  try {
    const result = await action();
    clearWarning("action");
    return result;
  } catch (error) {
    warn(error.topic ?? "action", error.message);
  } finally {
    clearTimeout(slow);
    clearWarning("slow");
    waiting -= 1;
    document.body.ariaBusy = waiting > 0;
  }
}

/** Runs `action` after those before it. Resolves to its result, or to nothing if it failed. */
export function act(action) {
  waiting += 1;
  document.body.ariaBusy = true;
  queue = queue.then(() => run(action));
  return queue;
}
