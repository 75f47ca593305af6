// The calls of bindings that follow a bind file, and their arguments. See support.js for the form of this file.

import { lend, Machine, unshared, wrong } from "./support.js";

/**
 * A call in progress. What is in later runs when it ends; what is in undo, only if it fails.
 * @typedef {{ outer: Frame | null, top: number, stack: number, held: number, loans: number, ok: boolean,
 *   thrown: unknown[] | null, later: Cleanup[] | null, undo: Cleanup[] | null }} Frame
 * @typedef {() => void} Cleanup
 */

// Thrown by a function whose result says that it has failed.
export class StatusError extends Error {
  /**
   * @param {string} name
   * @param {number} code
   * @param {string | null} message
   */
  constructor(name, code, message) {
    super(`${name}: ${message || `status ${code}`}`);
    this.name = "StatusError";
    this.code = code;
  }
}

// A view of the module's own memory, noted before growth can detach it.
export class Pinned {
  /** @param {any} view */
  constructor(view) {
    this.address = view.byteOffset;
    this.length = view.length;
    this.kind = view[Symbol.toStringTag];
  }
}

/** @type {(cleanups: Cleanup[] | null) => void} */
export function runAll(cleanups) {
  while (cleanups?.length) cleanups.pop()?.();
}

// Arguments go in an arena, or if they are large or kept in blocks from the module's allocator.
export class Calls extends Machine {
  top = 0;
  end = 0;
  stackTop = 0;
  // How many elements the latest argument has.
  count = 0;
  lastKey = 0;
  /** @type {any} */
  exports = null;
  /** @type {Frame} */
  frame = /** @type {any} */ (null);
  // The objects that the calls in progress were given.
  /** @type {import("./lives.js").Life[]} */
  held = [];
  /** @type {Cleanup[] | null} */
  keeping = null;
  memoryBytes = new Uint8Array(0);
  encoder = new TextEncoder();
  decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** @param {any} exports */
  attach(exports) {
    super.attach(exports);
    this.exports = exports;
    this.stackTop = this.stack.value;
  }

  // This comes after the module's constructors, which its allocator may need.
  start() {
    const arena = 16384;
    this.top = this.take(arena);
    this.end = this.top + arena;
  }

  /** @returns {any} */
  enter() {
    const [outer, held, loans] = [this.frame, this.held.length, this.loans.length];
    const stack = outer ? this.stack.value : this.stackTop; // to read a global is slow
    this.frame = { outer, top: this.top, stack, held, loans, ok: false, thrown: null, later: null, undo: null };
    this.firstLoan = loans;
    return this.frame;
  }

  // Returns the result of a call that has succeeded, unless one of its callbacks has not.
  /** @type {<T>(result?: T) => T | undefined} */
  done(result) {
    if (this.frame.thrown) throw this.frame.thrown[0];
    this.frame.ok = true;
    return result;
  }

  /** @param {any} frame */
  leave(frame) {
    this.frame = frame.outer;
    this.top = frame.top;
    while (this.held.length > frame.held) this.held.pop();
    if (!frame.ok) this.stack.value = frame.stack;
    if (this.loans.length > frame.loans) this.repay(frame.loans);
    this.firstLoan = frame.outer ? frame.outer.loans : 0;
    if (!frame.ok) runAll(frame.undo);
    if (frame.later) runAll(frame.later);
  }

  /** @param {Cleanup} cleanup */
  later(cleanup) {
    this.frame.later ??= [];
    (this.keeping ?? this.frame.later).push(cleanup);
  }

  /** @type {(at: number, free: (at: number) => unknown) => void} */
  freeLater(at, free) {
    if (at) this.later(() => free(at));
  }

  /** @param {Cleanup} cleanup */
  onFailure(cleanup) {
    this.frame.undo ??= [];
    this.frame.undo.push(cleanup);
  }

  /** @type {(name: string, code: number, message: number) => unknown} */
  failure(name, code, message) {
    return this.frame.thrown ? this.frame.thrown[0] : new StatusError(name, code, this.readText(message));
  }

