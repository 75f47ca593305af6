// What generated bindings are made of. Each gets only the declarations that it uses, without
// their type comments. A declaration starts with "export" at the start of a line.

/**
 * @typedef {{ size: number,
 *   pin?(value: any, m: Machine): any,
 *   load(m: Machine, at: number): any,
 *   store(m: Machine, at: number, value: any, what: string): void }} Type
 * @typedef {{ address: number, size: number }} Block
 * @typedef {{ bytes: Uint8Array, address: number, written: boolean }} Loan
 * @typedef {{ top: number, blocks: number, loans: number, outer: number }} Mark
 */

/** @type {(what: string, expected: string, value: unknown) => never} */
export function wrong(what, expected, value) {
  const shown = value === null || typeof value === "number" ? value : typeof value;
  throw new TypeError(`${what} must be ${expected}, not ${shown}`);
}

// A browser decodes no text that lies in a shared memory.
/** @type {(bytes: Uint8Array) => Uint8Array} */
export function unshared(bytes) {
  return bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice();
}

// An instance's memory, and the room in it for the arguments of the calls in progress.
export class Machine {
  /** @type {Block[]} */
  spare = [];
  /** @type {Block[]} */
  blocks = [];
  /** @type {Loan[]} */
  loans = [];
  firstLoan = 0;
  lastView = new DataView(new ArrayBuffer(0));

  /** @param {any} exports */
  attach(exports) {
    /** @type {WebAssembly.Memory} */
    this.memory = exports.memory;
    this.stack = exports.__stack_pointer ?? { value: 0 };
    this.malloc = exports.__irwasm_malloc;
  }

  // Growing the memory replaces its buffer.
  /** @returns {DataView} */
  get view() {
    const buffer = /** @type {WebAssembly.Memory} */ (this.memory).buffer;
    if (this.lastView.buffer !== buffer) this.lastView = new DataView(buffer);
    return this.lastView;
  }

  /** @type {(at: number, size?: number) => Uint8Array} */
  bytes(at, size) {
    return new Uint8Array(this.view.buffer, at, size);
  }

  /** @returns {Mark} */
  enter() {
    const mark = { top: this.stack.value, blocks: this.blocks.length, loans: this.loans.length, outer: this.firstLoan };
    this.firstLoan = mark.loans;
    return mark;
  }

  // This also frees the frames that a trap has left on the stack.
  /** @param {Mark} mark */
  leave(mark) {
    this.stack.value = mark.top;
    this.firstLoan = mark.outer;
    if (this.blocks.length > mark.blocks) this.spare.push(...this.blocks.splice(mark.blocks));
    if (this.loans.length > mark.loans) this.repay(mark.loans);
  }

  /** @param {number} first */
  repay(first) {
    for (const { bytes, address, written } of this.loans.splice(first)) {
      if (written && bytes.length) bytes.set(this.bytes(address, bytes.length));
    }
  }

  // Returns zeroed memory that lasts until the call ends. Most of the stack is left to the callee.
  /** @type {(size: number, align?: number) => number} */
  reserve(size, align = 16) {
    const top = this.stack.value >>> 0;
    const start = size + align <= top / 8 ? top - size : this.block(size + align) + align - 1;
    const at = start - (start % align);
    if (at < top) this.stack.value = at;
    this.bytes(at, size).fill(0);
    return at;
  }

  // Blocks are kept for later calls. Doubling keeps ever larger arguments from taking quadratic room.
  /** @param {number} size */
  block(size) {
    const found = this.spare.findIndex((block) => block.size >= size);
    const block =
      found >= 0
        ? this.spare.splice(found, 1)[0]
        : (this.allocate(Math.max(size, ...this.spare.map((block) => 2 * block.size))) ?? this.allocate(size));
    if (!block) throw new RangeError(`the memory has no room for ${size} bytes`);
    this.blocks.push(block);
    return block.address;
  }

  /** @param {number} size */
  allocate(size) {
    if (size >= 2 ** 32) return null;
    if (this.malloc) {
      const address = this.malloc(size) >>> 0;
      return address ? { address, size } : null;
    }
    try {
      return { address: /** @type {WebAssembly.Memory} */ (this.memory).grow(Math.ceil(size / 65536)) * 65536, size };
    } catch {
      return null;
    }
  }

  /** @type {(type: Type, value: unknown, what: string, align?: number) => number} */
  copy(type, value, what, align) {
    const at = this.reserve(type.size, align);
    type.store(this, at, value, what);
    return at;
  }
}

