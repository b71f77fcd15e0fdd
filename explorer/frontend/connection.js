/** @import { Reply } from "./types.js" */

const RETRY_MS = 700;
// As in explorer/hosts/exchange.py.
const ABANDON = "abandon";

/**
 * Carries one request at a time. Requests hold their own state, so after a lost connection one is
 * simply sent again. While the socket can't be had it goes through Streamlit, which is slower.
 */
export class Connection {
  /** @type {{ id: string, text: string, hear: (reply: Reply) => void } | null} */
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
   * @param {(reply: Reply) => void} onProgress
   * @returns {Promise<Reply>}
   */
  ask(request, onProgress) {
    return new Promise((resolve) => {
      /** @param {Reply} reply */
      const hear = (reply) => (reply.progress ? onProgress : resolve)(reply);
      this.#waiting = { id: String(Math.random()), text: JSON.stringify(request), hear };
      this.#send();
    });
  }

  /** The request's reply will say whether it was given up in time. */
  abandon() {
    if (this.#sentId) this.#socket?.send(ABANDON);
  }

  /**
   * @param {string | null} id
   * @param {string} text
   * @param {boolean} bySocket
   */
  receive(id, text, bySocket = false) {
    if (this.#waiting?.id !== id) return;
    const { hear } = this.#waiting;
    /** @type {Reply} */
    const reply = JSON.parse(text);
    if (!reply.progress) {
      // The socket's own answer would come later, and be taken for the next request's.
      if (this.#sentId && !bySocket) this.#socket?.close();
      [this.#waiting, this.#sentId] = [null, null];
    }
    hear(reply);
  }

  #open() {
    if (this.signal.aborted) return;
    this.#socket = new WebSocket(this.url);
    this.#socket.onopen = () => {
      if (this.lost) this.regained();
      this.lost = false;
      this.#send();
    };
    this.#socket.onmessage = ({ data }) => this.receive(this.#sentId, data, true);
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
