// The page's state, and the ways in which it changes.

import { Address, readAddress } from "netsim/address.js";
import { Camera } from "netsim/camera.js";
import { notify, report } from "netsim/dom.js";
import { format, holdsPoints, nowhere } from "netsim/link.js";
import { Phase, Player } from "netsim/player.js";
import { keep } from "netsim/store.js";
import { LiveTape } from "netsim/tape.js";

/** @import { Engine } from "netsim/engine.js" */
/** @import { Tape } from "netsim/tape.js" */
/** @import { Extras, Look, Path, Stage, State } from "netsim/types.js" */
/** @typedef {Partial<State> | null} Changes null cancels */

/** @type {(state: State, cover: Path) => Look} */
const lookOf = (state, cover) => ({ peeling: state.figure === "peeling", delaunay: state.show.includes("delaunay"), cover });

/**
 * Asks the engine for the network that a state describes, and makes sure that a reload would find its points.
 * @param {Engine} engine
 * @param {State} state
 * @param {{inherited?: boolean, cover?: Path}} [how]
 */
export async function openScene(engine, state, { inherited = false, cover = [] } = {}) {
  const { stage, frame, extras } = await engine.ask({ open: { ...state, inherited, look: lookOf(state, cover) } });
  const stored = holdsPoints(state) ? "" : state.stored || await keep(state).catch(() => "");
  return { state: { ...state, stored, start: stage.start ?? [] }, stage, extras, tape: new LiveTape(engine, frame) };
}

/**
 * Reports whether two stages are the same picture, but for one point.
 * @param {Stage} before
 * @param {Stage} after
 */
function oneEditApart(before, after) {
  const places = new Set(before.points.map(String));
  const shared = after.points.filter((at) => places.has(String(at))).length;
  return before.divergence === after.divergence && shared > 0 && shared + 1 >= Math.max(before.points.length, after.points.length);
}

export class App {
  camera = new Camera();
  address = new Address();
  /** Whether a point is being dragged. A whole drag is one step to undo. */
  dragging = false;
  /** Whether the lesson's answer is open. */
  answered = false;
  /** Where Reset puts W. An edit changes the state's start, but not this. @type {number[]} */
  #home;

  /**
   * @param {{state: State, stage: Stage, extras: Extras, tape: Tape}} scene
   * @param {Engine | null} engine null in a replay
   */
  constructor({ state, stage, extras, tape }, engine) {
    this.state = state;
    this.extras = extras;
    this.engine = engine;
    this.#home = state.start;
    this.player = new Player(stage, tape);
    this.fit();
  }

  /** The selected point among those that are drawn, or -1. */
  get selected() { return this.player.stage.rows.indexOf(this.state.neuron); }

  /** Fits the picture to the ball, or to the points if their triangles are on show. */
  fit() {
    const { stage } = this.player;
    const drawn = stage.points.flatMap((at) => (at ? [at] : []));
    const [low, high] = [Math.min, Math.max].map((most) => [0, 1].map((j) => most(...drawn.map((at) => at[j]))));
    const margin = low.map((x, j) => (high[j] - x) / 12);
    if (!this.shows("delaunay") || stage.kind !== "plane" || margin.includes(0)) this.camera.fit(stage);
    else this.camera.fit({ ...stage, box: [low.map((x, j) => x - margin[j]), high.map((x, j) => x + margin[j])] });
  }

  /** @param {string} layer */
  shows(layer) { return this.state.show.includes(layer); }

  /**
   * Changes how the run is shown, and never the run.
   * @param {Partial<State>} changes
   */
  view(changes) {
    this.state = { ...this.state, ...changes };
    this.player.speed = this.state.speed;
    if (this.#lacksExtras) this.player.enqueue(() => this.#fetchExtras());
  }

  get #cover() { return this.camera.solid ? [] : this.camera.sight; }

  get #lacksExtras() {
    const { peeling, delaunay } = lookOf(this.state, []);
    return this.engine && ((peeling && !this.extras.peeling) || (delaunay && !this.extras.delaunay));
  }

  async #fetchExtras() {
    if (this.engine && this.#lacksExtras) this.extras = (await this.engine.ask({ look: lookOf(this.state, this.#cover) })).extras;
  }

  /** @param {number} i among the points that are drawn; -1 for none */
  select(i) {
    this.view({ neuron: this.player.stage.rows[i] ?? 0 });
  }

