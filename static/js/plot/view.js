/** The frame on the screen, and the ways to move it. */

import { Cell } from "../core/cell.js";
import { roundTo } from "../core/format.js";
import { differ } from "../core/scene.js";
import { store } from "../core/store.js";
import { find } from "../ui/dom.js";
import { aspectOf, dataBox, makeFrame, span } from "./frame.js";

export const plotElement = find("#plot");

let aspect = 1;

export const frame = new Cell(frameOnScreen());

function frameOnScreen() {
  const { view, features } = store.scene;
  return makeFrame({
    box: view ?? dataBox(store.scene),
    aspect: view && aspect !== 1 ? null : aspect,
    features,
    width: plotElement.clientWidth,
    height: plotElement.clientHeight,
    size: Number(getComputedStyle(plotElement).getPropertyValue("--mark-size")),
  });
}

export function startView() {
  /** @type {Scene | undefined} */
  let framed;
  store.watch(["view", "features", "standardize", "points"], (scene) => {
    if (framed && scene.view && !differ(scene, framed, ["view", "features", "standardize"])) return;
    framed = scene;
    aspect = aspectOf(scene);
    frame.value = frameOnScreen();
  });
  new ResizeObserver(() => {
    const next = frameOnScreen();
    const { width, height, size } = frame.value;
    if (next.width !== width || next.height !== height || next.size !== size) frame.value = next;
  }).observe(plotElement);
}

/** Stops the view from following the data, so that the plane stays still under an edit. */
export function holdView() {
  if (store.scene.view) return;
  const { x, y } = aspect === 1 ? dataBox(store.scene) : frame.value;
  store.set({ view: { x, y } });
}

export const fitView = () => store.set({ view: null });

/**
 * Magnifies by `factor` and carries what was at pixel `from` to pixel `to`.
 * @param {Pair} from
 * @param {Pair} to
 */
export function moveView(from, to, factor = 1) {
  const { x, y, toData } = frame.value;
  const [grasped, target] = [toData(from), toData(to)];
  const [across, up] = [x, y].map(
    (range, axis) =>
      /** @type {Pair} */ (range.map((end) => grasped[axis] + (end - target[axis]) / factor)),
  );
  // Past these, double precision cannot tell one pixel from the next.
  const sound = [across, up].every(
    (range) => span(range) > 1e-10 * Math.abs(range[0]) + 1e-100 && span(range) < 1e100,
  );
  if (sound) store.set({ view: { x: across, y: up } });
}

/** @returns {Pair} */
export function centre() {
  const { area } = frame.value;
  return [area.left + area.width / 2, area.top + area.height / 2];
}

/** @param {number} factor */
export const zoom = (factor) => moveView(centre(), centre(), factor);

/**
 * The position that a pixel stands for: on the grid when snapping, and otherwise rounded to a
 * power of ten just finer than a pixel, which keeps tables and links short.
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function positionAt(pixel, snap = store.scene.snap) {
  const { x, y, area, steps, toData } = frame.value;
  const units = [span(x) / area.width, span(y) / area.height];
  const [across, up] = toData(pixel).map((value, axis) =>
    roundTo(value, snap ? steps[axis] / 2 : 10 ** Math.floor(Math.log10(units[axis]))),
  );
  return [across, up];
}

/**
 * The nearest pixel inside the axes.
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function confine([x, y]) {
  const { left, top, width, height } = frame.value.area;
  return [Math.min(left + width, Math.max(left, x)), Math.min(top + height, Math.max(top, y))];
}

/**
 * @param {MouseEvent} event
 * @returns {Pair}
 */
export function pixelOf(event) {
  const { left, top } = plotElement.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}
