/** Each item of the Export menu, from the scene to a saved file or to code that can be copied. */

import { ApiError, request } from "../../core/api.js";
import { fit } from "../../core/fit.js";
import { className, columnName, language, t } from "../../core/i18n.js";
import { fitRequest, surfaceRequest } from "../../core/requests.js";
import { fittedColumns } from "../../core/scene.js";
import { store } from "../../core/store.js";
import { frame } from "../../plot/view.js";
import { toast } from "../../ui/toast.js";
import { saveFile } from "../../ui/transfer.js";
import { showCode, showRefusal } from "./dialog.js";
import { figureAsPng, screenAsPng } from "./images.js";

const CODE = ["sklearn", "octave", "curl"];
/** After this many milliseconds the wait is worth a word. */
const SLOW = 400;

/** @param {string} format */
export async function exportAs(format) {
  const timer = setTimeout(() => toast(t("export.working")), SLOW);
  try {
    const file = await make(format);
    if (CODE.includes(format)) return await showCode(t(`export.${format}`), file);
    saveFile(file, file.name);
    toast(t("export.saved", { name: file.name }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showRefusal(error.message);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} format */
async function make(format) {
  if (format === "curl") return new File([curlCommand()], "fit_svm.sh");
  if (format === "screen") return new File([await screenAsPng()], "svm-screen.png");
  if (format === "png") return new File([await figureAsPng(await fromServer("svg"))], "svm.png");
  return fromServer(format);
}

/** @param {string} format */
async function fromServer(format) {
  const { scene } = store;
  const columns = fittedColumns(scene);
  const isPlain = !scene.feature_names && columns.every((column, place) => column === place);
  const body = {
    ...fitRequest(scene),
    warm_start: fit.value.solution?.alpha,
    surface: surfaceRequest(scene, frame.value),
    feature_names: isPlain ? null : columns.map((column) => columnName(scene, column)),
    class_names: scene.class_names && { 1: className(scene, 1), "-1": className(scene, -1) },
    lang: language,
  };
  const headers = { "Content-Type": "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await request(`export/${format}`, init);
  const [, name] = String(response.headers.get("Content-Disposition")).split('"');
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

/** The body goes to standard input, since a shell limits the length of an argument. */
function curlCommand() {
  const address = new URL("api/v1/fit", `${location.origin}${location.pathname}`).href;
  const fields = Object.entries(fitRequest(store.scene))
    .filter(([, value]) => value !== null && value !== false)
    .map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  return [
    `curl -s '${address.replaceAll("'", "%27")}' \\`,
    "  -H 'Content-Type: application/json' -d @- <<'JSON'",
    `{\n${fields.join(",\n")}\n}`,
    "JSON\n",
  ].join("\n");
}
