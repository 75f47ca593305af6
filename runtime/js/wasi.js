// Just enough of WASI preview 1 for the standard streams, arguments, clocks, randomness and exit.
// Generated bindings get the functions that their module imports; see support.js.

import { ExitError } from "./support.js";

/** @typedef {import("./support.js").Machine} Machine */
/** @typedef {{ write(bytes: Uint8Array): void, flush(): void }} Output */

export const Errno = { badFile: 8, invalid: 28, unsupported: 52, notSeekable: 70 };

// Without a callback, text goes to Node's stream, or line by line to the console.
/**
 * @type {(callback: ((text: string) => void) | undefined, stream: { write(bytes: Uint8Array): unknown } | undefined,
 *   log: (line: string) => void) => Output}
 */
export function output(callback, stream, log) {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let line = "";
  return {
    write(bytes) {
      if (!callback && stream?.write) return void stream.write(bytes.slice());
      const text = decoder.decode(bytes, { stream: true });
      if (callback) return text ? callback(text) : undefined;
      const lines = (line + text).split("\n");
      line = lines.pop() ?? "";
      for (const whole of lines) log(whole);
    },
    flush() {
      if (line) log(line);
      line = "";
    },
  };
}

export class System {
  /**
   * @param {Machine} m
   * @param {any} options
   */
  constructor(m, { args = ["program"], env = {}, stdin = "", stdout, stderr, wasi }) {
    const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
    this.m = m;
    this.full = wasi;
    /** @type {Uint8Array[]} */
    this.args = args.map(encode);
    this.env = Object.entries(env).map(([key, value]) => encode(`${key}=${value}`));
    /** @type {Uint8Array} */
    this.input = typeof stdin === "string" ? encode(stdin) : stdin;
    this.outputs = [
      undefined,
      output(stdout, globalThis.process?.stdout, (line) => console.log(line)),
      output(stderr, globalThis.process?.stderr, (line) => console.error(line)),
    ];
  }

  // A full WASI serves all but proc_exit, so that an exit is always an ExitError.
  /** @param {Record<string, Function | null>} own */
  imports(own) {
    const choose = (/** @type {string} */ name) => {
      if (this.full && name !== "proc_exit") return this.full.wasiImport[name];
      const call = own[name] ?? (() => Errno.unsupported);
      return (/** @type {any[]} */ ...args) =>
        call(this, ...args.map((n) => (typeof n === "number" ? n >>> 0 : n))) ?? 0;
    };
    return Object.fromEntries(Object.keys(own).map((name) => [name, choose(name)]));
  }

  flush() {
    for (const stream of this.outputs) stream?.flush();
  }
}

/** @type {(m: Machine, list: Uint8Array[], countAt: number, sizeAt: number) => void} */
export function listSizes(m, list, countAt, sizeAt) {
  m.view.setUint32(countAt, list.length, true);
  m.view.setUint32(sizeAt, list.reduce((size, text) => size + text.length + 1, 0), true);
}

/** @type {(m: Machine, list: Uint8Array[], listAt: number, textAt: number) => void} */
export function listStrings(m, list, listAt, textAt) {
  let at = textAt;
  for (const [i, text] of list.entries()) {
    m.view.setUint32(listAt + 4 * i, at, true);
    m.bytes(at, text.length + 1).fill(0).set(text);
    at += text.length + 1;
  }
}

// Calls move with each buffer of a list, and stores how many bytes it has moved in all.
/** @type {(m: Machine, list: number, count: number, doneAt: number, move: (bytes: Uint8Array) => number) => void} */
export function transfer(m, list, count, doneAt, move) {
  let done = 0;
  for (let at = list; at < list + 8 * count; at += 8) {
    done += move(m.bytes(m.view.getUint32(at, true), m.view.getUint32(at + 4, true)));
  }
  m.view.setUint32(doneAt, done, true);
}

/** @type {(clock: number) => bigint} */
export function nanoseconds(clock) {
  return clock === 0 ? BigInt(Date.now()) * 1000000n : BigInt(Math.round(performance.now() * 1e6));
}

