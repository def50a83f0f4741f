// Numbers and names as the page prints them.

/** @import { Stage } from "netsim/types.js" */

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
 * Prints the start of a centre, with the digits that matter at the picture's size.
 * @param {number[]} center
 * @param {Stage} stage
 */
export function vector(center, { dim, kind, box: [low, high] }) {
  const shown = center.slice(0, 3).map((x, j) => {
    if (kind === "map" || kind === "radial") return figure(x, kind === "map" ? 8 : 5);
    const axis = kind === "solid" || kind === "plane" ? j : 0;
    const digits = 5 + Math.floor(Math.log10(Math.abs(x))) - Math.round(Math.log10(high[axis] - low[axis]));
    return digits >= 1 ? figure(x, Math.min(digits, 15)) : "0";
  });
  return `(${shown.join(", ")}${dim > shown.length ? ", …" : ""})`;
}

/**
 * @param {Stage} stage
 * @param {number} i among the points that are drawn
 */
export function pointName(stage, i) {
  const label = stage.labels?.[i];
  return label ? `point ${stage.rows[i]} (${label})` : `point ${stage.rows[i]}`;
}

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
