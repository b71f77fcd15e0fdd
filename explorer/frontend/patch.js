/**
 * Bring an element's content in line with new markup, keeping the shapes that have not changed.
 * The browser then lays out and repaints only what moved.
 * @param {Element} element
 * @param {string} markup
 */
export function patch(element, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  patchChildren(element, template.content);
}

/**
 * @param {Element} shown
 * @param {ParentNode} wanted
 */
function patchChildren(shown, wanted) {
  const [olds, news] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const [index, fresh] of news.entries()) {
    const old = olds[index];
    if (!old) shown.append(fresh);
    else if (old.isEqualNode(fresh)) continue;
    else if (old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName) {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    } else old.replaceWith(fresh);
  }
  for (const old of olds.slice(news.length)) old.remove();
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function patchAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}
