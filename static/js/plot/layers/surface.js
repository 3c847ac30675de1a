import { rich } from "../../core/i18n.js";
import { faded } from "../../ui/theme.js";
import { pathOf, SAMPLE_LINE, stroke } from "../marks.js";

const MARGIN_DASH = [4.5, 3];

/** @param {Scene} scene */
export const showsMargins = (scene) => !scene.hidden.includes("margins");

/** @type {Layer} Each class's side in its tint, paler within the margin. */
export const regions = {
  level: "ground",
  paint(context, { scene, drawing, frame, colors, stale }) {
    const regions = drawing.surface?.regions;
    if (!regions) return;
    if (stale) context.globalAlpha = 0.5;
    /** @type {(rings: Polyline[], color: string) => void} */
    const fill = (rings, color) => {
      context.fillStyle = color;
      context.fill(pathOf(frame, rings), "evenodd");
    };
    fill(regions.positive, faded(colors.positive, 0.15));
    fill(regions.negative, faded(colors.negative, 0.15));
    if (showsMargins(scene)) fill(regions.band, faded(colors.plot, 0.6));
  },
};

/** @type {Layer} The levels g = 0, +1 and −1. */
export const contours = {
  level: "lines",
  paint(context, { scene, drawing: { surface }, frame, colors, stale }) {
    if (!surface) return;
    if (stale) context.globalAlpha = 0.3;
    if (showsMargins(scene)) {
      const style = { width: 1.3 * frame.size, dash: MARGIN_DASH };
      stroke(context, pathOf(frame, surface.margin_positive), { ...style, color: colors.positive });
      stroke(context, pathOf(frame, surface.margin_negative), { ...style, color: colors.negative });
    }
    stroke(context, pathOf(frame, surface.boundary), { color: colors.ink, width: 2 * frame.size });
  },
};

/** @type {LegendEntry} */
export const boundaryKey = {
  label: rich("legend.boundary"),
  paint: (context, colors) => stroke(context, SAMPLE_LINE, { color: colors.ink, width: 2 }),
};

/** @type {LegendEntry} */
export const marginsKey = {
  label: rich("legend.margins"),
  paint(context, colors) {
    const style = { width: 1.3, dash: [4, 2.5] };
    stroke(context, new Path2D("M-11 -3H11"), { ...style, color: colors.positive });
    stroke(context, new Path2D("M-11 3H11"), { ...style, color: colors.negative });
  },
};
