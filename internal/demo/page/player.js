// The place in a run that the page shows, and how it moves.

import { report } from "netsim/dom.js";

/** @import { Tape } from "netsim/tape.js" */
/** @import { Frame, Stage } from "netsim/types.js" */

/** The phases of a cycle, and the state after the last cycle. */
export const Phase = { distance: 0, rank: 1, update: 2, done: 3 };

/** Up to this many cycles a second, each phase is animated. */
const phasedRate = 1;
const phaseSeconds = 0.8;

export class Player {
  phase = Phase.distance;
  /** How much of the phase has been animated, from 0 to 1. */
  progress = 0;
  autoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  playing = this.autoplay;
  /** Cycles a second; 0 starts slowly and gathers pace. */
  speed = 0;
  /** Whether the slow start is skipped, as it is after an edit. */
  brisk = false;
  /** The cycle that a jump is on its way to, or 0. */
  target = 0;

  /** The stage before any neuron died. */
  #opening;
  #owed = 0;
  #pending = 0;
  #queue = Promise.resolve();
  #interruptions = 0;

  /**
   * @param {Stage} stage
   * @param {Tape} tape
   */
  constructor(stage, tape) {
    this.stage = this.#opening = stage;
    this.tape = tape;
    this.frame = tape.first;
    this.load(stage, tape);
  }

  /**
   * @param {Stage} stage
   * @param {Tape} tape
   */
  load(stage, tape) {
    this.stage = this.#opening = stage;
    this.tape = tape;
    this.#owed = 0;
    this.#show(tape.first, Phase.distance);
  }

  get steps() { return this.tape.steps; }
  get finished() { return this.phase === Phase.done; }
  get winnerKnown() { return this.phase === Phase.update || (this.phase === Phase.rank && this.progress > 0.7); }
  /** The ball on show: the cycle's, or in the end the best. */
  get ball() { return this.finished && this.frame.result ? this.frame.result.ball : this.frame.ball; }
  /** The balls of any other centres. */
  get others() { return (this.finished && this.frame.result ? this.frame.result : this.frame).others ?? []; }
  /** W as it is on show, in full. */
  get weight() { return this.phase === Phase.update && !this.racing ? this.frame.next : this.ball.center; }
  get busy() { return this.#pending > 0; }
  /** Whether cycles pass too quickly to show their phases. */
  get racing() { return this.playing && !this.finished && this.rate > phasedRate; }

  /** Cycles a second, at present. */
  get rate() {
    if (this.speed > 0) return this.speed;
    const { cycle } = this.frame;
    return this.brisk ? Math.max(6, cycle * 0.6) : cycle < 3 ? 0.5 : cycle < 5 ? 1 : Math.max(2, cycle * 0.4);
  }

  /**
   * Runs a task after those before it, so that no step is lost while the engine works.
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

  /** Makes any long jump give way. */
  interrupt() {
    this.#interruptions++;
    this.target = 0;
  }

  /** Returns a test of whether nothing has interrupted since. */
  #watch() {
    const before = this.#interruptions;
    return () => this.#interruptions === before;
  }

  /** @param {number} seconds since the last call */
  tick(seconds) {
    const { rate } = this;
    if (this.racing) {
      // Cycles that the engine has no time for are forgiven.
      this.#owed = Math.min(this.#owed + seconds * rate, rate / 4 + 1);
      this.progress = 1;
      this.#pay();
      return;
    }
    this.progress = Math.min(1, this.progress + seconds * (this.playing ? 3 * Math.min(rate, phasedRate) : 1 / phaseSeconds));
    if (this.playing && this.progress === 1 && !this.finished && !this.busy) this.stepPhase();
  }

  /** Asks for the cycles that are owed, and again as soon as they come, so that the engine works while the page draws. */
  #pay() {
    if (this.racing && !this.busy && this.#owed >= 1) this.enqueue(() => this.#race()).then(() => this.#pay());
  }

  async #race() {
    const owed = Math.floor(this.#owed);
    this.#owed -= owed;
    await this.#forward(owed, Phase.update);
    this.progress = 1;
  }

  stepPhase() {
    return this.enqueue(() => (this.phase < Phase.update ? this.#show(this.frame, this.phase + 1) : this.#forward(1, Phase.distance)));
  }

  stepCycle() {
    return this.enqueue(() => (this.phase < Phase.update ? this.#show(this.frame, Phase.update) : this.#forward(1, Phase.update)));
  }

  backPhase() {
    return this.enqueue(async () => {
      if (this.phase > Phase.distance) this.#show(this.frame, this.phase - 1);
      else if (this.frame.cycle > 1) await this.seek(this.frame.cycle - 1, Phase.update);
      this.progress = 1;
    });
  }

  backCycle() {
    return this.enqueue(() => this.seek(Math.max(1, this.frame.cycle - 1), Phase.update));
  }

  /**
   * Jumps to the end of a cycle, in place of any jump that is under way.
   * @param {number} cycle
   */
  scrub(cycle) {
    this.interrupt();
    this.target = cycle;
    const wanted = this.#watch();
    return this.enqueue(() => (wanted() ? this.seek(cycle, Phase.done) : undefined));
  }

  /**
   * Goes to a cycle, or to the end if that comes first. Call it from a queued task.
   * @param {number} cycle
   * @param {number} phase
   */
  async seek(cycle, phase) {
    const wanted = this.#watch();
    this.target = cycle;
    const frame = await this.tape.at(cycle, wanted).finally(() => wanted() && (this.target = 0));
    if (!frame) return;
    this.#show(frame, Math.max(Phase.distance, Math.min(phase, frame.result ? Phase.done : Phase.update)));
    this.progress = 1;
    this.#owed = 0;
  }

  /**
   * @param {number} cycles at most
   * @param {number} phase
   */
  async #forward(cycles, phase) {
    if (this.frame.result) return this.#show(this.frame, Phase.done);
    const frame = await this.tape.after(this.frame, this.frame.cycle + cycles, this.#watch());
    return frame ? this.#show(frame, phase) : undefined;
  }

  /**
   * @param {Frame} frame
   * @param {number} phase
   */
  #show(frame, phase) {
    const { survivors } = (this.frame = frame);
    if (survivors?.dead?.length !== this.stage.dead?.length) {
      // The construction lines were of all the points.
      const gone = { cells: undefined, edges: undefined, bisectors: undefined, geodesics: undefined, averages: undefined, lesser: undefined };
      this.stage = survivors ? { ...this.#opening, ...gone, ...survivors } : this.#opening;
    }
    this.phase = frame.winner < 0 ? Phase.done : phase;
    this.progress = this.finished ? 1 : 0;
  }
}
