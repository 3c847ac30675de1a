import { lifted } from "../core/highlight.js";

/** In milliseconds. Nobody can read numbers that change faster. */
const PAUSE = 100;

/**
 * `render`, held to a readable pace while a point is dragged, as laying out text slows the plot.
 * The last call always arrives, at the latest when the drag ends.
 * @param {() => void} render
 * @param {AbortSignal} [until]
 */
export function legible(render, until) {
  let [isPausing, isOwed] = [false, false];
  function call() {
    isOwed = isPausing && lifted.value !== null;
    if (isOwed) return;
    render();
    if (lifted.value === null) return;
    isPausing = true;
    setTimeout(() => {
      isPausing = false;
      if (isOwed && !until?.aborted) call();
    }, PAUSE);
  }
  lifted.watch(() => isOwed && call(), until);
  return call;
}
