// Numbers and names as the page prints them.

/** @import { Frame, Stage } from "netsim/types.js" */

/**
 * @param {number | null} x null stands for infinity, which JSON lacks
 * @param {number} [digits]
 */
export function figure(x, digits = 6) {
  if (x === null) return "∞";
  const rounded = Number(x.toPrecision(digits));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-4 || size >= 1e10) ? rounded.toExponential() : String(rounded);
}

/** @param {number} n */
export const count = (n) => n.toLocaleString("en-GB");

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Prints coordinates with the digits that matter at the picture's size.
 * @param {number[]} values
 * @param {Stage} stage
 */
export function coordinates(values, { kind, box: [low, high], divergence }) {
  return values.map((x, j) => {
    if (kind === "map" || kind === "radial") return figure(x, kind === "map" ? 8 : 5);
    const axis = kind === "solid" || kind === "plane" ? j : 0;
    const digits = 5 + Math.floor(Math.log10(Math.abs(x))) - Math.round(Math.log10(high[axis] - low[axis]));
    // Near 0, the other divergences hang on a coordinate's ratio to others.
    if (!divergence.endsWith("euclidean")) return figure(x, Math.max(5, Math.min(digits, 15)));
    return digits >= 1 ? figure(x, Math.min(digits, 15)) : "0";
  });
}

/**
 * Prints the start of a point or a centre.
 * @param {number[]} values
 * @param {Stage} stage
 */
export const vector = (values, stage) => `(${coordinates(values.slice(0, 3), stage).join(", ")}${stage.dim > 3 ? ", …" : ""})`;

/**
 * @param {Stage} stage
 * @param {number} i among the points that are drawn
 */
export function pointName(stage, i) {
  const label = stage.labels?.[i];
  return label ? `point ${stage.rows[i]} (${label})` : `point ${stage.rows[i]}`;
}

/**
 * Returns the first few coordinates of a point, where it is in a cycle.
 * @param {Stage} stage
 * @param {Frame} frame
 * @param {number} i among the points that are drawn
 */
export const pointAt = ({ coords }, { drifted = 0 }, i) => coords[i].with(0, coords[i][0] + drifted);

/**
 * Returns round numbers between low and high.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 */
export function ticks(low, high, most) {
  const least = (high - low) / Math.max(most, 2);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length: Number.isFinite(length) ? length : 0 }, (_, k) => (first + k) * step);
}
