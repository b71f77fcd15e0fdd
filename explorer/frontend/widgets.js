import { source } from "./dom.js";

const BUTTONS = "[data-testid=stButton], [data-testid=stFormSubmitButton]";

/**
 * What Streamlit's widgets need beside a board, and cannot be told from Python.
 * @param {AbortSignal} signal
 */
export function assistWidgets(signal) {
  const early = { signal, capture: true };
  // The first half of a double click can move another button into its place.
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !source(event, BUTTONS)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    early,
  );
  addEventListener(
    "animationstart",
    (event) => {
      if (event.animationName !== "refusal") return;
      source(event, "div")?.scrollIntoView({ block: "nearest" });
    },
    early,
  );
}
