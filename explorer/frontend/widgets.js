import { find, source, WIDGET_BUTTONS } from "./dom.js";

const BEHIND_DIALOG = "header, [data-testid=stBidiComponentIsolated], .st-key-controls";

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
      if (event.detail < 2 || !source(event, WIDGET_BUTTONS)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    early,
  );
  addEventListener(
    "animationstart",
    ({ animationName, target }) => {
      if (!(target instanceof HTMLElement)) return;
      if (animationName === "notice") target.scrollIntoView({ block: "nearest" });
      if (animationName === "dialog") makeModal(target);
    },
    early,
  );
  // On a reload, a dialog can be there before the board.
  const open = document.querySelector(".st-key-dialog");
  if (open instanceof HTMLElement) makeModal(open);
}

/** @param {HTMLElement} dialog As explorer/pages/dialogs.py makes it. */
function makeModal(dialog) {
  if (dialog.ariaModal) return;
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  const close = () => find(dialog, ".st-key-close-dialog button").click();
  const backdrop = /** @type {HTMLElement} */ (dialog.closest(".st-key-backdrop"));
  backdrop.addEventListener("pointerdown", ({ target }) => target === backdrop && close());
  const life = new AbortController();
  // Captured, to see a list of options before the same key has closed it.
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !document.querySelector("[role=listbox]") && close(),
    { signal: life.signal, capture: true },
  );
  dialog.setAttribute("role", "dialog");
  dialog.ariaModal = "true";
  dialog.ariaLabel = dialog.querySelector("h3")?.textContent ?? "";
  dialog.tabIndex = -1;
  dialog.focus({ preventScroll: true });

  const behind = [...document.querySelectorAll(BEHIND_DIALOG)];
  for (const part of behind) part.toggleAttribute("inert", true);
  const watcher = new MutationObserver(() => {
    if (dialog.isConnected) {
      // A button that removes itself must not take the keys away with it.
      if (document.activeElement === document.body) dialog.focus({ preventScroll: true });
      return;
    }
    watcher.disconnect();
    life.abort();
    for (const part of behind) part.toggleAttribute("inert", false);
    opener?.focus({ preventScroll: true });
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}
