/** @import { Point } from "./types.js" */
/** @import { Session } from "./session.js" */
import { find, numbers, source } from "./dom.js";

// As MAX_STROKE in explorer/boards/board.py. A longer stroke goes on as a new gesture.
const MAX_STROKE = 5000;

/**
 * Turns the pointer into data coordinates, within the axes that the element had at this moment.
 * @param {HTMLElement} picture
 * @param {HTMLElement} element
 * @returns {(event: MouseEvent, offset?: Point) => Point}
 */
function locator(picture, element) {
  const [left, top, width, height, x0, x1, y0, y1] = numbers(element.dataset.axes);
  const svg = /** @type {SVGSVGElement} */ (find(picture, "svg"));
  const toPicture = svg.getScreenCTM()?.inverse();
  /** @type {(value: number, a: number, b: number) => number} */
  const between = (value, a, b) => Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b));
  return ({ clientX, clientY }, offset) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    const dataX = x0 + ((x - left) / width) * (x1 - x0);
    const dataY = y1 - ((y - top) / height) * (y1 - y0);
    if (!offset) return [dataX, dataY];
    return [between(dataX + offset[0], x0, x1), between(dataY + offset[1], y0, y1)];
  };
}

/**
 * Mouse, pen and touch. The picture's children are replaced at every move, so the picture itself
 * captures the pointer.
 * @param {HTMLElement} picture
 * @param {Session} session
 * @param {(hover: [string, number, number] | null) => void} onHover
 */
export function followPointer(picture, session, onHover) {
  /** @type {AbortController | null} */
  let gesture = null;

  /**
   * @param {PointerEvent} down
   * @param {(event: PointerEvent) => void} move
   * @param {(event: PointerEvent | null) => void} end Hears null if the gesture was cancelled.
   */
  function track(down, move, end) {
    gesture = new AbortController();
    const { signal } = gesture;
    picture.setPointerCapture(down.pointerId);
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel" | "lostpointercapture") => void} */
    const listen = (type) =>
      picture.addEventListener(
        type,
        (event) => {
          if (event.pointerId !== down.pointerId) return;
          if (type === "pointermove") return move(event);
          gesture?.abort();
          gesture = null;
          end(type === "pointercancel" ? null : event);
        },
        { signal },
      );
    listen("pointermove");
    listen("pointerup");
    listen("pointercancel");
    listen("lostpointercapture");
  }

  /**
   * @param {PointerEvent} down
   * @param {HTMLElement} element
   */
  function drag(down, element) {
    const { handle, surface, at } = element.dataset;
    const locate = locator(picture, element);
    const pressed = locate(down);
    const [x, y] = handle ? numbers(at) : pressed;
    // A handle that is taken by its edge does not jump to the pointer.
    const offset = /** @type {Point} */ ([x - pressed[0], y - pressed[1]]);
    let points = [locate(down, offset)];
    let free = false;
    let report = session.drag();
    /** @param {boolean} done */
    const send = (done) =>
      report({ kind: "drag", target: handle ?? surface, points: [...points], free }, done);

    onHover(null);
    if (handle) element.focus({ preventScroll: true, focusVisible: false });
    else send(false);
    track(
      down,
      (event) => {
        free = event.shiftKey || event.altKey;
        if (handle) points.length = 1;
        const moves = handle ? [] : (event.getCoalescedEvents?.() ?? []);
        for (const move of moves.length ? moves : [event]) points.push(locate(move, offset));
        const full = points.length > MAX_STROKE - 100;
        send(full);
        if (full) [points, report] = [points.slice(-1), session.drag()];
      },
      (event) => (event ? send(true) : report(null, true)),
    );
  }

  picture.addEventListener("pointerdown", (down) => {
    const element = source(down, "[data-handle], [data-surface], [data-press]");
    if (!element || gesture || down.button !== 0) return;
    down.preventDefault();
    if (!element.dataset.press) return drag(down, element);
    const target = element.dataset.press;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    track(
      down,
      () => {},
      (up) => {
        if (up && up.x >= left && up.x <= right && up.y >= top && up.y <= bottom) {
          session.apply(() => ({ kind: "press", target }));
        }
      },
    );
  });

  // A screen reader clicks with no pointer.
  picture.addEventListener("click", (event) => {
    const target = source(event, "[data-press]")?.dataset.press;
    if (target && event.detail === 0) session.apply(() => ({ kind: "press", target }));
  });

  // Chromium ignores touch-action on the shapes inside an SVG.
  picture.addEventListener(
    "touchstart",
    (event) => {
      const element = source(event, "[data-handle], [data-surface]");
      const pageScrolls = getComputedStyle(picture).touchAction !== "auto";
      if (element && !(pageScrolls && "sideways" in element.dataset)) event.preventDefault();
    },
    { passive: false },
  );

  picture.addEventListener("pointermove", (event) => {
    if (gesture) return;
    const element = source(event, "[data-hover]");
    const name = element?.dataset.hover;
    onHover(name ? [name, ...locator(picture, element)(event)] : null);
  });
  picture.addEventListener("pointerleave", () => onHover(null));
}
