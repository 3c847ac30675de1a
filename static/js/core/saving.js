/**
 * Keeps the student's own scene in the browser, and safe while they visit another one (a link or
 * a lesson). Each tab also keeps what it shows, so that a reload loses no edit made on a visit.
 */

import { Cell } from "./cell.js";
import { EMPTY_SCENE } from "./scene.js";
import { store } from "./store.js";

const KEY = "svm-playground.scene";
const VERSION = 1;
const PAUSE = 400;

/** @typedef {{scene: Scene, visit?: string}} Saved `visit` is the address's hash during one. */

/** Null at home. A quiet visit brings its own way back; otherwise the page offers one. */
export const visiting = new Cell(/** @type {{quiet: boolean} | null} */ (null));
/** Whether the browser refused the last save, as it does for a very large scene. */
export const unsaved = new Cell(false);

let home = { scene: EMPTY_SCENE, history: store.history.value };
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
let beforeReload = arrival?.type === "navigate" ? null : read("sessionStorage");
/** @type {number | undefined} */
let timer;

/** The student's own scene from last time, if there is one. */
export function savedScene() {
  const atHome = beforeReload && beforeReload.visit === undefined;
  return (atHome ? beforeReload : read("localStorage"))?.scene;
}

/**
 * Shows `scene`, setting the student's own scene and history aside. Call it again to move on.
 * @param {Partial<Scene>} scene
 */
export function visit(scene, { quiet = false } = {}) {
  if (!visiting.value) {
    flush();
    home = { scene: store.scene, history: store.history.value };
  }
  const resumed = beforeReload?.visit === location.hash ? beforeReload.scene : null;
  visiting.value = { quiet };
  store.reset(resumed ?? { ...EMPTY_SCENE, ...scene });
}

/** Brings back the student's own scene, and drops the visit's hash from the address. */
export function leave() {
  if (!visiting.value) return;
  history.replaceState(null, "", location.pathname + location.search);
  visiting.value = null;
  store.reset(home.scene, home.history);
}

/** Makes the visited scene the student's own. Undo brings back the one before. */
export function keep() {
  const { scene } = store;
  leave();
  store.edit({ ...scene, hidden: [] });
}

export function startSaving() {
  beforeReload = null;
  const opening = store.scene;
  store.watch("all", (scene) => {
    // Merely opening a tab must not write over what another has saved since.
    if (scene === opening && !visiting.value && timer === undefined) return;
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE);
  });
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
}

function flush() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  const visit = visiting.value ? location.hash : undefined;
  const text = JSON.stringify({ version: VERSION, scene: store.scene, visit });
  try {
    sessionStorage.removeItem(KEY);
    if (!visiting.value) localStorage.setItem(KEY, text);
    sessionStorage.setItem(KEY, text);
    unsaved.value = false;
  } catch {
    unsaved.value = true;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage Naming it throws where storage is blocked.
 * @returns {Saved | null}
 */
function read(storage) {
  try {
    const { version, scene, visit } = JSON.parse(window[storage].getItem(KEY) ?? "");
    const whole = version === VERSION && scene.points.length === scene.labels.length;
    return whole ? { scene: { ...EMPTY_SCENE, ...scene }, visit } : null;
  } catch {
    return null;
  }
}
