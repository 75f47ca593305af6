// Turns notes and the ABI table into elements.

import { element } from "./dom.js";

/** @typedef {import("./editor.js").Mark} Mark */

const verdict = /\b(stays|is (?:removed|dropped|not copied|not passed))\b/;

/**
 * @param {Mark} mark
 * @param {(mark: Mark) => void} goTo
 */
export function noteItem(mark, goTo) {
  const parts = mark.severity === "info" ? mark.message.split(verdict) : [mark.message];
  const words = parts.map((part, i) => (i % 2 ? element("b", part === "stays" ? "kept" : "gone", part) : part));
  const item = element("li", mark.severity, element("span", "", ...words));
  if (mark.line > 0) {
    const link = element("button", "", `line ${mark.line}`);
    link.addEventListener("click", () => goTo(mark));
    item.prepend(link);
  }
  return item;
}

/**
 * Returns a table for each function. Unlike the text, its last column can wrap.
 * @param {string} text as irwasm abi prints it
 */
export function abiTables(text) {
  const functions = text.split("\n\n").filter(Boolean);
  return functions.map((block) => {
    const [heading, ...lines] = block.trimEnd().split("\n");
    const cells = lines.map((line) => line.trim().split(/ {2,}/));
    const rows = cells.map((row) => element("tr", "", ...row.map((cell) => element("td", "", cell))));
    return element("table", "", element("caption", "", heading), ...rows);
  });
}
