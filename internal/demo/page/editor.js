// Changing the points by hand. A point is named by its row, from 1, which stays the
// same while others are peeled.

import { notify } from "netsim/dom.js";

/** @import { App } from "netsim/app.js" */
/** @import { Surface } from "netsim/surface.js" */
/** @import { Pixel, Place } from "netsim/types.js" */

/** What the pointer can take hold of, besides a row. */
const [nothing, weight] = [0, -1];

export class Editor {
  /** The latest place of a drag that the engine has not seen. @type {Pixel | null} */
  #unsent = null;

  /**
   * @param {App} app
   * @param {Surface} surface
   */
  constructor(app, surface) {
    this.app = app;
    this.surface = surface;
  }

  /** Whether each place in the picture is one point, and stays so after an edit. */
  get movable() {
    return this.app.engine !== null && ["line", "plane", "triangle"].includes(this.app.player.stage.kind);
  }

  /** Every point, peeled ones too. */
  get #points() { return this.app.player.stage.generated ?? this.app.state.points; }

  /**
   * Returns what an edit must not undo, though the run starts again: who is peeled, who is dead, and who is to die.
   * @param {number} deleted a row that the edit takes away
   */
  #fixed(deleted = Infinity) {
    const { stage: { peeled = [], dead = [], rows, kills = [] }, frame } = this.app.player;
    /** @type {(before: number[]) => number[]} */
    const renumber = (before) => before.filter((row) => row !== deleted).map((row) => (row > deleted ? row - 1 : row));
    const deaths = [{ cycle: 1, rows: dead.map((i) => rows[i]), support: false }, ...kills.filter(({ cycle }) => cycle > frame.cycle)];
    return {
      peeled: peeled.map(({ removed = [] }) => renumber(removed.map(({ row }) => row))),
      kill: deaths.flatMap((death) => {
        const names = [...renumber(death.rows ?? []), ...(death.support ? ["support"] : [])];
        return names.length > 0 ? [`${names.join()}@${death.cycle}`] : [];
      }),
    };
  }

  /** @param {number} factor */
  zoom(factor) {
    const { stage, ball } = this.app.player;
    this.app.camera.magnify(factor, ((this.app.shows("exact") && stage.exact) || ball).at);
  }

  /**
   * Returns the nearest thing within reach of a pixel.
   * @param {Pixel} pixel
   * @param {number} reach in ems
   */
  under([x, y], reach = 0.8) {
    const { stage, ball, frame, weight: shown } = this.app.player;
    const { pixel } = this.app.camera.lens();
    let [nearest, least] = [nothing, reach * this.surface.em];
    /** @type {(at: Place | null | undefined, thing: number) => void} */
    const consider = (at, thing) => {
      const distance = at ? Math.hypot(pixel(at)[0] - x, pixel(at)[1] - y) : Infinity;
      if (distance < least) [nearest, least] = [thing, distance];
    };
    stage.points.forEach((at, i) => consider(at, stage.rows[i]));
    if (this.movable && stage.centers === 1) consider(shown === ball.center ? ball.at : frame.move?.at(-1), weight);
    return nearest;
  }

  /**
   * Selects what was clicked, or adds a point there. Reports whether it added one.
   * @param {number} held
   * @param {Pixel} pixel
   */
  click(held, pixel) {
    const adds = held === nothing && this.movable && this.app.state.click !== "kill";
    if (adds) this.add(pixel);
    else if (held !== weight) this.app.pick(held);
    return adds;
  }

  /**
   * A drag makes more moves than the engine need see: only the latest is sent.
   * @param {number} held a row, or the weight
   * @param {Pixel} pixel
   */
  drag(held, pixel) {
    this.app.dragging = true;
    const waiting = this.#unsent !== null;
    this.#unsent = pixel;
    if (waiting) return;
    this.#move(held, () => {
      const latest = this.#unsent ?? pixel;
      this.#unsent = null;
      return latest;
    });
  }

  /** Ends any drag. */
  drop() {
    if (this.app.dragging) this.app.endDrag();
  }

  /**
   * Returns the point that the engine finds at a pixel, if that is in the domain.
   * @param {Pixel} pixel
   */
  async #lift(pixel) {
    const { engine, camera, player } = this.app;
    const point = (await engine?.ask({ lift: camera.roundPlace(pixel) }))?.point;
    if (!point) notify(`That place is outside the domain of ${player.stage.divergence}.`);
    return point;
  }

  /**
   * @param {number} held a row, or the weight
   * @param {() => Pixel} target
   */
  #move(held, target) {
    return this.app.edit(async () => {
      const point = await this.#lift(target());
      if (!point) return null;
      return held === weight ? { ...this.#fixed(), start: point } : { ...this.#fixed(), points: this.#points.with(held - 1, point) };
    });
  }

  /**
   * Moves the selected point, or else the camera, by a step of the keyboard.
   * @param {number} dx
   * @param {number} dy
   */
  nudge(dx, dy) {
    const { app } = this;
    const step = this.surface.em;
    if (app.selected < 0 || !this.movable) return app.camera.drag(dx * step, dy * step);
    return this.#move(app.state.neuron, () => {
      const [x, y] = app.camera.lens().pixel(app.player.stage.points[app.selected] ?? [0, 0]);
      return [x + dx * step, y + dy * step];
    });
  }

  /** @param {Pixel} [pixel] the middle of the picture, if none */
  add(pixel) {
    const { app, surface } = this;
    if (!this.movable) return;
    app.edit(async () => {
      const point = await this.#lift(pixel ?? [surface.width / 2, surface.height / 2]);
      if (!point) return null;
      const { labels, neuron } = app.state;
      const points = [...this.#points, point];
      return { ...this.#fixed(), points, labels: labels.length > 0 ? [...labels, ""] : [], neuron: pixel ? neuron : points.length };
    });
  }

  /** @param {number} row */
  remove(row) {
    const { app } = this;
    const { n, rows } = app.player.stage;
    if (!rows.includes(row) || !app.engine) return;
    app.edit(() => {
      if (app.player.stage.n !== n) return null; // the row may now be another point's
      if (n === 1) throw new Error("A ball needs at least one point.");
      return { ...this.#fixed(row), points: this.#points.toSpliced(row - 1, 1), labels: app.state.labels.toSpliced(row - 1, 1), neuron: 0 };
    });
  }

  /**
   * Peels a round, or puts one back.
   * @param {number} by
   */
  peel(by) {
    const { app } = this;
    app.view({ figure: "peeling" });
    app.edit(() => {
      const peel = (app.player.stage.peeled?.length ?? 0) + by;
      return peel in (app.extras.peeling?.radii ?? []) ? { peel, peeled: app.state.peeled.slice(0, peel), kill: [] } : null;
    });
  }
}
