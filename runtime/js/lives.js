// Who owns each object in C, for bindings that follow a bind file. See support.js for the form of this file.
// The Go bindings keep the same accounts, in ../gobind/_support/life.go.

import { Calls, runAll } from "./calls.js";
import { wrong } from "./support.js";

/**
 * @typedef {import("./calls.js").Cleanup} Cleanup
 * @typedef {{ new (life: Life): Handle, kind: string }} Kind
 */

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
    this.close();
  }
}

export class Library extends Calls {
  forever = this.scope();

  /** @type {(cleanups: Cleanup[], owner: Life | null) => void} */
  give(cleanups, owner) {
    if (!owner) this.later(() => runAll(cleanups));
    else for (const cleanup of cleanups.splice(0)) owner.root.cleanups.push(cleanup);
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
  /** @type {(part: Life | null, seen?: Life[]) => void} */
  checkIdle(part, seen = []) {
    const life = part?.root;
    if (!life || this.frame.held === 0 || seen.includes(life)) return;
    if (this.held.some((other, i) => i < this.frame.held && other.root === life)) {
      throw new TypeError("a call in progress is using the handle");
    }
    for (const keeper of life.keepers?.keys() ?? []) this.checkIdle(keeper, [...seen, life]);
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
