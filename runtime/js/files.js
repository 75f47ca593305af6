// The files of WASI preview 1, kept in a Map that the user owns: from a path without
// a first slash to the file's bytes. See support.js for how bindings include this.

import { unshared } from "./support.js";
import { Errno, FileType, storeStatus } from "./wasi.js";

/** @typedef {import("./wasi.js").System} System */

// A file outlives its name while it is open.
export class File {
  static count = 0;
  number = ++File.count;
  // What has been written lies at the start of this, and the rest is zero.
  room = new Uint8Array(0);
  // How much of that the file had when it was last closed. The user may have taken it since.
  settled = 0;

  /**
   * @param {Map<string, Uint8Array>} files
   * @param {string} path
   */
  constructor(files, path) {
    this.files = files;
    this.path = path;
  }

  /** @returns {Uint8Array} */
  get bytes() {
    return this.files.get(this.path) ?? new Uint8Array(0);
  }

  // Comes before a change from start on. The user's own array is never written.
  /** @type {(size: number, start?: number) => void} */
  resize(size, start = size) {
    const old = this.bytes;
    const isOurs = old.buffer === this.room.buffer && old.byteOffset === 0;
    if (!isOurs || Math.min(start, old.length) < this.settled || size > this.room.length) {
      this.settled = 0;
      this.room = new Uint8Array(Math.max(size, 2 * Math.min(size, old.length)));
      this.room.set(old.subarray(0, size));
    }
    this.room.fill(0, Math.min(size, old.length), Math.max(size, old.length));
    this.files.set(this.path, this.room.subarray(0, size));
  }

  /** @type {(bytes: Uint8Array, at: number) => number} */
  read(bytes, at) {
    const part = this.bytes.subarray(at, at + bytes.length);
    bytes.set(part);
    return part.length;
  }

  /** @type {(bytes: Uint8Array, at: number) => void} */
  write(bytes, at) {
    if (bytes.length === 0) return;
    this.resize(Math.max(this.bytes.length, at + bytes.length), at);
    this.room.set(bytes, at);
  }
}

/** @type {(s: System, path: string) => File} */
export function fileAt(s, path) {
  const file = s.opened.get(path) ?? new File(s.files, path);
  s.opened.set(path, file);
  return file;
}

/** @type {(s: System, path: string) => void} */
export function removeFile(s, path) {
  const file = fileAt(s, path);
  file.files = new Map([[path, file.bytes]]);
  s.files.delete(path);
  s.opened.delete(path);
}

// Returns the paths of all that is below a directory.
/** @type {(s: System, path: string) => string[]} */
export function below(s, path) {
  const prefix = path && `${path}/`;
  const found = [];
  for (const paths of [s.files.keys(), s.directories]) {
    for (const other of paths) if (other !== path && other.startsWith(prefix)) found.push(other);
  }
  return found;
}

// Returns 0 if nothing is there.
/** @type {(s: System, path: string) => number} */
export const typeAt = (s, path) =>
  s.files.has(path) ? FileType.file : s.directories.has(path) || below(s, path).length ? FileType.directory : 0;

// Calls action with a path from the root and the type of what is there, if its directory exists.
/**
 * @type {(s: System, fd: number, at: number, size: number,
 *   action: (path: string, type: number) => number | void) => number | void}
 */
