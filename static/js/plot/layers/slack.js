import { isSlice } from "../../core/scene.js";
import { classColor } from "../../ui/theme.js";
import { stroke } from "../marks.js";
import { between } from "../pixels.js";
import { stillThere } from "./rows.js";
import { showsMargins } from "./surface.js";

/** More strokes than this would only hatch the margin solid. */
const MOST = 400;

/** @param {Scene} scene */
export const showsSlack = (scene) =>
  scene.show.includes("slack") && showsMargins(scene) && !isSlice(scene);

/** @type {Layer} A stroke from each point with ξ > 0 to the nearest place on its own margin. */
export const slack = {
  level: "lines",
  paint(context, picture) {
    const { scene, fit, drawing, frame, colors } = picture;
    const { surface, role, at_bound = [] } = drawing;
    if (!surface || !role || picture.stale || !showsSlack(scene) || at_bound.length > MOST) return;
    const rows = at_bound.filter((row) => role[row] !== "on_margin" && stillThere(picture, row));
    const straight = fit.scene.kernel.type === "linear";
    for (const label of [1, -1]) {
      const margin = label > 0 ? surface.margin_positive : surface.margin_negative;
      const curves = margin.map((polyline) => polyline.map(frame.toPixel));
      const path = new Path2D();
      for (const row of rows.filter((row) => fit.scene.labels[row] === label)) {
        const pixel = frame.place(fit.scene.points[row]);
        const foot = straight ? footOnLine(pixel, curves[0]) : footOnCurves(pixel, curves);
        if (!foot) continue;
        path.moveTo(...pixel);
        path.lineTo(...foot);
      }
      stroke(context, path, { color: classColor(colors, label), width: frame.size });
    }
  },
};

/**
 * How far along the line from a to b the perpendicular from p falls: 0 at a, 1 at b.
 * @type {(p: Pair, a: Pair, b: Pair) => number}
 */
function along(p, a, b) {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  return ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
}

/**
 * @param {Pair} pixel
 * @param {Polyline | undefined} line
 */
function footOnLine(pixel, line) {
  if (!line) return null;
  const [a, b] = [line[0], line[line.length - 1]];
  return between(a, b, along(pixel, a, b));
}

/**
 * Null when the nearest place is where a curve leaves the view: the true one lies beyond.
 * @param {Pair} pixel
 * @param {Polyline[]} curves
 */
function footOnCurves(pixel, curves) {
  let [nearest, least] = [/** @type {Pair | null} */ (null), Infinity];
  for (const curve of curves) {
    const last = curve.length - 1;
    const open = curve[0][0] !== curve[last][0] || curve[0][1] !== curve[last][1];
    for (let end = 1; end <= last; end++) {
      const a = curve[end - 1];
      const b = curve[end];
      // Most segments lie too far to one side to be worth measuring.
      const aside = Math.max(Math.min(a[0], b[0]) - pixel[0], pixel[0] - Math.max(a[0], b[0]), 0);
      if (aside * aside >= least) continue;
      const share = along(pixel, a, b);
      const foot = between(a, b, Math.min(1, Math.max(0, share)));
      const distance = (foot[0] - pixel[0]) ** 2 + (foot[1] - pixel[1]) ** 2;
      if (distance >= least) continue;
      least = distance;
      nearest = open && ((end === 1 && share < 0) || (end === last && share > 1)) ? null : foot;
    }
  }
  return nearest;
}
