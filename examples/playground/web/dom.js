// Whatever a text is, it only ever becomes text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Replaces the children of parent by any number of others.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/**
 * Shows a message across the page, with a button that hides it and then acts.
 * @param {string} message
 * @param {string} [label]
 * @param {() => void} [act]
 */
export function notify(message, label = "Dismiss", act = undefined) {
  const notice = byId("notice");
  const [text, button] = /** @type {HTMLElement[]} */ (Array.from(notice.children));
  text.textContent = message;
  button.textContent = label;
  button.onclick = () => {
    notice.hidden = true;
    act?.();
  };
  notice.hidden = false;
}
