// What bindings that follow a bind file are made of; see support.js. The Go bindings
// keep the same accounts, in ../gobind/_support.

import { lend, Machine, unshared, wrong } from "./support.js";

/**
 * A call in progress. What is in later runs when it ends; what is in undo, only if it fails.
 * @typedef {{ outer: Frame | null, top: number, stack: number, held: number, loans: number, ok: boolean,
 *   thrown: unknown[] | null, later: Cleanup[] | null, undo: Cleanup[] | null }} Frame
 * @typedef {() => void} Cleanup
 * @typedef {{ new (life: Life): Handle, kind: string }} Kind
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

// What is known of an object in C. One that has an owner is borrowed, and lasts for one era of that.
export class Life {
  ended = false;
  era = 0;
  // The library, or a callback's caller, owns what has this as its root.
  foreign = false;
  /** @type {((address: number) => unknown) | null} */
  free = null;
  /** @type {Cleanup[]} */
  cleanups = [];
  // The objects that point to this one, or into it, and so must end before it.
  /** @type {Map<Life, Life> | null} */
  keepers = null;
  // The reverse.
  /** @type {Life[]} */
  keeps = [];
  // What it keeps together with the objects that were split from it.
  /** @type {{ users: number, cleanups: Cleanup[] } | null} */
  shared = null;
  // The memory that fields point to, by the address of the field.
  /** @type {Map<number, { start: number, cleanups: Cleanup[] }> | null} */
  fields = null;

  /**
   * @param {Library} m
   * @param {number} address
   * @param {Life | null} owner
   */
  constructor(m, address, owner) {
    this.m = m;
    this.address = address;
    this.owner = owner;
    this.since = owner ? owner.era : 0;
  }

  get alive() {
    let life = /** @type {Life} */ (this);
    while (life.owner && life.since === life.owner.era) life = life.owner;
    return !life.owner && !life.ended;
  }

  get root() {
    let life = /** @type {Life} */ (this);
    while (life.owner) life = life.owner;
    return life;
  }
}

export class Handle {
  #life;

  /** @param {Life} life */
  constructor(life) {
    if (!(life instanceof Life)) throw new TypeError("only the library makes handles");
    this.#life = life;
  }

  /** @type {(handle: Handle) => Life} */
  static lifeOf = (handle) => handle.#life;

  close() {
    this.#life.m.close(this.#life);
  }

