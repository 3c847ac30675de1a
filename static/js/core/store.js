import { Cell } from "./cell.js";
import { differ, EMPTY_SCENE } from "./scene.js";

/** @typedef {{scene: Scene, movedView: boolean}} Step */
/** @typedef {{past: Step[], future: Step[]}} History */

const UNDO_DEPTH = 200;

const current = new Cell(EMPTY_SCENE);
/** @type {Gesture | undefined} */
let lastGesture;

/** The one scene, and the way back to earlier ones. */
export const store = {
  history: new Cell(/** @type {History} */ ({ past: [], future: [] })),

  get scene() {
    return current.value;
  },

  /**
   * A change that undo takes back.
   * @param {Partial<Scene>} patch
   * @param {Gesture} [gesture]
   */
  edit(patch, gesture) {
    if (!gesture || gesture !== lastGesture) {
      const step = { scene: store.scene, movedView: "view" in patch };
      const past = [...store.history.value.past, step].slice(-UNDO_DEPTH);
      store.history.value = { past, future: [] };
    }
    lastGesture = gesture;
    store.set(patch);
  },

  /**
   * A change that is no step of undo: the view, the open panel, what is shown.
   * @param {Partial<Scene>} patch
   */
  set(patch) {
    current.value = { ...current.value, ...patch };
  },

  /**
   * Sets one of `scene.options`.
   * @param {string} name
   * @param {boolean | number | string} value
   */
  setOption(name, value) {
    store.set({ options: { ...store.scene.options, [name]: value } });
  },

  /**
   * Another scene altogether, with a history of its own.
   * @param {Scene} scene
   * @param {History} history
   */
  reset(scene, history = { past: [], future: [] }) {
    lastGesture = undefined;
    store.history.value = history;
    current.value = scene;
  },

  undo: () => travel("past", "future"),
  redo: () => travel("future", "past"),

  /**
   * Calls `watcher` now and whenever one of `keys` changes, until `until` aborts.
   * @param {readonly (keyof Scene)[] | "all"} keys
   * @param {(scene: Scene) => void} watcher
   * @param {AbortSignal} [until]
   */
  watch(keys, watcher, until) {
    /** @type {Scene | undefined} */
    let seen;
    current.watch((scene) => {
      const changed = !seen || keys === "all" || differ(seen, scene, keys);
      seen = scene;
      if (changed) watcher(scene);
    }, until);
  },
};

/**
 * @param {keyof History} from
 * @param {keyof History} to
 */
function travel(from, to) {
  const history = store.history.value;
  const step = history[from].at(-1);
  if (!step) return;
  // How the student is looking at the scene is not part of what they undo.
  const { panel, show, snap, options, hidden, view } = store.scene;
  store.reset(
    { ...step.scene, panel, show, snap, options, hidden, ...(step.movedView ? {} : { view }) },
    {
      ...history,
      [from]: history[from].slice(0, -1),
      [to]: [...history[to], { ...step, scene: store.scene }],
    },
  );
}
