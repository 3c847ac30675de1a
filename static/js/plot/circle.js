import { pointRadius, ringRadius, stroke } from "./marks.js";

/**
 * Rings a point that is pointed at or talked about.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Pair} pixel
 * @returns {number} The ring's radius.
 */
export function circle(context, picture, pixel, fill = "transparent") {
  const { frame, colors } = picture;
  const reach = ringRadius(Math.max(pointRadius(picture), 3.5 * frame.size)) + 4 * frame.size;
  const ring = new Path2D();
  ring.arc(...pixel, reach, 0, 2 * Math.PI);
  context.save();
  context.fillStyle = fill;
  context.fill(ring);
  context.restore();
  stroke(context, ring, { color: colors.accent, width: 2 * frame.size });
  return reach;
}
