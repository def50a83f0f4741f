// Keeps the whole page in step with the state and the player.

import { Charts } from "netsim/charts.js";
import { byId, find, setText } from "netsim/dom.js";
import { Editor } from "netsim/editor.js";
import { drawDensities, drawLimiters, drawRadii } from "netsim/figures.js";
import { bindLessons, showLesson } from "netsim/lesson-panel.js";
import { describe, narrate } from "netsim/narration.js";
import { drawNetwork } from "netsim/network.js";
import { drawPlane } from "netsim/plane.js";
import { bindSettings, showSettings } from "netsim/settings.js";
import { Surface } from "netsim/surface.js";
import { bindTransport, figures, layers, panels, showTransport } from "netsim/transport.js";

/** @import { App } from "netsim/app.js" */

export class Screen {
  plane = new Surface("plane");
  #network = new Surface("network");
  #figure = new Surface("figure");
  #charts = new Charts();
  #editor;
  #resizes = 0;
  /** What each part was last drawn from. @type {Map<string, unknown[]>} */
  #drawn = new Map();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.#editor = new Editor(app, this.plane);
    bindTransport(app, this.#editor, this.#network);
    if (app.connection) {
      bindSettings(app);
      bindLessons(app);
    }
    const observer = new ResizeObserver(() => this.#resizes++);
    for (const picture of document.querySelectorAll(".picture")) observer.observe(picture);
  }

  /**
   * Reports whether any of what a part is drawn from has changed.
   * @param {string} part
   * @param {unknown[]} sources
   */
  #stale(part, ...sources) {
    const before = this.#drawn.get(part);
    this.#drawn.set(part, sources);
    return !before || sources.some((source, k) => source !== before[k]);
  }

  draw() {
    const { app } = this;
    const { player, state, camera } = app;
    if (this.#stale("controls", state, player.stage)) this.#showControls();
    const moment = [state, player.frame, player.phase, player.playing];
    if (this.#stale("pictures", ...moment, player.progress, camera.version, this.#resizes)) {
      drawPlane(this.plane, app);
      drawNetwork(this.#network, app);
    }
    if (this.#stale("figure", ...moment, player.winnerKnown, this.#resizes) && this.#figure.begin()) {
      const draw = { neuron: drawLimiters, densities: drawDensities, peeling: drawRadii }[this.#figureName];
      setText(byId("figure-note"), draw(this.#figure, app));
    }
    if (this.#stale("charts", player.frame, this.#resizes)) this.#charts.draw(player);
    if (this.#stale("words", ...moment, player.frames.length)) {
      narrate(player);
      showTransport(app);
    }
  }

  /** The figure that the state asks for, if the stage has it. */
  get #figureName() {
    const { state: { figure }, player: { stage } } = this.app;
    if (figure === "densities" && stage.densities) return figure;
    return figure === "peeling" && stage.peeling ? figure : "neuron";
  }

  #showControls() {
    const { app } = this;
    const { state, player: { stage } } = app;
    if (app.connection) {
      showSettings(app);
      showLesson(state);
    }
    describe(stage, this.#editor.movable);
    const focus = panels.includes(state.focus) ? state.focus : "plane";
    Object.assign(byId("panels").dataset, { focus, figure: this.#figureName });
    for (const panel of panels) byId(`${panel}-panel`).classList.toggle("focused", panel === focus);
    /** @type {Record<string, unknown>} */
    const has = { trail: stage.kind !== "line", exact: stage.exact, voronoi: stage.cells, bisectors: stage.bisectors, centers: stage.averages };
    for (const layer of layers) {
      const box = find(`show-${layer}`, HTMLInputElement);
      box.checked = app.shows(layer);
      box.parentElement?.toggleAttribute("hidden", !has[layer]);
    }
    for (const figure of figures) byId(`tab-${figure}`).ariaPressed = String(figure === this.#figureName);
    byId("tab-densities").hidden = !stage.densities;
    byId("outlier-key").hidden = !stage.peeling?.outliers;
    byId("delete").hidden = app.selected < 0;
    const { done = 0, radii = [] } = stage.peeling ?? {};
    Object.assign(byId("peel"), { hidden: this.#figureName !== "peeling", disabled: done + 1 >= radii.length });
    Object.assign(byId("unpeel"), { hidden: this.#figureName !== "peeling", disabled: done === 0 });
  }
}
