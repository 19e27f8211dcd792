// Saving the finds, and all the decisions.

import { arrive, defineView } from "./address.js";
import { clearWarning, warn } from "./alert.js";
import { act, askForFile, fetchExport } from "./api.js";
import { $, showView } from "./dom.js";
import { saveFile } from "./figures.js";
import { refresh } from "./progress.js";
import { saveNote } from "./reader.js";

async function exportFile(ending, fetchFile) {
  // A project that can't be saved to can still be exported, and needs it most.
  await saveNote().catch((error) => warn(error.topic, error.message));
  try {
    saveFile(ending, await fetchFile());
    clearWarning("export");
  } catch (error) {
    warn("export", `Not exported: ${error.message}`);
  }
}

defineView("export", () => {
  showView("exports", "to-export");
  arrive("export");
  refresh();
});

$("export").onclick = () => act(() => exportFile(".csv", fetchExport));
for (const button of $("exports").querySelectorAll("[data-format]")) {
  const { format } = button.dataset;
  button.onclick = () => act(() => exportFile(`-finds.${format}`, () => askForFile("finds", { format })));
}
