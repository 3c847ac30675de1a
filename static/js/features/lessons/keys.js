/** Arrow keys and a clicker move through the steps, unless a control has a use for the key. */

import { keyIsTaken } from "../../ui/dom.js";

/** @type {Record<string, 1 | -1>} As in any slide show, whichever way the page reads. */
const WAYS = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };
/** @type {Record<string, 1 | -1>} Some clickers send these, which otherwise scroll. */
const WAYS_ON_STAGE = { ...WAYS, ArrowDown: 1, ArrowUp: -1 };
const USES_KEYS = "input:not([type=checkbox]), select, .scroll, #panel-body";

/**
 * @param {(way: 1 | -1) => void} move
 * @param {() => boolean} isOpen
 */
export function stepByKeys(move, isOpen) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const presenting = document.documentElement.classList.contains("presenting");
    const way = (presenting ? WAYS_ON_STAGE : WAYS)[key];
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!way || modified || !isOpen() || document.querySelector(":modal:is(dialog), :popover-open"))
      return;
    // A clicker must go on working after the lecturer has touched a slider.
    const isClicker = presenting && key.startsWith("Page") && !event.defaultPrevented;
    const isTaken = keyIsTaken(event) || (target instanceof Element && target.matches(USES_KEYS));
    if (isTaken && !isClicker) return;
    event.preventDefault();
    // A half-typed number belongs to this step's scene, not the next one's.
    if (target instanceof HTMLInputElement) target.blur();
    move(way);
  });
}
