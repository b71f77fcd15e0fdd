/** @import { Hover, Reply } from "./types.js" */
import { find } from "./dom.js";
import { patch } from "./patch.js";
import { Playback } from "./playback.js";

const MESSAGE_MS = 12_000;

/** Paints replies into the shell. */
export class Screen {
  /** @type {Hover | null} */
  hover = null;
  cancellable = false;
  #messageTimer = 0;

  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
    this.picture = find(board, ".picture");
    this.playback = new Playback(find(board, ".transport"));
    find(board, ".message").onclick = () => this.say("");
  }

  /** What Python needs to draw for this screen. */
  viewport() {
    const width = Math.min(Math.max(this.picture.clientWidth, 200), 8000);
    const height = Math.min(Math.max(this.picture.clientHeight, 150), 8000);
    const { fontSize, colorScheme } = getComputedStyle(this.picture);
    const text = Math.min(Math.max(parseFloat(fontSize) || 16, 8), 80);
    return { width, height, text, dark: colorScheme === "dark", hover: this.hover };
  }

  /** @param {Reply | null} reply With none, the picture gives way to a button that asks again. */
  paint(reply) {
    const { markup = "", words = "", steps = 0 } = reply ?? {};
    find(this.board, ".stopped").hidden = reply !== null;
    const slide = () => /** @type {HTMLElement | null} */ (this.picture.querySelector(".slide"));
    const scene = () => slide()?.dataset.scene;
    const before = scene();
    const root = /** @type {ShadowRoot} */ (this.board.getRootNode());
    const focused = /** @type {HTMLElement | null} */ (root.activeElement);
    const { handle, press } = focused?.dataset ?? {};
    const focusVisible = focused?.matches(":focus-visible");

    // Animations start afresh, since browsers differ over editing one that is under way.
    if (/<(animate|set) /.test(markup)) this.picture.innerHTML = markup;
    else patch(this.picture, markup);
    patch(find(this.board, ".words"), words);
    this.playback.attach(this.picture.querySelector("svg"), steps);
    if (scene() !== before) this.playback.begin(Number(slide()?.dataset.play));
    find(this.board, "[data-do=animation]").hidden = steps === 0;

    // A handle must not keep the arrow keys from a new scene.
    const name = (scene() === before && handle) || press;
    const selector = `[data-${handle ? "handle" : "press"}="${name}"]`;
    const again = /** @type {HTMLElement | null} */ (name ? root.querySelector(selector) : null);
    if (again !== root.activeElement) {
      if (again) again.focus({ preventScroll: true, focusVisible });
      else if (handle || press) focused?.blur();
    }
    this.board.dataset.frame = String(Number(this.board.dataset.frame) + 1);
  }

  /** @param {string} message */
  say(message) {
    find(this.board, ".message").textContent = message;
    clearTimeout(this.#messageTimer);
    if (message) this.#messageTimer = setTimeout(() => this.say(""), MESSAGE_MS);
  }

  /** @param {string} activity */
  busy(activity, cancellable = false) {
    const status = find(this.board, ".busy");
    if (find(status, "span").textContent === activity) return;
    find(status, "span").textContent = activity;
    status.classList.toggle("idle", !activity);
    this.cancellable = cancellable;
    find(status, "button").hidden = !cancellable;
  }
}
