/**
 * A value that can be watched.
 * @template T
 */
export class Cell {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();
  #value;

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of [...this.#watchers]) {
      // One view's failure must not keep the change from the others.
      try {
        if (this.#watchers.has(watcher)) watcher(this.#value);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /**
   * Calls `watcher` now and after each change, until `until` aborts.
   * @param {(value: T) => void} watcher
   * @param {AbortSignal} [until]
   */
  watch(watcher, until) {
    if (until?.aborted) return;
    this.#watchers.add(watcher);
    until?.addEventListener("abort", () => this.#watchers.delete(watcher));
    watcher(this.#value);
  }
}
