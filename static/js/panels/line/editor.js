/** w and b, typed or scaled. */

import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { find, findAll } from "../../ui/dom.js";
import { finite, numberBox } from "../../ui/number-box.js";
import { slider } from "../../ui/slider.js";
import { scaled } from "./geometry.js";

/** @import {Line} from "./geometry.js" */
/** @import {Measures} from "./index.js" */

/**
 * @param {HTMLElement} root
 * @param {() => Measures | null} measured
 * @returns {(line: Line) => void} Shows a line.
 */
export function lineEditor(root, measured) {
  let numbers = [0, 0, 0];
  const boxes = findAll(".line-number", root).map((place, index) => {
    const box = numberBox({
      name: ["w₁", "w₂", "b"][index],
      check(value) {
        const [first, second] = numbers.with(index, value);
        return first || second ? finite(value) : t("zero_weights");
      },
      onChange(value) {
        const [first, second, bias] = numbers.with(index, value);
        store.edit({ line: { weights: [first, second], bias } });
      },
    });
    place.replaceWith(box.element);
    return box;
  });

  /** @type {(factor: (measures: Measures) => number, gesture?: Gesture) => void} */
  function rescale(factor, gesture) {
    const measures = measured();
    if (measures) store.edit({ line: scaled(measures.line, factor(measures)) }, gesture);
  }
  const length = slider({
    label: find(".line-norm math", root),
    name: t("line.margin.norm"),
    min: 0.1,
    max: 10,
    onInput: (value, gesture) => rescale(({ norm }) => value / norm, gesture),
  });
  find(".line-norm", root).append(length.element);
  find("[data-action=touch]", root).addEventListener("click", () =>
    rescale(({ norm, clearance }) => 1 / (norm * clearance)),
  );
  for (const button of findAll("[data-factor]", root)) {
    button.addEventListener("click", () => {
      const { line } = store.scene;
      if (line) store.edit({ line: scaled(line, Number(button.dataset.factor)) });
    });
  }

  return ({ weights, bias }) => {
    numbers = [...weights, bias];
    for (const [index, box] of boxes.entries()) box.set(numbers[index]);
    length.set(measured()?.norm ?? null);
  };
}
