/** The Test panel: hold some points out, and score the model on them. */

import { post } from "../../core/api.js";
import { fit } from "../../core/fit.js";
import { formatPercent } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { newest } from "../../core/newest.js";
import { store } from "../../core/store.js";
import { find, findAll, press } from "../../ui/dom.js";
import { NO_FIT, showObstacle } from "../trials/notices.js";
import { confusionMatrix } from "./confusion.js";
import { rocChart } from "./roc.js";
import { startSplit } from "./split.js";

/**
 * @typedef {"test" | "training"} Part
 *
 * @typedef {object} Scores
 * @property {number} count
 * @property {number} correct
 * @property {number} accuracy
 * @property {Pair} interval
 * @property {Record<string, number>} confusion
 * @property {{curve: Pair[], area: number, at_zero: Pair} | null} roc
 *
 * @typedef {Record<Part, Scores | null>} Evaluation
 */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} until
 */
export function open(root, until) {
  startSplit(root, until);
  const drawMatrix = confusionMatrix(root, until);
  const drawRoc = rocChart(root);
  const cards = /** @type {HTMLButtonElement[]} */ (findAll("[data-part]", root));
  for (const card of cards) {
    card.addEventListener("click", () => store.setOption("test.part", String(card.dataset.part)));
  }
  /** @type {Evaluation | undefined} */
  let evaluation;

  function render() {
    if (!evaluation) return;
    const { test } = evaluation;
    const part = test && store.scene.options["test.part"] !== "training" ? "test" : "training";
    for (const card of cards) {
      const scores = evaluation[/** @type {Part} */ (card.dataset.part)];
      press(card, card.dataset.part === part);
      card.disabled = !scores;
      find("strong", card).textContent = scores ? formatPercent(scores.accuracy) : "–";
      find("small", card).textContent = scores
        ? t("test.tally", { correct: scores.correct, count: scores.count })
        : t("test.unmeasured");
    }
    const [low, high] = test?.interval.map(formatPercent) ?? [];
    const interval = find(".test-interval", root);
    interval.hidden = !test;
    interval.textContent = test && t("test.interval", { low, high });
    const scores = /** @type {Scores} */ (evaluation[part]);
    drawMatrix(scores.confusion, part);
    drawRoc(scores.roc);
  }

  const ask = newest(
    {
      /** @param {{labels: Label[], decision: number[], held_out: number[]}} body */
      send: (body, signal) => post("evaluate", body, signal),
      receive(answer) {
        if (!fit.value.solution) return;
        evaluation = answer;
        showObstacle(root, null);
        render();
      },
      fail: (error) => showObstacle(root, { text: error.message }),
    },
    until,
  );
  fit.watch(({ scene, solution }) => {
    if (!solution) return showObstacle(root, NO_FIT);
    ask({ labels: scene.labels, decision: solution.decision, held_out: solution.held_out });
  }, until);
  store.watch(["options"], render, until);
}
