// A canvas that fits its box, with the few marks that the pictures are made of.

import { find } from "netsim/dom.js";
import { colors } from "netsim/theme.js";

/** @import { Pixel } from "netsim/types.js" */
/** @typedef {{color: string, width?: number, dash?: number[], alpha?: number}} Pen */
/** @typedef {"dot" | "ring" | "cross" | "plus" | "square" | "triangle" | "diamond"} Shape */

export class Surface {
  width = 0;
  height = 0;
  /** The size of the page's text. Marks are measured in it, so they grow on a projector. */
  em = 14;
  /** Text stays to the right of this. */
  margin = 0;

  /** @param {string} id of the canvas */
  constructor(id) {
    this.canvas = find(id, HTMLCanvasElement);
    const context = this.canvas.getContext("2d");
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.context = context;
  }

  /** Clears the canvas, and reports whether there is room to draw. */
  begin() {
    const { canvas, context } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const [width, height] = [this.width, this.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.em = parseFloat(getComputedStyle(canvas).fontSize);
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.lineJoin = context.lineCap = "round";
    return this.width > 4 * this.em && this.height > 4 * this.em;
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Pixel}
   */
  locate(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** @param {Pixel[][]} paths */
  #trace(paths) {
    this.context.beginPath();
    for (const path of paths) path.forEach(([x, y], k) => (k === 0 ? this.context.moveTo(x, y) : this.context.lineTo(x, y)));
  }

  /** @param {Pen} pen */
  #strokeTrace({ color, width = 1, dash = [], alpha = 1 }) {
    const { context } = this;
    const unit = this.em / 14;
    Object.assign(context, { strokeStyle: color, lineWidth: width * unit, globalAlpha: alpha });
    context.setLineDash(dash.map((length) => length * unit));
    context.stroke();
  }

  /**
   * @param {string} color
   * @param {number} alpha
   */
  #fillTrace(color, alpha) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha }).fill();
  }

  /**
   * @param {Pixel[][]} paths
   * @param {Pen} pen
   */
  stroke(paths, pen) {
    this.#trace(paths);
    this.#strokeTrace(pen);
  }

  /**
   * @param {Pixel[][]} paths
   * @param {string} color
   */
  fill(paths, color, alpha = 1) {
    this.#trace(paths);
    this.#fillTrace(color, alpha);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {string} color
   */
  box(x, y, width, height, color, alpha = 1) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha }).fillRect(x, y, width, height);
  }

  /**
   * @param {Pixel} at
   * @param {Shape} shape
   * @param {number} r in pixels
   * @param {Pen} pen
   */
  mark([x, y], shape, r, pen) {
    if (shape === "dot" || shape === "ring") {
      this.context.beginPath();
      this.context.arc(x, y, r, 0, 2 * Math.PI);
    } else {
      this.#trace(outlines[shape].map((path) => path.map(([dx, dy]) => [x + r * dx, y + r * dy])));
    }
    if (shape === "ring" || shape === "cross" || shape === "plus") this.#strokeTrace(pen);
    else this.#fillTrace(pen.color, pen.alpha ?? 1);
  }

  /**
   * Draws a path with an arrowhead at its end.
   * @param {Pixel[]} path
   * @param {Pen} pen
   */
  arrow(path, pen) {
    this.stroke([path], pen);
    const [x, y] = path[path.length - 1];
    const size = 0.75 * this.em;
    const behind = path.findLast(([px, py]) => Math.hypot(x - px, y - py) > size);
    if (!behind) return;
    const angle = Math.atan2(behind[1] - y, behind[0] - x);
    /** @type {(turn: number) => Pixel} */
    const barb = (turn) => [x + size * Math.cos(angle + turn), y + size * Math.sin(angle + turn)];
    this.fill([[[x, y], barb(0.42), barb(-0.42)]], pen.color);
  }

  /**
   * @param {string} text
   * @param {Pixel} at
   * @param {{color?: string, size?: number, align?: CanvasTextAlign, bold?: boolean, halo?: boolean}} [style]
   */
  text(text, [x, y], { color = colors.muted, size = 0.85, align = "center", bold = false, halo = false } = {}) {
    const { context } = this;
    const font = `${bold ? 600 : 400} ${size * this.em}px system-ui, "Liberation Sans", sans-serif`;
    Object.assign(context, { font, textAlign: align, textBaseline: "middle", globalAlpha: 1, fillStyle: color });
    // Text near an edge slides in, so that it is read whole.
    const { width } = context.measureText(text);
    const left = x - width * (align === "center" ? 0.5 : align === "right" ? 1 : 0);
    const shift = x < this.margin || x > this.width ? 0 : Math.max(this.margin + 2 - left, Math.min(0, this.width - 2 - left - width));
    if (halo) {
      context.setLineDash([]);
      Object.assign(context, { strokeStyle: colors.paper, lineWidth: this.em / 4 }).strokeText(text, x + shift, y);
    }
    context.fillText(text, x + shift, y);
  }
}

/** @type {Record<Exclude<Shape, "dot" | "ring">, Pixel[][]>} */
const outlines = {
  cross: [[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]],
  plus: [[[-1, 0], [1, 0]], [[0, -1], [0, 1]]],
  square: [[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]]],
  triangle: [[[0, -1.25], [1.15, 0.85], [-1.15, 0.85]]],
  diamond: [[[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]]],
};

/**
 * Returns the first share of a path, by length.
 * @param {Pixel[]} path
 * @param {number} share
 */
export function partOf(path, share) {
  const lengths = path.slice(1).map(([x, y], k) => Math.hypot(x - path[k][0], y - path[k][1]));
  let left = Math.max(0, share) * lengths.reduce((a, b) => a + b, 0);
  for (const [k, length] of lengths.entries()) {
    if (left < length) {
      const [[x, y], [toX, toY]] = [path[k], path[k + 1]];
      return [...path.slice(0, k + 1), /** @type {Pixel} */ ([x + ((toX - x) * left) / length, y + ((toY - y) * left) / length])];
    }
    left -= length;
  }
  return path;
}

/**
 * Returns the place a share of the way along a path.
 * @param {Pixel[]} path
 * @param {number} share
 */
export function along(path, share) {
  const part = partOf(path, share);
  return part[part.length - 1];
}
