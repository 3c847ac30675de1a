/** The network drawn so that each unit's line reads: K(xᵢ, x) × αᵢyᵢ = its share. */

import { formatNumber, subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { fittedColumns } from "../../core/scene.js";
import { findAll, svg } from "../../ui/dom.js";

/**
 * @typedef {{row: number, activation: number, weight: number, share: number}} Unit
 * @typedef {{label: number, count: number, share: number}} Bundle
 *
 * @typedef {object} Pass The reply of POST network, with what was asked.
 * @property {Unit[]} units
 * @property {Bundle[]} others
 * @property {number} bias
 * @property {number} decision
 * @property {Scene} scene
 * @property {number[]} point
 * @property {number} hidden How many units there are in all.
 * @property {number} trained How many points took part in the fit.
 */

const WIDTH = 372;
const TOP = 26;
const MOST_INPUTS = 5;
/** Where each column is, across. */
const X = { input: 18, unit: 74, unitEnd: 172, weight: 207, share: 283, fan: 288, sum: 352 };

/** @param {Pass} pass */
export function drawDiagram({ units, others, bias, decision, scene, point }) {
  /** @type {(Unit | Bundle)[]} */
  const hidden = [1, -1].flatMap((label) => [
    ...units.filter(({ weight }) => weight > 0 === label > 0),
    ...others.filter((bundle) => bundle.label === label),
  ]);
  const pitch = Math.min(44, 286 / (hidden.length + 1));
  const height = Math.max(190, TOP + pitch * (hidden.length + 1));
  const middle = (TOP + height) / 2;
  /** @param {number} line */
  const down = (line) => middle + pitch * (line - hidden.length / 2);
  const largest =
    Math.max(...[...hidden, { share: bias }].map(({ share }) => Math.abs(share))) || 1;
  const brightest = Math.max(1, ...units.map(({ activation }) => Math.abs(activation)));

  const columns = fittedColumns(scene);
  const shown = Math.min(columns.length, MOST_INPUTS);
  const inputs = [...Array(shown).keys()].map((at) => ({
    y: middle + Math.min(76, (height - TOP) / shown) * (at - (shown - 1) / 2),
    // The last of many stands for all the rest.
    ...(at === MOST_INPUTS - 1 && columns.length > shown
      ? { name: "⋮", value: "" }
      : { name: `𝑥${subscript(columns[at] + 1)}`, value: formatNumber(point[at]) }),
  }));

  /** @type {(y: number, share: number) => SVGElement[]} */
  const output = (y, share) => [
    svg("path", {
      class: `flow ${share >= 0 ? "positive" : "negative"}`,
      "stroke-width": 0.75 + (9 * Math.abs(share)) / largest,
      d: curve(X.fan, y, X.sum, middle),
    }),
    text(X.share, y, short(share), "end share"),
  ];

  const lines = hidden.map((part, line) => {
    const y = down(line);
    const wires = inputs.map((input) => curve(X.input + 14, input.y, X.unit, y)).join("");
    const isUnit = "row" in part;
    const label = isUnit ? Math.sign(part.weight) : part.label;
    const cell = { x: X.unit, y: y - 10.5, width: X.unitEnd - X.unit, height: 21, rx: 10.5 };
    return svg(
      "g",
      { class: isUnit ? "unit" : "bundle", "data-row": isUnit && part.row },
      svg("path", { class: "wire", d: wires }),
      svg("rect", {
        class: "band",
        x: X.unit - 4,
        y: y - 13,
        width: X.fan - X.unit + 4,
        height: 26,
        rx: 13,
      }),
      svg("rect", { class: "cell", ...cell }),
      isUnit &&
        svg("rect", { class: "glow", ...cell, opacity: Math.abs(part.activation) / brightest }),
      label > 0
        ? svg("circle", { class: "positive", cx: X.unit + 11, cy: y, r: 4.2 })
        : svg("rect", { class: "negative", x: X.unit + 7.3, y: y - 3.7, width: 7.4, height: 7.4 }),
      ...(isUnit
        ? [
            text(X.unit + 20, y, String(part.row + 1), "start faint"),
            text(X.unitEnd - 8, y, short(part.activation), "end"),
            text(X.unitEnd + 5, y, "×", "start faint"),
            text(X.weight + 19, y, short(part.weight), "end"),
            text(X.weight + 24, y, "=", "start faint"),
          ]
        : [text(X.unit + 56, y, t("network.more", { count: part.count }), "faint words")]),
      ...output(y, part.share),
    );
  });

  const last = down(hidden.length);
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": spoken(units, bias) },
    text((X.unit + X.unitEnd) / 2, 11, "𝐾(𝐱ᵢ, 𝐱)", "formula"),
    text(X.weight + 19, 11, "𝛼ᵢ𝑦ᵢ", "end formula"),
    text(X.share - 16, 11, t("network.share"), "words"),
    ...lines,
    text(X.weight + 19, last, "𝑏", "end formula"),
    text(X.weight + 24, last, "=", "start faint"),
    ...output(last, bias),
    ...inputs.flatMap(({ y, name, value }) => [
      svg("circle", { class: "node input", cx: X.input, cy: y, r: 14 }),
      text(X.input, y - 1, name, "formula"),
      text(X.input, y + 23, value, "faint"),
    ]),
    svg("circle", {
      class: `node sum ${decision >= 0 ? "positive" : "negative"}`,
      cx: X.sum,
      cy: middle,
      r: 17,
    }),
    text(X.sum, middle, "Σ", "formula large"),
  );
}

/**
 * @param {HTMLElement} diagram
 * @param {number | null} row
 */
export function markUnit(diagram, row) {
  for (const unit of findAll("[data-row]", diagram)) {
    unit.classList.toggle("marked", unit.dataset.row === String(row));
  }
}

/**
 * In few enough characters for a column.
 * @param {number} value
 */
function short(value) {
  const size = Math.abs(value);
  if (size < 5e-4) return size ? "≈ 0" : "0";
  return formatNumber(size < 1 ? Number(value.toFixed(3)) : value, size < 1e6 ? 3 : 1);
}

/** @type {(x: number, y: number, content: string, kind: string) => SVGElement} */
const text = (x, y, content, kind) => svg("text", { x, y: y + 4.5, class: kind }, content);

/** @type {(x: number, y: number, toX: number, toY: number) => string} */
const curve = (x, y, toX, toY) =>
  `M${x} ${y}C${(x + toX) / 2} ${y} ${(x + toX) / 2} ${toY} ${toX} ${toY}`;

/** @type {(units: Unit[], bias: number) => string} */
const spoken = (units, bias) =>
  t("network.picture", {
    shares: units
      .map(({ row, share }) => `${t("point.number", { number: row + 1 })}: ${short(share)}`)
      .join("; "),
    bias: short(bias),
  });
