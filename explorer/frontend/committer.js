const COMMIT_MS = 120;
const RESEND_MS = 1500;

/** Tells Streamlit the state at rest, until it answers: it drops what is sent while it is away. */
export class Committer {
  #latest = "";
  #firstSent = Infinity;
  #timer = 0;

  /** @param {(commit: object) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {object} commit */
  offer(commit) {
    if (JSON.stringify(commit) === this.#latest) return;
    this.reset();
    this.#latest = JSON.stringify(commit);
    const send = () => {
      const time = Date.now();
      this.#firstSent = Math.min(this.#firstSent, time);
      this.#timer = setTimeout(send, RESEND_MS);
      this.send({ ...commit, time });
    };
    this.#timer = setTimeout(send, COMMIT_MS);
  }

  /** @param {number} time Of the last commit that Streamlit has had. */
  hear(time) {
    if (time >= this.#firstSent) clearTimeout(this.#timer);
  }

  /** Send nothing more, and take the next offer for news. */
  reset() {
    clearTimeout(this.#timer);
    [this.#latest, this.#firstSent] = ["", Infinity];
  }
}
