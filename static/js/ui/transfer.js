/** Handing things to the student: as a file, or on the clipboard. */

import { h } from "./dom.js";

const KEEP_SECONDS = 60;

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000 * KEEP_SECONDS);
}

/**
 * Call it from a click. It works over plain http, where navigator.clipboard does not exist.
 * @param {string} text
 * @returns {boolean} Whether the browser allowed it.
 */
export function copyText(text) {
  const focused = document.activeElement;
  const field = h("textarea", { class: "visually-hidden", readonly: true }, text);
  // Outside an open dialog, nothing can be selected.
  (document.querySelector("dialog:modal") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
