// The shapes of the page's data. protocol.go explains the server's fields.

/** @typedef {[number, number]} Pixel */
/** @typedef {number[]} Place */
/** @typedef {Place[]} Path */
/** A number, or null for infinity. @typedef {number | null} Measure */

/**
 * What the address holds. docs/demo.md explains each key.
 * @typedef {{
 *   lesson: string,
 *   shape: string, n: number, dim: number, seed: number,
 *   points: number[][], labels: string[], columns: string[], file: string, geo: boolean, peel: number,
 *   divergence: string, side: string, rule: string, rate: string, wiring: string, fanIn: number, start: number[],
 *   show: string[], speed: number, neuron: number, focus: string, figure: string, cycle: number, phase: number,
 * }} State
 */

/**
 * @typedef {{
 *   name?: string, center: number[], radius: Measure, at: Place | null,
 *   outline?: Path[], density?: Path, tangents?: Path[], heights?: Path[],
 * }} Ball
 */

/**
 * @typedef {{
 *   name: string, n: number, dim: number, divergence: string, side: string, rule: string, rate: string, caveat: string,
 *   wiring: string, goroutines: number, messages: number, limiters: number,
 *   kind: "line" | "plane" | "triangle" | "map" | "radial" | "solid",
 *   axes: string[], caption: string, equal: boolean, box: [Place, Place],
 *   points: (Place | null)[], rows: number[], labels?: string[], generated?: number[][],
 *   exact?: Ball, contacts?: number[], averages?: Ball[],
 *   cells?: {site: number, outline: Path | null}[], edges?: Path[], bisectors?: Path[], geodesics?: Path[],
 *   graticule?: Path[], curve?: Path, densities?: Path[], peeling?: Peeling,
 * }} Stage
 */

/** @typedef {{radii: number[], done: number, outlines?: Path[], removed?: (Place | null)[], outliers?: (Place | null)[]}} Peeling */

/** @typedef {{cycle: number, at: Place | null, distance: Measure, radius: Measure, lowerBound: Measure, gap: Measure}} Step */

/**
 * @typedef {Step & {
 *   ball: Ball, next: number[], winner: number, rate: number, pull?: Path, move?: Path,
 *   distances: Measure[], ranks?: number[], groupSize: number, upper?: number[][],
 *   recent?: Path, steps?: Step[],
 *   result?: {ball: Ball, lowerBound: Measure, gap: Measure, stop: string},
 * }} Frame
 */

/** @typedef {{points: number[][], labels?: string[], columns?: string[], unused?: string[], notes?: string[], geo: boolean}} Table */

/**
 * @typedef {{open: State & {peeling: boolean, cover: Path}} | {advance: number}
 *   | {read: {name: string, content: string}} | {lift: Place}} Request
 */

/**
 * Only the fields that answer the request are there.
 * @typedef {{error?: string, stage: Stage, frame: Frame, table: Table, point?: number[]}} Reply
 */

/** @typedef {Record<"point" | "learned" | "exact" | "contact" | "winner" | "bound" | "average" | "outlier" | "guide", string>} Colors */

/**
 * @typedef {{
 *   colors: Colors, shapes: string[], divergences: string[], limits: {points: number, dim: number, fileBytes: number},
 *   replay?: {stage: Stage, frames: Frame[]},
 * }} Boot
 */

export {};
