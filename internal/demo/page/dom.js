// Small helpers for the document. Text is only ever set as text.

/**
 * Returns the element with an id, checked to be of a kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets text only if it differs, which spares a layout in each frame.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows a message over the page, or hides it if the text is empty.
 * @param {string} text
 * @param {"note" | "error"} [kind]
 */
export function notify(text, kind = "note") {
  const box = byId("message");
  box.hidden = text === "";
  box.className = kind;
  setText(byId("message-text"), text);
}

/** @param {unknown} error */
export function report(error) {
  notify(error instanceof Error ? error.message : String(error), "error");
}
