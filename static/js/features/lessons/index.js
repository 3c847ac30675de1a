/** Guided lessons. The address says which step is open; the rest loads when one is asked for. */

import { find } from "../../ui/dom.js";

const isAsked = () => location.hash.startsWith("#lesson=");

export async function start() {
  find("#lessons").addEventListener("beforetoggle", async ({ newState }) => {
    if (newState === "open") (await import("./menu.js")).fillMenu();
  });

  /** @type {typeof import("./player.js") | undefined} */
  let player;
  async function follow() {
    if (isAsked()) player ??= await import("./player.js");
    await player?.followAddress();
  }
  addEventListener("hashchange", follow);
  // The first fit waits for the step, so that the student's own points never flash by.
  await follow();
}