  [Symbol.dispose ?? Symbol.for("Symbol.dispose")]() {
    this.#life.m.close(this.#life);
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
export class Library extends Machine {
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
  /** @type {Life[]} */
  held = [];
  /** @type {Cleanup[] | null} */
  keeping = null;
  forever = this.scope();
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

  /** @type {(cleanups: Cleanup[], owner: Life | null) => void} */
  give(cleanups, owner) {
    if (!owner) this.later(() => runAll(cleanups));
    else for (const cleanup of cleanups.splice(0)) owner.root.cleanups.push(cleanup);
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

  scope() {
    return Object.assign(new Life(this, 0, null), { foreign: true });
  }

  // Returns the owner of what C lends to a callback.
  callbackScope() {
    const scope = this.scope();
    this.later(() => void Object.assign(scope, { ended: true }));
    return scope;
  }

  /** @type {(handle: any, Class: Kind, what: string) => Life} */
  hold(handle, Class, what) {
    if (!(handle instanceof Class)) {
      if (!(handle instanceof Handle)) wrong(what, `a ${Class.kind}`, handle);
      throw new TypeError(`${what} must be a ${Class.kind}, not a ${/** @type {any} */ (handle.constructor).kind}`);
    }
    const life = Handle.lifeOf(handle);
    if (life.m !== this) throw new TypeError(`${what} belongs to another instance`);
    if (!life.alive) throw new TypeError(`${what} is used after ${life.owner ? "its loan has ended" : "being freed"}`);
    this.held.push(life);
    return life;
  }

  /** @type {(Class: Kind, life: Life | null) => Handle | null} */
  handle(Class, life) {
    return life && new Class(life);
  }

  /** @type {(address: number, owner: Life | null) => Life | null} */
  borrow(address, owner) {
    return address ? new Life(this, address, (owner ?? this.forever).root) : null;
  }

  /** @type {(address: number, free: Life["free"]) => Life | null} */
  own(address, free) {
    if (!address) return null;
    const life = new Life(this, address, null);
    life.free = free;
    this.onFailure(() => this.close(life));
    return life;
  }

  /** @param {number} size */
  make(size) {
    const life = /** @type {Life} */ (this.own(this.take(size), null));
    life.cleanups.push(() => this.exports.__irwasm_free(life.address));
    return life;
  }

  /** @type {(life: Life | null, owner: Life | null, what: string) => void} */
  checkOwned(life, owner, what) {
    if (life?.owner) throw new TypeError(`${what} is borrowed, so it cannot be freed or given away`);
    if (life && owner?.root === life) throw new TypeError(`${what} cannot be given to itself`);
  }

  // Refuses to free an object, or a part of one, under a call that has been given it.
  /** @type {(life: Life | undefined, seen?: Life[]) => void} */
  checkIdle(life, seen = []) {
    if (!life || this.frame.held === 0 || seen.includes(life)) return;
    if (this.held.some((other, i) => i < this.frame.held && other.root === life)) {
      throw new TypeError("a call in progress is using the handle");
    }
    for (const keeper of life.keepers?.keys() ?? []) this.checkIdle(keeper.root, [...seen, life]);
  }

  // Comes just before C frees an object.
  /** @param {Life | null} life */
  finish(life) {
    if (!life) return;
    if (life.ended) throw new TypeError("the handle is freed twice");
    this.checkIdle(life);
    life.ended = true;
    this.later(() => {
      for (const field of life.fields?.values() ?? []) runAll(field.cleanups);
      runAll(life.cleanups);
      this.unshare(life.shared);
    });
    if (life.keepers) for (const keeper of [...life.keepers.keys()]) this.close(keeper.root);
  }

  /** @param {Life} life */
  close(life) {
    if (life.ended || life.owner || life.foreign) return;
    const frame = this.enter();
    try {
      this.finish(life);
      life.free?.(life.address);
      this.done();
    } finally {
      this.leave(frame);
    }
  }

  // Makes an object a part of another, from which it is then borrowed.
  /** @type {(life: Life | null, owner: Life | null) => void} */
  adopt(life, owner) {
    const root = owner?.root;
    if (!life || !root) return;
    [life.owner, life.since] = [root, root.era];
    for (const field of life.fields?.values() ?? []) this.give(field.cleanups, root);
    this.give(life.cleanups, root);
    if (life.shared && life.shared === root.shared) this.unshare(life.shared);
    else if (life.shared) root.cleanups.push(() => this.unshare(life.shared));
    for (const [keeper, kept] of life.keepers ?? []) this.depend(kept, keeper);
  }

  /** @type {(kept: Life | null, keeper: Life | null) => void} */
  depend(kept, keeper) {
    const [root, user] = [kept?.root, keeper?.root];
    if (!kept || !root || !user || root === user || root.foreign) return;
    if (user === this.forever) return this.adopt(root, user);
    root.keepers ??= new Map();
    if (user.foreign || root.keepers.has(user)) return;
    root.keepers.set(user, kept);
    user.keeps.push(kept);
    user.cleanups.push(() => root.keepers?.delete(user));
  }

  // Ends all that is borrowed from the owner of life, but for life itself.
  /** @param {Life | null} life */
  invalidate(life) {
    if (!life) return;
    const root = life.root;
    life.era++;
    if (life !== root) [life.owner, life.since] = [root, ++root.era];
    // An iterator lends the parts of what it keeps.
    for (const kept of root.keeps) if (kept.root !== root) kept.root.era++;
    for (const whole of [root, ...root.keeps.map((kept) => kept.root)]) {
      for (const [keeper, kept] of [...(whole.keepers ?? [])]) {
        if (keeper.root === root) continue;
        if (kept.alive) keeper.era++;
        else this.close(keeper.root);
      }
    }
  }

  // A part that has been taken out of a whole may point to anything that was kept for that.
  /** @type {(part: Life | null, whole: Life | null) => void} */
  split(part, whole) {
    const root = whole?.root;
    if (!part || part.owner || !root || root.foreign) return;
    root.shared ??= { users: 1, cleanups: [] };
    for (const cleanup of root.cleanups.splice(0)) root.shared.cleanups.push(cleanup);
    part.shared = root.shared;
    part.shared.users++;
  }

  /** @param {Life["shared"]} shared */
  unshare(shared) {
    if (shared && --shared.users === 0) runAll(shared.cleanups);
  }

  // Points a field to new memory, and frees what it was given before.
  /** @type {(life: Life, offset: number, lower: () => number) => void} */
  setField(life, offset, lower) {
    const [root, at] = [life.root, life.address + offset];
    this.checkIdle(root);
    const [start, cleanups] = this.keep(lower);
    root.fields ??= new Map();
    this.give(root.fields.get(at)?.cleanups ?? [], null);
    root.fields.set(at, { start, cleanups: cleanups.splice(0) });
    this.storeAddress(at, start);
  }

  // Returns the numbers that C has written through a field, which it has moved past them.
  /** @type {(Class: any, life: Life, offset: number) => any} */
  written(Class, life, offset) {
    const at = life.address + offset;
    const start = life.root.fields?.get(at)?.start;
    return start ? this.readArray(Class, start, (this.loadAddress(at) - start) / Class.BYTES_PER_ELEMENT) : new Class();
  }
}

// The functions that C can call through one parameter, by their user data or else their slot.
export class Callbacks {
  /** @type {Map<number, Function>} */
  functions = new Map();

  /**
   * @param {Library} m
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

// The helpers for where no rule fits.
/** @param {Library} m */
export function rawHelpers(m) {
  /** @type {(at: any) => number} */
  const address = (at) => m.address(at, "the address");
  return Object.freeze({
    allocate: (/** @type {number} */ size) => m.take(size),
    free: (/** @type {number} */ at) => void m.exports.__irwasm_free(address(at)),
    /** @param {string} text */
    newString(text) {
      const bytes = m.encoder.encode(text);
      const at = m.take(bytes.length + 1);
      m.bytes(at).set(bytes);
      return at;
    },
    readString: (/** @type {number} */ at, /** @type {number=} */ size) => m.readText(address(at), size),
    bytes: (/** @type {number} */ at, /** @type {number} */ size) => m.bytes(address(at), size),
    /** @param {Handle} handle */
    addressOf(handle) {
      const life = Handle.lifeOf(handle);
      if (life.m !== m || !life.alive) throw new TypeError("the handle has ended, or belongs to another instance");
      return life.address;
    },
  });
}