  /**
   * Replaces the network. If the engine refuses, the old one carries on.
   * @param {(engine: Engine) => Promise<Awaited<ReturnType<typeof openScene>> | null>} open is called in its turn; null cancels
   * @param {() => void | Promise<void>} then
   */
  #replace(open, then) {
    this.player.interrupt();
    return this.player.enqueue(async () => {
      try {
        const scene = this.engine && await open(this.engine);
        if (!scene) return;
        this.player.load(scene.stage, scene.tape);
        this.extras = scene.extras;
        this.view(scene.state);
        await then();
      } catch (error) {
        report(error);
        this.view({}); // the controls go back to the state
      }
    });
  }

  /**
   * Opens the present state with changes.
   * @param {Engine} engine
   * @param {Partial<State>} changes
   * @param {{start: number[], cover?: Path}} kept
   */
  async #vary(engine, changes, { start, cover }) {
    // Only the end of a drag is stored, or its moves would crowd out older scenes.
    const stored = !changes.points ? this.state.stored : this.dragging ? nowhere : "";
    const scene = await openScene(engine, { ...this.state, start, ...changes, stored }, { inherited: !changes.start, cover });
    const unsaved = scene.state.stored === "" && !holdsPoints(scene.state);
    notify(unsaved ? "This browser would not store the points, and they are too many for the address: a reload will lose them." : "", "error");
    // What the user has changed of the view in the meantime stays.
    const { show, speed, focus, figure } = this.state;
    this.address.branch();
    return { ...scene, state: { ...scene.state, show, speed, focus, figure, ...changes, start: scene.state.start, stored: scene.state.stored } };
  }

  /**
   * Takes the player to the place in the run that the state names.
   * @param {string} hash that the state came from
   */
  async arrive(hash) {
    const { player, state } = this;
    this.view({ cycle: 0, phase: 3 });
    if (state.file !== "" && state.points.length === 0) {
      notify(`The points of ${state.file} were too many for this link, so these are others. Drop that file on the page.`, "error");
    }
    player.playing = player.autoplay && state.cycle === 0;
    if (state.cycle > 0) await player.seek(state.cycle, state.phase - 1);
    this.address.settle(hash, this.link);
  }

  /** Opens the scene in the address. */
  async navigate() {
    const [{ hash }, { stage: before }, revisits] = [location, this.player, history.state !== null];
    this.address.arrive();
    await this.#replace(async (engine) => openScene(engine, await readAddress(hash)), () => {
      notify("");
      this.#restart(revisits && oneEditApart(before, this.player.stage));
      return this.arrive(hash);
    });
    this.address.settle(hash, this.link);
  }

  /** @param {boolean} keepsView as when an edit is undone */
  #restart(keepsView = false) {
    this.#home = this.state.start;
    this.player.brisk = false;
    if (keepsView) this.camera.follow(this.player.stage);
    else this.fit();
  }

  /**
   * Starts again with other settings.
   * @param {Partial<State> | (() => Promise<Changes> | Changes)} changes
   */
  change(changes) {
    return this.#replace(async (engine) => {
      const made = typeof changes === "function" ? await changes() : changes;
      return made && this.#vary(engine, made, { start: this.#home });
    }, () => {
      this.#restart();
      this.writeAddress();
    });
  }

  /**
   * Changes the points under a running network. W stays; t, the bounds and the winners are forgotten.
   * @param {() => Promise<Changes> | Changes} changes
   */
  edit(changes) {
    const { player, camera } = this;
    let movesW = false;
    return this.#replace(async (engine) => {
      const made = await changes();
      movesW = Boolean(made?.start);
      // A drift starts again too, and several centres have no one W to keep.
      const start = this.state.centers > 1 ? this.#home : player.weight.with(0, player.weight[0] - (player.frame.drifted ?? 0));
      return made && this.#vary(engine, made, { start, cover: this.#cover });
    }, () => {
      if (movesW) this.#home = this.state.start;
      player.brisk = true;
      player.progress = 1;
      if (!this.dragging) camera.follow(player.stage);
      this.writeAddress();
    });
  }

  endDrag() {
    return this.player.enqueue(async () => {
      if (this.state.stored === nowhere) this.view({ stored: await keep(this.state).catch(() => "") });
      this.dragging = false;
      this.camera.follow(this.player.stage);
      this.writeAddress();
    });
  }

  /**
   * Kills a point's neuron as the next cycle begins. The run so far stays as it was.
   * @param {number} row
   */
  kill(row) {
    const { player } = this;
    let cycle = 0;
    return this.#replace(async (engine) => {
      const { rows, dead = [], n } = player.stage;
      if (!rows.includes(row) || dead.includes(rows.indexOf(row))) return null;
      if (dead.length + 1 === n) throw new Error("That is the last living neuron, and a ball needs at least one point.");
      cycle = player.frame.cycle + 1;
      return this.#vary(engine, { kill: [...this.state.kill, `${row}@${cycle}`] }, { start: this.state.start, cover: this.#cover });
    }, async () => {
      await player.seek(cycle, Phase.distance);
      this.writeAddress();
    });
  }

  /**
   * Does to a point what a click does: selects it, or kills its neuron.
   * @param {number} row 0 for none
   */
  pick(row) {
    if (this.state.click === "kill") this.kill(row);
    else this.view({ neuron: row });
  }

  reset() {
    if (this.engine) return this.change({});
    return this.player.enqueue(() => this.player.load(this.player.stage, this.player.tape));
  }

  /** Plays or pauses; a finished run starts again. */
  toggle() {
    const again = this.player.finished;
    if (again) this.reset();
    this.player.playing = again || !this.player.playing;
  }

  /** The fragment for the present. While the player is paused, it names the cycle and phase too. */
  get link() {
    const { playing, frame, phase } = this.player;
    return format(playing ? this.state : { ...this.state, cycle: frame.cycle, phase: phase + 1 });
  }

  writeAddress() {
    if (!this.dragging) this.address.write(this.link);
  }
}
