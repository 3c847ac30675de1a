/** PNG images, sharp enough for print. */

import { paintOnto } from "../../plot/plot.js";
import { h } from "../../ui/dom.js";

/** The server's figure is about 600 pixels wide, so this gives 450 dpi across a 17 cm page. */
const FIGURE_SCALE = 5;
const SCREEN_SCALE = 3;

/** @param {Blob} figure An SVG file. */
export async function figureAsPng(figure) {
  const image = h("img", { src: URL.createObjectURL(figure) });
  await image.decode();
  const [width, height] = [image.width * FIGURE_SCALE, image.height * FIGURE_SCALE];
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return pngOf(canvas);
}

/** The plot in the present theme, with all that panels and lessons have drawn on it. */
export function screenAsPng() {
  const canvas = h("canvas");
  paintOnto(canvas, SCREEN_SCALE);
  return pngOf(canvas);
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
const pngOf = (canvas) =>
  new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
