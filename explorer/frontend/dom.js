export const WIDGET_BUTTONS = "[data-testid=stButton], [data-testid=stFormSubmitButton]";

/**
 * An element that the shell is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
export function find(root, selector) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * The element that an event came from, or its nearest ancestor, that matches.
 * @param {Event} event
 * @param {string} selector
 */
export function source(event, selector) {
  const [target] = event.composedPath();
  return target instanceof Element
    ? /** @type {HTMLElement | null} */ (target.closest(selector))
    : null;
}

/** @param {string | undefined} attribute */
export function numbers(attribute) {
  return (attribute ?? "").split(" ").map(Number);
}
