// WASI preview 1 for descriptors, arguments, clocks, randomness and exit; files.js has the rest.
// Generated bindings get the functions that their module imports; see support.js.

import { ExitError, unshared } from "./support.js";

/** @typedef {import("./support.js").Machine} Machine */
/** @typedef {{ write(bytes: Uint8Array): void, flush(): void }} Output */
/**
 * A stream has neither a file nor a directory. One that cannot be read or written lacks that method.
 * @typedef {{ read?(bytes: Uint8Array, at: number): number, write?(bytes: Uint8Array, at: number): void,
 *   flush?(): void, file?: import("./files.js").File, directory?: string, position: number, flags: number }} Descriptor
 */

export const Errno = {
  badFile: 8, exists: 20, invalid: 28, isDirectory: 31, absent: 44, unsupported: 52, notDirectory: 54, notEmpty: 55,
  notSeekable: 70,
};

export const FileType = { terminal: 2, directory: 3, file: 4 };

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
      const text = decoder.decode(unshared(bytes), { stream: true });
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
  constructor(m, { args = ["program"], env = {}, stdin = "", stdout, stderr, files, wasi }) {
    const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
    this.m = m;
    this.full = wasi;
    /** @type {Uint8Array[]} */
    this.args = args.map(encode);
    this.env = Object.entries(env).map(([key, value]) => encode(`${key}=${value}`));
    let input = typeof stdin === "string" ? encode(stdin) : stdin;
    const read = (/** @type {Uint8Array} */ bytes) => {
      const part = input.subarray(0, bytes.length);
      bytes.set(part);
      input = input.subarray(part.length);
      return part.length;
    };
    this.outputs = [
      output(stdout, globalThis.process?.stdout, (line) => console.log(line)),
      output(stderr, globalThis.process?.stderr, (line) => console.error(line)),
    ];
    /** @type {(Descriptor | undefined)[]} */
    this.open = [{ read }, ...this.outputs, ...(files ? [{ directory: "" }] : [])]
      .map((descriptor) => ({ ...descriptor, position: 0, flags: 0 }));
    /** @type {Map<string, Uint8Array>} */
    this.files = files;
    /** @type {Map<string, import("./files.js").File>} */
    this.opened = new Map();
    // Other directories exist while they hold a file.
    this.directories = new Set([""]);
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
    for (const stream of this.outputs) stream.flush();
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
export function fd_close(s, fd) {
  if (!s.open[fd]) return Errno.badFile;
  s.open[fd].flush?.();
  s.open[fd] = undefined;
  return 0;
}

/** @type {(s: System, fd: number, offset: bigint, whence: number, at: number) => number | void} */
export function fd_seek(s, fd, offset, whence, at) {
  const open = s.open[fd];
  if (!open?.file) return open ? Errno.notSeekable : Errno.badFile;
  const position = [0, open.position, open.file.bytes.length][whence] + Number(offset);
  if (!(position >= 0)) return Errno.invalid;
  open.position = position;
  return s.m.view.setBigUint64(at, BigInt(position), true);
}

/** @type {(s: System, fd: number, at: number) => number | void} */
export const fd_tell = (s, fd, at) => fd_seek(s, fd, 0n, 1, at);

// The one directory that is open at the start is the root.
/** @type {(s: System, fd: number, at: number) => number | void} */
export const fd_prestat_get = (s, fd, at) =>
  fd === 3 && s.open[fd]?.directory === "" ? s.m.view.setBigUint64(at, 1n << 32n, true) : Errno.badFile;

/** @type {(s: System, fd: number, at: number) => number | void} */
export const fd_prestat_dir_name = (s, fd, at) =>
  fd === 3 && s.open[fd]?.directory === "" ? s.m.view.setUint8(at, "/".charCodeAt(0)) : Errno.badFile;

// The streams are terminals, so that C writes each line as it ends.
/** @type {(open: Descriptor) => number} */
export const fileType = (open) =>
  open.file ? FileType.file : open.directory === undefined ? FileType.terminal : FileType.directory;

/** @type {(s: System, fd: number, at: number) => number | void} */
export function fd_fdstat_get(s, fd, at) {
  const [open, toRead, toWrite, all] = [s.open[fd], 2, 64, 2 ** 30 - 1];
  if (!open) return Errno.badFile;
  const type = fileType(open);
  const others = type === FileType.terminal ? 0 : all - toRead - toWrite;
  s.m.bytes(at, 24).fill(0).set([type, 0, open.flags]);
  s.m.view.setUint32(at + 8, others + (open.read ? toRead : 0) + (open.write ? toWrite : 0), true);
  return s.m.view.setUint32(at + 16, type === FileType.directory ? all : 0, true);
}

/** @type {(s: System, fd: number, flags: number) => number} */
export function fd_fdstat_set_flags(s, fd, flags) {
  if (!s.open[fd]) return Errno.badFile;
  s.open[fd].flags = flags;
  return 0;
}

/** @type {(m: Machine, at: number, type: number, file?: import("./files.js").File) => void} */
export function storeStatus(m, at, type, file) {
  m.bytes(at, 64).fill(0)[16] = type;
  m.view.setUint32(at + 8, file?.number ?? 0, true);
  m.view.setUint32(at + 24, 1, true); // the count of links
  m.view.setUint32(at + 32, file?.bytes.length ?? 0, true);
}

/** @type {(s: System, fd: number, at: number) => number | void} */
export const fd_filestat_get = (s, fd, at) =>
  s.open[fd] ? storeStatus(s.m, at, fileType(s.open[fd]), s.open[fd].file) : Errno.badFile;

/** @type {(m: Machine, open: Descriptor | undefined, list: number, count: number, doneAt: number) => number | void} */
export function readFrom(m, open, list, count, doneAt) {
  const read = open?.read;
  if (!read) return open?.directory === undefined ? Errno.badFile : Errno.isDirectory;
  return transfer(m, list, count, doneAt, (bytes) => {
    const size = read(bytes, open.position);
    open.position += size;
    return size;
  });
}

/** @type {(m: Machine, open: Descriptor | undefined, list: number, count: number, doneAt: number) => number | void} */
export function writeTo(m, open, list, count, doneAt) {
  const [write, append] = [open?.write, 1];
  if (!open || !write) return Errno.badFile;
  if (open.file && open.flags & append) open.position = open.file.bytes.length;
  return transfer(m, list, count, doneAt, (bytes) => {
    const size = bytes.length;
    write(bytes, open.position);
    open.position += size;
    return size;
  });
}

/** @type {(s: System, fd: number, list: number, count: number, doneAt: number) => number | void} */
export const fd_read = (s, fd, list, count, doneAt) => readFrom(s.m, s.open[fd], list, count, doneAt);

/** @type {(s: System, fd: number, list: number, count: number, doneAt: number) => number | void} */
export const fd_write = (s, fd, list, count, doneAt) => writeTo(s.m, s.open[fd], list, count, doneAt);

/** @type {(s: System, fd: number, list: number, count: number, at: bigint, doneAt: number) => number | void} */
export function fd_pread(s, fd, list, count, at, doneAt) {
  if (!s.open[fd]?.file) return s.open[fd] ? Errno.notSeekable : Errno.badFile;
  return at < 0n ? Errno.invalid : readFrom(s.m, { ...s.open[fd], position: Number(at) }, list, count, doneAt);
}

/** @type {(s: System, fd: number, list: number, count: number, at: bigint, doneAt: number) => number | void} */
export function fd_pwrite(s, fd, list, count, at, doneAt) {
  if (!s.open[fd]?.file) return s.open[fd] ? Errno.notSeekable : Errno.badFile;
  return at < 0n ? Errno.invalid : writeTo(s.m, { ...s.open[fd], position: Number(at), flags: 0 }, list, count, doneAt);
}

/** @type {(s: System, fd: number) => number} */
export const fd_sync = (s, fd) => (s.open[fd] ? 0 : Errno.badFile);

/** @type {(s: System, fd: number) => number} */
export const fd_datasync = (s, fd) => fd_sync(s, fd);

// Only a sleep is supported. A page cannot block, so it spins.
/** @type {(s: System, request: number, event: number, count: number, doneAt: number) => number | void} */
export function poll_oneoff({ m }, request, event, count, doneAt) {
  if (count !== 1 || m.view.getUint8(request + 8) !== 0) return Errno.unsupported;
  const absolute = m.view.getUint16(request + 40, true) & 1;
  const clock = absolute ? m.view.getUint32(request + 16, true) : 1; // the time of day is too coarse, and can be set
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
    s.m.bytes(at + done).set(crypto.getRandomValues(new Uint8Array(Math.min(most, size - done))));
  }
}

export const sched_yield = () => 0;

/** @type {(s: System, status: number) => never} */
export function proc_exit(s, status) {
  s.flush();
  throw new ExitError(status | 0);
}
