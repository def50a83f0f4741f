// The browser's own storage, for points that are too many for an address.

/** @import { State } from "netsim/types.js" */
/** @typedef {Pick<State, "points" | "labels" | "columns">} Stored */

const maxScenes = 200;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  const opening = indexedDB.open("netsim", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("scenes");
  const database = await outcome(opening);
  const scenes = database.transaction("scenes", mode).objectStore("scenes");
  database.close(); // once the transaction is over
  return scenes;
}

/**
 * Stores points in place of the oldest, and returns their key.
 * @param {Stored} state
 */
export async function keep({ points, labels, columns }) {
  const key = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  const scenes = await shelf("readwrite");
  const written = new Promise((resolve, reject) => Object.assign(scenes.transaction, { oncomplete: resolve, onabort: reject }));
  for (const old of (await outcome(scenes.getAllKeys())).slice(0, 1 - maxScenes)) scenes.delete(old);
  scenes.put({ points, labels, columns }, key);
  await written;
  return key;
}

/**
 * @param {string} key
 * @returns {Promise<Stored | undefined>}
 */
export const recall = (key) => shelf("readonly").then((scenes) => outcome(scenes.get(key))).catch(() => undefined);
