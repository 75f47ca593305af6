// The menu of programs. An example never changes: an edit makes a draft of it, which the browser stores.

import { notify } from "./dom.js";

/** @typedef {{title: string, source: string}} Program */

const draftPrefix = "irwasm.draft.";

/**
 * Returns what is stored, or nothing if the browser forbids storage.
 * @returns {Record<string, string>}
 */
function stored() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @returns {any} undefined if it is missing or damaged
 */
export function recall(key) {
  try {
    return JSON.parse(stored()[key]);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} whether it was stored
 */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
const isDraft = (key) => key.startsWith(draftPrefix);

export class Programs {
  /** @type {Map<string, Program>} by title for an example, and by storage key for a draft */
  #all = new Map();
  #menu;
  /** The key of the draft that has been edited ever since it was made, if any. */
  #fresh = "";
  /** The keys of the drafts whose latest text could not be stored. */
  #unsaved = new Set();

  /**
   * @param {HTMLSelectElement} menu
   * @param {Program[]} examples
   */
  constructor(menu, examples) {
    this.#menu = menu;
    for (const example of examples) this.#all.set(example.title, example);
    for (const key of Object.keys(stored()).filter(isDraft)) {
      const draft = recall(key);
      if (typeof draft?.source === "string") this.#all.set(key, draft);
    }
    this.key = examples[0].title;
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size > 0) event.preventDefault();
    });
  }

  get isDraft() {
    return isDraft(this.key);
  }

  /**
   * Selects a program, or stays with the present one if there is none such, and returns its source.
   * @param {string} key
   */
  choose(key) {
    this.#fresh = "";
    this.#select(this.#all.has(key) ? key : this.key);
    return this.#current.source;
  }

  /**
   * Keeps the editor's text, in the selected draft or a new one.
   * @param {string} source
   */
  keep(source) {
    const same = this.#find(source);
    if (same) {
      // Undoing all edits leaves no draft. Undoing a choice in the menu goes back, and changes neither program.
      if (this.#fresh && !isDraft(same)) this.#forget(this.#fresh);
      this.choose(same);
    } else if (this.isDraft && (this.#unsaved.has(this.key) || recall(this.key)?.source === this.#current.source)) {
      this.#save(this.key, { ...this.#current, source });
    } else {
      // It is an example, or another tab has changed the draft.
      this.#add(source, this.#current.title.replace(/^Draft \d+: /, ""));
      this.#fresh = this.key;
    }
  }

  /**
   * Selects the program that has this source, as a new draft if need be, and returns the source.
   * @param {string} source
   * @param {string} origin
   */
  receive(source, origin) {
    return this.choose(this.#find(source) ?? this.#add(source, origin));
  }

  /** Deletes the selected draft, and returns the source of the first example. */
  delete() {
    this.#forget(this.key);
    return this.choose(Array.from(this.#all.keys())[0]);
  }

  get #current() {
    return /** @type {Program} */ (this.#all.get(this.key));
  }

  /** @param {string} source */
  #find(source) {
    if (this.#current.source === source) return this.key;
    return Array.from(this.#all).find(([, program]) => program.source === source)?.[0];
  }

  /**
   * @param {string} source
   * @param {string} origin
   */
  #add(source, origin) {
    const taken = [...this.#all.keys(), ...Object.keys(stored())].filter(isDraft);
    const number = 1 + Math.max(0, ...taken.map((key) => Number(key.slice(draftPrefix.length)) || 0));
    this.#save(draftPrefix + number, { title: `Draft ${number}: ${origin}`, source });
    this.#select(draftPrefix + number);
    return this.key;
  }

  /**
   * @param {string} key
   * @param {Program} draft
   */
  #save(key, draft) {
    this.#all.set(key, draft);
    if (store(key, draft)) {
      this.#unsaved.delete(key);
    } else if (!this.#unsaved.has(key)) {
      this.#unsaved.add(key);
      notify("The browser would not store this draft, so a reload would lose it. Share gives a link that holds it.");
    }
  }

  /** @param {string} key */
  #forget(key) {
    this.#all.delete(key);
    this.#unsaved.delete(key);
    delete stored()[key];
  }

  /** @param {string} key */
  #select(key) {
    const [examples, drafts] = ["Examples", "Your drafts"].map((label) =>
      Object.assign(document.createElement("optgroup"), { label }),
    );
    for (const [each, { title }] of this.#all) (isDraft(each) ? drafts : examples).append(new Option(title, each));
    this.#menu.replaceChildren(...[examples, drafts].filter((group) => group.childElementCount > 0));
    this.#menu.value = key;
    this.key = key;
  }
}
