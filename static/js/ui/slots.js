import { formatNumber } from "../core/format.js";
import { findAll } from "./dom.js";

/**
 * Finds the places in a template that take live values: an element with `data-slot="name"`, or
 * `\text{@name}` within a formula.
 * @param {ParentNode} root
 * @param {number} [digits] Significant digits for a number.
 * @returns {(values: Record<string, string | number | null | undefined>) => void} Fills them.
 */
export function slots(root, digits = 4) {
  for (const text of findAll("mtext", root)) {
    if (text.textContent?.startsWith("@")) text.dataset.slot = text.textContent.slice(1);
  }
  const places = findAll("[data-slot]", root);
  for (const place of places) place.textContent = "";
  return (values) => {
    for (const place of places.filter(({ dataset }) => String(dataset.slot) in values)) {
      const value = values[String(place.dataset.slot)];
      setText(place, typeof value === "string" ? value : formatNumber(value, digits));
    }
  };
}

/**
 * Leaves unchanged text alone, which spares the browser a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes `container` hold one thing at a time, built anew only when its `key` changes, so that its
 * buttons keep the focus through a drag.
 * @param {Element} container
 * @returns {(key: string, build?: () => Node | string) => void}
 */
export function keyed(container) {
  let shown = "";
  return (key, build = () => "") => {
    if (key !== shown) container.replaceChildren(build());
    shown = key;
  };
}
