/** The axes of the lift in three dimensions. */

import { stroke } from "../../plot/marks.js";
import { faded } from "../../ui/theme.js";
import { arrival, label, outline, ticksOn } from "./marks.js";
import { CEILING } from "./space.js";

/** @import {Stage} from "./marks.js" */
/** @import {View} from "./solid.js" */
/** @import {Vertex} from "./space.js" */

/** @param {Stage} stage */
const edgeOf = ({ colors, size }) => ({ color: faded(colors.grid, 0.55), width: size });

/**
 * The floor's grid, numbered along its two near edges, and the height at its leftmost corner.
 * @param {Stage} stage
 * @param {View} view
 */
export function paintFloor(stage, { camera, toward, right }) {
  const { context, colors, space, pose, size } = stage;
  const { box } = space;
  const corners = [0, 1, 3, 2].map((corner) => [box[0][corner & 1], box[1][corner >> 1], 0]);
  const floor = outline([...corners, corners[0]], camera);
  context.fillStyle = faded(colors.grid, 0.04);
  context.fill(floor);
  stroke(context, floor, edgeOf(stage));

  const lifted = pose.rise > 0.5;
  for (const axis of [0, 1]) {
    const other = 1 - axis;
    const near = box[other][toward[other] > 0 ? 1 : 0];
    /** @type {(place: number, across: number) => Vertex} */
    const at = (place, across) => [place, 0].toSpliced(other, 0, across);
    const outward = camera(at(0, 1.2 * near)).map((to, part) => to - camera(at(0, near))[part]);
    const [dx, dy] = outward.map((part) => part / (Math.hypot(...outward) || 1));
    /** @type {(place: number, gap: number) => Pair} */
    const beside = (place, gap) => {
      const [x, y] = camera(at(place, near));
      return [x + gap * size * dx, y + gap * size * Math.max(dy, 0.85)];
    };
    // An edge that points at the eye has no room for numbers.
    const roomy = Math.abs(right[axis]) + Math.sin((pose.tilt * Math.PI) / 180) > 0.5;
    context.globalAlpha = arrival(pose);
    for (const { place, text } of ticksOn(space, axis)) {
      const line = outline([at(place, near), at(place, -near)], camera);
      stroke(context, line, { color: faded(colors.grid, 0.14), width: 1 });
      if (roomy) label(stage, text, beside(place, 11), "number");
    }
    context.globalAlpha = 1;
    label(stage, (lifted ? space.names : space.plotNames)[axis], beside(0, 30), "name", dx);
  }
  if (space.names[2]) paintHeight(stage, camera, corners);
}

/** @type {(stage: Stage, camera: View["camera"], corners: Vertex[]) => void} */
function paintHeight(stage, camera, corners) {
  const { context, space, pose, size } = stage;
  const edge = edgeOf(stage);
  const [x, y] = corners.reduce((a, b) => (camera(a)[0] < camera(b)[0] ? a : b));
  context.globalAlpha = arrival(pose) * Math.min(1, Math.max(0, (75 - pose.tilt) / 15));
  stroke(
    context,
    outline(
      [0, CEILING].map((height) => [x, y, height]),
      camera,
    ),
    edge,
  );
  for (const { place, text } of ticksOn(space, 2)) {
    const [left, top] = camera([x, y, place]);
    stroke(context, new Path2D(`M${left} ${top}h${-4 * size}`), edge);
    label(stage, text, [left - 7 * size, top], "number", -1);
  }
  const [left, top] = camera([x, y, CEILING]);
  label(stage, space.names[2], [left, top - 13 * size], "name");
  context.globalAlpha = 1;
}
