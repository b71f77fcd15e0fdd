/** @import { BoardEvent, Reply } from "./types.js" */

const UNDO_STEPS = 200;

/**
 * @typedef {object} Host
 * @property {(request: object) => Promise<Reply>} ask
 * @property {(reply: Reply) => void} paint
 * @property {(message: string) => void} say
 * @property {() => void} stir Called when work begins.
 * @property {() => void} rest Called whenever nothing is left to do.
 */

/**
 * Owns a board's state and its history, and does one thing at a time.
 *
 * A gesture is always applied whole to the state from before it. So its moves can merge, it is one
 * step to undo, and whatever else arrives meanwhile waits for it instead of being overwritten.
 */
export class Session {
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {(() => Promise<void>)[]} */
  #jobs = [];
  #working = false;
  #redrawWaiting = false;

  /**
   * @param {string} state
   * @param {Host} host
   */
  constructor(state, host) {
    this.state = state;
    this.host = host;
  }

  get idle() {
    return !this.#working;
  }

  /** @param {() => Promise<void>} job */
  async queue(job) {
    this.#jobs.push(job);
    if (this.#working) return;
    this.#working = true;
    this.host.stir();
    for (let next = this.#jobs.shift(); next; next = this.#jobs.shift()) {
      await next().catch(reportError);
    }
    this.#working = false;
    this.host.rest();
  }

  redraw() {
    if (this.#redrawWaiting) return;
    this.#redrawWaiting = true;
    this.queue(async () => {
      this.#redrawWaiting = false;
      await this.#show(this.state);
    });
  }

  /** @param {() => BoardEvent | null} event Made when its turn comes, from the picture then. */
  apply(event) {
    this.queue(async () => {
      const made = event();
      if (made) await this.#change(this.state, made);
    });
  }

  /** Start a drag, and return the function that reports its progress. */
  drag() {
    /** @type {{ event: BoardEvent | null, done: boolean } | null} */
    let latest = null;
    let wake = () => {};
    this.queue(async () => {
      for (;;) {
        while (!latest) await new Promise((resolve) => (wake = () => resolve(null)));
        const { event, done } = latest;
        latest = null;
        if (done) return event ? this.#change(this.state, event) : this.#show(this.state);
        const reply = await this.host.ask({ state: this.state, event, view: { dragging: true } });
        if (reply.state) this.host.paint(reply);
      }
    });
    /** @type {(event: BoardEvent | null, done: boolean) => void} No event cancels the drag. */
    return (event, done) => {
      latest = { event, done };
      wake();
    };
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  reset() {
    this.queue(() => this.#change("", null));
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #travel(from, to) {
    this.queue(async () => {
      const state = from.pop();
      if (state === undefined) return;
      to.push(this.state);
      this.host.say("");
      await this.#show(state);
    });
  }

  /**
   * @param {string} state
   * @param {BoardEvent | null} event
   */
  async #change(state, event) {
    const reply = await this.host.ask({ state, event });
    this.host.say(reply.message ?? "");
    if (!reply.state) return this.#show(this.state);
    if (reply.state !== this.state) {
      this.past.push(this.state);
      this.past.splice(0, this.past.length - UNDO_STEPS);
      this.future.length = 0;
    }
    this.state = reply.state;
    this.host.paint(reply);
  }

  /** @param {string} state */
  async #show(state) {
    const reply = await this.host.ask({ state });
    this.state = reply.state ?? state;
    if (reply.message) this.host.say(reply.message);
    if (reply.state) this.host.paint(reply);
  }
}
