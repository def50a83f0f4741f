// Each divergence's formulas, as text with the numbers put in. They are only for the
// reader to check: every result beside them is the network's own.

/**
 * `measure` is D(a, b). `bend` is a coordinate of the next W on the first side, given
 * those of W and the winner, α and 1 − α; without it, W moves in a straight line.
 * @typedef {{F?: string, measure: (a: string[], b: string[], more: string) => string, bend?: (w: string, p: string, α: string, β: string) => string}} Formulas
 */

/** @type {(term: (a: string, b: string) => string) => Formulas["measure"]} */
const summed = (term) => (a, b, more) => a.map((x, j) => term(x, b[j])).join(" + ") + more;
const squares = summed((a, b) => `(${a} − ${b})²`);
const products = summed((a, b) => `${a} × ${b}`);

/** @type {Formulas} */
const kl = {
  F: "x ln x − x",
  measure: summed((a, b) => (a === "0" ? b : `(${a} × ln(${a}/${b}) − ${a} + ${b})`)),
  bend: (w, p, α, β) => `${w}^${β} × ${p}^${α}`,
};

/** @type {Record<string, Formulas | undefined>} */
export const formulas = {
  "euclidean": { F: "x²", measure: (a, b, more) => `√(${squares(a, b, more)})` },
  "squared-euclidean": { F: "x²", measure: squares },
  "mahalanobis": { F: "A x²", measure: (a, b, more) => `v′Av, where v = (${a.map((x, j) => `${x} − ${b[j]}`).join(", ")}${more && ", …"}),` },
  kl,
  "kl-simplex": { measure: kl.measure, bend: (w, p, α, β) => `${w}^${β} × ${p}^${α} / the sum of all such` },
  "itakura-saito": {
    F: "−ln x",
    measure: summed((a, b) => `(${a}/${b} − ln(${a}/${b}) − 1)`),
    bend: (w, p, α, β) => `1 / (${β}/${w} + ${α}/${p})`,
  },
  "exponential": {
    F: "eˣ",
    measure: summed((a, b) => `(exp(${a}) − exp(${b}) − (${a} − ${b}) × exp(${b}))`),
    bend: (w, p, α, β) => `ln(${β} × exp(${w}) + ${α} × exp(${p}))`,
  },
  "logistic": {
    F: "x ln x + (1 − x) ln(1 − x)",
    measure: summed((a, b) => `(${a} × ln(${a}/${b}) + (1 − ${a}) × ln((1 − ${a})/(1 − ${b})))`),
    bend: (w, p, α, β) => `1 / (1 + (1/${w} − 1)^${β} × (1/${p} − 1)^${α})`,
  },
  "gaussian": { measure: ([m, s], [n, t]) => `ln(${t}/${s}) + (${s}² + (${m} − ${n})²) / (2 × ${t}²) − 0.5` },
  "cosine": { measure: (a, b, more) => `1 − (${products(a, b, more)}) / √((${products(a, a, more)}) × (${products(b, b, more)}))` },
  "great-circle": {
    measure: ([x, y], [u, v]) => `6371009 × acos(sin(${y}°) × sin(${v}°) + cos(${y}°) × cos(${v}°) × cos(${x}° − ${u}°))`,
  },
};

/**
 * Returns each coordinate of the next W, or nothing if it has no short formula.
 * @param {{divergence: string, side: string}} stage
 * @param {string[]} w
 * @param {string[]} p the winner
 * @param {string} α
 * @param {string} β 1 − α
 */
export function updates({ divergence, side }, w, p, α, β) {
  if (divergence === "great-circle" || divergence === "cosine") return [];
  const bend = side === "first" && formulas[divergence]?.bend;
  const moves = w.map((x, j) => (bend ? bend(x, p[j], α, β) : `${x} + ${α} × (${p[j]} − ${x})`));
  if (divergence !== "gaussian") return moves;
  const [[m, s], [n, t]] = [w, p];
  if (side === "second") return [moves[0], `√(${β} × ${s}² + ${α} × ${t}² + ${α} × ${β} × (${n} − ${m})²)`];
  const precision = `${β}/${s}² + ${α}/${t}²`;
  return [`(${β} × ${m}/${s}² + ${α} × ${n}/${t}²) / (${precision})`, `1 / √(${precision})`];
}
