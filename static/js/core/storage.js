/**
 * Scenes in the browser's storage. Web storage is written at once, even as the page closes, but
 * holds only a few megabytes; a larger scene goes to IndexedDB and leaves a note that says so.
 */

import { EMPTY_SCENE } from "./scene.js";

const KEY = "svm-playground.scene";
const VERSION = 1;
const SHELF = "scenes";

/** @typedef {"localStorage" | "sessionStorage"} Place Naming one throws where it is blocked. */
/** @typedef {{scene: Scene, visit?: string}} Saved `visit` is the address's hash during one. */

/**
 * Rejects when the browser keeps nothing.
 * @param {Place[]} places
 * @param {Saved} saved
 */
export async function writeScene(places, saved) {
  /** @param {object} entry */
  const put = (entry) => {
    const text = JSON.stringify({ version: VERSION, ...entry });
    for (const place of places) window[place].setItem(KEY, text);
  };
  try {
    put(saved);
  } catch {
    const shelved = saved.visit === undefined ? "own" : "visit";
    put({ shelved });
    await shelf("readwrite", (scenes) => scenes.put(JSON.stringify(saved), shelved));
  }
}

/**
 * Null when there is none, or it is damaged.
 * @param {Place} place
 * @returns {Promise<Saved | null>}
 */
export async function readScene(place) {
  try {
    const entry = JSON.parse(window[place].getItem(KEY) ?? "");
    const { scene, visit } = entry.shelved
      ? JSON.parse(await shelf("readonly", (scenes) => scenes.get(entry.shelved)))
      : entry;
    const whole = entry.version === VERSION && scene.points.length === scene.labels.length;
    return whole ? { scene: { ...EMPTY_SCENE, ...scene }, visit } : null;
  } catch {
    return null;
  }
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(scenes: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<string>}
 */
function shelf(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(KEY);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(SHELF, mode);
      const request = use(transaction.objectStore(SHELF));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}
