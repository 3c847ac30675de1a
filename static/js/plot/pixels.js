/** Plane geometry on the screen. */

/** @type {(a: Pair, b: Pair) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Pair, b: Pair, share?: number) => Pair} Halfway, unless `share` says otherwise. */
export const between = (a, b, share = 0.5) => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];

/** @param {Pair[][]} polylines */
export function pathThrough(...polylines) {
  const path = new Path2D();
  for (const [first, ...rest] of polylines) {
    path.moveTo(...first);
    for (const pixel of rest) path.lineTo(...pixel);
  }
  return path;
}
