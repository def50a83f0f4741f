// The engine as the page sees it. A request waits out a lost connection and is sent
// again, which is safe because each names the scene or the cycle that it wants.

import { Wire } from "netsim/wire.js";

/** @import { Reply, Request } from "netsim/types.js" */

const retrySeconds = 1;
/** A request that breaks so many connections is given up. */
const maxAttempts = 4;

export class Engine {
  /** @type {Promise<Wire>} */
  #wire;
  /** The request that opened the scene, and the wire whose far end has it. @type {{request: string, wire: Wire} | undefined} */
  #scene;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #onStatus;

  /** @param {(trouble: string) => void} onStatus hears "" when all is well */
  constructor(onStatus) {
    this.#onStatus = onStatus;
    this.#wire = this.#connect();
  }

  async #connect() {
    for (;;) {
      const wire = new Wire();
      wire.lost.then(this.#onStatus);
      if (await wire.ready) {
        this.#onStatus("");
        wire.lost.then(() => (this.#wire = pause().then(() => this.#connect())));
        return wire;
      }
      await pause();
    }
  }

  /**
   * Answers requests in the order that they were made.
   * @param {Request} request
   */
  ask(request) {
    const turn = this.#queue.then(() => this.#insist(JSON.stringify(request), "open" in request));
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /**
   * @param {string} request
   * @param {boolean} opens
   * @returns {Promise<Reply>}
   */
  async #insist(request, opens) {
    for (let attempt = 0; attempt < maxAttempts; attempt++) {
      const wire = await this.#wire;
      wire.patience = 3 * 3 ** attempt; // a long reply on a slow link is silence too
      if (!opens && this.#scene && this.#scene.wire !== wire) {
        await wire.exchange(this.#scene.request);
        this.#scene.wire = wire;
      }
      const answer = await wire.exchange(request);
      if (answer === null) continue;
      const reply = JSON.parse(answer);
      if (reply.error) throw new Error(reply.error);
      if (opens) this.#scene = { request, wire };
      return reply;
    }
    throw new Error("The engine could not answer that: the connection broke each time.");
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 1000 * retrySeconds));
