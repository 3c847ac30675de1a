/** This fit's numbers in the primal, the dual and each KKT condition. */

import { formatLabel, formatNumber, formatVector } from "../../core/format.js";
import { highlight } from "../../core/highlight.js";
import { find } from "../../ui/dom.js";
import { slots } from "../../ui/slots.js";
import { kktChart } from "./chart.js";

/** @typedef {{count: number, least: number | null, greatest: number | null}} Group */

/**
 * What POST kkt answers.
 * @typedef {Record<"zero" | "free" | "at_bound", Group>
 *   & Record<"total_alpha" | "positive_alpha" | "negative_alpha" | "largest_alpha", number>
 *   & Record<"balance" | "complementarity" | "total_slack" | "inside_margin" | "errors", number>
 *   & {certificate: Solution["certificate"] & {rounding: number}}
 *   & {bias: {value: number, row: number | null, expansion: number | null, averaged: number}}} Conditions
 */

const ON_MARGIN = 1e-6;

/** @param {number | null} value */
const bracketed = (value) => (value && value < 0 ? `(${formatNumber(value, 4)})` : value);

/** @param {Group} group */
function range({ count, least, greatest }) {
  const ends = new Set([least, greatest].map((end) => formatNumber(end, 4)));
  return count ? [...ends].join(" … ") : "";
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} until
 * @returns {(conditions: Conditions, fit: Fit) => Record<string, unknown>}
 */
export function conditionsView(root, until) {
  const fill = slots(root);
  const drawChart = kktChart(find(".kkt-chart", root), until);
  /** @type {Fit | undefined} */
  let shown;

  function showPoint() {
    const { scene, solution } = shown ?? {};
    const row = highlight.value ?? solution?.support[0];
    if (!scene || !solution || row === undefined || !scene.points[row]) return;
    const height = scene.labels[row] * solution.decision[row];
    const slack = solution.role[row] === "on_margin" ? 0 : solution.slack[row];
    fill({
      row: row + 1,
      alpha: solution.alpha[row],
      height,
      slack,
      product: Number((solution.alpha[row] * (height - 1 + slack)).toFixed(4)),
    });
  }
  highlight.watch(showPoint, until);

  return ({ certificate, bias, zero, free, at_bound, ...totals }, fit) => {
    shown = fit;
    const slop = Math.max(ON_MARGIN, 2 * certificate.rounding);
    /** @type {(group: Group, low: number, high: number) => string} */
    const check = ({ count, least, greatest }, low, high) =>
      count ? (Number(least) >= low - slop && Number(greatest) <= high + slop ? "✓" : "✗") : "";
    const weights = fit.solution?.weights;
    fill({
      ...certificate,
      // With no slack at all, what the certificate holds is the solver's dust.
      penalty: totals.total_slack && certificate.penalty,
      total: totals.total_alpha,
      positive: totals.positive_alpha,
      negative: totals.negative_alpha,
      largest: totals.largest_alpha,
      slacks: totals.total_slack,
      inside_margin: totals.inside_margin,
      errors: totals.errors,
      gap: formatNumber(certificate.gap, 2),
      complementarity: formatNumber(totals.complementarity, 2),
      balance: formatNumber(totals.balance, 1),
      w: weights ? formatVector(weights.slice(0, 3)) : "",
      b: bias.value,
      bias_row: (bias.row ?? 0) + 1,
      label: formatLabel(fit.scene.labels[bias.row ?? 0]),
      expansion: bracketed(bias.expansion),
      averaged: bias.averaged,
      zero_count: zero.count,
      zero_range: range(zero),
      zero_check: check(zero, 1, Infinity),
      free_count: free.count,
      free_range: range(free),
      free_check: check(free, 1, 1),
      bound_count: at_bound.count,
      bound_range: range(at_bound),
      bound_check: check(at_bound, -Infinity, 1),
    });
    const share = certificate.regularizer / (certificate.regularizer + certificate.penalty);
    find(".dual-parts", root).style.setProperty("--share", `${100 * share || 0}%`);
    drawChart(fit);
    showPoint();
    return {
      free: free.count,
      w_shown: weights && weights.length <= 3 && !fit.scene.standardize,
      average_differs:
        formatNumber(bias.averaged, 4) !== formatNumber(bias.value, 4) && at_bound.count,
    };
  };
}
