import { keyIsTaken } from "../../ui/dom.js";
import { openDialog } from "../../ui/popups.js";

export function start() {
  document.addEventListener("keydown", (event) => {
    if ((event.key === "?" || event.key === "؟") && !keyIsTaken(event)) openDialog("shortcuts");
  });
}
