/** A table that has elements only for the rows in sight, however many there are. */

import { find, h } from "../../ui/dom.js";

/** Rows kept ready beyond each edge, so that the keyboard and a screen reader can walk on. */
const SPARE = 12;

/**
 * @typedef {object} RowView
 * @property {HTMLTableRowElement} element
 * @property {(position: number) => void} show
 */

/**
 * @param {HTMLElement} scroller Holds a table with a head and an empty body.
 * @param {() => RowView} makeRow
 * @param {AbortSignal} until
 */
export function virtualRows(scroller, makeRow, until) {
  const [table, head, body] = ["table", "thead", "tbody"].map((tag) => find(tag, scroller));
  const [above, below] = [0, 1].map(() =>
    h("tr", { "aria-hidden": "true", class: "spacer" }, h("td")),
  );
  body.append(above, below);
  /** @type {Map<number, RowView>} */
  const views = new Map();
  let count = 0;
  // Rows are as tall as the head.
  let [rowHeight, height] = [30, 0];

  /** @param {boolean} afresh Whether the rows that stay are shown again too. */
  function render(afresh) {
    const inSight = Math.ceil(height / rowHeight);
    const top = Math.min(Math.floor(scroller.scrollTop / rowHeight), count - inSight);
    const [first, end] = [
      Math.max(0, top - SPARE),
      Math.min(count, Math.max(0, top) + inSight + SPARE),
    ];
    for (const [position, view] of views) {
      if (position >= first && position < end) continue;
      views.delete(position);
      view.element.remove();
    }
    let previous = above;
    for (let position = first; position < end; position++) {
      const known = views.get(position);
      const view = known ?? makeRow();
      if (!known || afresh) view.show(position);
      if (!known) {
        view.element.ariaRowIndex = String(position + 2);
        previous.after(view.element);
        views.set(position, view);
      }
      previous = view.element;
    }
    above.style.height = `${first * rowHeight}px`;
    below.style.height = `${(count - end) * rowHeight}px`;
  }

  scroller.addEventListener("scroll", () => render(false));
  const observer = new ResizeObserver(() => {
    rowHeight = head.getBoundingClientRect().height || rowHeight;
    height = scroller.clientHeight;
    render(false);
  });
  observer.observe(scroller);
  until.addEventListener("abort", () => observer.disconnect());

  return {
    /** @param {number} rows How many there are now. */
    update(rows) {
      count = rows;
      table.ariaRowCount = String(count + 1);
      render(true);
    },

    /** For when the columns change. */
    clear() {
      for (const view of views.values()) view.element.remove();
      views.clear();
    },

    /**
     * Scrolls, if it must, to bring a row into sight.
     * @param {number} position
     */
    reveal(position) {
      const [highest, lowest] = [position * rowHeight, (position + 2) * rowHeight - height];
      scroller.scrollTop = Math.min(highest, Math.max(lowest, scroller.scrollTop));
      render(false);
      return views.get(position)?.element;
    },
  };
}
