// The state, and the address that holds it. Links outlive releases, so a key's
// meaning and its default must never change: see docs/demo.md.

import { lessons } from "netsim/lessons.js";

/** @import { State } from "netsim/types.js" */

const version = "1";
/** Browsers and chat programs cut longer addresses, and Firefox refuses one of 1 MiB. */
const [maxLinkNumbers, maxLabelBytes] = [6000, 200_000];

/** The key of points that are in no storage. */
export const nowhere = "nowhere";

/** @returns {State} */
export const defaults = () => ({
  lesson: "",
  shape: "ball", n: 1000, dim: 2, seed: 1,
  points: [], labels: [], columns: [], file: "", stored: "", geo: false, peel: 0, peeled: [],
  divergence: "euclidean", side: "first", rule: "paper", rate: "harmonic", wiring: "auto", fanIn: 0, start: [],
  competition: "ranknet", centers: 1, startSeed: 0, noise: 0, bits: 0, delay: 0, loss: 0, drift: 0, kill: [], click: "select",
  show: ["trail", "exact"], speed: 0, neuron: 0, focus: "plane", figure: "neuron", cycle: 0, phase: 3,
});

/** What goes when the points are replaced. @returns {Partial<State>} */
export const withoutPoints = () => ({ points: [], labels: [], columns: [], file: "", stored: "", geo: false, start: [], peel: 0, peeled: [], kill: [], neuron: 0 });

const textKeys = /** @type {const} */ ([
  "lesson", "shape", "file", "stored", "divergence", "side", "rule", "rate", "wiring", "competition", "click", "focus", "figure",
]);
const wholeKeys = /** @type {const} */ (["n", "dim", "seed", "startSeed", "peel", "fanIn", "centers", "bits", "delay", "neuron", "cycle", "phase"]);
const numberKeys = /** @type {const} */ ([...wholeKeys, "speed", "noise", "loss", "drift"]);
const tableKeys = /** @type {const} */ (["points", "peeled"]);

/** @param {string} key */
export const linkKey = (key) => key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);

/**
 * @param {string} key
 * @param {string} text
 */
function parseNumber(key, text) {
  const x = Number(text);
  if (text.trim() === "" || !Number.isFinite(x)) throw new Error(`In this link, ${key} has “${text}”, which is not a number.`);
  return x;
}

/**
 * Returns the state with the keys of a link laid over it.
 * @param {State} base
 * @param {string} link
 */
export function overlay(base, link) {
  const state = { ...base };
  const query = new URLSearchParams(link);
  for (const key of textKeys) state[key] = query.get(key) ?? state[key];
  for (const key of numberKeys) {
    const text = query.get(linkKey(key));
    if (text === null) continue;
    state[key] = parseNumber(linkKey(key), text);
    const whole = wholeKeys.some((other) => other === key);
    if (state[key] < 0 || (whole && !Number.isSafeInteger(state[key]))) {
      throw new Error(`In this link, ${linkKey(key)} is ${text}; it must be ${whole ? "a whole number, " : ""}0 or more.`);
    }
  }
  /** @type {(key: string, separator: string) => string[] | undefined} */
  const list = (key, separator) => query.get(key)?.split(separator).filter((item) => item !== "");
  for (const key of tableKeys) state[key] = list(key, ";")?.map((row) => row.split(",").map((x) => parseNumber(key, x))) ?? state[key];
  state.start = list("start", ",")?.map((x) => parseNumber("start", x)) ?? state.start;
  state.kill = list("kill", ";") ?? state.kill;
  state.show = list("show", ",") ?? state.show;
  if (query.has("label")) state.labels = query.getAll("label");
  if (query.has("column")) state.columns = query.getAll("column");
  if (query.has("geo")) state.geo = query.get("geo") === "lonlat";
  return state;
}

/**
 * Reads an address's fragment. One with a version stands alone; one without starts from its lesson.
 * @param {string} link
 */
export function parse(link) {
  const query = new URLSearchParams(link);
  if (query.has("v")) {
    if (query.get("v") !== version) throw new Error("This link was made by a later release of netsim.");
    return overlay(defaults(), link);
  }
  const id = link === "" ? lessons[0].id : query.get("lesson") ?? "";
  if (id !== "" && !lessons.some((lesson) => lesson.id === id)) throw new Error(`There is no lesson called “${id}”.`);
  return overlay(lessonState(id), link);
}

/** @param {string} id of a lesson; any other gives the defaults */
export const lessonState = (id) => overlay({ ...defaults(), lesson: id }, lessons.find((lesson) => lesson.id === id)?.link ?? "");

/** @param {State} state */
export function holdsPoints({ points, labels }) {
  if (points.length === 0) return true;
  return points.length * points[0].length <= maxLinkNumbers && new TextEncoder().encode(labels.join("")).length <= maxLabelBytes;
}

/**
 * Returns the fragment that `parse` turns back into the state. If the points are too
 * many, it has the settings, the name of their file, and their key in the browser's storage.
 * @param {State} state
 * @returns {string}
 */
export function format(state) {
  const base = defaults();
  if (!holdsPoints(state)) return format({ ...state, points: [], stored: state.stored || nowhere });
  const query = new URLSearchParams({ v: version });
  for (const key of [...textKeys, ...numberKeys]) {
    if (state[key] !== base[key]) query.set(linkKey(key), String(state[key]));
  }
  if (state.show.join() !== base.show.join()) query.set("show", state.show.join());
  if (state.start.length > 0) query.set("start", state.start.join());
  if (state.peeled.length > 0) query.set("peeled", state.peeled.join(";"));
  if (state.kill.length > 0) query.set("kill", state.kill.join(";"));
  if (state.geo) query.set("geo", "lonlat");
  if (state.points.length > 0) {
    for (const column of state.columns) query.append("column", column);
    for (const label of state.labels) query.append("label", label);
    query.set("points", state.points.join(";"));
  }
  return query.toString().replace(/%2C|%3B|%3A|%40/g, decodeURIComponent);
}
