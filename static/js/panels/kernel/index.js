/** The Gram matrix and Mercer's verdict, K(xᵢ, ·) on the plot, and the builder of kernels. */

import { advice } from "../../controls/advice.js";
import { messageOf, post } from "../../core/api.js";
import { Cell } from "../../core/cell.js";
import { fit } from "../../core/fit.js";
import { highlight } from "../../core/highlight.js";
import { rich, t } from "../../core/i18n.js";
import { newest } from "../../core/newest.js";
import { FIT_KEYS, fittedPoints } from "../../core/requests.js";
import { differ } from "../../core/scene.js";
import { store } from "../../core/store.js";
import { find, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { bindOptions } from "../../ui/options.js";
import { startBuilder } from "./builder.js";
import { startHeatMap } from "./heat-map.js";
import { shadeSimilarity } from "./similarity.js";
import { showSpectrum, verdict } from "./spectrum.js";

/**
 * @typedef {object} Gram The reply of POST gram, its rows renumbered as the scene's.
 * @property {number[][] | string} matrix
 * @property {number[]} rows
 * @property {number} largest
 * @property {number[]} eigenvalues
 * @property {boolean} positive_semidefinite
 * @property {boolean} valid
 * @property {Kernel} kernel
 * @property {Scaling | null} standardize
 * @property {Scene} scene
 * @property {number[]} order Every training row, in the matrix's order.
 */

/** The eigenvalues of this many points keep up with a drag. */
const SAMPLE = 400;
const MOST_CELLS = 160;
const MOST_WRITTEN = 12;
const GRAM_KEYS = FIT_KEYS.filter((key) => key !== "C" && key !== "class_weight");

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} until
 */
export function open(root, until) {
  const gram = new Cell(/** @type {Gram | null} */ (null));
  const [verdictBox, sampleNote] = [find(".mercer", root), find(".gram-sample", root)];
  const problem = find(".gram-problem", root);

  /** @param {Node} why */
  function refuse(why) {
    gram.value = null;
    problem.replaceChildren(why);
  }

  const ask = newest(
    {
      send: fetchGram,
      receive(reply) {
        problem.replaceChildren();
        gram.value = reply;
      },
      fail(error, question) {
        const tooMany = error.reason.code === "limit_gram_points";
        const sample = { label: t("gram.use_sample"), run: () => useAll(false) };
        refuse(
          tooMany
            ? notice({ text: error.message, actions: [sample] })
            : advice(error.reason, question),
        );
      },
    },
    until,
  );

  /** @type {Scene | undefined} */
  let asked;
  function refresh() {
    const { scene, result, refusal } = fit.value;
    if (!result && !refusal) return;
    asked = scene;
    if (scene.points.length) ask(fit.value);
    else refuse(advice(messageOf("state.no_points"), fit.value));
  }
  fit.watch(({ scene }) => (!asked || differ(scene, asked, GRAM_KEYS)) && refresh(), until);
  let all = wantsAll();
  store.watch(
    ["options"],
    ({ options }) => {
      const building = options["kernel.part"] === "build";
      find(".gram", root).hidden = building;
      find(".builder", root).hidden = !building;
      if (all !== wantsAll()) refresh();
      all = wantsAll();
    },
    until,
  );
  bindOptions(root, { "kernel.part": "matrix" }, until);

  let said = "";
  gram.watch((now) => {
    find(".gram-figures", root).hidden = verdictBox.hidden = !now;
    sampleNote.hidden = !now || now.order.length <= SAMPLE;
    if (!now) return;
    showSpectrum(find(".spectrum", root), now.eigenvalues);
    verdict(verdictBox, now);
    // Rebuilt only when it changes, so that its button keeps the focus.
    const [count, total] = [now.eigenvalues.length, now.order.length];
    if (said === `${count}/${total}`) return;
    said = `${count}/${total}`;
    const label = t(count < total ? "gram.use_all" : "gram.use_sample");
    sampleNote.replaceChildren(
      h("span", {}, rich(count < total ? "gram.sample" : "gram.whole", { count, total })),
      h("button", { type: "button", class: "chip", onclick: () => useAll(count < total) }, label),
    );
  }, until);

  const shaded = new Cell(/** @type {number | null} */ (null));
  const choose = () => {
    const pinned = Number(store.scene.options["kernel.point"]) - 1;
    shaded.value = highlight.value ?? (store.scene.points[pinned] ? pinned : null);
  };
  highlight.watch(choose, until);
  store.watch(["options", "labels"], choose, until);

  shadeSimilarity(shaded, gram, until);
  startHeatMap(root, gram, shaded, until);
  startBuilder(find(".builder", root), gram, until);
}

const wantsAll = () => store.scene.options["kernel.all"] === true;

/** @param {boolean} all */
const useAll = (all) => store.setOption("kernel.all", all);

/**
 * @param {Fit} fit
 * @param {AbortSignal} signal
 * @returns {Promise<Gram>}
 */
async function fetchGram({ scene, result }, signal) {
  const { points, labels, kernel, standardize } = scene;
  const held = new Set(result?.held_out);
  const order = [...points.keys()].filter((row) => !held.has(row));
  // Neighbours side by side show the kernel's structure; a few points are best left in order.
  const few = order.length <= MOST_WRITTEN;
  const [across] = scene.features;
  order.sort((a, b) => labels[b] - labels[a] || (few ? 0 : points[a][across] - points[b][across]));

  const seen = fittedPoints(scene);
  const count = wantsAll() ? order.length : Math.min(order.length, SAMPLE);
  const body = {
    points: order.map((row) => seen[row]),
    rows: Array.from({ length: count }, (_, at) => Math.floor((at * order.length) / count)),
    kernel,
    standardize,
    cells: MOST_CELLS,
    encoding: few ? "json" : "int8",
  };
  const reply = await post("gram", body, signal);
  return { ...reply, rows: reply.rows.map((/** @type {number} */ at) => order[at]), scene, order };
}
