import { columnName } from "../../core/i18n.js";
import { FONT, faded, MATH_FONT } from "../../ui/theme.js";
import { tickLabel, ticks } from "../../ui/ticks.js";
import { stroke } from "../marks.js";

/** @type {Layer} */
export const grid = {
  level: "ground",
  paint(context, { scene, frame, colors }) {
    const { x, y, steps, area } = frame;
    const fineness = scene.snap ? 2 : 1;
    const flat = scene.features.length === 1;
    const [lines, zeros] = [new Path2D(), new Path2D()];
    for (const tick of ticks(x, steps[0] / fineness)) {
      const across = sharp(context, frame.toPixel([tick, 0])[0]);
      (tick ? lines : zeros).addPath(new Path2D(`M${across} ${area.top}v${area.height}`));
    }
    for (const tick of flat ? [0] : ticks(y, steps[1] / fineness)) {
      const down = sharp(context, frame.toPixel([0, tick])[1]);
      const path = new Path2D(`M${area.left} ${down}h${area.width}`);
      if (flat) stroke(context, path, { color: colors.muted, width: 1 });
      else (tick ? lines : zeros).addPath(path);
    }
    stroke(context, lines, { color: faded(colors.grid, 0.1), width: 1 });
    stroke(context, zeros, { color: faded(colors.grid, 0.26), width: 1 });
  },
};

/**
 * The box, its numbered ticks and the columns' names. They lie outside the layers' area.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 */
export function paintAxes(context, picture) {
  const { scene, frame, colors } = picture;
  const { area, size, steps } = frame;
  const bottom = area.top + area.height;
  const lines = new Path2D();
  lines.rect(area.left - 0.5, area.top - 0.5, area.width + 1, area.height + 1);
  context.font = `${12.5 * size}px ${FONT}`;
  context.fillStyle = colors.muted;
  context.textBaseline = "middle";

  context.textAlign = "center";
  const labels = ticks(frame.x, steps[0]).map((tick) => ({
    tick,
    text: tickLabel(tick, steps[0]),
  }));
  const widest = Math.max(...labels.map(({ text }) => context.measureText(text).width));
  const every = Math.ceil((widest + 8) / ((steps[0] * area.width) / (frame.x[1] - frame.x[0])));
  for (const { tick, text } of labels) {
    const x = sharp(context, frame.toPixel([tick, 0])[0]);
    lines.addPath(new Path2D(`M${x} ${bottom + 1}v${4 * size}`));
    const half = context.measureText(text).width / 2;
    const fits = x > half && x < frame.width - half && Math.round(tick / steps[0]) % every === 0;
    if (fits) context.fillText(text, x, bottom + 15 * size);
  }

  context.textAlign = "right";
  for (const tick of scene.features.length > 1 ? ticks(frame.y, steps[1]) : []) {
    const y = sharp(context, frame.toPixel([0, tick])[1]);
    lines.addPath(new Path2D(`M${area.left - 1} ${y}h${-4 * size}`));
    if (y > 6 * size) context.fillText(tickLabel(tick, steps[1]), area.left - 8 * size, y);
  }
  stroke(context, lines, { color: faded(colors.muted, 0.7), width: 1 });

  paintName(context, picture, 0, [area.left + area.width / 2, bottom + 32 * size]);
  if (scene.features.length > 1) {
    paintName(context, picture, 1, [10 * size, area.top + area.height / 2]);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {number} axis
 * @param {Pair} pixel
 */
function paintName(context, { scene, frame, colors }, axis, pixel) {
  const column = scene.features[axis];
  context.save();
  context.translate(...pixel);
  context.fillStyle = colors.ink;
  context.textAlign = "center";
  if (scene.feature_names) {
    context.rotate((-axis * Math.PI) / 2);
    context.font = `${14 * frame.size}px ${FONT}`;
    context.fillText(columnName(scene, column), 0, 0, axis ? frame.area.height : frame.area.width);
  } else {
    context.font = `${17 * frame.size}px ${MATH_FONT}`;
    context.fillText("𝑥", -3 * frame.size, 0);
    context.font = `${12 * frame.size}px ${MATH_FONT}`;
    context.textAlign = "left";
    context.fillText(String(column + 1), 2 * frame.size, 5 * frame.size);
  }
  context.restore();
}

/**
 * Where a line one CSS pixel wide covers whole device pixels.
 * @param {CanvasRenderingContext2D} context
 * @param {number} position
 */
function sharp(context, position) {
  const scale = context.getTransform().a;
  return Math.round((position - 0.5) * scale) / scale + 0.5;
}