  // Saves what a callback has thrown until C has returned, and so has put its own state in order.
  /** @param {unknown} error */
  postpone(error) {
    const isFatal = error instanceof WebAssembly.RuntimeError || Object(error).name === "ExitError";
    if (!this.frame.outer || isFatal) throw error;
    this.frame.outer.thrown ??= [error];
  }

  // Returns a zeroed block.
  /** @param {number} size */
  take(size) {
    const at = Number.isInteger(size) && size >= 0 && size < 2 ** 32 ? this.malloc(size || 1) >>> 0 : 0;
    if (!at) throw new RangeError(`the memory has no room for ${size} bytes`);
    this.bytes(at, size).fill(0);
    return at;
  }

  // Growth leaves a view with no elements, or if the memory is shared with too few.
  /** @param {number} end */
  upTo(end) {
    if (this.memoryBytes.length < end) this.memoryBytes = /** @type {any} */ (this.bytes(0));
    return this.memoryBytes;
  }

  /** @type {(size: number, align?: number) => number} */
  reserve(size, align = 16) {
    const at = Math.ceil(this.top / align) * align;
    if (size >= 0 && at + size < this.end && !this.keeping) {
      this.top = at + size;
      this.upTo(this.end).fill(0, at, this.top);
      return at;
    }
    const block = this.take(size < 0 ? size : size + align - 1);
    this.later(() => this.exports.__irwasm_free(block));
    return Math.ceil(block / align) * align;
  }

  // Makes an argument that outlasts the call, and returns it with what frees it.
  /** @type {(lower: () => number) => [number, Cleanup[]]} */
  keep(lower) {
    /** @type {Cleanup[]} */
    const cleanups = [];
    this.onFailure(() => runAll(cleanups));
    [this.keeping, this.firstLoan] = [cleanups, this.loans.length];
    try {
      return [lower(), cleanups];
    } finally {
      this.keeping = null;
    }
  }

  /** @type {(text: any, what: string, counted?: boolean) => number} */
  text(text, what, counted) {
    if (typeof text !== "string") wrong(what, "a string", text);
    const [at, short] = [this.top, 32];
    if (at + 3 * text.length < this.end && !this.keeping) {
      const bytes = this.upTo(this.end);
      let size = 0;
      for (; size < text.length && text.length <= short; size++) {
        const code = text.charCodeAt(size);
        if (code === 0 || code > 127) break;
        bytes[at + size] = code;
      }
      // A browser encodes into no shared memory.
      if (size === text.length || (bytes.buffer instanceof ArrayBuffer && (counted || !text.includes("\0")))) {
        if (size < text.length) size = this.encoder.encodeInto(text, bytes.subarray(at, this.end)).written;
        bytes[at + size] = 0;
        this.top = at + size + 1;
        this.count = size;
        return at;
      }
    }
    if (!counted && text.includes("\0")) throw new TypeError(`${what} has a NUL, which would end it`);
    const encoded = this.encoder.encode(text);
    const block = this.reserve(encoded.length + 1);
    this.bytes(block).set(encoded);
    this.count = encoded.length;
    return block;
  }

  // Stands for a string, an array or a list that is null.
  nothing() {
    this.count = 0;
    return 0;
  }

  /** @type {(at: number, size?: number) => string | null} */
  readText(at, size) {
    if (!at) return null;
    const bytes = this.bytes(at, size);
    const end = size ?? bytes.indexOf(0);
    return this.decoder.decode(unshared(end < 0 ? bytes : bytes.subarray(0, end)));
  }

  /** @param {any} value */
  pin(value) {
    return ArrayBuffer.isView(value) && value.buffer === this.view.buffer ? new Pinned(value) : value;
  }

