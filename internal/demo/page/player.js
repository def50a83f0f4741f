// The buffer of events, and the place in it that the page shows.

import { report } from "netsim/dom.js";

/** @import { Frame, Stage, Step } from "netsim/types.js" */

/** The phases of a cycle, and the state after the last cycle. */
export const Phase = { distance: 0, rank: 1, update: 2, done: 3 };

const maxFrames = 600;
/** Up to this many cycles a second, each phase is animated. */
const phasedRate = 1;
const phaseSeconds = 0.8;

export class Player {
  /** @type {Frame[]} */
  frames = [];
  /** The convergence so far, thinned by the server. @type {Step[]} */
  steps = [];
  index = 0;
  phase = Phase.distance;
  /** How much of the phase has been animated, from 0 to 1. */
  progress = 0;
  autoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  playing = this.autoplay;
  /** Cycles a second; 0 starts slowly and gathers pace. */
  speed = 0;
  /** Whether the slow start is skipped, as it is after an edit. */
  brisk = false;

  #fetch;
  #owed = 0;
  #pending = 0;
  #queue = Promise.resolve();

  /**
   * @param {Stage} stage
   * @param {Frame[]} frames
   * @param {((cycles: number) => Promise<Frame>) | null} fetch runs more cycles; null in a replay
   */
  constructor(stage, frames, fetch) {
    this.stage = stage;
    this.#fetch = fetch;
    this.load(stage, frames);
  }

  /**
   * @param {Stage} stage
   * @param {Frame[]} frames
   */
  load(stage, frames) {
    this.stage = stage;
    this.frames = frames;
    this.steps = frames.flatMap((frame) => frame.steps ?? []);
    this.#owed = 0;
    this.#show(0, Phase.distance);
  }

  get frame() { return this.frames[this.index]; }
  get finished() { return this.phase === Phase.done; }
  get winnerKnown() { return this.phase === Phase.update || (this.phase === Phase.rank && this.progress > 0.7); }
  /** The ball on show: the cycle's, or in the end the best. */
  get ball() { return this.finished && this.frame.result ? this.frame.result.ball : this.frame.ball; }
  /** W as it is on show, in full. */
  get weight() { return this.phase === Phase.update && !this.racing ? this.frame.next : this.ball.center; }
  get busy() { return this.#pending > 0; }
  /** Whether cycles pass too quickly to show their phases. */
  get racing() { return this.playing && !this.finished && this.#rate > phasedRate; }

  get #rate() {
    if (this.speed > 0) return this.speed;
    const { cycle } = this.frame;
    return this.brisk ? Math.max(6, cycle * 0.6) : cycle < 3 ? 0.5 : cycle < 5 ? 1 : Math.max(2, cycle * 0.4);
  }

  /**
   * Runs a task after those before it, so that no step is lost while the server works.
   * @param {() => void | Promise<void>} task
   */
  enqueue(task) {
    this.#pending++;
    this.#queue = this.#queue.then(task).catch((error) => {
      this.playing = false;
      report(error);
    }).finally(() => this.#pending--);
    return this.#queue;
  }

  /** @param {number} seconds since the last call */
  tick(seconds) {
    const rate = this.#rate;
    if (this.racing) {
      this.#owed += seconds * rate;
      this.progress = 1;
      if (!this.busy && this.#owed >= 1) this.enqueue(() => this.#race());
      return;
    }
    this.progress = Math.min(1, this.progress + seconds * (this.playing ? 3 * Math.min(rate, phasedRate) : 1 / phaseSeconds));
    if (this.playing && this.progress === 1 && !this.finished && !this.busy) this.stepPhase();
  }

  async #race() {
    const from = this.frame.cycle;
    if (this.index === this.frames.length - 1) {
      const owed = Math.floor(this.#owed);
      await this.#forward(owed, Phase.update);
      // Cycles that the server had no time for are forgiven.
      this.#owed = Math.max(0, Math.min(this.#owed - owed, this.#rate / 10 + 1));
    } else {
      this.#show(this.frames.findLastIndex((frame) => frame.cycle <= from + this.#owed), Phase.update);
      this.#owed -= this.frame.cycle - from;
    }
    this.progress = 1;
  }

  stepPhase() {
    return this.enqueue(() => (this.phase < Phase.update ? this.#show(this.index, this.phase + 1) : this.#forward(1, Phase.distance)));
  }

  stepCycle() {
    return this.enqueue(() => (this.phase < Phase.update ? this.#show(this.index, Phase.update) : this.#forward(1, Phase.update)));
  }

  stepBack() {
    return this.enqueue(() => {
      if (this.phase > Phase.distance) this.#show(this.index, this.phase - 1);
      else if (this.index > 0) this.#show(this.index - 1, Phase.update);
      this.progress = 1;
    });
  }

  /** @param {number} index of a frame in the buffer */
  scrub(index) {
    const shown = Math.max(0, Math.min(index, this.frames.length - 1));
    this.#show(shown, this.frames[shown].result ? Phase.done : Phase.update);
    this.progress = 1;
    this.#owed = 0;
  }

  /**
   * Runs on to a cycle, or to the end. It gives up when `wanted` says so.
   * @param {number} cycle
   * @param {number} phase
   * @param {() => boolean} wanted
   */
  async seek(cycle, phase, wanted) {
    while (this.frame.cycle < cycle && !this.frame.result && wanted()) {
      await this.#forward(Math.min(cycle - this.frame.cycle, 1e6), Phase.update);
    }
    this.#show(this.index, Math.max(Phase.distance, Math.min(phase, this.frame.result ? Phase.done : Phase.update)));
    this.progress = 1;
  }

  /**
   * Shows the next frame. If the buffer has none, the server runs up to `cycles` more.
   * @param {number} cycles
   * @param {number} phase
   */
  async #forward(cycles, phase) {
    if (this.frame.result) return this.#show(this.index, Phase.done);
    if (this.index === this.frames.length - 1 && this.#fetch) {
      const frame = await this.#fetch(cycles);
      this.steps.push(...frame.steps ?? []);
      this.frames.push(frame);
      if (this.frames.length > maxFrames) this.frames.shift();
      return this.#show(this.frames.length - 1, phase);
    }
    return this.#show(this.index + 1, phase);
  }

  /**
   * @param {number} index
   * @param {number} phase
   */
  #show(index, phase) {
    this.index = index;
    this.phase = this.frame.winner < 0 ? Phase.done : phase;
    this.progress = this.finished ? 1 : 0;
  }
}
