// The connection to the server, which answers each request in turn.

/** @import { Reply, Request } from "netsim/types.js" */

export class Connection {
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  #socket;
  #opened;
  #closedBecause = "";

  /** @param {(reason: string) => void} onClose */
  constructor(onClose) {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#opened = new Promise((resolve) => {
      this.#socket.addEventListener("open", resolve);
      this.#socket.addEventListener("close", resolve);
    });
    this.#socket.addEventListener("message", (event) => {
      /** @type {Reply} */
      const reply = JSON.parse(event.data);
      const asker = this.#waiting.shift();
      if (reply.error) asker?.reject(new Error(reply.error));
      else asker?.resolve(reply);
    });
    this.#socket.addEventListener("close", (event) => {
      this.#closedBecause = event.reason || "The connection to netsim demo was lost. The address holds your scene.";
      onClose(this.#closedBecause);
      for (const asker of this.#waiting.splice(0)) asker.reject(new Error(this.#closedBecause));
    });
    // A page that the browser keeps for its Back button must not keep its seat.
    addEventListener("pagehide", () => this.#socket.close());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  async ask(request) {
    await this.#opened;
    if (this.#closedBecause) throw new Error(this.#closedBecause);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
    });
  }
}
