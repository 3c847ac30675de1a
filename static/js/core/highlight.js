import { Cell } from "./cell.js";
import { store } from "./store.js";

/** The row that every view marks, or null. Any view may set it. */
export const highlight = new Cell(/** @type {number | null} */ (null));
/** The row being dragged, or null. */
export const lifted = new Cell(/** @type {number | null} */ (null));

let rows = 0;
store.watch(["labels"], ({ labels }) => {
  const renumbered = labels.length !== rows;
  rows = labels.length;
  if (renumbered) highlight.value = null;
});

/** @param {Element} view A mouse that leaves it ends the highlight. A lifted finger does not. */
export function endHighlightOnLeaving(view) {
  view.addEventListener("pointerleave", (event) => {
    if (/** @type {PointerEvent} */ (event).pointerType !== "touch") highlight.value = null;
  });
}
