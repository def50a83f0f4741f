// Where the player's frames come from: a live engine, or a replay's recording.

/** @import { Engine } from "netsim/engine.js" */
/** @import { Frame, Step } from "netsim/types.js" */
/** @typedef {LiveTape | Recording} Tape */

const maxFrames = 600;
/** Going back computes the run again from its start, so a step back fetches this many. */
const backlog = 24;

/** Runs are deterministic, so the engine can compute any cycle again. */
export class LiveTape {
  /** The convergence so far, thinned by the engine. @type {Step[]} */
  steps = [];
  /** The slider's last position: the furthest cycle that has been run. */
  length = 0;
  /** @type {Map<number, Frame>} */
  #kept = new Map();
  #engine;

  /**
   * @param {Engine} engine
   * @param {Frame} first
   */
  constructor(engine, first) {
    this.#engine = engine;
    this.first = this.#keep(first);
  }

  /** @param {Frame} frame */
  position(frame) { return frame.cycle; }
  /** @param {number} position */
  cycleAt(position) { return position; }
  /** How many cycles are missing before a frame. @type {(frame: Frame) => number} */
  missing = () => 0;

  /**
   * Returns a cycle, or the last if the run ends sooner; or null once it is no longer wanted.
   * @param {number} cycle
   * @param {() => boolean} wanted
   */
  async at(cycle, wanted) {
    const stepsBack = !this.#kept.has(cycle) && this.#kept.has(cycle + 1) && !this.#kept.has(cycle - 1);
    let frame = null;
    for (let next = stepsBack ? Math.max(1, cycle - backlog) : cycle; next <= cycle; next++) {
      frame = this.#kept.get(next) ?? await this.#run(next, next, wanted);
      if (!frame) break;
    }
    return frame;
  }

  /**
   * Returns a later frame, as near to a cycle as there is time for.
   * @param {Frame} frame
   * @param {number} cycle
   * @param {() => boolean} wanted
   */
  async after(frame, cycle, wanted) {
    return this.#kept.get(cycle) ?? this.#run(cycle, frame.cycle + 1, wanted);
  }

  /**
   * @param {number} seek
   * @param {number} enough
   * @param {() => boolean} wanted
   */
  async #run(seek, enough, wanted) {
    while (wanted()) {
      const frame = this.#keep((await this.#engine.ask({ seek })).frame);
      if (frame.cycle >= enough || frame.result) return frame;
    }
    return null;
  }

  /** @param {Frame} frame */
  #keep(frame) {
    const known = this.steps.at(-1)?.cycle ?? 0;
    this.steps.push(...(frame.steps ?? []).filter(({ cycle }) => cycle > known));
    this.length = Math.max(this.length, frame.cycle);
    this.#kept.set(frame.cycle, frame);
    if (this.#kept.size > maxFrames) this.#kept.delete(this.#kept.keys().next().value ?? 0);
    return frame;
  }
}

/** A replay has only some of the cycles. Its methods are those of LiveTape. */
export class Recording {
  #frames;

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.#frames = frames;
    this.first = frames[0];
    this.length = frames.length;
    this.steps = frames.flatMap((frame) => frame.steps ?? []);
  }

  /** @param {Frame} frame */
  position(frame) { return this.#frames.indexOf(frame) + 1; }
  /** @param {number} position */
  cycleAt(position) { return this.#frames[position - 1].cycle; }
  /** @param {Frame} frame */
  missing(frame) { return frame.cycle - 1 - (this.#frames[this.position(frame) - 2]?.cycle ?? frame.cycle - 1); }

  /** @param {number} cycle */
  async at(cycle) { return this.#frames.findLast((frame) => frame.cycle <= cycle) ?? this.first; }

  /**
   * @param {Frame} frame
   * @param {number} cycle
   */
  after(frame, cycle) { return this.at(Math.max(cycle, this.#frames[this.position(frame)]?.cycle ?? 0)); }
}
