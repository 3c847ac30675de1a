import { store } from "../core/store.js";

/** Hides each element whose data-control is in `scene.hidden`, even one that is made later. */
export function startHiding() {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets.push(sheet);
  store.watch(["hidden"], ({ hidden }) => {
    const rules = hidden.map(
      (name) => `[data-control~=${CSS.escape(name)}]{display:none!important}`,
    );
    sheet.replaceSync(rules.join(""));
  });
}