// A type has a size, and can load and store itself. A scalar also lowers a
// JavaScript value to a wasm one, and lifts that back.
/**
 * @type {(size: number, accessor: string, lower: (value: any, what: string, m: Machine) => any,
 *   lift: (raw: any, m: Machine) => any, stored?: (raw: any) => any) => any}
 */
export function scalar(size, accessor, lower, lift, stored = (/** @type {any} */ raw) => raw) {
  const get = /** @type {any} */ (DataView.prototype)[`get${accessor}`];
  const set = /** @type {any} */ (DataView.prototype)[`set${accessor}`];
  /** @type {Type} */
  const type = {
    size,
    load: (m, at) => lift(get.call(m.view, at, true), m),
    store(m, at, value, what) {
      const raw = stored(lower(value, what, m));
      set.call(m.view, at, raw, true);
    },
  };
  return { ...type, lower, lift };
}

// An integer that is too large wraps, as in C.
/** @type {(bits: number, signed: boolean) => any} */
export function integer(bits, signed) {
  const size = bits > 16 ? 4 : Math.ceil(bits / 8);
  const unsigned = (/** @type {number} */ n) => (n << (32 - bits)) >>> (32 - bits);
  const lift = signed ? (/** @type {number} */ n) => (n << (32 - bits)) >> (32 - bits) : unsigned;
  /** @type {(value: any, what: string) => number} */
  const lower = (value, what) => (Number.isInteger(value) ? lift(value) : wrong(what, "an integer", value));
  return scalar(size, `Uint${8 * size}`, lower, lift, unsigned);
}

/** @type {(m: Machine, at: number, size: number) => bigint} */
export function loadBits(m, at, size) {
  return m.bytes(at, size).reduceRight((n, byte) => (n << 8n) | BigInt(byte), 0n);
}

/** @type {(m: Machine, at: number, size: number, n: bigint) => void} */
export function storeBits(m, at, size, n) {
  for (let i = 0; i < size; i++) m.view.setUint8(at + i, Number((n >> BigInt(8 * i)) & 255n));
}

/** @type {(bits: number, signed: boolean) => any} */
export function bigInteger(bits, signed) {
  const lift = (/** @type {bigint} */ n) => (signed ? BigInt.asIntN(bits, n) : BigInt.asUintN(bits, n));
  /** @type {(value: any, what: string) => bigint} */
  const lower = (value, what) => (typeof value === "bigint" ? lift(value) : wrong(what, "a BigInt", value));
  if (bits <= 64) return scalar(8, "BigUint64", lower, lift, (n) => BigInt.asUintN(bits, n));
  /** @type {Type} */
  const type = {
    size: bits / 8,
    load: (m, at) => lift(loadBits(m, at, type.size)),
    store: (m, at, value, what) => storeBits(m, at, type.size, lower(value, what)),
  };
  return type;
}

/** @param {number} bits */
export function float(bits) {
  /** @type {(value: any, what: string) => number} */
  const lower = (value, what) => (typeof value === "number" ? value : wrong(what, "a number", value));
  return scalar(bits / 8, `Float${bits}`, lower, (x) => x);
}

export function boolean() {
  /** @type {(value: any, what: string) => number} */
  const lower = (value, what) => (typeof value === "boolean" ? +value : wrong(what, "a boolean", value));
  return scalar(1, "Uint8", lower, (n) => (n & 1) === 1);
}

/** @type {(type: any, shift: number, bits: number, signed: boolean) => Type} */
export function bitField(type, shift, bits, signed) {
  const size = Math.ceil((shift + bits) / 8);
  return {
    size,
    load(m, at) {
      const n = (signed ? BigInt.asIntN : BigInt.asUintN)(bits, loadBits(m, at, size) >> BigInt(shift));
      return type.size > 4 ? n : type.lift(Number(n));
    },
    store(m, at, value, what) {
      const n = BigInt.asUintN(bits, BigInt(type.lower(value, what))) << BigInt(shift);
      const mask = BigInt.asUintN(bits, -1n) << BigInt(shift);
      storeBits(m, at, size, (loadBits(m, at, size) & ~mask) | n);
    },
  };
}

