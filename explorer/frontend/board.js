/** @import { Component } from "./types.js" */
import { Committer } from "./committer.js";
import { Connection } from "./connection.js";
import { find, source } from "./dom.js";
import { followKeys } from "./keys.js";
import { followPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { shareActions } from "./share.js";

const BUSY_MS = 400;

/** @type {WeakMap<ShadowRoot, Board>} */
const boards = new WeakMap();
/** @type {Map<string, string>} By board. A page can be left before its last commit is sent. */
const lastStates = new Map();

/**
 * @param {Component} component
 * @param {string} base The address of the app's root.
 */
export function mount(component, base) {
  const board = boards.get(component.parentElement) ?? new Board(component, base);
  boards.set(component.parentElement, board);
  board.hear(component);
  return () => {
    board.life.abort();
    boards.delete(component.parentElement);
  };
}

/** Joins one board's parts, and keeps the address bar and Streamlit told of its state. */
class Board {
  life = new AbortController();
  #epoch = "";
  #queued = 0;
  #applied = 0;
  #rested = false;
  #committer = new Committer((commit) => this.component.setStateValue("commit", commit));

  /**
   * @param {Component} component
   * @param {string} base
   */
  constructor(component, base) {
    this.component = component;
    const { data } = component;
    const { signal } = this.life;
    const root = find(component.parentElement, ".board");
    this.root = root;
    root.dataset.board = data.board;
    root.classList.toggle("bare", data.bare);
    this.path = location.pathname;

    const screen = new Screen(root);
    this.screen = screen;
    this.connection = new Connection(
      `${base.replace("http", "ws")}api/live`,
      (id, text) => this.component.setStateValue("request", [id, text]),
      () => this.#commitAgain(),
      signal,
    );
    const linked = new URLSearchParams(location.search);
    const ours = (linked.get("board") ?? (data.first ? data.board : "")) === data.board;
    const session = new Session(
      ours && linked.size ? location.search.slice(1) : (lastStates.get(data.board) ?? data.state),
      {
        ask: (request) => this.#ask(request),
        paint: (reply) => screen.paint(reply),
        say: (message) => screen.say(message),
        stir: () => (root.ariaBusy = "true"),
        rest: () => this.#rest(),
      },
    );
    this.session = session;

    followKeys(root, session, signal);
    followPointer(screen.picture, session, (hover) => {
      if (hover === screen.hover) return;
      screen.hover = hover;
      session.redraw();
    });
    const resizes = new ResizeObserver(() => session.redraw());
    resizes.observe(screen.picture);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      screen.playback.pause();
      this.#committer.reset();
    });
    root.onclick = (event) => this.#act(source(event, "[data-do]")?.dataset.do ?? "");
  }

  /** @param {Component} component With fresh data from Streamlit. */
  hear(component) {
    this.component = component;
    const { epoch, heard, outbox, reply } = component.data;
    if (epoch !== this.#epoch) {
      // A new Streamlit session, as after a restart, numbers its events afresh.
      [this.#epoch, this.#queued, this.#applied] = [epoch, 0, 0];
      this.#commitAgain();
    }
    this.#committer.hear(heard);
    for (const [number, event] of outbox) {
      if (number <= this.#queued) continue;
      this.#queued = number;
      this.session.apply(() => {
        this.#applied = number;
        return event;
      });
    }
    if (reply) this.connection.receive(...reply);
  }

  /** The server may have restarted, and forgotten the state that its widgets show. */
  #commitAgain() {
    this.#committer.reset();
    if (this.session.idle && this.#rested) this.#rest();
  }

  /** @param {string} action */
  #act(action) {
    const { session, screen, root } = this;
    const share = shareActions(
      root,
      this.component.data.room,
      (request) => this.#ask({ state: session.state, ...request }),
      (message) => screen.say(message),
    )[action];
    if (share) {
      find(root, "details").removeAttribute("open");
      session.queue(share);
    } else if (action === "undo" || action === "redo" || action === "reset") {
      session[action]();
    } else if (action === "fullscreen") {
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
    } else if (action === "toggle") {
      screen.playback.toggle();
    }
  }

  /** @param {{ view?: object, state?: string }} request */
  async #ask(request) {
    const slow = setInterval(
      () => this.screen.busy(this.connection.lost ? "Reconnecting…" : "Working…"),
      BUSY_MS,
    );
    const view = { ...this.screen.view(), ...request.view };
    const reply = await this.connection.ask({ ...request, board: this.root.dataset.board, view });
    clearInterval(slow);
    this.screen.busy("");
    return reply;
  }

  #rest() {
    const { session, root } = this;
    const { board, named, bare } = this.component.data;
    if (this.life.signal.aborted || location.pathname !== this.path) return;
    root.ariaBusy = "false";
    lastStates.set(board, session.state);
    find(root, "[data-do=undo]").toggleAttribute("disabled", !session.past.length);
    find(root, "[data-do=redo]").toggleAttribute("disabled", !session.future.length);
    const query = `?${named ? `board=${board}&` : ""}${session.state}${bare ? "&bare=1" : ""}`;
    if (location.search !== query) history.replaceState(history.state, "", query);

    this.#rested = true;
    const { state } = session;
    this.#committer.offer({ state, epoch: this.#epoch, seen: this.#applied, owner: owner() });
  }
}

/** A random name for this browser, under which the server keeps its unfinished lesson. */
function owner() {
  try {
    localStorage.solarExplorer ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    return localStorage.solarExplorer;
  } catch {
    // A page embedded in another site may be denied storage.
    return "";
  }
}
