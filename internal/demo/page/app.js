// The page's state, and the ways in which it changes.

import { boot } from "netsim/boot.js";
import { Camera } from "netsim/camera.js";
import { notify, report } from "netsim/dom.js";
import { format, parse } from "netsim/link.js";
import { Player } from "netsim/player.js";

/** @import { Connection } from "netsim/socket.js" */
/** @import { Frame, Stage, State } from "netsim/types.js" */

/**
 * Asks the server for the network that a state describes.
 * @param {Connection} connection
 * @param {State} state
 * @param {number[][]} cover
 */
export function openScene(connection, state, cover = []) {
  return connection.ask({ open: { ...state, peeling: state.figure === "peeling", cover } });
}

export class App {
  camera = new Camera();
  /** Whether a point is being dragged, and so the camera must keep still. */
  dragging = false;
  /** Where Reset puts W. An edit changes the state's start, but not this. @type {number[]} */
  #home;
  /** Counts requests for a new scene, so that a long seek can give way. */
  #requests = 0;
  /** The address that was last read or written, and the state that it stood for. */
  #address = { hash: "unread", canonical: "" };

  /**
   * @param {State} state
   * @param {Stage} stage
   * @param {Frame[]} frames
   * @param {Connection | null} connection null in a replay
   */
  constructor(state, stage, frames, connection) {
    this.state = state;
    this.connection = connection;
    this.#home = state.start;
    this.player = new Player(stage, frames, connection && (async (advance) => (await connection.ask({ advance })).frame));
    this.camera.fit(stage);
    const { hash } = location;
    this.player.enqueue(() => this.#arrive()).then(() => this.#settle(hash));
  }

  /** The selected point among those that are drawn, or -1. */
  get selected() { return this.player.stage.rows.indexOf(this.state.neuron); }

  /** @param {string} layer */
  shows(layer) { return this.state.show.includes(layer); }

  /**
   * Changes how the run is shown, and not the run.
   * @param {Partial<State>} changes
   */
  view(changes) {
    this.state = { ...this.state, ...changes };
    this.player.speed = this.state.speed;
  }

  /** @param {number} i among the points that are drawn; -1 for none */
  select(i) {
    this.view({ neuron: this.player.stage.rows[i] ?? 0 });
  }

  /**
   * Replaces the network. If the server refuses, the old one carries on.
   * @param {() => Promise<State | null> | State | null} next is called in its turn; null cancels
   * @param {() => void | Promise<void>} then
   */
  #replace(next, then) {
    this.#requests++;
    return this.player.enqueue(async () => {
      try {
        const state = await next();
        if (!state || !this.connection) return;
        const { stage, frame } = await openScene(this.connection, state, this.dragging ? this.camera.sight : []);
        this.player.load(stage, [frame]);
        this.view(state);
        notify("");
        await then();
      } catch (error) {
        report(error);
        this.view({}); // the controls go back to the state
      }
    });
  }

  /** Takes the player to the place in the run that the state names. */
  async #arrive() {
    const { player, state } = this;
    const request = this.#requests;
    this.view({ cycle: 0, phase: 3 });
    if (state.file !== "" && state.points.length === 0) {
      notify(`The points of ${state.file} were too many for this link, so these are others. Drop that file on the page.`, "error");
    }
    if (state.cycle > 0) {
      player.playing = false;
      await player.seek(state.cycle, state.phase - 1, () => this.#requests === request);
    }
  }

  /** @param {string} hash that has been opened, or refused */
  #settle(hash) {
    this.#address = { hash, canonical: this.link };
  }

  /** Opens the scene in the address. */
  async navigate() {
    const { hash } = location;
    await this.#replace(() => parse(hash.slice(1)), () => {
      this.#restart();
      this.player.playing = this.player.autoplay;
      return this.#arrive();
    });
    this.#settle(hash);
  }

  #restart() {
    this.#home = this.state.start;
    this.player.brisk = false;
    this.camera.fit(this.player.stage);
  }

  /**
   * Starts again with other settings.
   * @param {Partial<State> | (() => Promise<Partial<State>>)} changes
   */
  change(changes) {
    return this.#replace(async () => {
      const made = typeof changes === "function" ? await changes() : changes;
      return { ...this.state, start: this.#home, ...made };
    }, () => this.#restart());
  }

  /**
   * Changes the points under a running network. W stays; t, the bounds and the winners are forgotten.
   * @param {() => Promise<Partial<State> | null> | Partial<State> | null} changes null cancels
   */
  edit(changes) {
    const { player } = this;
    let movesW = false;
    return this.#replace(async () => {
      const made = await changes();
      movesW = Boolean(made?.start);
      return made && { ...this.state, start: player.weight, ...made };
    }, () => {
      if (movesW) this.#home = this.state.start;
      player.brisk = true;
      player.progress = 1;
      if (!this.dragging) this.camera.follow(player.stage);
    });
  }

  reset() {
    if (!boot.replay) return this.change({});
    return this.player.enqueue(() => this.player.load(this.player.stage, this.player.frames));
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

  /** Keeps the address up to date. A lesson's short link stays until something changes. */
  writeAddress() {
    const { link } = this;
    // If the user has changed the address, it is about to be opened.
    if (link === this.#address.canonical || location.hash !== this.#address.hash) return;
    history.replaceState(null, "", `#${link}`);
    this.#address = { hash: location.hash, canonical: link };
  }
}
