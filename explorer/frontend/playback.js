// No imports: an exported lesson carries this file as it is.

// As in explorer/drawing/timeline.py.
const STEP_SECONDS = 2;
// Exactly on a step's boundary, browsers disagree about which side shows.
const PAST_BOUNDARY = 0.0001;

/** Drives the clock of a picture's own animation elements. It rests at the end, on the answer. */
export class Playback {
  steps = 0;
  position = Infinity;
  /** @type {SVGSVGElement | null} */
  #svg = null;
  #frame = 0;

  /** @param {HTMLElement} transport */
  constructor(transport) {
    /** @type {(selector: string) => any} */
    const part = (selector) => transport.querySelector(selector);
    this.transport = transport;
    /** @type {HTMLInputElement} */
    this.scrubber = part("input");
    /** @type {HTMLSelectElement} */
    this.speed = part("select");
    /** @type {HTMLOutputElement} */
    this.counter = part("output");
    /** @type {HTMLButtonElement} */
    this.button = part("[data-do=play]");

    this.button.onclick = () => this.toggle();
    part("[data-do=back]").onclick = () => this.seek(Math.ceil(this.#shown) - 1);
    part("[data-do=forward]").onclick = () => this.#step();
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
  }

  get #shown() {
    return Math.min(this.position, this.steps);
  }

  /** Where playback stands, or null at its end. */
  get step() {
    return this.position < this.steps ? this.position : null;
  }

  /**
   * Take over a new picture, keeping the time. At rest, a path of another length shows its end.
   * @param {SVGSVGElement | null} svg
   * @param {number} steps
   */
  attach(svg, steps) {
    if (steps !== this.steps && !this.#frame) this.position = Infinity;
    this.#svg = svg;
    this.steps = steps;
    this.transport.hidden = steps === 0;
    this.scrubber.max = String(steps);
    this.#show();
  }

  /** @param {number} speed At which a new scene plays by itself; with none, it rests. */
  begin(speed) {
    this.seek(Infinity);
    this.speed.value = String(speed || 1);
    if (speed && this.steps) this.toggle();
  }

  toggle() {
    if (this.#frame) return this.pause();
    if (this.position >= this.steps) this.position = 0;
    this.#run(Infinity);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#show();
  }

  /** @param {number} position */
  seek(position) {
    this.position = position >= this.steps ? Infinity : Math.max(position, 0);
    this.pause();
  }

  /** Play one step. A second press finishes it at once, and the last leads back to the first. */
  #step() {
    if (this.#frame) return this.seek(Math.floor(this.#shown) + 1);
    if (this.position >= this.steps) this.position = 0;
    this.#run(Math.floor(this.position) + 1);
  }

  /** @param {number} goal */
  #run(goal) {
    let last = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      this.position += (Math.max(now - last, 0) / 1000 / STEP_SECONDS) * Number(this.speed.value);
      last = now;
      const end = Math.min(goal, this.steps);
      if (this.position >= end) return this.seek(end);
      this.#frame = requestAnimationFrame(tick);
      this.#show();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#show();
  }

  #show() {
    if (!this.steps) return;
    // Each inner viewport has a clock of its own.
    for (const svg of this.#svg ? [this.#svg, ...this.#svg.querySelectorAll("svg")] : []) {
      svg.pauseAnimations();
      svg.setCurrentTime(this.#shown * STEP_SECONDS + PAST_BOUNDARY);
    }
    this.scrubber.value = String(this.#shown);
    const count = `${Math.floor(this.#shown)} / ${this.steps}`;
    if (this.counter.value !== count) this.counter.value = count;
    this.button.classList.toggle("playing", this.#frame !== 0);
    this.button.ariaLabel = this.button.title = this.#frame ? "Pause" : "Play";
  }
}
