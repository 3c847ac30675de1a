import { rich } from "../../core/i18n.js";
import { faded, tinted } from "../../ui/theme.js";
import { pathOf, SAMPLE_LINE, stroke } from "../marks.js";

const MARGIN_DASH = [4.5, 3];

/** @param {Scene} scene */
const isCrowded = (scene) => scene.points.length > 2500;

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
    fill(regions.positive, tinted(colors.plot, colors.positive, 0.15));
    fill(regions.negative, tinted(colors.plot, colors.negative, 0.15));
    if (showsMargins(scene)) fill(regions.band, faded(colors.plot, 0.6));
  },
};

/**
 * The levels g = 0, +1 and −1.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 */
function paintContours(context, { scene, drawing: { surface }, frame, colors, stale }) {
  if (!surface) return;
  if (stale) context.globalAlpha = 0.3;
  /** @type {(lines: Polyline[], color: string, width: number, dash?: number[]) => void} */
  const draw = (lines, color, width, dash) => {
    const path = pathOf(frame, lines);
    const casing = { color: faded(colors.plot, 0.8), width: (width + 2) * frame.size };
    if (isCrowded(scene)) stroke(context, path, casing);
    stroke(context, path, { color, width: width * frame.size, dash });
  };
  if (showsMargins(scene)) {
    draw(surface.margin_positive, colors.positive, 1.3, MARGIN_DASH);
    draw(surface.margin_negative, colors.negative, 1.3, MARGIN_DASH);
  }
  draw(surface.boundary, colors.ink, 2);
}

/** @type {Layer} */
export const contours = {
  level: "lines",
  paint: (context, picture) => isCrowded(picture.scene) || paintContours(context, picture),
};

/** @type {Layer} A crowd of points would bury the lines, so there they go on top. */
export const contoursOverCrowd = {
  level: "top",
  paint: (context, picture) => isCrowded(picture.scene) && paintContours(context, picture),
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
