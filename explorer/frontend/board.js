/** @import { Component, Data, Order, Reply, Work } from "./types.js" */
import { addressOf, linkedState, showAddress } from "./address.js";
import { Committer } from "./committer.js";
import { Connection } from "./connection.js";
import { find, source } from "./dom.js";
import { followKeys } from "./keys.js";
import { mounting } from "./mounting.js";
import { followPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { Share } from "./share.js";
import { savedWork, saveWork, visitor } from "./storage.js";
import { assistWidgets } from "./widgets.js";

const BUSY_MS = 400;

/** @type {Board | null} On a change of view, Streamlit leaves the last board in place for a while. */
let onShow = null;

/**
 * A link comes before this tab's earlier work, which is then one step to undo.
 * @param {Data} data
 * @returns {Work}
 */
function openingWork(data) {
  const linked = linkedState(data);
  const saved = data.bare ? null : savedWork(data.board);
  if (!saved) return { state: linked ?? data.state, past: [], future: [], own: "" };
  if (linked === null || linked === saved.state) return saved;
  return { ...saved, state: linked, past: [...saved.past, saved.state], future: [] };
}

/** Joins one board's parts, and keeps the address bar and Streamlit told of its state. */
class Board {
  #life = new AbortController();
  #epoch = "";
  #queued = 0;
  #applied = 0;
  #rested = false;
  #committer = new Committer((commit) => this.component.setStateValue("commit", commit));

  /**
   * @param {Component<Data>} component
   * @param {string} base
   */
  constructor(component, base) {
    this.component = component;
    const { data } = component;
    const { signal } = this.#life;
    const root = find(component.parentElement, ".board");
    this.root = root;
    root.dataset.board = data.board;
    root.classList.toggle("bare", data.bare);
    root.classList.toggle("windowed", !document.fullscreenEnabled);
    this.path = location.pathname;

    const screen = new Screen(root);
    this.screen = screen;
    this.connection = new Connection(
      `${base.replace("http", "ws")}api/live`,
      (id, text) => this.component.setStateValue("request", [id, text]),
      () => this.#commitAgain(),
      signal,
    );
    const session = new Session(openingWork(data), {
      ask: (request, onProgress) => this.#ask(request, onProgress),
      abandon: () => this.connection.abandon(),
      paint: (reply) => screen.paint(reply),
      say: (message) => screen.say(message),
      stir: () => (root.ariaBusy = "true"),
      rest: () => this.#rest(),
    });
    this.session = session;
    this.share = new Share(screen, signal, {
      room: () => this.component.data.room,
      address: (bare) => addressOf({ ...data, bare }, session.state),
      ask: (request) => this.#ask({ state: session.state, ...request }),
      afterEdits: (job) => this.#afterEdits(job),
    });

    followKeys(root, session, signal);
    assistWidgets(signal);
    followPointer(screen.picture, session, (hover) => {
      if (hover === screen.hover) return;
      screen.hover = hover;
      session.redraw();
    });
    // Two long links can differ only after the #, which reloads nothing.
    addEventListener("hashchange", () => session.open(linkedState(data) ?? ""), { signal });
    const resizes = new ResizeObserver(() => session.redraw());
    resizes.observe(screen.picture);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      screen.playback.pause();
      this.#committer.reset();
    });
    root.onclick = (event) => this.#act(source(event, "[data-do]")?.dataset.do ?? "");
  }

  /** @param {Component<Data>} component With fresh data from Streamlit. */
  hear(component) {
    onShow = this;
    this.component = component;
    const { epoch, heard, outbox, reply } = component.data;
    if (epoch !== this.#epoch) {
      // A new Streamlit session, as after a restart, numbers its orders afresh.
      [this.#epoch, this.#queued, this.#applied] = [epoch, 0, 0];
      this.#commitAgain();
    }
    for (const [number, order] of outbox) {
      if (number > this.#queued) this.#obey(number, order);
    }
    this.#committer.hear(heard);
    this.root.dataset.committed = String(this.#committer.done);
    if (reply) this.connection.receive(...reply);
  }

  close() {
    this.#life.abort();
    if (onShow === this) onShow = null;
  }

  /**
   * @param {number} number
   * @param {Order} order
   */
  #obey(number, { event, download }) {
    this.#queued = number;
    if (event) {
      return this.session.apply(() => {
        this.#applied = number;
        return event;
      });
    }
    this.session.queue(async () => {
      this.#applied = number;
      if (download) await this.share.saveFile(download);
    });
  }

  /**
   * Run a job once the picture has every edit, even one typed in a widget a moment ago.
   * @param {() => Promise<void>} job
   */
  #afterEdits(job) {
    this.session.queue(async () => {
      await this.#whileBusy(this.#committer.confirm(this.#commit()));
      this.session.queue(job);
    });
  }

  /** The server may have restarted, and forgotten the state that its widgets show. */
  #commitAgain() {
    this.#committer.reset();
    if (this.session.idle && this.#rested) this.#rest();
  }

  /** @param {string} action */
  #act(action) {
    const { session, screen } = this;
    switch (action) {
      case "undo":
      case "redo":
      case "reset":
      case "redraw":
      case "cancel":
        return session[action]();
      case "toggle":
        return screen.playback.toggle();
      case "fullscreen":
        // The whole page, since Streamlit's dialogs lie outside the board.
        if (document.fullscreenElement) return document.exitFullscreen();
        return document.fullscreenEnabled && document.documentElement.requestFullscreen();
      default:
        return this.share.act(action);
    }
  }

  /**
   * @param {{ viewport?: object, state?: string }} request
   * @param {(reply: Reply) => void} [onProgress]
   */
  #ask(request, onProgress) {
    const viewport = { ...this.screen.viewport(), ...request.viewport };
    const whole = { board: this.root.dataset.board, ...request, viewport };
    return this.#whileBusy(
      this.connection.ask(whole, (reply) => {
        this.screen.busy(reply.progress ?? "", true);
        onProgress?.(reply);
      }),
    );
  }

  /**
   * @template T
   * @param {Promise<T>} work
   */
  async #whileBusy(work) {
    const slow = setInterval(() => {
      if (this.connection.lost) this.screen.busy("Reconnecting…");
      else if (!this.screen.cancellable) this.screen.busy("Working…");
    }, BUSY_MS);
    const outcome = await work;
    clearInterval(slow);
    this.screen.busy("");
    return outcome;
  }

  #commit() {
    const { state, own, drawn } = this.session;
    return { state, own, drawn, epoch: this.#epoch, seen: this.#applied, visitor: visitor() };
  }

  #rest() {
    const { session, root } = this;
    const { data } = this.component;
    if (!data.bare) saveWork(data.board, session.work);
    if (onShow !== this || location.pathname !== this.path) return;
    find(root, "[data-do=undo]").toggleAttribute("disabled", !session.past.length);
    find(root, "[data-do=redo]").toggleAttribute("disabled", !session.future.length);
    this.#rested = true;
    this.#committer.offer(this.#commit());
    root.dataset.committed = String(this.#committer.done);
    showAddress(addressOf(data, session.state), () => (root.ariaBusy = String(!session.idle)));
  }
}

export const mount = mounting(Board);
