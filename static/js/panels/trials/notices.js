/** What the Test, Sweep and Tune panels say when they have nothing to show. */

import { formatPercent } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { find } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";

/**
 * Shows a notice in place of the panel's `.findings`, or with null brings them back.
 * @param {HTMLElement} root
 * @param {Parameters<typeof notice>[0] | null} content
 */
export function showObstacle(root, content) {
  const place = find(".obstacle", root);
  place.replaceChildren(content ? notice(content) : "");
  place.hidden = !content;
  find(".findings", root).hidden = Boolean(content);
}

export const NO_FIT = { text: t("trials.no_fit") };
export const TRY_RBF = {
  label: t("advice.rbf"),
  run: () => store.edit({ kernel: { type: "rbf" } }),
};

/**
 * @param {number} fraction
 * @returns {import("../../ui/notice.js").Action}
 */
export const offerHoldout = (fraction) => ({
  label: t("trials.hold_out", { share: formatPercent(fraction) }),
  run: () => store.edit({ holdout: { fraction, seed: 0 } }),
});
