/** Presenter mode: the plot fills the screen. The look is all in presenter.css. */

import { find, onKey, press } from "../../ui/dom.js";

const root = document.documentElement;
const presenting = () => root.classList.contains("presenting");

/** @param {boolean} on */
function present(on) {
  if (on === presenting()) return;
  root.classList.toggle("presenting", on);
  // Not on a button, which a clicker's Space or Enter would press.
  find("#stage").focus({ preventScroll: true });
  // Where full screen is refused, as in an iframe, filling the window will do.
  if (on && document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function start() {
  find("#present").addEventListener("click", () => present(true));
  find("#present-leave").addEventListener("click", () => present(false));
  const controls = find("#present-controls");
  controls.addEventListener("click", () => press(controls, root.classList.toggle("with-controls")));
  onKey("KeyP", () => present(!presenting()));
  onKey("Escape", () => present(false));
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) present(false);
  });
}
