/** @import { Reply } from "./types.js" */

const RETRY_MS = 700;

/**
 * Carries one request at a time. Requests hold their own state, so after a lost connection one is
 * simply sent again. While the socket can't be had it goes through Streamlit, which is slower.
 */
export class Connection {
  /** @type {{ id: string, text: string, resolve: (reply: Reply) => void } | null} */
  #waiting = null;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string | null} The request that the socket's next message answers. */
  #sentId = null;
  lost = false;

  /**
   * @param {string} url
   * @param {(id: string, text: string) => void} detour
   * @param {() => void} regained
   * @param {AbortSignal} signal
   */
  constructor(url, detour, regained, signal) {
    this.url = url;
    this.detour = detour;
    this.regained = regained;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#socket?.close());
    this.#open();
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  ask(request) {
    return new Promise((resolve) => {
      this.#waiting = { id: String(Math.random()), text: JSON.stringify(request), resolve };
      this.#send();
    });
  }

  /**
   * @param {string | null} id
   * @param {string} text
   */
  receive(id, text) {
    if (this.#waiting?.id !== id) return;
    const { resolve } = this.#waiting;
    this.#waiting = null;
    if (this.#sentId) this.#socket?.close();
    resolve(JSON.parse(text));
  }

  #open() {
    if (this.signal.aborted) return;
    this.#socket = new WebSocket(this.url);
    this.#socket.onopen = () => {
      if (this.lost) this.regained();
      this.lost = false;
      this.#send();
    };
    this.#socket.onmessage = ({ data }) => {
      const id = this.#sentId;
      this.#sentId = null;
      this.receive(id, data);
    };
    this.#socket.onclose = () => {
      if (this.signal.aborted) return;
      this.lost = true;
      this.#sentId = null;
      this.#send();
      setTimeout(() => this.#open(), RETRY_MS);
    };
  }

  #send() {
    if (!this.#waiting) return;
    const { id, text } = this.#waiting;
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#sentId = id;
      this.#socket.send(text);
    } else if (this.lost) {
      this.detour(id, text);
    }
  }
}
