/** The importer's guesses, each as a control that changes it. */

import { formatLabel } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { classMark, h, ltr } from "../../ui/dom.js";
import { field, fill, select, twice } from "./fields.js";

/** @typedef {import("./fields.js").Choice} Choice */

const HEADER_LINES = 12;
/** @type {Choice[]} */
const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["utf-16-le", "UTF-16 LE"],
  ["utf-32", "UTF-32"],
  ["cp1252", t("import.western")],
  ["cp1256", t("import.persian")],
  ["cp1251", t("import.cyrillic")],
];
/** @type {Choice[]} */
const DELIMITERS = [
  [",", t("import.comma")],
  [";", t("import.semicolon")],
  ["\t", t("import.tab")],
  [" ", t("import.spaces")],
  ["|", "|"],
  ["،", t("import.persian_comma")],
];
/** @type {Choice[]} */
const DECIMALS = [
  [".", "1.5"],
  [",", "1,5"],
];

/**
 * @param {ImportPreview} found
 * @param {ImportChoices} choices
 * @param {(choices: ImportChoices) => void} choose
 */
export function showGuesses(found, choices, choose) {
  fill("#import-reading", readingFields(found, choices, choose));
  fill("#import-table", [found.columns.length > 0 && table(found, choices, choose)]);
  fill("#import-classes", [
    found.columns.length > 1 && labelField(found, choices, choose),
    ...(found.classes.length ? classFields(found, choices, choose) : []),
  ]);
}

/** @type {(...args: Parameters<typeof showGuesses>) => (Node | false)[]} */
function readingFields({ reading, columns }, choices, choose) {
  const { sheet, encoding, delimiter, decimal, header, format } = reading;
  // Reading the file another way gives other columns, so what was said of the old ones is dropped.
  const { label, features, positive, negative, ...kept } = choices;
  const sides = choices.training ? { positive, negative } : {};
  /** @type {(name: string, options: Choice[], value: unknown) => Node} */
  const guess = (name, options, value) =>
    field(name, t(`import.${name}`), options, value, (chosen) =>
      choose({ ...kept, ...sides, [name]: chosen }),
    );
  const lines = [...new Set([...Array(HEADER_LINES + 1).keys(), header ?? 0])];
  /** @type {Choice[]} */
  const headers = lines.map((line) => [
    `${line}`,
    t(line ? "import.line" : "import.none", { line }),
  ]);
  return [
    reading.sheets.length > 1 && guess("sheet", reading.sheets.map(twice), sheet),
    header !== null && guess("header", headers, header),
    delimiter !== null && guess("delimiter", DELIMITERS, delimiter),
    decimal !== null && guess("decimal", DECIMALS, decimal),
    (encoding !== null || !(format || columns.length)) && guess("encoding", ENCODINGS, encoding),
  ];
}

/** @type {(...args: Parameters<typeof showGuesses>) => Node} */
function table({ columns, lines, label, features }, choices, choose) {
  const used = new Set(features);
  /** @param {number} column */
  const roleOf = (column) => (column === label ? "class" : used.has(column) ? "feature" : "unused");
  /** @param {number} column */
  const standsFor = (column) => {
    const name = choices.training?.[used.has(column) ? features.indexOf(column) : features.length];
    return name && t("import.role_matched", { name });
  };
  /** @type {(column: number, role: string) => void} */
  const assign = (column, role) => {
    const others = features.filter((other) => other !== column);
    const chosen = role === "feature" ? [...others, column] : others;
    // A test file's columns stand for the training features in the order that they are chosen.
    if (!choices.training) chosen.sort((a, b) => a - b);
    if (role === "class") choose(withLabel(choices, column));
    else choose({ ...choices, label: label ?? undefined, features: chosen });
  };
  const heads = columns.map(({ name }, column) => {
    // The class column changes only when another takes its place.
    const roles = column === label ? ["class"] : ["feature", "class", "unused"];
    /** @type {Choice[]} */
    const options = roles.map((role) => [
      role,
      (role === "feature" && standsFor(column)) || t(`import.role_${role}`),
    ]);
    const role = select(`role-${column}`, options, roleOf(column), (to) => assign(column, to));
    const head = h("label", {}, h("bdi", { title: name }, name), role);
    return h("th", { scope: "col", "data-role": roleOf(column) }, head);
  });
  const rows = lines.map((line, row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, line),
      ...columns.map(({ cells }, column) =>
        h("td", { "data-role": roleOf(column) }, h("bdi", {}, cells[row])),
      ),
    ),
  );
  const corner = h("th", { scope: "col" }, t("import.lines"));
  const head = h("thead", {}, h("tr", {}, corner, ...heads));
  return h("table", { class: "table" }, head, h("tbody", {}, ...rows));
}

/** @type {(...args: Parameters<typeof showGuesses>) => Node} */
function labelField({ columns, label }, choices, choose) {
  /** @type {Choice[]} */
  const names = columns.map(({ name }, column) => [`${column}`, name]);
  return field("label", t("import.label"), names, label, (column) =>
    choose(withLabel(choices, Number(column))),
  );
}

/**
 * Another class column has other classes, and is no longer a feature.
 * @param {ImportChoices} choices
 * @param {number} label
 */
function withLabel(choices, label) {
  const { positive, negative, ...withoutSides } = choices;
  const features = choices.features?.filter((column) => column !== label);
  return { ...(choices.training ? choices : withoutSides), label, features };
}

/** @type {(...args: Parameters<typeof showGuesses>) => Node[]} */
function classFields({ classes, class_counts, positive, negatives }, choices, choose) {
  /** @type {Choice[]} */
  const counted = classes.map((name, at) => [
    name,
    t("import.counted", { name, count: class_counts[at] }),
  ]);
  const others = counted.filter(([name]) => name !== positive);
  /** @type {Choice[]} */
  const rest = others.length === 1 && !choices.negative ? [] : [["", t("import.rest")]];
  /** @param {number} label */
  const title = (label) => h("span", {}, classMark(label), " ", ltr(formatLabel(label)));
  const stays = classes.includes(choices.negative ?? "") && choices.negative;
  return [
    field("positive", title(1), counted, positive, (name) =>
      choose({ ...choices, positive: name, negative: (stays !== name && stays) || undefined }),
    ),
    field(
      "negative",
      title(-1),
      [...rest, ...others],
      choices.negative ?? (rest.length ? "" : negatives[0]),
      (name) =>
        choose({ ...choices, positive: positive ?? undefined, negative: name || undefined }),
    ),
  ];
}
