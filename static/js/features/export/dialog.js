/** Shows code to be read and copied, or why there is nothing to export. */

import { t } from "../../core/i18n.js";
import { find } from "../../ui/dom.js";
import { showIf } from "../../ui/options.js";
import { openDialog } from "../../ui/popups.js";
import { copyText, saveFile } from "../../ui/transfer.js";

/** Laying out more characters than this would stall the page. */
const MOST_SHOWN = 60_000;

const dialog = find("#export-dialog");

/**
 * A browser lets a page copy only straight after a click, so the dialog has a button for it.
 * @param {string} title
 * @param {File} file
 */
export async function showCode(title, file) {
  const code = await file.text();
  const [listing, outcome] = [find("pre", dialog), find("[role=status]", dialog)];
  listing.textContent = code.slice(0, MOST_SHOWN);
  outcome.textContent = "";
  find("#export-save").onclick = () => saveFile(file, file.name);
  find("#export-copy").onclick = () => {
    outcome.textContent = t(copyText(code) ? "export.copied" : "export.not_copied");
  };
  show(title, { code: true, abridged: code.length > MOST_SHOWN });
  listing.scrollTo(0, 0);
  find("#export-copy").focus();
}

/** @param {string} reason */
export function showRefusal(reason) {
  find("#export-reason").textContent = reason;
  show(t("export.refused"), {});
}

/**
 * @param {string} title
 * @param {{code?: boolean, abridged?: boolean}} facts
 */
function show(title, facts) {
  find("h2", dialog).textContent = title;
  showIf(dialog, facts);
  dialog.classList.toggle("has-code", Boolean(facts.code));
  openDialog(dialog.id);
}
