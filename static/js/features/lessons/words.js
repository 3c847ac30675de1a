/** A step's words and its task, kept up with the scene by POST lessons/check. */

import { post } from "../../core/api.js";
import { formatNumber, formatVector } from "../../core/format.js";
import { fromMarkup, t } from "../../core/i18n.js";
import { newest } from "../../core/newest.js";
import { FIT_KEYS } from "../../core/requests.js";
import { store } from "../../core/store.js";
import { find, findAll, h } from "../../ui/dom.js";
import { announce, toast } from "../../ui/toast.js";

/** @typedef {number | number[] | string | null} Value */

/** How far down the explanation its first words are, in pixels. */
const FIRST_LINE = 30;

const [body, task, outcome] = [find("#lesson-body"), find("#lesson-task"), find("#lesson-outcome")];
const hint = find("#lesson-hint", body, HTMLDetailsElement);
const wrong = find("#lesson-wrong");

/**
 * @param {Lesson} lesson
 * @param {LessonStep} step
 * @param {() => void} onSolved
 * @param {AbortSignal} until
 */
export function showWords(lesson, step, onSolved, until) {
  write(lesson, step);
  const quantities = [...new Set(blanksIn(body).map((blank) => String(blank.dataset.quantity)))];
  let isSolved = false;

  function solve() {
    isSolved = true;
    task.classList.add("solved");
    hint.hidden = true;
    if (Object.keys(step.reveal).length) store.set(step.reveal);
    onSolved();
    ask(store.scene);
  }

  /** @param {{met: boolean, values: Record<string, Value>}} check @param {Scene} scene */
  function receive({ met, values }, scene) {
    // The explanation speaks of a solved task, so its numbers stay those of the last one.
    const isUndone = !outcome.hidden && step.goal.length > 0 && !met;
    for (const blank of blanksIn(body)) {
      if (isUndone && outcome.contains(blank)) continue;
      // A question keeps the numbers that it was asked with.
      if (isSolved && step.choices.length && blank.textContent && task.contains(blank)) continue;
      blank.textContent = written(values[String(blank.dataset.quantity)]);
    }
    body.ariaBusy = "false";
    if (met && !isSolved) solve();
    else if (isSolved && outcome.hidden && (met || scene === store.scene)) showOutcome();
  }

  const ask = newest(
    {
      /** @param {Scene} scene */
      send: async (scene, signal) =>
        quantities.length || step.goal.length
          ? post("lessons/check", { scene, goal: step.goal, quantities }, signal)
          : { met: false, values: {} },
      receive,
      fail: (_, scene) => receive({ met: false, values: {} }, scene),
    },
    until,
  );
  store.watch([...FIT_KEYS, "line", "probe", "options"], ask, until);

  const buttons = step.choices.map((choice, index) =>
    h(
      "button",
      { type: "button", onclick: () => choose(index) },
      h("span", {}, fromMarkup(choice)),
    ),
  );
  find("#lesson-choices").replaceChildren(...buttons);
  if (step.answer !== null && isRevealed(step)) choose(step.answer);

  /** @param {number} index */
  function choose(index) {
    if (isSolved) return;
    const isRight = index === step.answer;
    buttons[index].className = isRight ? "right" : "wrong";
    wrong.hidden = isRight;
    if (isRight) return solve();
    hint.open = true;
    announce(`${wrong.textContent} ${find("p", hint).textContent}`);
  }
}

/**
 * @param {Lesson} lesson
 * @param {LessonStep} step
 */
function write(lesson, step) {
  find("#lesson-title").textContent = step.title;
  const isQuestion = step.choices.length > 0;
  for (const part of findAll("[data-words]", body)) {
    const name = /** @type {"text" | "task" | "hint" | "explanation"} */ (part.dataset.words);
    part.replaceChildren(fromMarkup(step[name]));
  }
  for (const part of findAll("[data-words], #lesson-title, #lesson-choices", body)) {
    Object.assign(part, { lang: lesson.language, dir: lesson.direction });
  }
  find("#lesson-kind").textContent = t(isQuestion ? "lesson.predict" : "lesson.try");
  find("#lesson-verdict").textContent = t(isQuestion ? "lesson.right" : "lesson.solved");
  task.classList.remove("solved");
  task.hidden = !step.task;
  hint.hidden = !step.hint;
  hint.open = false;
  wrong.hidden = outcome.hidden = true;
  body.ariaBusy = "true";
}

/**
 * Whether the scene already shows the answer, as it does after a reload.
 * @param {LessonStep} step
 */
function isRevealed({ reveal }) {
  const keys = /** @type {(keyof Scene)[]} */ (Object.keys(reveal));
  const agrees = keys.map(
    (key) => JSON.stringify(store.scene[key]) === JSON.stringify(reveal[key]),
  );
  return keys.length > 0 && agrees.every(Boolean);
}

function showOutcome() {
  outcome.hidden = false;
  announce(outcome.textContent ?? "");
  // Only within the card: on a phone, scrolling the page would move the plot under a finger.
  body.scrollTo({ top: Math.min(body.scrollHeight, outcome.offsetTop) });
  const { left, top, width } = outcome.getBoundingClientRect();
  const middle = left + width / 2;
  const isInSight = outcome.contains(document.elementFromPoint(middle, top + FIRST_LINE));
  if (!isInSight) {
    const run = () => outcome.scrollIntoView();
    toast(String(find("#lesson-verdict").textContent), { label: t("lesson.read_on"), run });
  }
}

/** @param {HTMLElement} root */
const blanksIn = (root) => findAll("[data-quantity]", root);

/** @param {Value | undefined} value */
function written(value) {
  if (Array.isArray(value)) return formatVector(value);
  if (value === "inf") return formatNumber(Infinity);
  return typeof value === "string" ? value : formatNumber(value);
}
