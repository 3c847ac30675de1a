/**
 * Keeps the student's own scene in the browser, and safe while they visit another one (a link or
 * a lesson). Each tab also keeps what it shows, so that a reload loses no edit made on a visit.
 */

import { Cell } from "./cell.js";
import { EMPTY_SCENE } from "./scene.js";
import { readScene, writeScene } from "./storage.js";
import { store } from "./store.js";

/** A scene is saved once it has stood for this many milliseconds, or as the page closes. */
const PAUSE = 400;

/** Null at home. A quiet visit brings its own way back; otherwise the page offers one. */
export const visiting = new Cell(/** @type {{quiet: boolean} | null} */ (null));
/** Whether the browser refused the last save. */
export const unsaved = new Cell(false);

let home = { scene: EMPTY_SCENE, history: store.history.value };
/** @type {import("./storage.js").Saved | null} What this tab showed, while it starts again. */
let beforeReload = null;
/** @type {number | undefined} */
let timer;

/** The student's own scene from last time, if there is one. */
export async function savedScene() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type !== "navigate") beforeReload = await readScene("sessionStorage");
  const atHome = beforeReload && beforeReload.visit === undefined;
  return (atHome ? beforeReload : await readScene("localStorage"))?.scene;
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

async function flush() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  const { scene } = store;
  const saving = visiting.value
    ? writeScene(["sessionStorage"], { scene, visit: location.hash })
    : writeScene(["localStorage", "sessionStorage"], { scene });
  unsaved.value = await saving.then(
    () => false,
    () => true,
  );
}
