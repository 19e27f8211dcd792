// The banner that says what went wrong.

import { $ } from "./dom.js";

// The message for each topic. One stays until its own topic is cleared, or the reader closes it.
const messages = new Map();

function draw() {
  $("alert-text").textContent = [...new Set(messages.values())].join("\n");
  $("alert").hidden = messages.size === 0;
}

export function warn(topic, message) {
  messages.set(topic, message);
  draw();
}

export function clearWarning(topic) {
  messages.delete(topic);
  draw();
}

$("alert-close").onclick = () => {
  messages.clear();
  draw();
};
