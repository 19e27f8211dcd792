// Talks to the server, one action at a time, and tells the reader when that fails.

import { $ } from "./dom.js";

// Sent with each request, so that a tab left open never writes into another project.
let identity;

export async function ask(path, request = {}) {
  const headers = { "content-type": "application/json" };
  if (identity) headers["x-project"] = identity;
  const reply = await fetch(`/api/${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("The server doesn’t answer. Start “oldbailey review” again, then retry.");
  });
  if (!reply.ok) {
    throw Object.assign(new Error(await reply.text()), { overtaken: reply.status === 409 });
  }
  return reply.json();
}

/** As `ask`, for a change: a failure says plainly that it was not saved. */
export function save(path, request) {
  return ask(path, request).catch((error) => {
    error.message = `Not saved: ${error.message}`;
    throw error;
  });
}

export async function welcome() {
  const project = await ask("welcome");
  identity = project.identity;
  return project;
}

export function warn(message) {
  $("alert").textContent = message;
  $("alert").hidden = !message;
}

let queue = Promise.resolve();
let waiting = 0;

/** Runs `action` after those before it. A failure stays on show until an action succeeds. */
export function act(action) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(action)
    .then(() => warn(""), (error) => warn(error.message))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}
