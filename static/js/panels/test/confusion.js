/** The confusion matrix. The points that a cell counts can be marked on the plot. */

import { fit } from "../../core/fit.js";
import { className } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { pixelsOf } from "../../plot/layers/rows.js";
import { pointRadius, ringRadius, stamp } from "../../plot/marks.js";
import { addLayer } from "../../plot/plot.js";
import { find, findAll, press } from "../../ui/dom.js";
import { faded } from "../../ui/theme.js";

/** @type {Record<string, {label: Label, wrong: boolean, beside: string}>} */
const CELLS = {
  true_positive: { label: 1, wrong: false, beside: "false_negative" },
  false_negative: { label: 1, wrong: true, beside: "true_positive" },
  false_positive: { label: -1, wrong: true, beside: "true_negative" },
  true_negative: { label: -1, wrong: false, beside: "false_positive" },
};

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} until
 * @returns {(counts: Record<string, number>, part: "test" | "training") => void}
 */
export function confusionMatrix(root, until) {
  let isTest = false;
  let hovered = "";
  const chosen = () => String(store.scene.options["test.cell"] ?? "");

  const redraw = addLayer(
    {
      level: "lines",
      paint(context, picture) {
        const reach = ringRadius(pointRadius(picture)) * 1.5;
        const pixels = pixelsOf(picture, rowsIn(hovered || chosen(), isTest));
        stamp(context, halo(picture.colors, reach), reach + 1, pixels);
      },
    },
    until,
  );
  /** @param {string} name */
  function hover(name) {
    hovered = name;
    redraw();
  }

  const cells = findAll("[data-cell]", root).map((button) => {
    const name = String(button.dataset.cell);
    button.addEventListener("pointerenter", () => hover(name));
    button.addEventListener("pointerleave", () => hover(""));
    button.addEventListener("click", () =>
      store.setOption("test.cell", chosen() === name ? "" : name),
    );
    return { name, button };
  });

  store.watch(
    ["class_names"],
    (scene) => {
      for (const heading of findAll("[data-class]", root)) {
        heading.textContent = heading.title = className(scene, Number(heading.dataset.class));
      }
    },
    until,
  );

  return (counts, part) => {
    for (const { name, button } of cells) {
      const share = counts[name] / (counts[name] + counts[CELLS[name].beside] || 1);
      button.style.setProperty("--share", String(Math.sqrt(share)));
      find("strong", button).textContent = String(counts[name]);
      press(button, name === chosen());
    }
    isTest = part === "test";
    if (hovered || chosen()) redraw();
  };
}

/**
 * @param {string} name A cell's.
 * @param {boolean} isTest
 */
function rowsIn(name, isTest) {
  const { scene, solution } = fit.value;
  if (!solution || !Object.hasOwn(CELLS, name)) return [];
  const { label, wrong } = CELLS[name];
  const held = new Set(solution.held_out);
  return [...scene.labels.keys()].filter(
    (row) =>
      held.has(row) === isTest &&
      scene.labels[row] === label &&
      (solution.role[row] === "misclassified") === wrong,
  );
}

/** @type {(colors: Colors, radius: number) => import("../../plot/marks.js").Mark} */
const halo = (colors, radius) => (context) => {
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  context.fillStyle = faded(colors.accent, 0.22);
  context.strokeStyle = colors.accent;
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
};
