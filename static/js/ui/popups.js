/** The behaviour of every menu and dialog that the macros in templates/page/ui.html make. */

import { find, findAll } from "./dom.js";

const GAP = 6;

/** @param {string} id */
export const openDialog = (id) => find(`#${id}`, document, HTMLDialogElement).showModal();

export function startPopups() {
  document.addEventListener("beforetoggle", placeMenu, true);
  document.addEventListener("keydown", walkMenu);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const menu = target.closest("button, a")?.closest(".menu:popover-open");
    if (menu instanceof HTMLElement) menu.hidePopover();
    const dialog = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (dialog) openDialog(dialog);
  });
}

/**
 * Hangs a menu under its button, growing towards the middle of the window.
 * @param {Event} event
 */
function placeMenu({ target: menu }) {
  if (!(menu instanceof HTMLElement && menu.matches(".menu"))) return;
  const button = find(`[popovertarget="${menu.id}"]`).getBoundingClientRect();
  const width = document.documentElement.clientWidth;
  const fromRight = button.left + button.right > width;
  const inset = Math.max(GAP, fromRight ? width - button.right : button.left);
  Object.assign(menu.style, {
    top: `${button.bottom + GAP}px`,
    left: fromRight ? "auto" : `${inset}px`,
    right: fromRight ? `${inset}px` : "auto",
    maxWidth: `${width - inset - GAP}px`,
    maxHeight: `${innerHeight - button.bottom - 2 * GAP}px`,
  });
}

/** @param {KeyboardEvent} event */
function walkMenu(event) {
  const menu = document.querySelector(".menu:popover-open");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!menu || !step) return;
  event.preventDefault();
  const items = findAll("button:enabled, a", menu).filter((item) => item.checkVisibility());
  const at = items.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
}
