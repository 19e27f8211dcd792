// Figures, tables and paragraphs that the reader can take away.

import { warn } from "./alert.js";
import { $, element } from "./dom.js";

const KEEP_DOWNLOAD_MS = 60_000;

/** Saves a file, whose name is the project's with this ending. */
export function saveFile(ending, contents, type) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  element("a", { href, download: `${$("name").textContent}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

const saveButton = (words, onclick) => element("button", { type: "button", className: "link save", onclick }, words);

export const csvButton = (name, csv) => saveButton("Save as CSV", () => saveFile(`-${name}.csv`, csv, "text/csv"));

/** It is shown as a picture, so nothing in it can act on the page. */
export function figure(name, svg, alt) {
  const type = "image/svg+xml";
  const src = URL.createObjectURL(new Blob([svg], { type }));
  const [, width, height] = svg.match(/viewBox="0 0 (\S+) ([^"]+)"/);
  const picture = element("img", { src, alt, width, height, onload: () => URL.revokeObjectURL(src) });
  return element("figure", {}, picture, saveButton("Save as SVG", () => saveFile(`-${name}.svg`, svg, type)));
}

export function quotable(text) {
  const button = saveButton("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      warn("action", "The browser would not copy it. Select the words, and copy them yourself.");
    }
  });
  return element("div", { className: "quotable" }, element("blockquote", {}, text), button);
}
