// Where a place in the picture falls on the canvas.

/** @import { Path, Pixel, Place, Stage } from "netsim/types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */

const maxZoom = 32;

export class Camera {
  /** @type {Area} */
  area = { left: 0, top: 0, right: 1, bottom: 1 };
  /** Counts changes, so that a still picture is not drawn again. */
  version = 0;
  zoom = 1;
  #yaw = 0.6;
  #pitch = 0.4;
  #equal = false;
  /** @type {Place} */
  #middle = [0, 0];
  #half = [1, 1];

  /** @param {{box: [Place, Place], equal: boolean, kind?: string}} stage */
  fit({ box: [low, high], equal, kind }) {
    const spare = kind === "plane" ? 1.08 : 1; // room to drag a point out of the ball
    this.#middle = low.map((x, j) => x / 2 + high[j] / 2);
    this.#half = low.map((x, j) => (high[j] / 2 - x / 2) * spare);
    this.#equal = equal;
    this.zoom = 1;
    this.version++;
    return this;
  }

  /**
   * Follows an edit, but only where that has changed the meaning of a place: the next
   * click must land where the user aims it.
   * @param {Stage} stage
   */
  follow({ kind, box: [low, high], equal }) {
    if (kind === "radial" || kind === "map") this.fit({ box: [low, high], equal });
    if (kind !== "line") return;
    // F is drawn afresh, and its height says nothing of where the points are.
    [this.#middle[1], this.#half[1]] = [low[1] / 2 + high[1] / 2, (high[1] / 2 - low[1] / 2) * this.zoom];
    this.version++;
  }

  get solid() { return this.#middle.length === 3; }

  /** The lowest and the highest corner of a flat picture. */
  get sight() {
    const { left, top, right, bottom } = this.area;
    return [this.place([left, bottom]), this.place([right, top])];
  }

  /** Pixels for each unit of each coordinate. */
  get #scale() {
    const { left, top, right, bottom } = this.area;
    const room = [(right - left) / 2, (bottom - top) / 2];
    const reach = Math.min(...room) / 1.45;
    const scale = this.#half.map((half, j) => ((this.solid ? reach : room[j]) * this.zoom) / half);
    return this.#equal ? scale.map(() => Math.min(...scale)) : scale;
  }

  /** Returns a function from a place to its pixel, and how near it is to the eye. */
  projector() {
    const { left, top, right, bottom } = this.area;
    const [middleX, middleY] = [(left + right) / 2, (top + bottom) / 2];
    const [scale, middle, { solid }] = [this.#scale, this.#middle, this];
    const [cosYaw, sinYaw, cosPitch, sinPitch] = [this.#yaw, this.#pitch].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
    /** @type {(at: Place) => [number, number, number]} */
    return (at) => {
      const [x, y] = [(at[0] - middle[0]) * scale[0], (at[1] - middle[1]) * scale[1]];
      if (!solid) return [middleX + x, middleY - y, 0];
      const [z, away] = [(at[2] - middle[2]) * scale[2], y * cosYaw - x * sinYaw];
      return [middleX + x * cosYaw + y * sinYaw, middleY - z * cosPitch - away * sinPitch, z * sinPitch - away * cosPitch];
    };
  }

  /** Returns functions that put places and paths on the canvas. */
  lens() {
    const project = this.projector();
    /** @type {(at: Place) => Pixel} */
    const pixel = (at) => {
      const [x, y] = project(at);
      return [x, y];
    };
    /** @type {(lines: (Path | null | undefined)[] | undefined) => Pixel[][]} */
    const paths = (lines) => (lines ?? []).flatMap((line) => (line ? [line.map(pixel)] : []));
    return { project, pixel, paths };
  }

  /**
   * Returns the place at a pixel of a flat picture.
   * @param {Pixel} pixel
   * @returns {Place}
   */
  place([x, y]) {
    const { left, top, right, bottom } = this.area;
    const scale = this.#scale;
    return [this.#middle[0] + (x - (left + right) / 2) / scale[0], this.#middle[1] - (y - (top + bottom) / 2) / scale[1]];
  }

  /**
   * Returns `place`, with no more digits than a pixel is worth, to keep links short.
   * @param {Pixel} pixel
   */
  roundPlace(pixel) {
    const scale = this.#scale;
    return this.place(pixel).map((x, j) => {
      const digits = Math.ceil(Math.log10(Math.abs(x * scale[j]))) + 1;
      return digits < 1 ? 0 : Number(x.toPrecision(Math.min(digits, 17)));
    });
  }

  /**
   * Pans a flat picture, or turns a solid one.
   * @param {number} dx in pixels
   * @param {number} dy
   */
  drag(dx, dy) {
    if (this.solid) {
      this.#yaw -= dx / 120;
      this.#pitch = Math.max(-1.5, Math.min(1.5, this.#pitch + dy / 120));
    } else {
      const scale = this.#scale;
      this.#middle = [this.#middle[0] - dx / scale[0], this.#middle[1] + dy / scale[1]];
    }
    this.version++;
  }

  /**
   * @param {number} factor
   * @param {Place | null | undefined} about the place that stays still
   */
  magnify(factor, about) {
    const zoom = Math.max(0.5, Math.min(maxZoom, this.zoom * factor));
    if (about) this.#middle = this.#middle.map((x, j) => about[j] + ((x - about[j]) * this.zoom) / zoom);
    this.zoom = zoom;
    this.version++;
  }
}
