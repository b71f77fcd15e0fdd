/** @import { Point } from "./types.js" */
/** @import { Session } from "./session.js" */
import { numbers, source } from "./dom.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const DIALOG = "dialog, [role=dialog]";

/**
 * @param {HTMLElement} board
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function followKeys(board, session, signal) {
  /** @type {EventTarget | null} A text box keeps Ctrl+Z only until what was typed is entered. */
  let typedIn = null;
  const early = { signal, capture: true };
  addEventListener(
    "input",
    (event) => (typedIn = source(event, "input[type=text]:not([role]), input[type=number]")),
    early,
  );
  addEventListener("focusout", () => (typedIn = null), early);

  /**
   * Shift takes five steps, and Alt a tenth of one with no snapping.
   * @param {string} target
   * @param {Point} arrow
   * @param {KeyboardEvent} key
   */
  function nudge(target, arrow, { shiftKey, altKey }) {
    const size = altKey ? 0.1 : shiftKey ? 5 : 1;
    session.apply(() => {
      const handle = board.querySelector(`[data-handle="${target}"]`);
      if (!(handle instanceof SVGElement)) return null;
      const [x, y] = numbers(handle.dataset.at);
      const [dx, dy] = numbers(handle.dataset.step);
      // On a slider, up means right.
      const along = dy ? arrow[0] : arrow[0] + arrow[1];
      /** @type {Point} */
      const to = [x + size * dx * along, y + size * dy * arrow[1]];
      return { kind: "drag", target, points: [[x, y], to], arrow, free: altKey };
    });
  }

  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey) {
      if (event.composedPath()[0] === typedIn || source(event, DIALOG)) return null;
      if (key.toLowerCase() === "z")
        return () => (event.shiftKey ? session.redo() : session.undo());
      return key === "y" ? () => session.redo() : null;
    }
    const focused = source(event, "[data-handle], [data-press]");
    const target = focused?.dataset.handle ?? focused?.dataset.press;
    const arrow = ARROWS[key];
    if (target && (key === "Enter" || key === " ")) {
      return () => session.apply(() => ({ kind: "press", target }));
    }
    if (target && focused?.dataset.handle) {
      if (arrow) return () => nudge(target, arrow, event);
      if (key === "Escape") return () => focused.blur();
      if (key === "Delete" || key === "Backspace") {
        return () => session.apply(() => ({ kind: "delete", target }));
      }
    }
    const typing = source(event, `input:not([type=range]), textarea, ${DIALOG}`);
    const ownKey = !key.startsWith("Page") && source(event, "input, select");
    const pressing = (key === " " || key === "Enter") && source(event, "button, summary, a");
    if (typing || ownKey || pressing || event.altKey) return null;
    const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
    const bound = board.querySelector(`[data-keys~="${CSS.escape(name)}"]`);
    if (!(bound instanceof HTMLElement)) return null;
    const { press } = bound.dataset;
    return () => (press ? session.apply(() => ({ kind: "press", target: press })) : bound.click());
  }

  // Capturing comes before Streamlit's own shortcuts.
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Enter") typedIn = null;
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    early,
  );
}
