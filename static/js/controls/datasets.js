/** The built-in data sets: thumbnails, size and noise. */

import { get } from "../core/api.js";
import { t } from "../core/i18n.js";
import { newest } from "../core/newest.js";
import { extent, replaceData } from "../core/scene.js";
import { store } from "../core/store.js";
import { find, h, icon, press } from "../ui/dom.js";
import { between, whole } from "../ui/number-box.js";
import { scatter } from "../ui/scatter.js";
import { slider } from "../ui/slider.js";
import { toast } from "../ui/toast.js";

/** @typedef {{source: Source, settings?: Partial<Scene>, gesture?: Gesture}} Order */

const OPENING = "moons";

/** @type {Promise<Dataset[]>} Asked for at once, and again until the server answers. */
const catalogue = new Promise((resolve) => {
  newest({ send: () => get("datasets"), receive: (list) => resolve(list.datasets), fail() {} })(0);
});

/**
 * @param {Source} source
 * @param {AbortSignal} [signal]
 * @returns {Promise<Pick<Scene, "points" | "labels" | "feature_names" | "class_names" | "source">>}
 */
async function fetchData(source, signal) {
  const { name, n, noise, seed } = source;
  const data = await get(`datasets/${name}?n=${n}&noise=${noise}&seed=${seed}`, signal);
  const { points, labels, feature_names, class_names } = data;
  return { points, labels, feature_names, class_names, source };
}

/**
 * A set at its usual size, with the kernel and C that suit it.
 * @param {Dataset} dataset
 */
const usualOrder = ({ name, n, noise, kernel, C, standardize }) => ({
  source: { name, n, noise, seed: 0 },
  settings: { kernel, C, standardize, class_weight: null },
});

const order = newest({
  /** @param {Order} order */
  send: ({ source }, signal) => fetchData(source, signal),
  receive(data, { settings, gesture }) {
    // Another sample of the same set keeps the columns that were chosen.
    const { features, fit_on, standardize } = store.scene;
    const kept = settings ?? { features, fit_on, standardize: Boolean(standardize) };
    store.edit(replaceData(store.scene, { ...data, ...kept }), gesture);
  },
  fail: (error) => toast(error.message),
});

/** @param {string} name */
async function usual(name) {
  return usualOrder(/** @type {Dataset} */ ((await catalogue).find((set) => set.name === name)));
}

/** What a newcomer sees first. */
export async function openingData() {
  const { source, settings } = await usual(OPENING);
  return { ...(await fetchData(source)), ...settings, show: ["slack"] };
}

/** Loads a built-in set as a click on its thumbnail does. */
export const loadDataset = async (name = OPENING) => order(await usual(name));

export async function startDatasets() {
  const datasets = await catalogue;
  const buttons = datasets.map((dataset) => {
    const name = t(`dataset.${dataset.name}`);
    const onclick = () => order(usualOrder(dataset));
    const attributes = { type: "button", title: name, "aria-label": name, onclick };
    return h("button", { ...attributes, "data-dataset": dataset.name }, thumbnail(dataset));
  });
  find("#datasets").replaceChildren(...buttons);

  /** @type {(change: Partial<Source>, gesture?: Gesture) => void} */
  const resample = (change, gesture) => {
    const { source } = store.scene;
    if (source) order({ source: { ...source, ...change }, gesture });
  };
  const reseed = () => resample({ seed: (store.scene.source?.seed ?? 0) + 1 });
  const again = { title: t("data.resample"), "aria-label": t("data.resample"), onclick: reseed };
  const size = slider({
    label: t("data.size"),
    name: t("data.size"),
    min: 10,
    max: 10_000,
    check: whole(4, 100_000),
    onInput: (n, gesture) => resample({ n: Math.round(n) }, gesture),
  });
  const noise = slider({
    label: t("data.noise"),
    name: t("data.noise"),
    min: 0,
    max: 1,
    step: 0.01,
    check: between(0, 1),
    onInput: (noise, gesture) => resample({ noise }, gesture),
  });
  const resampler = h("button", { type: "button", class: "chip", ...again }, icon("dice"));
  find("#sampling").append(size.element, noise.element);
  find("#dataset-name").after(resampler);

  store.watch(["source"], ({ source }) => {
    const chosen = datasets.find(({ name }) => name === source?.name);
    for (const button of buttons) press(button, button.dataset.dataset === chosen?.name);
    find("#dataset-name").textContent = t(chosen ? `dataset.${chosen.name}` : "data.own");
    find("#sampling").hidden = resampler.hidden = !chosen || chosen.fixed;
    size.set(source?.n ?? null);
    noise.set(source?.noise ?? null);
  });
}

/** @param {Dataset} dataset */
function thumbnail({ points, labels }) {
  const flat = points.map(([x, y = 0]) => [x, y]);
  const [x, y] = [extent(flat, 0), extent(flat, 1)];
  const few = points.length < 8;
  const scale = (few ? 18 : 31) / Math.max(x[1] - x[0], y[1] - y[0]);
  /** @type {Pair[]} */
  const places = flat.map((at) => [
    scale * (at[0] - (x[0] + x[1]) / 2),
    scale * ((y[0] + y[1]) / 2 - at[1]),
  ]);
  const dot = few ? 6 : points.length < 40 ? 3 : 2.2;
  return scatter(places, labels, { viewBox: "-20 -20 40 40", dot });
}
