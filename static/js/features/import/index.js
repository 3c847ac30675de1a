/** The ways in for the student's own data: the button, a dropped file and pasted cells. */

import { store } from "../../core/store.js";
import { find } from "../../ui/dom.js";

const dialog = () => import("./dialog.js");

/** Asks for a file whose rows will be held out. */
export const pickTestFile = async () => (await dialog()).ask({ asTest: true });

export function start() {
  find("#import-open").addEventListener("click", async () => (await dialog()).ask());

  /** @param {DragEvent} event */
  const carriesFile = (event) => event.dataTransfer?.types.includes("Files");
  /** @param {boolean} shown */
  const showTarget = (shown) => {
    find("#import-target").hidden = !shown;
  };
  addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    // Even when it is refused, or the browser would leave the page to show the file.
    event.preventDefault();
    showTarget(isWelcome());
  });
  addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
  addEventListener("drop", async (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    showTarget(false);
    const file = event.dataTransfer?.files[0];
    if (file && isWelcome()) (await dialog()).examine(file);
  });

  addEventListener("paste", async (event) => {
    const inField = event.target instanceof Element && event.target.closest("input, textarea");
    if ((inField && inField.id !== "import-cells") || !isWelcome()) return;
    // A spreadsheet offers a picture of its cells too, so the text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = /\S\s*[\r\n]\s*\S/.test(text)
      ? new File([text], "")
      : event.clipboardData?.files[0];
    if (!file) return;
    event.preventDefault();
    (await dialog()).examine(file);
  });
}

const isWelcome = () =>
  !store.scene.hidden.some((name) => ["settings", "data", "import"].includes(name)) &&
  !document.querySelector("dialog[open]:not(#import)");