/** @type {(s: System, countAt: number, sizeAt: number) => void} */
export const args_sizes_get = (s, countAt, sizeAt) => listSizes(s.m, s.args, countAt, sizeAt);

/** @type {(s: System, listAt: number, textAt: number) => void} */
export const args_get = (s, listAt, textAt) => listStrings(s.m, s.args, listAt, textAt);

/** @type {(s: System, countAt: number, sizeAt: number) => void} */
export const environ_sizes_get = (s, countAt, sizeAt) => listSizes(s.m, s.env, countAt, sizeAt);

/** @type {(s: System, listAt: number, textAt: number) => void} */
export const environ_get = (s, listAt, textAt) => listStrings(s.m, s.env, listAt, textAt);

/** @type {(s: System, clock: number, at: number) => number | void} */
export const clock_res_get = (s, clock, at) => (clock > 3 ? Errno.invalid : s.m.view.setBigUint64(at, 1000000n, true));

/** @type {(s: System, clock: number, precision: bigint, at: number) => number | void} */
export const clock_time_get = (s, clock, _, at) =>
  clock > 3 ? Errno.invalid : s.m.view.setBigUint64(at, nanoseconds(clock), true);

/** @type {(s: System, fd: number) => number} */
export const fd_close = (_, fd) => (fd > 2 ? Errno.badFile : 0);

/** @type {(s: System, fd: number) => number} */
export const fd_seek = (_, fd) => (fd > 2 ? Errno.badFile : Errno.notSeekable);

// There are no directories.
export const fd_prestat_get = () => Errno.badFile;

// The streams are terminals, so that C writes each line as it ends.
/** @type {(s: System, fd: number, at: number) => number} */
export function fd_fdstat_get(s, fd, at) {
  const [characterDevice, rightToRead, rightToWrite] = [2, 2, 64];
  if (fd > 2) return Errno.badFile;
  const status = s.m.bytes(at, 24).fill(0);
  status[0] = characterDevice;
  status[8] = fd === 0 ? rightToRead : rightToWrite;
  return 0;
}

/** @type {(s: System, fd: number, list: number, count: number, doneAt: number) => number | void} */
export function fd_read(s, fd, list, count, doneAt) {
  if (fd !== 0) return Errno.badFile;
  return transfer(s.m, list, count, doneAt, (bytes) => {
    const part = s.input.subarray(0, bytes.length);
    bytes.set(part);
    s.input = s.input.subarray(part.length);
    return part.length;
  });
}

/** @type {(s: System, fd: number, list: number, count: number, doneAt: number) => number | void} */
export function fd_write(s, fd, list, count, doneAt) {
  const stream = s.outputs[fd];
  if (!stream) return Errno.badFile;
  return transfer(s.m, list, count, doneAt, (bytes) => {
    const size = bytes.length;
    stream.write(bytes);
    return size;
  });
}

// Only a sleep is supported. A page cannot block, so it spins.
/** @type {(s: System, request: number, event: number, count: number, doneAt: number) => number | void} */
export function poll_oneoff({ m }, request, event, count, doneAt) {
  if (count !== 1 || m.view.getUint8(request + 8) !== 0) return Errno.unsupported;
  const clock = m.view.getUint32(request + 16, true);
  const absolute = m.view.getUint16(request + 40, true) & 1;
  const end = m.view.getBigUint64(request + 24, true) + (absolute ? 0n : nanoseconds(clock));
  while (nanoseconds(clock) < end);
  const userData = m.bytes(request, 8).slice();
  m.bytes(event, 32).fill(0).set(userData);
  return m.view.setUint32(doneAt, 1, true);
}

/** @type {(s: System, at: number, size: number) => void} */
export function random_get(s, at, size) {
  const most = 65536; // that one call can fill
  for (let done = 0; done < size; done += most) {
    crypto.getRandomValues(/** @type {any} */ (s.m.bytes(at + done, Math.min(most, size - done))));
  }
}

export const sched_yield = () => 0;

/** @type {(s: System, status: number) => never} */
export function proc_exit(s, status) {
  s.flush();
  throw new ExitError(status | 0);
}