export function withPath(s, fd, at, size, action) {
  const start = s.open[fd]?.directory;
  if (start === undefined) return s.open[fd] ? Errno.notDirectory : Errno.badFile;
  const names = [];
  for (const name of `${start}/${new TextDecoder().decode(unshared(s.m.bytes(at, size)))}`.split("/")) {
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  const [path, parent] = [names.join("/"), names.slice(0, -1).join("/")];
  const type = typeAt(s, path);
  // A directory that only the user's files imply must outlast them.
  for (let i = 1; type && i < names.length; i++) s.directories.add(names.slice(0, i).join("/"));
  if (type || typeAt(s, parent) === FileType.directory) return action(path, type);
  return s.files.has(parent) ? Errno.notDirectory : Errno.absent;
}

/**
 * @type {(s: System, fd: number, lookup: number, at: number, size: number, how: number, rights: bigint,
 *   inherited: bigint, flags: number, fdAt: number) => number | void}
 */
export function path_open(s, fd, _lookup, at, size, how, rights, _inherited, flags, fdAt) {
  const [create, directoryOnly, exclusive, truncate, toRead, toWrite] = [1, 2, 4, 8, 2n, 64n];
  return withPath(s, fd, at, size, (path, type) => {
    if (!type && !(how & create)) return Errno.absent;
    if (type && how & create && how & exclusive) return Errno.exists;
    /** @type {import("./wasi.js").Descriptor} */
    const open = { position: 0, flags };
    if (type === FileType.directory) {
      if (!(how & directoryOnly) && (rights & toWrite || how & truncate)) return Errno.isDirectory;
      open.directory = path;
    } else {
      if (how & directoryOnly) return Errno.notDirectory;
      const file = fileAt(s, path);
      if (!type || how & truncate) file.resize(0);
      open.file = file;
      open.flush = () => void Object.assign(file, { settled: file.bytes.length });
      if (rights & toRead) open.read = (bytes, position) => file.read(bytes, position);
      if (rights & toWrite) open.write = (bytes, position) => file.write(bytes, position);
    }
    const free = s.open.includes(undefined) ? s.open.indexOf(undefined) : s.open.length;
    s.open[free] = open;
    return s.m.view.setUint32(fdAt, free, true);
  });
}

/** @type {(s: System, fd: number, lookup: number, at: number, size: number, statusAt: number) => number | void} */
export const path_filestat_get = (s, fd, _, at, size, statusAt) =>
  withPath(s, fd, at, size, (path, type) =>
    type ? storeStatus(s.m, statusAt, type, type === FileType.file ? fileAt(s, path) : undefined) : Errno.absent);

/** @type {(s: System, fd: number, size: bigint) => number | void} */
export function fd_filestat_set_size(s, fd, size) {
  const open = s.open[fd];
  if (!open?.write) return Errno.badFile;
  return open.file && size >= 0n ? open.file.resize(Number(size)) : Errno.invalid;
}

/** @type {(s: System, fd: number, at: number, size: number) => number | void} */
export const path_unlink_file = (s, fd, at, size) =>
  withPath(s, fd, at, size, (path, type) =>
    type === FileType.file ? removeFile(s, path) : type ? Errno.isDirectory : Errno.absent);

/** @type {(s: System, fd: number, at: number, size: number) => number | void} */
export const path_create_directory = (s, fd, at, size) =>
  withPath(s, fd, at, size, (path, type) => (type ? Errno.exists : void s.directories.add(path)));

/** @type {(s: System, fd: number, at: number, size: number) => number | void} */
export const path_remove_directory = (s, fd, at, size) =>
  withPath(s, fd, at, size, (path, type) => {
    if (type !== FileType.directory) return type ? Errno.notDirectory : Errno.absent;
    return !path || below(s, path).length ? Errno.notEmpty : void s.directories.delete(path);
  });

/**
 * @type {(s: System, fd: number, at: number, size: number,
 *   fd2: number, at2: number, size2: number) => number | void}
 */
export const path_rename = (s, fd, at, size, fd2, at2, size2) =>
  withPath(s, fd, at, size, (from, type) =>
    withPath(s, fd2, at2, size2, (to, replaced) => {
      if (!type || from === to) return type ? 0 : Errno.absent;
      if (replaced && replaced !== type) return type === FileType.file ? Errno.isDirectory : Errno.notDirectory;
      if (!from || to.startsWith(`${from}/`)) return Errno.invalid;
      if (below(s, to).length) return Errno.notEmpty;
      if (replaced === FileType.file) removeFile(s, to);
      for (const old of [from, ...below(s, from)]) {
        const path = to + old.slice(from.length);
        if (s.directories.delete(old)) s.directories.add(path);
        if (!s.files.has(old)) continue;
        const file = fileAt(s, old);
        s.files.set(path, file.bytes).delete(old);
        s.opened.set(path, file).delete(old);
        file.path = path;
      }
      return 0;
    }));

// An entry is cut off where the buffer ends, which tells the caller to come back for it.
/** @type {(s: System, fd: number, at: number, size: number, first: bigint, usedAt: number) => number | void} */
export function fd_readdir(s, fd, at, size, first, usedAt) {
  const path = s.open[fd]?.directory;
  if (path === undefined) return s.open[fd] ? Errno.notDirectory : Errno.badFile;
  const prefix = path && `${path}/`;
  const names = [".", "..", ...new Set(below(s, path).map((other) => other.slice(prefix.length).split("/")[0]))];
  let used = 0;
  for (let i = Number(first); i < names.length && used < size; i++) {
    const [name, isFile] = [new TextEncoder().encode(names[i]), s.files.has(prefix + names[i])];
    const head = Uint32Array.of(i + 1, 0, isFile ? fileAt(s, prefix + names[i]).number : -1, 0, name.length,
      isFile ? FileType.file : FileType.directory);
    const entry = [...new Uint8Array(head.buffer), ...name].slice(0, size - used);
    s.m.bytes(at + used).set(entry);
    used += entry.length;
  }
  return s.m.view.setUint32(usedAt, used, true);
}