// Copies a typed array into the memory. Arguments that share bytes here share them there.
/** @type {(m: Machine, view: ArrayBufferView, written: boolean, what: string) => number} */
export function lend(m, view, written, what) {
  if (/** @type {any} */ (view.buffer).detached) throw new TypeError(`${what} is a view of a detached buffer`);
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (const loan of m.loans.slice(m.firstLoan)) {
    const start = bytes.byteOffset - loan.bytes.byteOffset;
    if (loan.bytes.buffer !== bytes.buffer || start >= loan.bytes.length || start + bytes.length <= 0) continue;
    if (start >= 0 && start + bytes.length <= loan.bytes.length) {
      loan.written ||= written;
      return loan.address + start;
    }
    if (written || loan.written) throw new TypeError(`${what} overlaps an earlier array without being a part of it`);
  }
  const address = m.reserve(bytes.length + 1); // the zero ends a string
  m.bytes(address).set(bytes);
  m.loans.push({ bytes, address, written });
  return address;
}

// arrays names the typed arrays that fit, if not all do; text says that a string does;
// written, that the callee may write; and decoded, that the pointer is read as a string.
/** @param {{ arrays?: string[], text?: boolean, written?: boolean, decoded?: boolean }} options */
export function pointer({ arrays, text, written = false, decoded }) {
  const expected = `${text ? "a string, " : ""}an address or ${arrays ? `a ${arrays.join(" or ")}` : "a typed array"}`;
  const fits = (/** @type {any} */ value) =>
    ArrayBuffer.isView(value) && (arrays?.includes(/** @type {any} */ (value)[Symbol.toStringTag]) ?? true);
  // A view of the memory itself must become an address before anything can grow that.
  /** @type {(value: any, m: Machine) => any} */
  const pin = (value, m) => (fits(value) && value.buffer === m.view.buffer ? value.byteOffset : value);
  /** @type {(given: any, what: string, m: Machine) => number} */
  const lower = (given, what, m) => {
    const value = given === null ? 0 : pin(given, m);
    if (Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 32) return value;
    if (/** @type {any} */ (m).replying) wrong(what, "an address", value);
    if (text && typeof value === "string") return lend(m, new TextEncoder().encode(value), false, what);
    return fits(value) ? lend(m, value, written, what) : wrong(what, expected, value);
  };
  /** @type {(raw: number, m: Machine) => number | string | null} */
  const lift = (raw, m) => {
    if (!decoded) return raw >>> 0;
    if (!raw) return null;
    const bytes = m.bytes(raw >>> 0);
    const end = bytes.indexOf(0);
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(unshared(end < 0 ? bytes : bytes.subarray(0, end)));
  };
  const type = scalar(4, "Uint32", lower, lift);
  // A callback may hand back a struct's string as it has got it.
  /** @type {Type["store"]} */
  const store = (m, at, value, what) => {
    const isAsItWas = /** @type {any} */ (m).replying && typeof value === "string" && value === type.load(m, at);
    if (!isAsItWas) type.store(m, at, value, what);
  };
  return { ...type, pin, store };
}

// What an import returns is stored through this. It takes no strings or arrays, which would have no owner.
/** @type {(m: Machine) => Machine} */
export function replying(m) {
  return Object.create(m, { replying: { value: true } });
}

/** @type {(value: any, length: number, what: string) => void} */
export function checkLength(value, length, what) {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) wrong(what, `an array of ${length}`, value);
  const given = /** @type {any} */ (value).length;
  if (given !== length) wrong(`${what}.length`, `${length}`, given);
}

// Growing the memory detaches the views of it, so those in a list are dealt with first: see pointer.
/** @type {(value: any, m: Machine, typeOf: (i: number) => Type | undefined) => any} */
export function pinList(value, m, typeOf) {
  if (Array.isArray(value)) return value.map((item, i) => typeOf(i)?.pin?.(item, m) ?? item);
  return ArrayBuffer.isView(value) && value.buffer === m.view.buffer ? Array.from(/** @type {any} */ (value)) : value;
}

/** @type {(element: Type, length: number) => Type} */
export function array(element, length) {
  return {
    size: element.size * length,
    pin: (value, m) => (element.pin || !Array.isArray(value) ? pinList(value, m, () => element) : value),
    load: (m, at) => Array.from({ length }, (_, i) => element.load(m, at + i * element.size)),
    store(m, at, value, what) {
      checkLength(value, length, what);
      for (let i = 0; i < length; i++) element.store(m, at + i * element.size, value[i], `${what}[${i}]`);
    },
  };
}

