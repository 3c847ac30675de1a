/** One cross-validation of a scene over a grid, filled in a column at a time. */

import { post } from "../../core/api.js";
import { fitRequest } from "../../core/requests.js";
import { spread } from "../trials/parameters.js";

const SIDE = 7;

/**
 * @typedef {object} Cell
 * @property {number} C
 * @property {number | null} gamma Null for a kernel that has none.
 * @property {string} [status] Missing until the cell has been tried.
 * @property {number | null} [accuracy]
 * @property {number | null} [deviation]
 *
 * @typedef {{C: Pair, gamma: Pair | null, folds: number, seed: number}} Plan
 * @typedef {ReturnType<typeof newSearch>} Search
 */

/**
 * @param {Scene} scene
 * @param {Plan} plan Its ranges are powers of ten.
 */
export function newSearch(scene, plan) {
  const gammas = plan.gamma ? spread(plan.gamma, SIDE, 1) : [null];
  /** @type {Cell[][]} Fits of one γ share their Gram matrix, so they are asked for together. */
  const columns = gammas.map((gamma) => spread(plan.C, SIDE, 1).map((C) => ({ C, gamma })));
  const cells = columns.flat();
  return {
    scene,
    plan,
    columns,
    cells,
    isDone: () => cells.every(({ status }) => status),

    /** @type {(size: number, signal: AbortSignal) => Promise<void>} */
    async advance(size, signal) {
      const waiting = cells.filter(({ status }) => !status);
      const { gamma } = waiting[0];
      const next = waiting.filter((cell) => cell.gamma === gamma).slice(0, size);
      const grid = { C: next.map(({ C }) => C), gamma: gamma && [gamma] };
      const body = { ...fitRequest(scene), folds: plan.folds, seed: plan.seed, grid };
      const { status, accuracy, deviation } = await post("cross-validate", body, signal);
      next.forEach((cell, row) => {
        cell.status = status[row][0];
        cell.accuracy = accuracy[row][0];
        cell.deviation = deviation[row][0];
      });
    },

    /** As on the server, a tie goes to the smaller C, then to the smaller γ. */
    best() {
      /** @param {Cell} cell */
      const score = (cell) => Math.round(1e12 * Number(cell.accuracy));
      const scored = cells.filter(({ status }) => status === "optimal");
      return scored.sort((a, b) => score(b) - score(a) || a.C - b.C).at(0);
    },
  };
}
