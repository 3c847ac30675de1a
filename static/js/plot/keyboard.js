/** The plot by keyboard: a crosshair that places, picks up and moves points. */

import { formatVector } from "../core/format.js";
import { highlight, lifted } from "../core/highlight.js";
import { className, t } from "../core/i18n.js";
import { opposite } from "../core/scene.js";
import { store } from "../core/store.js";
import { find } from "../ui/dom.js";
import { announce } from "../ui/toast.js";
import { addAt, brush, erase, flip, moveTo, rowsNear } from "./editing.js";
import { inSight, span } from "./frame.js";
import { describePoint, inspect } from "./tooltip.js";
import { centre, confine, fitView, frame, moveView, positionAt, zoom } from "./view.js";

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REACH = 7;

const pad = find("#plot-pad");
const crosshair = find("#crosshair");
/** @type {Pair | null} In pixels; null while the plot is being used with a pointer. */
let cursor = null;
/** @type {Gesture | null} */
let carrying = null;

/** Keys by their place on the keyboard, so that they work in any layout. */
const COMMANDS = /** @type {Record<string, (event: KeyboardEvent) => void>} */ ({
  Enter: (event) => (carrying ? putDown() : add(event.shiftKey)),
  NumpadEnter: (event) => COMMANDS.Enter(event),
  Space: () => (carrying ? putDown() : withPoint(pickUp)),
  KeyN: (event) => jump(event.shiftKey ? -1 : 1),
  KeyF: () => withPoint(flipAloud),
  Delete: () => withPoint(eraseAloud),
  Backspace: () => withPoint(eraseAloud),
  Equal: () => zoom(1.25),
  NumpadAdd: () => zoom(1.25),
  Minus: () => zoom(0.8),
  NumpadSubtract: () => zoom(0.8),
  Digit0: fitView,
});

export function startKeyboard() {
  pad.addEventListener("focus", () => {
    if (pad.matches(":focus-visible")) setCursor(centre());
  });
  for (const type of ["blur", "pointerdown"]) {
    pad.addEventListener(type, () => {
      if (!cursor) return;
      putDown();
      inspect(null);
      setCursor(null);
    });
  }
  pad.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = cursor && arrowStep(event);
    if (step) walk(step);
    else if (event.code === "Escape" && carrying) putDown();
    else if (event.code in COMMANDS) COMMANDS[event.code](event);
    else return;
    event.preventDefault();
  });
}

/**
 * The pixels that an arrow key moves by: a square of the grid when snapping, a hair with Shift.
 * @param {KeyboardEvent} event
 * @returns {Pair | null}
 */
export function arrowStep(event) {
  const direction = ARROWS[event.key];
  if (!direction) return null;
  const { x, y, area, steps } = frame.value;
  const squares = [(steps[0] * area.width) / span(x) / 2, (steps[1] * area.height) / span(y) / 2];
  const free = event.shiftKey ? 2 : 12;
  const [across, down] = store.scene.snap ? squares : [free, free];
  return [direction[0] * across, direction[1] * down];
}

/** @param {Pair | null} pixel */
function setCursor(pixel) {
  cursor = pixel;
  crosshair.hidden = !pixel;
  pad.classList.toggle("by-keyboard", pixel !== null);
  if (pixel) crosshair.style.translate = `${pixel[0]}px ${pixel[1]}px`;
}

/** @param {Pair} step */
function walk(step) {
  const [x, y] = cursor ?? centre();
  /** @type {Pair} */
  const wanted = [x + step[0], store.scene.features.length > 1 ? y + step[1] : centre()[1]];
  const pixel = confine(wanted);
  // At the edge the plane slides along instead.
  if (!inSight(frame.value, wanted)) moveView(wanted, pixel);
  setCursor(pixel);
  if (carrying && lifted.value !== null) moveTo(lifted.value, pixel, carrying);
  else inspect(rowsNear(pixel, REACH)[0] ?? null);
  const row = carrying ? null : highlight.value;
  const position = positionAt(pixel).slice(0, store.scene.features.length);
  announce(row === null ? formatVector(position) : describePoint(row));
}

/** @param {boolean} other */
function add(other) {
  // After a click, the first Enter only brings the crosshair.
  if (!cursor) return setCursor(centre());
  const label = other ? opposite(brush.value) : brush.value;
  addAt(cursor, label);
  highlight.value = store.scene.points.length - 1;
  announce(t("keyboard.added", { label: className(store.scene, label) }));
}

/** @param {number} step */
function jump(step) {
  const { points } = store.scene;
  if (!points.length) return;
  putDown();
  const row = ((highlight.value ?? (step > 0 ? -1 : 0)) + step + points.length) % points.length;
  const pixel = frame.value.place(points[row]);
  if (!inSight(frame.value, pixel)) moveView(pixel, centre());
  setCursor(frame.value.place(points[row]));
  inspect(row);
  announce(describePoint(row));
}

/** @param {(row: number) => void} act */
function withPoint(act) {
  if (highlight.value === null) announce(t("keyboard.no_point"));
  else act(highlight.value);
}

/** @param {number} row */
function pickUp(row) {
  carrying = Symbol();
  inspect(null);
  highlight.value = row;
  lifted.value = row;
  setCursor(frame.value.place(store.scene.points[row]));
  announce(t("keyboard.picked_up"));
}

function putDown() {
  if (!carrying) return;
  carrying = null;
  lifted.value = null;
  announce(t("keyboard.put_down"));
}

/** @param {number} row */
function flipAloud(row) {
  flip(row);
  announce(t("keyboard.flipped", { label: className(store.scene, store.scene.labels[row]) }));
}

/** @param {number} row */
function eraseAloud(row) {
  putDown();
  erase([row]);
  announce(t("keyboard.erased"));
}
