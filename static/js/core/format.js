/** Numbers as people read and type them. */

const MINUS = "−";

/**
 * @param {string} digits
 * @param {string} alphabet
 */
const respell = (digits, alphabet) => digits.replace(/\d/g, (digit) => alphabet[Number(digit)]);

/** @param {number} index */
export const subscript = (index) => respell(String(index), "₀₁₂₃₄₅₆₇₈₉");

/** @param {number} power */
const superscript = (power) => respell(String(power), "⁰¹²³⁴⁵⁶⁷⁸⁹").replace("-", "⁻");

/**
 * Rounded to `digits` significant ones (never within the whole part), with a true minus.
 * @param {number | null | undefined} value
 */
export function formatNumber(value, digits = 3) {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  const sign = value < 0 ? MINUS : "";
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}∞`;
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) {
    const [mantissa, power] = size.toExponential(digits - 1).split("e");
    const factor = Number(mantissa) === 1 ? "" : `${Number(mantissa)}×`;
    return `${sign}${factor}10${superscript(Number(power))}`;
  }
  return sign + (size >= 10 ** digits ? Math.round(size) : Number(size.toPrecision(digits)));
}

/**
 * With a set number of decimals, for columns and ticks.
 * @param {number} value
 * @param {number} decimals
 */
export function formatFixed(value, decimals) {
  const text = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(text) !== 0 ? MINUS + text : text;
}

/** @param {number} share */
export const formatPercent = (share) => `${Number((100 * share).toFixed(1))}%`;

/** @param {number[]} values */
export const formatVector = (values, digits = 3) =>
  `(${values.map((value) => formatNumber(value, digits)).join(", ")})`;

/** @param {number} label */
export const formatLabel = (label) => (label > 0 ? "+1" : `${MINUS}1`);

/**
 * Reads Persian and Arabic digits, "٫" or "," for the point, a true minus, "1/8" and "inf".
 * Anything else is NaN, and so is "1,000", which may be one or a thousand.
 * @param {string} text
 * @returns {number}
 */
export function parseNumber(text) {
  const plain = text
    .replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\p{Cf}٬]/gu, "")
    .replace(/[−–]/g, "-")
    .trim();
  if (/^(∞|inf(inity)?)$/i.test(plain)) return Infinity;
  if (/^[+-]?[1-9]\d{0,2},000$/.test(plain)) return Number.NaN;
  const [top, bottom = 1, ...rest] = plain
    .replace(/[٫,]/g, ".")
    .split("/")
    .map((part) =>
      /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(part) ? Number(part) : Number.NaN,
    );
  return rest.length || !Number.isFinite(top / bottom) ? Number.NaN : top / bottom;
}

/**
 * The nearest multiple of `step`, free of binary dust such as 0.30000000000000004.
 * @param {number} value
 * @param {number} step
 */
export const roundTo = (value, step) =>
  Number((Math.round(value / step) * step).toPrecision(15)) + 0;
