import { h } from "./dom.js";

/** @typedef {{label: Node | string, run: () => void}} Action */

/**
 * A calm "this does not apply here, and here is the way there".
 * @param {{title?: Node | string, text: Node | string, actions?: Action[]}} content
 */
export function notice({ title, text, actions = [] }) {
  const buttons = actions.map(({ label, run }) =>
    h("button", { type: "button", class: "button", onclick: () => run() }, h("span", {}, label)),
  );
  return h(
    "div",
    { class: "notice" },
    title && h("p", { class: "notice-title" }, title),
    h("p", {}, text),
    buttons.length > 0 && h("div", { class: "row" }, ...buttons),
  );
}