/** @type {(size: number, fields: [number, Type][]) => Type} */
export function tuple(size, fields) {
  return {
    size,
    pin: (value, m) => pinList(value, m, (i) => fields[i]?.[1]),
    load: (m, at) => fields.map(([offset, type]) => type.load(m, at + offset)),
    store(m, at, value, what) {
      checkLength(value, fields.length, what);
      for (const [i, [offset, type]] of fields.entries()) type.store(m, at + offset, value[i], `${what}[${i}]`);
    },
  };
}

/** @type {(size: number, fields: [string, number, Type][]) => Type} */
export function struct(size, fields) {
  // Every field is the object's own before it is assigned, even one named __proto__.
  const blank = Object.fromEntries(fields.map(([name]) => [name, undefined]));
  const pinned = fields.filter(([, , type]) => type.pin);
  return {
    size,
    pin(value, m) {
      if (typeof value !== "object" || value === null) return value;
      let result = value;
      for (const [name, , type] of pinned) {
        const member = type.pin?.(value[name], m);
        if (Object.is(member, value[name])) continue;
        const given = fields.filter(([other]) => other in value);
        result = Object.fromEntries(given.map(([other]) => [other, other === name ? member : result[other]]));
      }
      return result;
    },
    load(m, at) {
      const value = { ...blank };
      for (const [name, offset, type] of fields) value[name] = type.load(m, at + offset);
      return value;
    },
    store(m, at, value, what) {
      if (typeof value !== "object" || value === null) wrong(what, "an object", value);
      for (const [name, offset, type] of fields) type.store(m, at + offset, value[name], `${what}.${name}`);
    },
  };
}

// A union is read as all its members. It is written from one member, or from the bytes of an object that was read.
/** @type {(size: number, fields: [string, number, Type][]) => Type} */
export function union(size, fields) {
  const whole = struct(size, fields);
  const images = new WeakMap();
  return {
    size,
    pin: (value, m) => (images.has(value) ? value : whole.pin?.(value, m)),
    load(m, at) {
      const value = Object.freeze(whole.load(m, at));
      images.set(value, m.bytes(at, size).slice());
      return value;
    },
    store(m, at, value, what) {
      if (images.has(value)) return m.bytes(at).set(images.get(value));
      const given = fields.filter(([name]) => Object.hasOwn(Object(value), name));
      if (given.length !== 1) {
        throw new TypeError(`${what} must have exactly one of ${fields.map(([name]) => name).join(", ")}`);
      }
      return struct(size, given).store(m, at, value, what);
    },
  };
}

/** @type {(imports: any, module: string, name: string) => any} */
export function provided(imports, module, name) {
  // What every object inherits, such as toString, does not count.
  /** @type {(object: any, key: string) => any} */
  const lookUp = (object, key) =>
    key in Object.prototype && !Object.hasOwn(Object(object), key) ? undefined : object?.[key];
  const owner = lookUp(imports, module);
  const value = lookUp(owner, name);
  if (value === undefined) throw new TypeError(`imports.${module}.${name} is missing`);
  return typeof value === "function" ? value.bind(owner) : value;
}

/** @type {(imports: any, module: string, name: string) => Function} */
export function providedFunction(imports, module, name) {
  const value = provided(imports, module, name);
  return typeof value === "function" ? value : wrong(`imports.${module}.${name}`, "a function", value);
}

/** @type {(given: any) => Promise<WebAssembly.Module>} */
export async function compile(given) {
  let source = await given;
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string") source = new URL(source, globalThis.location?.href ?? import.meta.url);
  if (source instanceof URL && source.protocol === "file:" && globalThis.process) {
    const name = "node:fs/promises"; // in a variable, so that bundlers leave it alone
    source = await (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)).readFile(source);
  } else if (source instanceof URL) {
    source = await fetch(source);
  }
  if (typeof source?.arrayBuffer !== "function") return WebAssembly.compile(source);
  if (source.ok === false) throw new Error(`cannot fetch ${source.url}: status ${source.status}`);
  if (source.headers?.get("content-type") === "application/wasm") return WebAssembly.compileStreaming(source);
  return WebAssembly.compile(await source.arrayBuffer());
}

// Thrown by a call in which the program exits.
export class ExitError extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`exit status ${status}`);
    this.name = "ExitError";
    this.status = status;
  }
}

// Returns the exit status of a command.
/** @type {(wasm: any, system: { flush(): void } | null) => number} */
export function runCommand(wasm, system) {
  try {
    wasm._start();
    return 0;
  } catch (error) {
    if (error instanceof ExitError) return error.status;
    wasm.__flush_stdio?.();
    throw error;
  } finally {
    system?.flush();
  }
}
