// Where each neuron and wire of the network's picture lies.

/** @import { Surface } from "netsim/surface.js" */
/** @import { Frame, Pixel, Stage } from "netsim/types.js" */
/** @typedef {{xs: number[], y: number, r: number, ranks: number[] | undefined, span: number}} Row `span` of its neurons make a group */

/** The most wires that are drawn between two layers. */
const maxWires = 40;

export class Diagram {
  /**
   * @param {Surface} surface
   * @param {Stage} stage
   * @param {Frame} frame
   */
  constructor({ width, height, em }, stage, frame) {
    const n = stage.points.length;
    this.left = 1.1 * em;
    this.right = width - 6.9 * em;
    this.spacing = (this.right - this.left) / n;
    const r = Math.min(this.spacing * 0.43, height / 16, 1.15 * em);
    /** Whether the neurons are too many to draw one by one. */
    this.crowded = this.spacing < 0.6 * em;
    this.topRadius = Math.max(0.8 * em, Math.min(height / 14, 1.4 * em));
    /** @type {Pixel} */
    this.top = [(this.left + this.right) / 2, this.topRadius + 3];
    this.rail = height - 0.3 * em;

    const xs = stage.points.map((_, i) => this.left + (i + 0.5) * this.spacing);
    const size = this.crowded ? 0.45 * em : r;
    /** @type {Row} */
    this.bottom = { xs, y: this.rail - 0.5 * em - size, r: size, ranks: undefined, span: n };
    const upper = stage.levels.slice(1);
    const middleY = height * (upper.length > 0 ? 0.6 : 0.52);
    /** The middle layer, and a tree's levels above it. @type {Row[]} */
    this.levels = [{ xs, y: middleY, r: size, ranks: frame.ranks, span: (stage.groupSize * n) / stage.n }];
    const rise = (middleY - this.top[1]) / (upper.length + 1);
    upper.forEach((neurons, level) => {
      const below = this.levels[level];
      const centers = Array.from({ length: neurons }, (_, k) => {
        const [first, last] = this.#members(k, below);
        return (below.xs[first] + below.xs[last]) / 2;
      });
      const radius = Math.min((0.4 * (this.right - this.left)) / neurons, rise / 2.6, Math.max(r, 0.7 * em));
      this.levels.push({ xs: centers, y: below.y - rise, r: radius, ranks: frame.upper?.[level], span: stage.groupSize });
    });
    /** The neurons whose wires are drawn. */
    this.lanes = spaced(n);
  }

  /**
   * Returns the first and the last neuron of the RANKNET that holds neuron i.
   * @param {number} i
   * @param {Row} row
   */
  group(i, row) { return this.#members(Math.floor(i / row.span), row); }

  /**
   * @param {number} k a group, which in a sample of the points may have less than one neuron
   * @param {Row} row
   */
  #members(k, { span, xs }) {
    const first = Math.min(Math.ceil(k * span), xs.length - 1);
    return [first, Math.max(first, Math.min(Math.ceil((k + 1) * span), xs.length) - 1)];
  }

  /**
   * Returns the neuron of a level that stands for neuron i of the first.
   * @param {number} level
   * @param {number} i
   */
  ancestor(level, i) { return this.levels.slice(0, level).reduce((k, { span }) => Math.floor(k / span), i); }

  /**
   * Returns the neuron of the middle layer that is nearest to an x.
   * @param {number} x
   */
  neuronAt(x) {
    return Math.max(0, Math.min(this.bottom.xs.length - 1, Math.floor((x - this.left) / this.spacing)));
  }

  /**
   * Returns the wire by which W reaches bottom neuron i.
   * @param {number} i
   * @returns {Pixel[]}
   */
  feedback(i) {
    const [x, edge] = [this.bottom.xs[i], this.left * 0.35];
    return [this.top, [edge, this.top[1]], [edge, this.rail], [x, this.rail], [x, this.bottom.y]];
  }

  /**
   * Returns the wire from a middle neuron to the one above it.
   * @param {number} level
   * @param {number} i
   * @returns {Pixel[]}
   */
  axon(level, i) {
    const [row, above] = [this.levels[level], this.levels[level + 1]];
    return [[row.xs[i], row.y], above ? [above.xs[Math.floor(i / row.span)], above.y] : this.top];
  }

  /**
   * Returns the way of a distance from one middle neuron to another: an arc in a
   * mesh, or along the bus.
   * @param {number} from
   * @param {number} to
   * @param {boolean} mesh
   * @returns {Pixel[]}
   */
  lateral(from, to, mesh) {
    const { xs, y, r } = this.levels[0];
    const [a, b] = [xs[from], xs[to]];
    const room = (this.levels[1]?.y ?? this.top[1]) - y;
    if (!mesh) {
      const bus = y - r + Math.max(room / 7, -r);
      return [[a, y], [a, bus], [b, bus], [b, y]];
    }
    const bulge = -r + (0.55 * room * Math.abs(b - a)) / (this.right - this.left);
    return Array.from({ length: 17 }, (_, k) => [a + ((b - a) * (1 - Math.cos((k * Math.PI) / 16))) / 2, y + (bulge - r / 2) * Math.sin((k * Math.PI) / 16)]);
  }
}

/**
 * Returns evenly spaced indices below n, from the first to the last.
 * @param {number} n
 */
export function spaced(n, most = maxWires) {
  return Array.from({ length: Math.min(n, most) }, (_, k) => (n <= most ? k : Math.round((k * (n - 1)) / (most - 1))));
}
