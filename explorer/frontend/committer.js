import { source, WIDGET_BUTTONS } from "./dom.js";

const COMMIT_MS = 120;
const RESEND_MS = 1500;
// Streamlit loses a click if another message ends its rerun just as that starts.
const HEAD_START_MS = 250;

let clickedAt = -Infinity;
addEventListener(
  "click",
  (event) => {
    if (source(event, WIDGET_BUTTONS)) clickedAt = performance.now();
  },
  true,
);

/** Sends Streamlit a value until it answers: it drops what is sent while it is away. */
export class Committer {
  /** Whether Streamlit has the latest value. */
  done = false;
  #latest = "";
  #firstSent = Infinity;
  #timer = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {(commit: object) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {object} commit Sent shortly, unless it is the one sent last. */
  offer(commit) {
    if (JSON.stringify(commit) !== this.#latest) this.#begin(commit, COMMIT_MS);
  }

  /**
   * Send at once, and wait for the receipt. It follows whatever the widgets had sent before.
   * @param {object} commit
   * @returns {Promise<void>}
   */
  confirm(commit) {
    this.#begin(commit, 0);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {number} time Of the last commit that Streamlit has had. */
  hear(time) {
    if (time < this.#firstSent) return;
    this.done = true;
    clearTimeout(this.#timer);
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Stop resending, and send the next offer even if it is the same. */
  reset() {
    clearTimeout(this.#timer);
    [this.#latest, this.#firstSent] = ["", Infinity];
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /**
   * @param {object} commit
   * @param {number} delay
   */
  #begin(commit, delay) {
    clearTimeout(this.#timer);
    [this.#latest, this.#firstSent] = [JSON.stringify(commit), Infinity];
    this.done = false;
    const send = () => {
      const wait = clickedAt + HEAD_START_MS - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(send, wait);
        return;
      }
      const time = Date.now();
      this.#firstSent = Math.min(this.#firstSent, time);
      // Ever more rarely, since a large value may simply be slow to arrive.
      this.#timer = setTimeout(send, RESEND_MS + (time - this.#firstSent) / 2);
      this.send({ ...commit, time });
    };
    this.#timer = setTimeout(send, delay);
  }
}
