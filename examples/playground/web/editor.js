// A text area over a painted copy of its text, with line numbers and marks.

import { element, paint } from "./paint.js";

export class Editor {
  /**
   * @param {HTMLTextAreaElement} input
   * @param {HTMLElement} painted
   */
  constructor(input, painted) {
    this.input = input;
    this.painted = painted;
    input.addEventListener("input", () => this.#repaint());
  }

  get text() {
    return this.input.value;
  }

  set text(text) {
    this.input.value = text;
    this.#repaint();
    this.painted.closest(".code")?.scrollTo(0, 0);
  }

  // Only the lines that differ are painted again.
  #repaint() {
    const text = this.text;
    const lines = text.split("\n");
    const rows = Array.from(this.painted.children);
    const added = new DocumentFragment();
    lines.forEach((line, i) => {
      if (rows[i]?.textContent === line) return;
      const row = element("div", "", paint(line, text.length));
      row.dataset.line = String(i + 1);
      if (rows[i]) rows[i].replaceWith(row);
      else added.append(row);
    });
    this.painted.append(added);
    for (const row of rows.slice(lines.length)) row.remove();
  }

  /**
   * Replaces the marks. Of two on one line, the later counts.
   * @param {{line: number, kind: string}[]} marks
   */
  mark(marks) {
    for (const row of this.painted.querySelectorAll(".error, .warning")) row.className = "";
    for (const { line, kind } of marks) this.painted.children[line - 1]?.setAttribute("class", kind);
  }

  /**
   * Puts the caret at a line and column, which count characters from 1.
   * @param {number} line
   * @param {number} column
   */
  goTo(line, column) {
    const lines = this.text.split("\n", line);
    const before = Array.from(lines.pop() ?? "").slice(0, column - 1);
    const offset = [...lines, before.join("")].join("\n").length;
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(offset, offset);
    this.painted.children[line - 1]?.scrollIntoView({ block: "center", inline: "start" });
  }
}
