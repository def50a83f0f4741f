// The shapes of the page's data. protocol.go explains the engine's fields.

/** @typedef {[number, number]} Pixel */
/** @typedef {number[]} Place */
/** @typedef {Place[]} Path */
/** A number, or null for infinity. @typedef {number | null} Measure */

/**
 * What the address holds. docs/demo.md explains each key.
 * @typedef {{
 *   lesson: string,
 *   shape: string, n: number, dim: number, seed: number,
 *   points: number[][], labels: string[], columns: string[], file: string, stored: string, geo: boolean,
 *   peel: number, peeled: number[][],
 *   divergence: string, side: string, rule: string, rate: string, wiring: string, fanIn: number, start: number[],
 *   competition: string, centers: number, startSeed: number,
 *   noise: number, bits: number, delay: number, loss: number, drift: number, kill: string[], click: string,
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
 *   competition: string, centers: number, faults: string, imperfect: boolean,
 *   drift: number, kills?: {cycle: number, rows?: number[], support: boolean}[],
 *   wiring: string, goroutines: number, messages: number, limiters: number, levels: number[], groupSize: number, start?: number[],
 *   kind: "line" | "plane" | "triangle" | "map" | "radial" | "solid",
 *   axes: string[], caption: string, equal: boolean, box: [Place, Place],
 *   points: (Place | null)[], coords: number[][], matrix?: number[][], rows: number[], labels?: string[], generated?: number[][],
 *   averages?: Ball[],
 *   cells?: {site: number, outline: Path | null}[], edges?: Path[], bisectors?: Path[], geodesics?: Path[],
 *   graticule?: Path[], curve?: Path, densities?: Path[], peeled?: {outline?: Path[], removed?: Marker[]}[],
 * } & Optimum} Stage
 */

/** @typedef {{exact?: Ball, contacts?: number[], lesser?: Ball[], unproved?: boolean, dead?: number[]}} Optimum */

/** @typedef {{row: number, label?: string, at: Place | null}} Marker */
/** @typedef {{peeling: boolean, delaunay: boolean, cover: Path}} Look */
/**
 * @typedef {{
 *   peeling?: {radii: number[], outliers: Marker[], fault?: string},
 *   delaunay?: {borders?: Path[], edges?: Path[], disks?: {sites: number[], ball: Ball}[]},
 * }} Extras
 */

/** @typedef {{cycle: number, at: Place | null, distance: Measure, radius: Measure, lowerBound: Measure, gap: Measure}} Step */

/**
 * @typedef {Step & {
 *   ball: Ball, next: number[], winner: number, rate: number, pull?: Path, move?: Path,
 *   distances: Measure[], ranks?: number[], upper?: number[][],
 *   recent?: Path, steps?: Step[], story: string[], summary: string,
 *   drifted?: number, survivors?: Optimum, others?: Ball[], nearest?: number[], truth?: Measure[],
 *   race?: {steps: number, total: number, at: number[], activities: number[][]},
 *   result?: {ball: Ball, others?: Ball[], lowerBound: Measure, gap: Measure, story: string},
 * }} Frame
 */

/** @typedef {{points: number[][], labels?: string[], columns?: string[], unused?: string[], notes?: string[], geo: boolean, divergence: string}} Table */
/** How to read a file. @typedef {{columns: string, sheet: string, skipInvalid: boolean, geo: string}} Choices */

/**
 * @typedef {{open: State & {inherited: boolean, look: Look}} | {seek: number} | {look: Look}
 *   | {read: Choices & {name: string, content: string, divergence: string}} | {lift: Place}} Request
 */

/**
 * Only the fields that answer the request are there.
 * @typedef {{error?: string, stage: Stage, frame: Frame, extras: Extras, table: Table, point?: number[]}} Reply
 */

/** @typedef {Record<"point" | "learned" | "exact" | "contact" | "winner" | "bound" | "average" | "outlier" | "guide", string>} Colors */

/**
 * @typedef {{
 *   wire: string, colors: Colors, speeds: number[], severalRate: string,
 *   shapes: string[], divergences: string[],
 *   limits: {points: number, dim: number, fileBytes: number, centers: number, delaunay: number},
 *   replay?: {stage: Stage, frames: Frame[]},
 * }} Boot
 */

export {};
