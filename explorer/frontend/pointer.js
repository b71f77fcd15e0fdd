/** @import { Hover, Point } from "./types.js" */
/** @import { Session } from "./session.js" */
import { find, numbers, source } from "./dom.js";

// As MAX_STROKE in explorer/boards/core/board.py. A longer stroke goes on as a new gesture.
const MAX_STROKE = 5000;
// A pointer that strays by fewer pixels has clicked or tapped, and not dragged.
const SLIP = { mouse: 3, finger: 10 };
const DOUBLE_CLICK_MS = 400;

/** @param {PointerEvent} event */
const slip = (event) => (event.pointerType === "mouse" ? SLIP.mouse : SLIP.finger);

/** @type {(a: { x: number, y: number }, b: { x: number, y: number }) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * What a pointer has come down on. Of several handles that it touches, that is the nearest.
 * @param {HTMLElement} picture
 * @param {PointerEvent} down
 */
function controlUnder(picture, down) {
  const hit = source(down, "[data-handle], [data-surface], [data-press]");
  if (!hit?.dataset.handle) return hit;
  /** @param {Element} handle */
  const away = (handle) => {
    const { x, y, width, height } = handle.getBoundingClientRect();
    return distance(down, { x: x + width / 2, y: y + height / 2 });
  };
  const handles = /** @type {HTMLElement[]} */ ([...picture.querySelectorAll("[data-handle]")]);
  return handles.reduce((nearest, next) => (away(next) < away(nearest) ? next : nearest), hit);
}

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
 * @param {(hover: Hover | null) => void} onHover
 */
export function followPointer(picture, session, onHover) {
  /** @type {AbortController | null} */
  let gesture = null;
  /** @type {{ target?: string, up: PointerEvent } | null} */
  let lastPress = null;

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
    const { handle, surface, at, touch } = element.dataset;
    const target = handle ?? surface;
    const byMouse = down.pointerType === "mouse";
    const tapsOnly = touch === "tap" && down.pointerType === "touch";
    const locate = locator(picture, element);
    const pressed = locate(down);
    const [x, y] = handle ? numbers(at) : pressed;
    // A handle that is taken by its edge does not jump to the pointer.
    const offset = /** @type {Point} */ ([x - pressed[0], y - pressed[1]]);
    let points = [locate(down, offset)];
    let [free, moved] = [false, false];
    let report = session.drag();
    /** @param {boolean} done */
    const send = (done) => report({ kind: "drag", target, points: [...points], free }, done);

    onHover(null);
    if (handle) element.focus({ preventScroll: true, focusVisible: false });
    // A finger may yet turn out to be scrolling.
    else if (byMouse) send(false);
    track(
      down,
      (event) => {
        moved ||= distance(event, down) > slip(down);
        if (!moved || tapsOnly) return;
        free = event.shiftKey || event.altKey;
        if (handle) points.length = 1;
        const moves = handle ? [] : (event.getCoalescedEvents?.() ?? []);
        for (const move of moves.length ? moves : [event]) points.push(locate(move, offset));
        const full = points.length > MAX_STROKE - 100;
        send(full);
        if (full) [points, report] = [points.slice(-1), session.drag()];
      },
      (up) => {
        if (!up || (moved && tapsOnly)) report(null, true);
        else if (handle && !moved) report({ kind: "press", target }, true);
        else send(true);
      },
    );
  }

  /**
   * @param {PointerEvent} down
   * @param {HTMLElement} element
   */
  function press(down, element) {
    const target = element.dataset.press;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    track(
      down,
      () => {},
      (up) => {
        if (up && up.x >= left && up.x <= right && up.y >= top && up.y <= bottom) {
          lastPress = { target, up };
          session.apply(() => ({ kind: "press", target }));
        }
      },
    );
  }

  /**
   * Whether this is the second half of a double click, whose first took its button away.
   * @param {PointerEvent} down
   * @param {HTMLElement} element
   */
  function isStray(down, element) {
    if (!lastPress || lastPress.target === element.dataset.press) return false;
    const { up } = lastPress;
    return down.timeStamp - up.timeStamp < DOUBLE_CLICK_MS && distance(down, up) <= slip(down);
  }

  /** @param {PointerEvent} event */
  function hoverAt(event) {
    const element = source(event, "[data-hover]");
    const name = element?.dataset.hover;
    return name ? /** @type {Hover} */ ([name, ...locator(picture, element)(event)]) : null;
  }

  picture.addEventListener("pointerdown", (down) => {
    if (gesture || down.button !== 0) return;
    if (down.pointerType === "touch") readOnTap(down);
    const element = controlUnder(picture, down);
    if (!element) return;
    down.preventDefault();
    // That also leaves the focus in a widget, where it would keep the keys and what was typed.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.shadowRoot) focused.blur();
    if (!isStray(down, element)) (element.dataset.press ? press : drag)(down, element);
  });

  /**
   * A finger cannot hover, so what it taps stays read until the next touch.
   * @param {PointerEvent} down
   */
  function readOnTap(down) {
    const hover = hoverAt(down);
    picture.onpointerup = (up) => {
      if (up.pointerId === down.pointerId) onHover(distance(up, down) > slip(down) ? null : hover);
    };
  }

  // A screen reader clicks with no pointer.
  picture.addEventListener("click", (event) => {
    const target = source(event, "[data-press]")?.dataset.press;
    if (target && event.detail === 0) session.apply(() => ({ kind: "press", target }));
  });

  // Chromium ignores touch-action on the shapes inside an SVG.
  picture.addEventListener(
    "touchstart",
    (event) => {
      if (source(event, "[data-handle], [data-touch=any]")) event.preventDefault();
    },
    { passive: false },
  );

  picture.addEventListener("pointermove", (event) => {
    if (!gesture && event.pointerType !== "touch") onHover(hoverAt(event));
  });
  picture.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") onHover(null);
  });
}
