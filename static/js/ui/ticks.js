import { formatFixed, formatNumber, roundTo } from "../core/format.js";

/**
 * The least step of 1, 2 or 5 times a power of ten that is at least `rough`.
 * @param {number} rough
 */
export function niceStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/**
 * The multiples of `step` in a range.
 * @param {Pair} range
 * @param {number} step
 */
export function ticks([low, high], step) {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => roundTo((first + index) * step, step));
}

/**
 * With just the digits that tell it from its neighbours.
 * @param {number} value
 * @param {number} step
 */
export function tickLabel(value, step) {
  if (value === 0) return "0";
  if (step < 1e-4 || step >= 1e6) return formatNumber(value, 12);
  return formatFixed(value, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)));
}
