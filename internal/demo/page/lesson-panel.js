// The lesson's words and links.

import { byId, find, make, setText } from "netsim/dom.js";
import { lessons } from "netsim/lessons.js";
import { overlay } from "netsim/link.js";

/** @import { App } from "netsim/app.js" */

/**
 * @param {App} app
 * @param {number} by
 */
export function turnLesson(app, by) {
  const lesson = lessons[lessons.findIndex(({ id }) => id === app.state.lesson) + by];
  if (lesson) location.hash = `lesson=${lesson.id}`;
}

/** @param {App} app */
export function bindLessons(app) {
  const list = find("lesson-list", HTMLSelectElement);
  list.append(...lessons.map(({ id, title }, k) => new Option(`${k + 1}. ${title}`, id)), make("option", { value: "", disabled: true }, "Your own scene"));
  list.addEventListener("change", () => (location.hash = `lesson=${list.value}`));
  byId("lesson-previous").addEventListener("click", () => turnLesson(app, -1));
  byId("lesson-next").addEventListener("click", () => turnLesson(app, 1));
  const reveal = find("lesson-reveal", HTMLDetailsElement);
  reveal.addEventListener("toggle", () => (app.answered = reveal.open));
  // The link that is already open makes no hashchange, but should start again.
  byId("lesson-tries").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.hash === location.hash) app.navigate();
  });
}

/**
 * Reports whether the pictures must hold back what would answer the lesson's question.
 * @param {App} app
 */
export const withholds = ({ state, answered }) => state.lesson === "peeling" && !answered;

/** @param {App} app */
export function showLesson(app) {
  const { state } = app;
  const k = lessons.findIndex(({ id }) => id === state.lesson);
  const lesson = lessons[k] ?? {
    id: "", text: "Change the points and the settings as you like, or pick a lesson above. Undo, or Back, takes a change back.",
    question: "", answer: "", tries: [],
  };
  find("lesson-list", HTMLSelectElement).value = lesson.id;
  find("lesson-previous", HTMLButtonElement).disabled = k <= 0;
  find("lesson-next", HTMLButtonElement).disabled = k === lessons.length - 1;
  const tries = byId("lesson-tries");
  if (byId("lesson").dataset.id !== lesson.id) {
    byId("lesson").dataset.id = lesson.id;
    setText(byId("lesson-text"), lesson.text);
    setText(byId("lesson-question"), lesson.question);
    setText(byId("lesson-answer"), lesson.answer);
    Object.assign(byId("lesson-reveal"), { open: false, hidden: k < 0 });
    app.answered = false;
    tries.replaceChildren(...lesson.tries.map(([name, link]) => make("a", { href: `#lesson=${lesson.id}&${link}` }, name)));
  }
  lesson.tries.forEach(([, link], j) => {
    tries.children[j].ariaCurrent = String(JSON.stringify(overlay(state, link)) === JSON.stringify(state));
  });
}
