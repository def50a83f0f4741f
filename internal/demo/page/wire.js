// How messages travel to the engine: on a WebSocket to netsim demo, or to a Web Worker.
// Nothing else in the page knows which. The far end sends an empty message when it is
// ready, and the server another each second.

import { boot } from "netsim/boot.js";

/** @typedef {{send: (message: string) => void, close: () => void}} Carrier */
/** @typedef {{hear: (message: string) => void, lose: (reason: string) => void, patience: () => number}} Listener */

const lostServer = "The connection to netsim demo was lost. Your scene is safe, and the page is trying again.";

/** @type {Record<string, (listener: Listener) => Carrier>} */
const carriers = {
  socket({ hear, lose, patience }) {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    // Ticks are counted, not seconds, so that a busy or sleeping page does not blame the link.
    let silence = 0;
    const watch = setInterval(() => ++silence > patience() && lose(lostServer), 1000);
    socket.onmessage = ({ data }) => {
      silence = 0;
      hear(data);
    };
    socket.onclose = ({ code, reason }) => lose(code === 1013 ? reason : lostServer);
    // A page that the browser keeps for its Back button must not keep its seat.
    onpagehide = () => socket.close();
    return {
      send: (message) => socket.readyState === WebSocket.OPEN && socket.send(message),
      close() {
        clearInterval(watch);
        socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },

  worker({ hear, lose }) {
    const worker = new Worker(new URL("page/worker.js", location.href));
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => lose(`The engine is not running, and the page is trying again. ${message ?? ""}`);
    return { send: (message) => worker.postMessage(message), close: () => worker.terminate() };
  },
};

/** One connection, which carries one exchange at a time until it is lost. */
export class Wire {
  /** Settles once the far end is ready, or lost. @type {Promise<boolean>} */
  ready;
  /** Settles with the reason. @type {Promise<string>} */
  lost;
  /** Seconds of silence that mean a loss. */
  patience = 3;
  #carrier;
  /** @type {(reply: string | null) => void} */
  #deliver = () => {};
  #alive = true;

  constructor() {
    /** @type {(ready: boolean) => void} */
    let greet;
    /** @type {(reason: string) => void} */
    let mourn;
    this.ready = new Promise((resolve) => (greet = resolve));
    this.lost = new Promise((resolve) => (mourn = resolve));
    this.#carrier = carriers[boot.wire]({
      hear: (message) => (message === "" ? greet(true) : this.#deliver(message)),
      lose: (reason) => {
        this.#alive = false;
        this.#carrier.close();
        mourn(reason);
        greet(false);
        this.#deliver(null);
      },
      patience: () => this.patience,
    });
  }

  /**
   * @param {string} message
   * @returns {Promise<string | null>} the reply, or null if the wire was lost
   */
  async exchange(message) {
    if (!this.#alive) return null;
    this.#carrier.send(message);
    return new Promise((resolve) => (this.#deliver = resolve));
  }
}