  /** @type {(value: any, kinds: string[], written: boolean, what: string) => number} */
  numbers(value, kinds, written, what) {
    const pinned = value instanceof Pinned;
    if (!kinds.includes(pinned ? value.kind : ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag))) {
      wrong(what, `a ${kinds.join(" or ")}`, value);
    }
    this.count = value.length;
    return pinned ? value.address : lend(this, value, written, what);
  }

  /** @type {(Class: any, at: number, count: number) => any} */
  readArray(Class, at, count) {
    return at ? new Class(this.bytes(at, count * Class.BYTES_PER_ELEMENT).slice().buffer) : null;
  }

  /** @type {(at: number, copy: ArrayBufferView | null) => void} */
  writeArray(at, copy) {
    if (copy) this.bytes(at).set(new Uint8Array(copy.buffer));
  }

  // A list ends with a zeroed element, as argv does.
  /** @type {(items: any, size: number, what: string, store: (at: number, item: any) => void) => number} */
  list(items, size, what, store) {
    if (!Array.isArray(items)) wrong(what, "an array", items);
    const count = items.length;
    const at = this.reserve((count + 1) * size);
    for (let i = 0; i < count; i++) store(at + i * size, items[i]);
    this.count = count;
    return at;
  }

  // Returns what copies back the elements that C has since changed. A pointer that it has moved keeps its item.
  /** @type {(items: any[], at: number, size: number, pointers: boolean) => (load: (at: number) => any) => void} */
  watch(items, at, size, pointers) {
    const [given, before] = [[...items], this.bytes(at, items.length * size).slice()];
    return (load) => {
      const [after, old] = [this.bytes(at, before.length).slice(), new DataView(before.buffer)];
      let moved;
      for (let byte = 0; byte < after.length; byte++) {
        if (after[byte] === before[byte]) continue;
        const i = Math.floor(byte / size);
        if (pointers) moved ??= new Map(given.map((item, k) => [old.getUint32(k * size, true), item]));
        items[i] = moved?.get(this.loadAddress(at + i * size)) ?? load(at + i * size);
        byte = (i + 1) * size - 1;
      }
    };
  }

  // A list without a length ends with a null pointer.
  /** @type {(at: number, length: number | null, size: number, load: (at: number) => any) => any[] | null} */
  readList(at, length, size, load) {
    if (!at) return null;
    let count = length ?? 0;
    while (length === null && this.loadAddress(at + count * size)) count++;
    this.bytes(at, count * size); // which throws if the count is wild
    return Array.from({ length: count }, (_, i) => load(at + i * size));
  }

  /** @param {number} at */
  loadAddress(at) {
    return this.view.getUint32(at, true);
  }

  /** @type {(at: number, address: number) => void} */
  storeAddress(at, address) {
    this.view.setUint32(at, address, true);
  }

  /** @type {(value: any, what: string) => number} */
  address(value, what) {
    return value === null ? 0 : value === value >>> 0 ? value : wrong(what, "an address or null", value);
  }

  /** @type {(count: number, least: number, most: number, what: string) => number} */
  counted(count, least, most, what) {
    if (least <= count && count <= most) return count;
    throw new RangeError(`${what} must have ${least === most ? "" : "at most "}${most} elements, not ${count}`);
  }

  key() {
    this.lastKey = (this.lastKey % 0x7fffffff) + 1;
    return this.lastKey;
  }
}

// The functions that C can call through one parameter, by their user data or else their slot.
export class Callbacks {
  /** @type {Map<number, Function>} */
  functions = new Map();

  /**
   * @param {Calls} m
   * @param {string} name
   * @param {number} slots
   */
  constructor(m, name, slots) {
    this.m = m;
    this.name = name;
    this.slots = slots;
  }

  // Returns a function pointer. A function that is not kept hides that of an outer call.
  /** @type {(callback: any, what: string, data?: number) => number} */
  add(callback, what, data) {
    if (callback === null) return 0;
    if (typeof callback !== "function") wrong(what, "a function", callback);
    let slot = 0;
    while (this.slots > 1 && this.functions.has(slot)) slot++;
    if (slot === this.slots) throw new RangeError(`${what}: C keeps ${slot} such callbacks already`);
    const key = data ?? slot;
    const hidden = this.functions.get(key);
    this.functions.set(key, callback);
    this.m.later(() => (hidden ? this.functions.set(key, hidden) : this.functions.delete(key)));
    return this.m.exports[this.name](slot);
  }

  /** @param {number} key */
  find(key) {
    const callback = this.functions.get(key);
    if (!callback) throw new TypeError("C has called a callback that it was only lent: its rule needs kept");
    return callback;
  }
}
