/** The eigenvalues, and what they say of Mercer's condition. */

import { formatNumber, subscript } from "../../core/format.js";
import { rich } from "../../core/i18n.js";
import { h } from "../../ui/dom.js";

const LINES = 10;

/**
 * A bar for each of the largest and the smallest eigenvalues.
 * @param {HTMLElement} list
 * @param {number[]} eigenvalues Largest first.
 */
export function showSpectrum(list, eigenvalues) {
  const n = eigenvalues.length;
  const [high, low] = [Math.max(0, eigenvalues[0]), Math.min(0, eigenvalues[n - 1])];
  const span = high - low || 1;

  /** @param {number} at */
  function line(at) {
    const value = eigenvalues[at];
    const bar = h("span", { class: "spectrum-bar" });
    bar.style.setProperty("--from", String((Math.min(0, value) - low) / span));
    bar.style.setProperty("--length", String(Math.abs(value) / span));
    return h(
      "li",
      { class: value < 0 ? "bad" : value === 0 && "zero" },
      h("span", { class: "spectrum-name" }, `𝜆${subscript(at + 1)}`),
      bar,
      h("span", {}, formatNumber(value, Math.abs(value) < 0.01 ? 1 : 3)),
    );
  }

  const lines = [...Array(Math.min(n, LINES)).keys()].map((at) => {
    if (n <= LINES || at < LINES - 3) return line(at);
    return at === LINES - 3 ? h("li", { "aria-hidden": "true" }, "⋮") : line(n - LINES + at);
  });
  list.replaceChildren(...lines);
}

/**
 * @param {HTMLElement} box
 * @param {import("./index.js").Gram} gram
 */
export function verdict(box, { eigenvalues, positive_semidefinite, valid }) {
  const outcome = !positive_semidefinite ? "fails" : valid ? "holds" : "passes";
  const count = eigenvalues.filter((value) => (outcome === "fails" ? value < 0 : value > 0)).length;
  box.dataset.outcome = outcome;
  box.replaceChildren(
    h("p", { class: "notice-title" }, rich(`gram.${outcome}`)),
    h("p", {}, rich(`gram.${outcome}.why`, { count })),
  );
}
