// Each rule between panes resizes the one before it. A narrow page shows one result at a time.

import { byId } from "./dom.js";

/** Shares of the room, in percent. */
const [least, most, step] = [10, 80, 5];

/** @param {HTMLElement} rule */
function makeDraggable(rule) {
  const pane = /** @type {HTMLElement} */ (rule.previousElementSibling);
  /** Returns the share that the pane would have if it ended at a point. */
  const shareUpTo = (/** @type {number} */ x, /** @type {number} */ y) => {
    const [own, room] = [pane, rule.offsetParent ?? pane].map((each) => each.getBoundingClientRect());
    return 100 * (rule.ariaOrientation === "vertical" ? (x - own.left) / room.width : (y - own.top) / room.height);
  };
  const share = () => shareUpTo(pane.getBoundingClientRect().right, pane.getBoundingClientRect().bottom);
  const resize = (/** @type {number} */ wanted) => {
    pane.style.flexBasis = `${Math.min(Math.max(wanted, least), most)}%`;
    rule.ariaValueNow = share().toFixed();
  };
  rule.addEventListener("focus", () => {
    rule.ariaValueNow = share().toFixed();
  });
  rule.addEventListener("pointerdown", (event) => rule.setPointerCapture(event.pointerId));
  rule.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (rule.hasPointerCapture(pointerId)) resize(shareUpTo(clientX, clientY));
  });
  rule.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -step, ArrowUp: -step, ArrowRight: step, ArrowDown: step }[event.key];
    if (!by) return;
    event.preventDefault();
    resize(share() + by);
  });
}

/**
 * Brings a pane to the front of a narrow page.
 * @param {string} name
 */
export function showPane(name) {
  for (const tab of byId("tabs").querySelectorAll("input")) {
    tab.checked = tab.value === name;
    byId(`${tab.value}-pane`).classList.toggle("behind", !tab.checked);
  }
}

export function arrangePanes() {
  document.querySelectorAll("hr").forEach(makeDraggable);
  byId("tabs").addEventListener("change", ({ target }) => showPane(/** @type {HTMLInputElement} */ (target).value));
  showPane("remarks");
}
