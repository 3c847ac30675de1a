/** The primal, the dual and the KKT conditions with this fit's numbers; the QP; the solution by hand. */

import { loadDataset } from "../../controls/datasets.js";
import { post } from "../../core/api.js";
import { fit } from "../../core/fit.js";
import { t } from "../../core/i18n.js";
import { newest } from "../../core/newest.js";
import { fitRequest } from "../../core/requests.js";
import { store } from "../../core/store.js";
import { find } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { bindOptions, showIf } from "../../ui/options.js";
import { keyed } from "../../ui/slots.js";
import { conditionsView } from "./conditions.js";
import { programView } from "./program.js";
import { workedView } from "./worked.js";

/**
 * @typedef {object} Part
 * @property {string} route
 * @property {(answer: any, fit: Fit) => Record<string, unknown> | undefined} show Returns facts for `data-if`.
 * @property {{points: number, example: string}} [most] How many points it can write out.
 */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} until
 */
export function open(root, until) {
  const options = bindOptions(root, { "dual.part": "problem" }, until);
  const explain = keyed(find(".dual-obstacle", root));
  const conditions = { route: "kkt", show: conditionsView(root, until) };
  /** @type {Record<string, Part>} */
  const parts = {
    problem: conditions,
    kkt: conditions,
    program: {
      route: "quadratic-program",
      show: programView(find(".dual-program", root), until),
      most: { points: 30, example: "lecture" },
    },
    worked: {
      route: "worked-solution",
      show: workedView(find(".dual-worked", root), until),
      most: { points: 12, example: "xor" },
    },
  };

  /** @type {(text: string, example?: string) => void} */
  function refuse(text, example) {
    showIf(root, {});
    const offer = () => [
      { label: t(`dual.load.${example}`), run: () => loadDataset(String(example)) },
    ];
    explain(text, () => notice({ text, actions: example ? offer() : [] }));
  }

  /** @typedef {{part: string, fit: Fit}} Question */
  /** @type {Question | null} */
  let wanted = null;
  const ask = newest(
    {
      /** @param {Question} question */
      send: ({ part, fit: { scene, solution } }, signal) =>
        post(parts[part].route, { ...fitRequest(scene), warm_start: solution?.alpha }, signal),
      receive(answer, { part, fit }) {
        if (part !== wanted?.part) return;
        const { C, kernel, class_weight, standardize } = fit.scene;
        explain("");
        showIf(root, {
          [part]: true,
          hard: C === "inf",
          linear: kernel.type === "linear",
          weighted: class_weight && C !== "inf",
          standardized: standardize,
          indefinite: fit.result?.status === "stationary",
          ...parts[part].show(answer, fit),
        });
      },
      fail: (error) => wanted && refuse(error.message),
    },
    until,
  );

  function refresh() {
    const [part, { scene, result, solution }] = [options()["dual.part"], fit.value];
    if (!result && !fit.value.refusal) return;
    if (part === wanted?.part && fit.value === wanted.fit) return;
    const count = scene.points.length - (result?.held_out.length ?? 0);
    const { most } = parts[part];
    wanted = null;
    if (most && count > most.points) {
      return refuse(t(`dual.too_many.${part}`, { count, most: most.points }), most.example);
    }
    // The QP can be set up even when it has no solution.
    if (!(part === "program" ? result : solution)) return refuse(t("dual.no_fit"), "xor");
    wanted = { part, fit: fit.value };
    ask(wanted);
  }
  fit.watch(refresh, until);
  store.watch(["options"], refresh, until);
}
