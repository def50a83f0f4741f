// The keyboard, and its list in Help.

import { byId, make } from "netsim/dom.js";

/** @typedef {{label: string, does: string, live?: boolean, keys: Record<string, () => unknown>}} Binding */

/**
 * Returns a key's name in a binding: "a", "ShiftArrowUp" or "Ctrl+z".
 * @param {KeyboardEvent} event
 */
function nameOf({ key, shiftKey, metaKey, ctrlKey, altKey }) {
  // Ctrl with Alt is AltGr, which some keyboards need for [ and ].
  const modifier = metaKey || (ctrlKey && !altKey) ? (shiftKey ? "Ctrl+Shift+" : "Ctrl+") : altKey && !ctrlKey ? "Alt+" : "";
  return modifier + (key.length === 1 ? key.toLowerCase() : (shiftKey ? "Shift" : "") + key);
}

/** @param {Binding[]} bindings */
export function bindKeys(bindings) {
  byId("keys").append(...bindings.flatMap(({ label, does }) => [make("dt", {}, label), make("dd", {}, does)]));
  const actions = new Map(bindings.flatMap(({ keys }) => Object.entries(keys)));
  // A control that was worked by the pointer gives up the keyboard, so that Space still pauses.
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true));
  for (const [type, controls] of [["click", "button, a, summary"], ["change", "select, input"]]) {
    addEventListener(type, ({ target }) => byPointer && target instanceof HTMLElement && target.matches(controls) && target.blur());
  }
  addEventListener("keydown", (event) => {
    byPointer = false;
    const { key, target } = event;
    if (!(target instanceof HTMLElement)) return;
    // A control keeps the keys that it has a use for.
    const typing = target.closest("dialog, select, [type=number]");
    if (typing || (key === " " && target.matches("button, summary, input")) || (key.startsWith("Arrow") && target.matches("[type=range]"))) return;
    const act = actions.get(nameOf(event));
    if (!act) return;
    event.preventDefault();
    act();
  });
}
