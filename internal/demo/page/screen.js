// Keeps the whole page in step with the state and the player.

import { boot } from "netsim/boot.js";
import { Charts } from "netsim/charts.js";
import { byId, find, setText } from "netsim/dom.js";
import { Editor } from "netsim/editor.js";
import { drawDensities, drawLimiters, drawRadii } from "netsim/figures.js";
import { bindFiles } from "netsim/files.js";
import { Gestures } from "netsim/gestures.js";
import { bindLessons, showLesson, withholds } from "netsim/lesson-panel.js";
import { describe, narrate } from "netsim/narration.js";
import { drawNetwork } from "netsim/network.js";
import { drawPlane } from "netsim/plane.js";
import { drawRace } from "netsim/race.js";
import { bindSettings, showSettings } from "netsim/settings.js";
import { showSums } from "netsim/sums.js";
import { Surface } from "netsim/surface.js";
import { theme } from "netsim/theme.js";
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
    new Gestures(app, this.#editor);
    if (app.engine) {
      bindSettings(app);
      bindFiles(app);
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
    const scene = [state, player.stage, player.tape, app.extras, app.answered];
    const [moment, easel] = [[...scene, player.frame, player.phase, player.playing], [this.#resizes, theme.version]];
    if (this.#stale("controls", ...scene)) this.#showControls();
    if (this.#stale("pictures", ...moment, ...easel, player.progress, camera.version)) {
      drawPlane(this.plane, app);
      drawNetwork(this.#network, app);
    }
    if (this.#stale("figure", ...moment, ...easel, player.winnerKnown)) this.#drawFigure();
    if (this.#stale("charts", ...scene, ...easel, player.frame)) this.#charts.draw(app);
    if (this.#stale("words", ...moment, player.target, player.tape.length)) {
      narrate(app);
      showTransport(app);
    }
    if (this.#stale("history", app.address.canUndo, app.address.canRedo)) {
      find("undo", HTMLButtonElement).disabled = !app.address.canUndo;
      find("redo", HTMLButtonElement).disabled = !app.address.canRedo;
    }
  }

  #drawFigure() {
    const name = this.#figureName;
    if (name === "sums") showSums(this.app);
    else if (this.#figure.begin()) {
      const draw = { neuron: this.app.player.stage.competition === "ranknet" ? drawLimiters : drawRace, densities: drawDensities, peeling: drawRadii }[name];
      setText(byId("figure-note"), draw(this.#figure, this.app));
    }
  }

  /** The figure that the state asks for, if the stage has it. */
  get #figureName() {
    const { state: { figure }, player: { stage } } = this.app;
    return (figure === "densities" && stage.densities) || figure === "peeling" || figure === "sums" ? figure : "neuron";
  }

  #showControls() {
    const { app } = this;
    const { state, player: { stage } } = app;
    if (app.engine) {
      showSettings(app);
      showLesson(app);
    }
    describe(app, this.#editor.movable);
    const focus = panels.includes(state.focus) ? state.focus : "plane";
    Object.assign(byId("panels").dataset, { focus, figure: this.#figureName });
    for (const panel of panels) byId(`${panel}-panel`).classList.toggle("focused", panel === focus);
    /** @type {Record<string, unknown>} */
    const has = {
      trail: stage.kind !== "line" && stage.centers === 1, exact: stage.exact, voronoi: stage.cells, bisectors: stage.bisectors, centers: stage.averages,
      delaunay: app.engine && ["plane", "triangle"].includes(stage.kind) && stage.n <= boot.limits.delaunay,
    };
    for (const layer of layers) {
      const box = find(`show-${layer}`, HTMLInputElement);
      box.checked = app.shows(layer);
      box.parentElement?.toggleAttribute("hidden", !has[layer]);
    }
    for (const figure of figures) byId(`tab-${figure}`).ariaPressed = String(figure === this.#figureName);
    setText(byId("tab-neuron"), stage.competition === "ranknet" ? "One neuron" : "The race");
    byId("tab-densities").hidden = !stage.densities;
    byId("outlier-key").hidden = state.figure !== "peeling" || withholds(app);
    find("delete", HTMLButtonElement).disabled = app.selected < 0;
    const [done, radii] = [stage.peeled?.length ?? 0, app.extras.peeling?.radii ?? []];
    Object.assign(byId("peel"), { hidden: this.#figureName !== "peeling", disabled: done + 1 >= radii.length });
    Object.assign(byId("unpeel"), { hidden: this.#figureName !== "peeling", disabled: done === 0 });
  }
}
