// The editor and the panes that only show code, all made of CodeMirror.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { syntax } from "./syntax.js";

/**
 * @typedef {import("@codemirror/state").Extension} Extension
 * @typedef {{line: number, column: number, message: string}} Note lines and characters count from 1; line 0 is nowhere
 * @typedef {Note & {severity: "error" | "warning" | "info"}} Mark
 */

// Tab is not bound, so that it leaves the editor. Ctrl+Enter is the page's.
const keys = keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap]);

/**
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {Extension} extensions
 */
function mount(parent, label, extensions) {
  const attributes = EditorView.contentAttributes.of({ "aria-label": label });
  return new EditorView({ parent, extensions: [keys, attributes, extensions] });
}

/**
 * Makes a view whose text can be selected and searched, but not changed.
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {Extension} extensions
 */
export function viewer(parent, label, extensions = syntax) {
  const noKeyboard = EditorView.contentAttributes.of({ inputmode: "none" });
  return mount(parent, label, [EditorState.readOnly.of(true), noKeyboard, extensions]);
}

/**
 * Replaces the text from its first difference on, so that the view stays where it is.
 * @param {EditorView} view
 * @param {string} text
 */
export function show(view, text) {
  const old = view.state.doc.toString();
  let from = 0;
  while (from < old.length && old[from] === text[from]) from++;
  view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) } });
}

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {() => void} edited is told of each change but those of {@link open}
   */
  constructor(parent, edited) {
    const listener = EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged && !transactions.some((each) => each.isUserEvent("open"))) edited();
    });
    this.view = mount(parent, "LLVM IR", [
      [lintGutter(), lineNumbers(), highlightActiveLineGutter()],
      [syntax, bracketMatching(), history(), keymap.of(historyKeymap), listener],
    ]);
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /**
   * Replaces the text. That can be undone, unless there was none.
   * @param {string} text
   */
  open(text) {
    const { length } = this.view.state.doc;
    this.mark([]);
    this.view.dispatch({
      changes: { from: 0, to: length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      userEvent: "open",
      annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(length > 0)],
    });
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const diagnostics = marks
      .filter(({ line }) => line > 0)
      .map((mark) => {
        const from = this.#offset(mark);
        const [token] = /^[-\w.$%@]+|^.?/u.exec(this.view.state.sliceDoc(from, from + 100)) ?? [""];
        return { from, to: from + token.length, severity: mark.severity, message: mark.message };
      });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** @param {Note} note */
  goTo(note) {
    const anchor = this.#offset(note);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** @param {Note} note which may be about an earlier, longer text */
  #offset({ line, column }) {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const before = Array.from(text).slice(0, column - 1);
    return from + before.join("").length;
  }
}
