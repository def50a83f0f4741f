// Changing the points by hand, and moving the camera.

import { byId, notify } from "netsim/dom.js";

/** @import { App } from "netsim/app.js" */
/** @import { Surface } from "netsim/surface.js" */
/** @import { Pixel, Place, State } from "netsim/types.js" */

/** What the pointer can take hold of, besides a point's index. */
const [nothing, weight] = [-1, -2];

export class Editor {
  /** The latest place of a drag that the server has not seen. @type {Pixel | null} */
  #unsent = null;
  /** @type {{held: number, last: Pixel, moved: boolean} | null} */
  #grip = null;
  /** Where each of the last two clicks added a point, if it did. @type {(Pixel | null)[]} */
  #added = [null, null];

  /**
   * @param {App} app
   * @param {Surface} surface
   */
  constructor(app, surface) {
    this.app = app;
    this.surface = surface;
    const { canvas } = surface;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#slide(event));
    canvas.addEventListener("pointerup", () => this.#release(true));
    canvas.addEventListener("pointercancel", () => this.#release(false));
    canvas.addEventListener("dblclick", (event) => {
      // A double click on the background has just added this point.
      if (!this.#added.some(Boolean)) this.remove(this.#under(surface.locate(event)));
    });
    // A finger on a point drags it; elsewhere it scrolls the page.
    canvas.addEventListener("touchstart", (event) => {
      if (this.movable && this.#under(surface.locate(event.touches[0]), 1.5) !== nothing) event.preventDefault();
    }, { passive: false });
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
      event.preventDefault();
      app.camera.magnify(event.deltaY < 0 ? 1.15 : 1 / 1.15, app.camera.solid ? null : app.camera.place(surface.locate(event)));
    }, { passive: false });
    byId("delete").addEventListener("click", () => this.remove(app.selected));
    byId("zoom-in").addEventListener("click", () => this.zoom(2));
    byId("zoom-out").addEventListener("click", () => this.zoom(0.5));
    byId("zoom-fit").addEventListener("click", () => app.camera.fit(app.player.stage));
  }

  /** Whether each place in the picture is one point, and stays so after an edit. */
  get movable() {
    return this.app.connection !== null && ["line", "plane", "triangle"].includes(this.app.player.stage.kind);
  }

  /** @param {number} factor */
  zoom(factor) {
    const { stage, ball } = this.app.player;
    this.app.camera.magnify(factor, (stage.exact ?? ball).at);
  }

  /**
   * Returns the nearest thing within reach of a pixel.
   * @param {Pixel} pixel
   * @param {number} reach in ems
   */
  #under([x, y], reach = 0.8) {
    const { stage, ball, frame, weight: shown } = this.app.player;
    const { pixel } = this.app.camera.lens();
    let [nearest, least] = [nothing, reach * this.surface.em];
    /** @type {(at: Place | null | undefined, thing: number) => void} */
    const consider = (at, thing) => {
      const distance = at ? Math.hypot(pixel(at)[0] - x, pixel(at)[1] - y) : Infinity;
      if (distance < least) [nearest, least] = [thing, distance];
    };
    stage.points.forEach(consider);
    if (this.movable) consider(shown === ball.center ? ball.at : frame.move?.at(-1), weight);
    return nearest;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const at = this.surface.locate(event);
    this.#grip = { held: this.#under(at, event.pointerType === "touch" ? 1.5 : undefined), last: at, moved: false };
    this.surface.canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const [grip, at] = [this.#grip, this.surface.locate(event)];
    if (!grip) {
      const over = this.#under(at) !== nothing;
      this.surface.canvas.style.cursor = this.movable ? (over ? "grab" : "crosshair") : over ? "pointer" : "move";
      return;
    }
    const [dx, dy] = [at[0] - grip.last[0], at[1] - grip.last[1]];
    if (!grip.moved && Math.hypot(dx, dy) < 4) return;
    Object.assign(grip, { last: at, moved: true });
    if (grip.held === nothing || !this.movable) {
      this.app.camera.drag(dx, dy);
      return;
    }
    this.app.dragging = true;
    // A drag makes more moves than the server need see: only the latest is sent.
    const waiting = this.#unsent !== null;
    this.#unsent = at;
    if (waiting) return;
    this.#move(grip.held, () => {
      const latest = this.#unsent ?? at;
      this.#unsent = null;
      return latest;
    });
  }

  /** @param {boolean} completed */
  #release(completed) {
    const { app } = this;
    const grip = this.#grip;
    this.#grip = null;
    if (app.dragging) {
      app.player.enqueue(() => {
        app.dragging = false;
        app.camera.follow(app.player.stage);
      });
    }
    if (!grip || grip.moved || !completed || grip.held === weight) return;
    const [[x, y], earlier] = [grip.last, this.#added[1]];
    const adds = grip.held === nothing && this.movable;
    this.#added = [earlier, adds ? grip.last : null];
    // The second click of a pair may come before the server has the first one's point.
    const repeated = app.player.busy && earlier && Math.hypot(x - earlier[0], y - earlier[1]) < 4;
    if (!adds) app.select(grip.held);
    else if (!repeated) this.add(grip.last);
  }

  /**
   * Returns the point that the server finds at a pixel, if that is in the domain.
   * @param {Pixel} pixel
   */
  async #lift(pixel) {
    const { connection, camera, player } = this.app;
    const point = (await connection?.ask({ lift: camera.roundPlace(pixel) }))?.point;
    if (!point) notify(`That place is outside the domain of ${player.stage.divergence}.`);
    return point;
  }

  /** Every point, peeled ones too. */
  get #points() { return this.app.player.stage.generated ?? this.app.state.points; }

  /**
   * @param {number} held a point, or the weight
   * @param {() => Pixel} target
   */
  #move(held, target) {
    const row = this.app.player.stage.rows[held];
    return this.app.edit(async () => {
      const point = await this.#lift(target());
      if (!point) return null;
      return held === weight ? { start: point } : { points: this.#points.with(row - 1, point) };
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
    return this.#move(app.selected, () => {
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
      return { points, labels: labels.length > 0 ? [...labels, ""] : [], neuron: pixel ? neuron : points.length };
    });
  }

  /** @param {number} i among the points that are drawn */
  remove(i) {
    const { app } = this;
    const { stage } = app.player;
    if (i < 0 || !app.connection) return;
    app.edit(() => {
      if (app.player.stage.n !== stage.n) return null; // i may now be another point
      if (this.#points.length === 1) throw new Error("A ball needs at least one point.");
      /** @type {(item: unknown, k: number) => boolean} */
      const stays = (_, k) => k !== stage.rows[i] - 1;
      return /** @type {Partial<State>} */ ({ points: this.#points.filter(stays), labels: app.state.labels.filter(stays), neuron: 0 });
    });
  }
}
