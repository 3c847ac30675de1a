/** The Gram matrix as a picture. A cell is a pair of points, which the plot then joins. */

import { post } from "../../core/api.js";
import { Cell } from "../../core/cell.js";
import { formatNumber, subscript } from "../../core/format.js";
import { highlight } from "../../core/highlight.js";
import { rich } from "../../core/i18n.js";
import { newest } from "../../core/newest.js";
import { fittedColumns } from "../../core/scene.js";
import { store } from "../../core/store.js";
import { pointMark, pointRadius, ringRadius, stamp, stroke } from "../../plot/marks.js";
import { addLayer } from "../../plot/plot.js";
import { blend, liveCanvas } from "../../ui/canvas.js";
import { find, h } from "../../ui/dom.js";
import { classColor, FONT, faded } from "../../ui/theme.js";
import { kernelColor } from "./similarity.js";

/** @typedef {import("./index.js").Gram} Gram */
/** @typedef {import("../../ui/canvas.js").Sheet} Sheet */

/** The share of the canvas, along the top and the left, that names the classes. */
const GUTTER = 0.075;
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} root
 * @param {Cell<Gram | null>} gram
 * @param {Cell<number | null>} shaded The row whose K(xᵢ, ·) is on the plot.
 * @param {AbortSignal} until
 */
export function startHeatMap(root, gram, shaded, until) {
  const canvas = find(".heat-map canvas", root, HTMLCanvasElement);
  /** The two rows of the cell that is pointed at. */
  const pair = new Cell(/** @type {Pair | null} */ (null));
  /** @type {number[] | Int8Array} Row after row, from −127 to 127. */
  let levels = [];

  const redraw = liveCanvas(
    canvas,
    (context, sheet) => {
      if (!gram.value) return;
      paintMatrix(context, sheet, gram.value, levels);
      paintCross(context, sheet, gram.value, pair.value ?? [shaded.value, shaded.value]);
    },
    until,
  );
  gram.watch((now) => {
    if (!now) return;
    levels = levelsOf(now);
    const signed = levels.some((level) => level < 0);
    find(".heat-scale", root).classList.toggle("signed", signed);
    find(".heat-low", root).textContent = formatNumber(signed ? -now.largest : 0);
    find(".heat-high", root).textContent = formatNumber(now.largest);
  }, until);
  for (const cell of [gram, pair, shaded]) cell.watch(redraw, until);

  /** @param {number[] | null} cell Its place down and across. */
  function point(cell) {
    const rows = gram.value?.rows ?? [];
    const [i, j] = cell?.map((at) => rows[Math.min(rows.length - 1, Math.max(0, at))]) ?? [];
    if (pair.value?.[0] === i && pair.value?.[1] === j) return;
    pair.value = i === undefined ? null : [i, j];
    highlight.value = i ?? null;
  }

  /** @param {PointerEvent} event */
  function pointAt({ offsetX, offsetY }) {
    const count = gram.value?.rows.length ?? 0;
    const shares = [offsetY, offsetX].map(
      (at) => (at / canvas.clientWidth - GUTTER) / (1 - GUTTER),
    );
    point(shares.map((share) => Math.floor(share * count)));
  }

  function pin() {
    const number = (pair.value?.[0] ?? -1) + 1;
    store.setOption("kernel.point", store.scene.options["kernel.point"] === number ? 0 : number);
  }

  canvas.addEventListener("pointerdown", pointAt);
  canvas.addEventListener("pointermove", pointAt);
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && point(null));
  canvas.addEventListener("blur", () => point(null));
  canvas.addEventListener("click", pin);
  canvas.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (!step) return pin();
    const stride = event.shiftKey ? 10 : 1;
    const rows = gram.value?.rows ?? [];
    point(pair.value?.map((row, axis) => rows.indexOf(row) + stride * step[axis]) ?? [0, 0]);
  });
  highlight.watch((row) => {
    if (row !== pair.value?.[0]) pair.value = null;
  }, until);
  until.addEventListener("abort", () => point(null));

  readOut(root, gram, pair, shaded, until);
  const joinPair = addLayer(
    {
      level: "top",
      paint: (context, picture) => paintPair(context, picture, pair.value, shaded.value),
    },
    until,
  );
  for (const cell of [pair, shaded]) cell.watch(joinPair, until);
}

/**
 * The line under the picture: a cell's exact value, or what is shaded, or what to try.
 * @param {HTMLElement} root
 * @param {Cell<Gram | null>} gram
 * @param {Cell<Pair | null>} pair
 * @param {Cell<number | null>} shaded
 * @param {AbortSignal} until
 */
function readOut(root, gram, pair, shaded, until) {
  const [line, unpin] = [find(".gram-reading", root), find(".gram-unpin", root)];
  const ask = newest(
    {
      /** @param {{rows: Pair, gram: Gram}} question */
      send({ rows, gram: { scene, kernel, standardize } }, signal) {
        const points = rows.map((row) => fittedColumns(scene).map((at) => scene.points[row][at]));
        return post("gram", { points, kernel, standardize: standardize ?? false }, signal);
      },
      receive({ matrix }, { rows }) {
        if (!pair.value) return;
        const [i, j] = rows.map((row) => `𝐱${subscript(row + 1)}`);
        const text = `𝐾(${i}, ${j}) = ${formatNumber(matrix[0][1], 4)}`;
        line.replaceChildren(h("span", { class: "number formula" }, text));
      },
      fail: (error) => line.replaceChildren(error.message),
    },
    until,
  );
  function refresh() {
    const row = shaded.value;
    const known = pair.value?.every((at) => gram.value?.scene.points[at]);
    if (pair.value && gram.value && known) ask({ rows: pair.value, gram: gram.value });
    else
      line.replaceChildren(
        rich(row === null ? "gram.hint" : "gram.shaded", { number: (row ?? 0) + 1 }),
      );
  }
  for (const cell of [gram, pair, shaded]) cell.watch(refresh, until);
  unpin.addEventListener("click", () => store.setOption("kernel.point", 0));
  store.watch(
    ["options"],
    ({ options }) => {
      unpin.hidden = !options["kernel.point"];
    },
    until,
  );
}

