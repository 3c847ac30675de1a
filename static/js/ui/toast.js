import { find, h } from "./dom.js";

const SECONDS = 6;

/**
 * A passing message, in place of any earlier one. Screen readers get it too.
 * @param {Node | string} text
 * @param {import("./notice.js").Action} [action]
 * @param {AbortSignal} [until] Takes it away early.
 */
export function toast(text, action, until) {
  const element = h("div", { class: "toast" }, h("span", {}, text));
  if (action) {
    const onclick = () => {
      element.remove();
      action.run();
    };
    element.append(h("button", { type: "button", onclick }, action.label));
  }
  find("#toasts").replaceChildren(element);
  until?.addEventListener("abort", () => element.remove());
  setTimeout(() => element.remove(), 1000 * SECONDS);
}

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  find("#announcer").textContent = text;
}
