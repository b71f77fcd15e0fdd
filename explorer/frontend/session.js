/** @import { BoardEvent, Reply, Work } from "./types.js" */

const UNDO_STEPS = 200;

/**
 * @typedef {object} Host
 * @property {(request: object, onProgress: (reply: Reply) => void) => Promise<Reply>} ask
 * @property {() => void} abandon Has the server give up the request under way.
 * @property {(reply: Reply | null) => void} paint With no reply, the state has no picture.
 * @property {(message: string) => void} say
 * @property {() => void} stir Called when work begins.
 * @property {() => void} rest Called whenever nothing is left to do.
 */

/**
 * Owns a board's state and its history, and does one thing at a time.
 *
 * A gesture is always applied whole to the state from before it. So its moves can merge, it is one
 * step to undo, and whatever else arrives meanwhile waits for it instead of being overwritten.
 * A slow picture is given up as soon as another change is waiting.
 */
export class Session {
  /** Whether the picture on show is of the state. */
  drawn = false;
  /** @type {{ run: () => Promise<void>, repaints: boolean }[]} */
  #jobs = [];
  #working = false;
  #redrawWaiting = false;
  #moveWaiting = false;
  /** Whether the request under way is for a picture that the server has reported slow. */
  #slow = false;
  #cancelled = false;

  /**
   * @param {Work} work
   * @param {Host} host
   */
  constructor({ state, past, future, own }, host) {
    this.state = state;
    this.past = past;
    this.future = future;
    this.own = own;
    this.host = host;
  }

  /** @returns {Work} */
  get work() {
    return { state: this.state, past: this.past, future: this.future, own: this.own };
  }

  get idle() {
    return !this.#working;
  }

  /**
   * @param {() => Promise<void>} run
   * @param {boolean} repaints Whether it outdates the pictures asked for before it.
   */
  async queue(run, repaints = false) {
    this.#jobs.push({ run, repaints });
    if (this.#working) return this.#giveWay();
    this.#working = true;
    this.host.stir();
    for (let next = this.#jobs.shift(); next; next = this.#jobs.shift()) {
      await next.run().catch(reportError);
    }
    this.#working = false;
    this.host.rest();
  }

  redraw() {
    if (this.#redrawWaiting) return;
    this.#redrawWaiting = true;
    this.queue(async () => {
      this.#redrawWaiting = false;
      await this.#show();
    });
  }

  /** @param {() => BoardEvent | null} event Made when its turn comes, from the picture then. */
  apply(event) {
    this.queue(async () => {
      const made = event();
      if (made) await this.#change(this.state, made);
      else if (!this.drawn) await this.#show();
    }, true);
  }

  /** @param {string} state Takes the present one's place, as a step to undo. */
  open(state) {
    this.queue(() => this.#change(state, null), true);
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
        [latest, this.#moveWaiting] = [null, false];
        if (done) return event ? this.#change(this.state, event) : this.#show();
        const reply = await this.#ask({ state: this.state, event, viewport: { dragging: true } });
        if (reply.markup) this.host.paint(reply);
      }
    }, true);
    /** @type {(event: BoardEvent | null, done: boolean) => void} No event cancels the drag. */
    return (event, done) => {
      [latest, this.#moveWaiting] = [{ event, done }, true];
      wake();
      this.#giveWay();
    };
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  reset() {
    this.open("");
  }

  /** Give up the request under way, and the change that it was to make. */
  cancel() {
    this.#cancelled = true;
    this.host.abandon();
  }

  #giveWay() {
    const outdated = this.#moveWaiting || this.#jobs.some((job) => job.repaints);
    if (this.#slow && outdated) this.host.abandon();
  }

  /** @param {object} request */
  async #ask(request) {
    this.#cancelled = false;
    const reply = await this.host.ask(request, ({ state }) => {
      // Until the server has applied the event, giving up would lose it.
      this.#slow = Boolean(state);
      this.#giveWay();
    });
    this.#slow = false;
    return reply;
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #travel(from, to) {
    this.queue(async () => {
      const state = from.pop();
      if (state !== undefined) {
        to.push(this.state);
        [this.state, this.drawn] = [state, false];
        this.host.say("");
      }
      if (!this.drawn) await this.#show();
    }, true);
  }

  /**
   * @param {string} state
   * @param {BoardEvent | null} event
   */
  async #change(state, event) {
    const reply = await this.#ask({ state, event });
    this.host.say(reply.message ?? "");
    if (!reply.state || (reply.abandoned && this.#cancelled)) return this.#show();
    if (reply.state !== this.state) {
      this.past.push(this.state);
      this.past.splice(0, this.past.length - UNDO_STEPS);
      this.future.length = 0;
    }
    this.#take(reply);
  }

  async #show() {
    const reply = await this.#ask({ state: this.state });
    if (reply.message) this.host.say(reply.message);
    if (reply.markup) return this.#take(reply);
    if (!this.drawn && (this.#cancelled || !reply.abandoned)) this.host.paint(null);
  }

  /** @param {Reply} reply */
  #take(reply) {
    this.state = reply.state ?? this.state;
    if (reply.own) this.own = this.state;
    this.drawn = !reply.abandoned;
    if (this.drawn) this.host.paint(reply);
  }
}
