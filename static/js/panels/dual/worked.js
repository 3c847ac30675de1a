/** The server's worked solution, with each point's symbols linked to the plot. */

import { fromMarkup, rich, t } from "../../core/i18n.js";
import { findAll, h } from "../../ui/dom.js";
import { linkPoints } from "./link.js";

/** @typedef {{title: Message, blocks: (Message | {mathml: string})[]}} Section */

/** The letters whose subscript is a point's number. A feature is a plain x, and a point a bold one. */
const OF_A_POINT = new Set(["α", "y", "𝐱", "𝐳"]);

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} until
 * @returns {(solution: {sections: Section[]}) => undefined}
 */
export function workedView(root, until) {
  const mark = linkPoints(root, until);
  let outline = "";
  /** @type {string[]} */
  let typeset = [];

  return ({ sections }) => {
    const blocks = sections.flatMap(({ blocks }) => blocks);
    const next = blocks.map((block) => ("code" in block ? block.code : "")).join();
    // While only the numbers change, each formula keeps its box, and so its place in the scroll.
    if (next !== outline) {
      root.replaceChildren(...sections.map(section));
      [outline, typeset] = [next, []];
    }
    const formulas = blocks.flatMap((block) => ("mathml" in block ? [block.mathml] : []));
    findAll(".equation", root).forEach((box, index) => {
      if (formulas[index] !== typeset[index]) box.replaceChildren(linked(formulas[index]));
    });
    typeset = formulas;
    mark();
  };
}

/** @param {Section} section */
function section({ title, blocks }) {
  const parts = blocks.map((block) =>
    "code" in block
      ? h("p", {}, rich(block.code))
      : h("div", { class: "equation scroll", tabindex: 0 }),
  );
  return h("li", {}, h("h3", {}, t(title.code)), ...parts);
}

/** @param {string} mathml */
function linked(mathml) {
  const formula = fromMarkup(mathml);
  for (const symbol of findAll("msub, msubsup", formula)) {
    const [letter, number] = [...symbol.children].map((part) => part.textContent ?? "");
    if (OF_A_POINT.has(letter) && Number(number)) symbol.dataset.point = String(Number(number) - 1);
  }
  return formula;
}