/** @param {Gram} gram */
const levelsOf = ({ matrix, largest }) =>
  typeof matrix === "string"
    ? Int8Array.from(atob(matrix), (byte) => byte.charCodeAt(0))
    : matrix.flat().map((value) => Math.round((127 * value) / (largest || 1)));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sheet} sheet
 * @param {Gram} gram
 * @param {ArrayLike<number>} levels
 */
function paintMatrix(context, { width, size, colors }, { matrix, rows, scene }, levels) {
  const n = rows.length;
  const [start, side] = [GUTTER * width, (1 - GUTTER) * width - 1];
  const cell = side / n;
  const [opposed, alike] = [-1, 1].map((sign) => blend(colors.plot, kernelColor(colors, sign)));
  const palette = Array.from({ length: 255 }, (_, at) => [
    ...(at < 127 ? opposed : alike)(Math.abs(at / 127 - 1)),
    255,
  ]);
  const image = new ImageData(n, n);
  for (let at = 0; at < n * n; at++) image.data.set(palette[levels[at] + 127], 4 * at);
  const tile = new OffscreenCanvas(n, n);
  tile.getContext("2d")?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = cell * devicePixelRatio < 2;
  context.drawImage(tile, start, start, side, side);

  const written = typeof matrix !== "string";
  const positives = rows.filter((row) => scene.labels[row] > 0).length;
  const split = start + positives * cell;
  context.textAlign = "center";
  for (const [label, from, to] of [
    [1, start, split],
    [-1, split, start + side],
  ]) {
    if (to - from < 1e-6) continue;
    context.fillStyle = classColor(colors, label);
    context.fillRect(from, start - 4, to - from, 2.5);
    context.fillRect(start - 4, from, 2.5, to - from);
    if (written) continue;
    const [middle, edge] = [(from + to) / 2, start / 2 - 2];
    stamp(context, pointMark(colors, label, 4 * size), 6 * size, [
      [middle, edge],
      [edge, middle],
    ]);
  }
  const frame = `M${start} ${start}h${side}v${side}h${-side}z`;
  const blocks = `M${split} ${start}v${side}M${start} ${split}h${side}`;
  stroke(context, new Path2D(frame + blocks), { color: faded(colors.ink, 0.45), width: 1 });
  if (!written) return;

  rows.forEach((row, i) => {
    const middle = start + (i + 0.5) * cell;
    context.font = `${11 * size}px ${FONT}`;
    context.fillStyle = colors.muted;
    context.fillText(String(row + 1), middle, start / 2 - 2);
    context.fillText(String(row + 1), start / 2 - 3, middle);
    if (cell < 26 * size) return;
    context.font = `500 ${Math.min(18 * size, cell / 2.9)}px ${FONT}`;
    matrix[i].forEach((value, j) => {
      context.fillStyle = Math.abs(levels[i * n + j]) > 75 ? colors.plot : colors.ink;
      const text = formatNumber(Number(value.toFixed(2)), 2);
      context.fillText(text, start + (j + 0.5) * cell, middle, cell - 3);
    });
  });
}

/**
 * Outlines a row and a column. A point left out of a thumbnail takes its neighbour's.
 * @param {CanvasRenderingContext2D} context
 * @param {Sheet} sheet
 * @param {Gram} gram
 * @param {(number | null)[]} pair
 */
function paintCross(context, { width, colors }, { rows, order }, pair) {
  const [start, side] = [GUTTER * width, (1 - GUTTER) * width - 1];
  const cell = side / rows.length;
  const thick = Math.max(cell, 4);
  const [top, left] = pair.map((row) => {
    const [shown, place] = [rows, order].map((list) => list.indexOf(row ?? -1));
    const at = shown < 0 ? (place * rows.length) / order.length : shown;
    return start + (at + 0.5) * cell - thick / 2;
  });
  if (!order.includes(pair[0] ?? -1)) return;
  const path = new Path2D();
  path.rect(start, top, side, thick);
  path.rect(left, start, thick, side);
  stroke(context, path, { color: colors.ink, width: 1 });
}

/**
 * Rings the shaded point, or both of a pair with a line between them.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Pair | null} pair
 * @param {number | null} shaded
 */
function paintPair(context, picture, pair, shaded) {
  const { scene, frame, colors } = picture;
  const points = (pair ?? [shaded ?? -1]).map((row) => scene.points[row]);
  if (!points.every(Boolean)) return;
  const pixels = points.map(frame.place);
  const style = { color: colors.accent, width: 2 * frame.size };
  stroke(context, new Path2D(`M${pixels.join("L")}`), { ...style, dash: [2, 2] });
  const ring = new Path2D();
  const reach = ringRadius(Math.max(pointRadius(picture), 3.5 * frame.size)) + 4 * frame.size;
  ring.arc(...pixels[pixels.length - 1], reach, 0, 2 * Math.PI);
  stroke(context, ring, style);
}
