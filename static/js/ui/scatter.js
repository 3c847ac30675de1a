import { svg } from "./dom.js";

/**
 * A small picture of labelled points, with no axes.
 * @param {Pair[]} places In the units of `viewBox`.
 * @param {Label[]} labels
 * @param {{viewBox: string, dot: number}} look `dot` is a point's width.
 */
export function scatter(places, labels, { viewBox, dot }) {
  // A stroke of no length shows only its cap, which is round or square.
  const classes = [-1, 1].map((label) =>
    svg("path", {
      d: places.map((place, row) => (labels[row] === label ? `M${place}h0` : "")).join(""),
      stroke: label > 0 ? "var(--positive)" : "var(--negative)",
      "stroke-linecap": label > 0 ? "round" : "square",
      "stroke-width": label > 0 ? dot : 0.88 * dot,
    }),
  );
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...classes);
}
