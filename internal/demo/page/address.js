// The address and the browser's history. Each change of scene is an entry of its own,
// so Back is Undo.

import { defaults, parse, withoutPoints } from "netsim/link.js";
import { recall } from "netsim/store.js";

/** Browsers refuse more than about 100 writes in 30 seconds. */
const [burst, writesASecond] = [12, 2.5];
/** The key, in the tab's storage, of a link that the page left before it could write. */
const unwritten = "netsim-unwritten";

/**
 * Returns the state that a fragment names, with any points that this browser has stored for it.
 * @param {string} hash
 */
export async function readAddress(hash) {
  const state = parse(hash.slice(1));
  if (state.stored === "") return state;
  const { cycle, phase } = defaults();
  return { ...state, ...await recall(state.stored) ?? { ...withoutPoints(), file: state.file || "a changed scene", cycle, phase } };
}

/** Brings the address up to what the page showed before a reload, if it had fallen behind. */
export function catchUp() {
  try {
    const { hash, link, newScene } = JSON.parse(sessionStorage.getItem(unwritten) ?? "{}");
    sessionStorage.removeItem(unwritten);
    if (!history.state || hash !== location.hash) return;
    if (newScene) history.pushState({ depth: history.state.depth + 1 }, "", `#${link}`);
    else history.replaceState(history.state, "", `#${link}`);
  } catch {
    // The browser allows no storage.
  }
}

export class Address {
  /** The fragment that was last read or written, and the link that it stood for. */
  #known = { hash: "unread", link: "" };
  #newScene = false;
  /** How many of this page's entries lie before the present one, and before the last. */
  #depth = -1;
  #deepest = -1;
  #credit = burst;
  #creditedAt = 0;

  get canUndo() { return this.#depth > 0; }
  get canRedo() { return this.#depth < this.#deepest; }

  undo() { if (this.canUndo) history.back(); }
  redo() { if (this.canRedo) history.forward(); }

  /** Notes that the browser has moved to another entry. */
  arrive() {
    if (!history.state) history.replaceState({ depth: (this.#deepest = this.#depth + 1) }, "");
    this.#depth = history.state.depth;
    this.#deepest = Math.max(this.#deepest, this.#depth);
  }

  /**
   * @param {string} hash that has been opened, or refused
   * @param {string} link of what the page then shows
   */
  settle(hash, link) {
    this.#known = { hash, link };
    this.#newScene = false;
  }

  /** Makes the next write a new entry. */
  branch() { this.#newScene = true; }

  /**
   * Keeps the address up to date. A lesson's short link stays until something changes.
   * @param {string} link
   */
  write(link) {
    if (link === this.#known.link) this.#newScene = false;
    // If the user has changed the address, it is about to be opened.
    if (link === this.#known.link || location.hash !== this.#known.hash || !this.#spend()) return;
    if (this.#newScene) history.pushState({ depth: (this.#deepest = ++this.#depth) }, "", `#${link}`);
    else history.replaceState(history.state, "", `#${link}`);
    this.settle(location.hash, link);
  }

  /**
   * Leaves a link for `catchUp`, as the page goes.
   * @param {string} link
   */
  leave(link) {
    const { hash, link: written } = this.#known;
    try {
      sessionStorage.setItem(unwritten, JSON.stringify(link === written ? {} : { hash, link, newScene: this.#newScene }));
    } catch {
      // The browser allows no storage.
    }
  }

  /** Reports whether a write can be afforded. Half the credit is kept for new scenes. */
  #spend() {
    const now = performance.now() / 1000;
    this.#credit = Math.min(burst, this.#credit + (now - this.#creditedAt) * writesASecond);
    this.#creditedAt = now;
    if (this.#credit < (this.#newScene ? 1 : burst / 2)) return false;
    this.#credit--;
    return true;
  }
}
