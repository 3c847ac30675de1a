/** C and γ, as the panels that try many values of them see them. */

import { PARAMETERS } from "../../controls/kernel.js";
import { t } from "../../core/i18n.js";
import { FIT_KEYS } from "../../core/requests.js";
import { differ } from "../../core/scene.js";

/** @typedef {"C" | "gamma"} Parameter */

/** @param {Scene} scene */
export const hasGamma = (scene) => Boolean(PARAMETERS[scene.kernel.type]?.includes("gamma"));

/**
 * The value that a fit used: ∞ for a hard margin, and undefined for a γ that is not yet known.
 * @param {Fit} fit
 * @param {Parameter} name
 */
export function valueIn({ scene, solution }, name) {
  if (name === "gamma") return (solution?.model ?? scene).kernel.gamma;
  return scene.C === "inf" ? Infinity : scene.C;
}

/**
 * The patch that sets a parameter.
 * @param {Scene} scene
 * @param {Parameter} name
 * @param {number} value
 * @returns {Partial<Scene>}
 */
export function setting(scene, name, value) {
  if (name === "C") return { C: value };
  const { sigma, ...kernel } = scene.kernel;
  return { kernel: { ...kernel, gamma: value } };
}

/**
 * Whether two scenes pose the same problem, apart from the parameters that are `varied`.
 * @param {Scene} a
 * @param {Scene} b
 * @param {Parameter[]} varied
 */
export function sameApartFrom(a, b, varied) {
  /** @param {Scene} scene */
  const fixedPart = ({ kernel: { gamma, sigma, ...kernel }, C }) =>
    JSON.stringify([kernel, varied.includes("gamma") || [gamma, sigma], varied.includes("C") || C]);
  const others = FIT_KEYS.filter((key) => key !== "kernel" && key !== "C");
  return !differ(a, b, others) && fixedPart(a) === fixedPart(b);
}

/**
 * The powers of ten between which to try a parameter: `range` while it holds the present value,
 * and otherwise as wide a range around that value.
 * @param {Pair} range
 * @param {number | undefined} value
 * @returns {Pair}
 */
export function rangeHolding(range, value) {
  const power = Math.log10(value ?? Infinity);
  if (power === Infinity || (power > range[0] - 0.05 && power < range[1] + 0.05)) return range;
  const reach = (range[1] - range[0]) / 2;
  const middle = Math.round(Math.min(300, Math.max(-300, power)));
  return [middle - reach, middle + reach];
}

/**
 * Round values, evenly spread on a logarithmic scale.
 * @param {Pair} range Powers of ten.
 * @param {number} count
 */
export const spread = ([low, high], count, digits = 2) =>
  Array.from({ length: count }, (_, index) =>
    Number((10 ** (low + ((high - low) * index) / (count - 1))).toPrecision(digits)),
  );

/**
 * Each of the fits' statuses once, in words.
 * @param {string[]} statuses
 */
export const listStatuses = (statuses) =>
  [...new Set(statuses)].map((status) => t(`status.${status}`).toLowerCase()).join(" · ");
