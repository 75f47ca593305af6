// The pane that shows what a program prints.

import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { viewer } from "./editor.js";

/** @typedef {{stream: "stdout" | "stderr" | "comment", text: string}} Piece the stream is also its class */

/** How many of the latest characters are kept. */
const capacity = 2_000_000;
/** The milliseconds between two updates, which leave a page that is flooded the time to answer. */
const pause = 30;
const dropped = "[Earlier output is dropped: this pane keeps the last two million characters.]\n";

/** @type {import("@codemirror/state").StateEffectType<{from: number, to: number, stream: string}>} */
const colour = StateEffect.define();

const colours = StateField.define({
  create: () => Decoration.none,
  update(old, { changes, effects }) {
    const add = effects
      .filter((effect) => effect.is(colour))
      .map(({ value }) => Decoration.mark({ class: value.stream }).range(value.from, value.to));
    return old.map(changes).update({ add });
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Output {
  /** @type {Piece[]} */
  #waiting = [];
  #timer = 0;
  /** The view stays at the end, from when it is there until the user takes hold of it. */
  #follows = true;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    // A lone carriage return is no line end here, so that a text's length is its length in the view.
    this.view = viewer(parent, "Output", [colours, EditorState.lineSeparator.of("\n")]);
    const scroller = this.view.scrollDOM;
    const hold = () => {
      this.#follows = false;
    };
    for (const type of ["wheel", "pointerdown", "keydown"]) scroller.addEventListener(type, hold, { passive: true });
    scroller.addEventListener("scroll", () => {
      this.#follows ||= scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
    });
  }

  clear() {
    this.#waiting = [];
    this.#follows = true;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length } });
  }

  /** @param {Piece[]} pieces */
  write(pieces) {
    for (const piece of pieces) {
      const last = this.#waiting.at(-1);
      if (last?.stream === piece.stream) last.text += piece.text;
      else this.#waiting.push(piece);
    }
    this.#timer ||= window.setTimeout(() => this.flush(), pause);
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { view } = this;
    const from = view.state.doc.length;
    const effects = [];
    let insert = "";
    for (const { stream, text } of this.#waiting.splice(0)) {
      const start = from + insert.length;
      if (stream !== "stdout" && text) effects.push(colour.of({ from: start, to: start + text.length, stream }));
      insert += text;
    }
    view.dispatch({ changes: { from, insert }, effects });
    const excess = view.state.doc.length - capacity;
    if (excess > dropped.length) {
      const note = colour.of({ from: 0, to: dropped.length - 1, stream: "comment" });
      view.dispatch({ changes: { from: 0, to: excess, insert: dropped }, effects: note });
    }
    const { doc } = view.state;
    if (this.#follows) view.dispatch({ effects: EditorView.scrollIntoView(doc.line(doc.lines).from) });
  }
}
