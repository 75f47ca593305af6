// Threads, by the convention of wasi-threads, on workers. See support.js for the form of this file.
//
// A page cannot block, nor start a worker without returning to its event loop. So load starts the workers, and the
// first thread waits by calling sched_yield. A worker has that thread call its imports, then or when it is idle.

import { ExitError } from "./support.js";

/**
 * A box is how a worker is reached: shared words that hold its state, a number and a count, and then values.
 * @typedef {Int32Array} Box
 * @typedef {{ module: WebAssembly.Module, memory: WebAssembly.Memory, boxes: Box[], bell: Int32Array, own: number,
 *   origin: number | null }} Briefing
 */

// The functions from here to threadWorker also run in the workers, where nothing else of this file exists.
export function threadStates() {
  return { idle: 0, claimed: 1, running: 2, asking: 3, failed: 4 };
}

/** @type {(box: Box, values: unknown[]) => void} */
export function threadPut(box, values) {
  const view = new DataView(box.buffer, 16);
  box[2] = values.length;
  for (const [i, value] of values.entries()) {
    view.setUint8(9 * i, +(typeof value === "bigint"));
    if (typeof value === "bigint") view.setBigInt64(9 * i + 1, value);
    else if (typeof value === "number") view.setFloat64(9 * i + 1, value);
    else throw new TypeError("only numbers pass between a thread and an import");
  }
}

/** @type {(box: Box) => any[]} */
export function threadTake(box) {
  const view = new DataView(box.buffer, 16);
  return Array.from({ length: box[2] }, (_, i) => view[view.getUint8(9 * i) ? "getBigInt64" : "getFloat64"](9 * i + 1));
}

/** @type {(box: Box, state: number) => void} */
export function threadTell(box, state) {
  Atomics.store(box, 0, state);
  Atomics.notify(box, 0);
}

// A thread that has just been joined may take a moment to give up its worker.
/** @type {(boxes: Box[], bell: Int32Array, argument: number, pause: () => void) => number} */
export function threadSpawn(boxes, bell, argument, pause) {
  const { idle, claimed, running } = threadStates();
  const patience = 250;
  for (const end = performance.now() + patience; boxes.length > 0 && performance.now() < end; pause()) {
    const box = boxes.find((box) => Atomics.compareExchange(box, 0, idle, claimed) === idle);
    if (!box) continue;
    const id = ((Atomics.add(bell, 1, 1) >>> 0) % (2 ** 29 - 1)) + 1;
    threadPut(box, [id, argument]);
    threadTell(box, running);
    return id;
  }
  return -1;
}

// Does a poll_oneoff that only sleeps for a while, and returns whether it was one.
/** @type {(memory: WebAssembly.Memory, args: number[], pause: (milliseconds: number) => void) => boolean} */
export function threadSleep(memory, args, pause) {
  const [request, event, count, doneAt] = args.map((n) => n >>> 0);
  const view = new DataView(memory.buffer);
  if (count !== 1 || view.getUint8(request + 8) !== 0 || view.getUint16(request + 40, true) & 1) return false;
  const end = performance.now() + Number(view.getBigUint64(request + 24, true)) / 1e6;
  while (performance.now() < end) pause(end - performance.now());
  const userData = view.getBigUint64(request);
  new Uint8Array(view.buffer, event, 32).fill(0);
  view.setBigUint64(event, userData);
  view.setUint32(doneAt, 1, true);
  return true;
}

/** @type {(briefing: Briefing, port: { postMessage(message: null): void }) => void} */
export function threadWorker({ module, memory, boxes, bell, own, origin }, port) {
  const { idle, running, asking, failed } = threadStates();
  const [box, still] = [boxes[own], new Int32Array(new SharedArrayBuffer(4))];
  const pause = (milliseconds = 1) => void Atomics.wait(still, 0, 0, milliseconds);
  /** @param {number} state */
  const ring = (state) => {
    threadTell(box, state);
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
    if (Atomics.exchange(bell, 2, 1) === 0) port.postMessage(null);
  };
  const awaitTurn = () => {
    for (let state = Atomics.load(box, 0); state !== running; state = Atomics.load(box, 0)) {
      Atomics.wait(box, 0, state);
    }
    return threadTake(box);
  };
  /** @type {Record<string, (...args: any[]) => number | undefined>} */
  const local = {
    "wasi thread-spawn": (argument) => threadSpawn(boxes, bell, argument, pause),
    "wasi_snapshot_preview1 sched_yield": () => 0,
    "wasi_snapshot_preview1 poll_oneoff": (...args) => (threadSleep(memory, args, pause) ? 0 : undefined),
    "wasi_snapshot_preview1 clock_time_get"(clock, _, at) {
      if (origin === null || clock >>> 0 > 3) return undefined;
      const now = clock === 0 ? Date.now() : performance.timeOrigin - origin + performance.now();
      new DataView(memory.buffer).setBigUint64(at >>> 0, BigInt(Math.round(now * 1e6)), true);
      return 0;
    },
  };
  /** @type {any} */
  const imports = Object.create(null);
  for (const [index, { module: from, name, kind }] of WebAssembly.Module.imports(module).entries()) {
    const ask = (/** @type {unknown[]} */ args) => {
      box[1] = index;
      threadPut(box, args);
      ring(asking);
      const results = awaitTurn();
      return results.length > 1 ? results : results[0];
    };
    const here = local[`${from} ${name}`];
    const call = (/** @type {unknown[]} */ ...args) => here?.(...args) ?? ask(args);
    imports[from] ??= Object.create(null);
    imports[from][name] = kind === "memory" ? memory : call;
  }
  // Each thread has a new instance, so that it finds the globals and tables as they start.
  const fresh = () => /** @type {Function} */ (new WebAssembly.Instance(module, imports).exports.wasi_thread_start);
  let start = fresh();
  port.postMessage(null);
  try {
    for (; ; start = fresh(), threadTell(box, idle)) start(...awaitTurn());
  } catch (error) {
    const text = String(/** @type {Error} */ (error)?.stack ?? error).slice(0, box.length / 4);
    threadPut(box, Array.from(text, (letter) => letter.charCodeAt(0)));
    ring(failed);
  }
}

// Resolves once the worker has an instance. It calls onMessage when that needs the first thread.
/** @type {(briefing: Briefing, workers: any[], onMessage: () => void) => Promise<void>} */
export async function threadStartWorker(briefing, workers, onMessage) {
  // Each is spelled with its call, which is how the generator finds what a declaration needs.
  const parts = [threadStates.toString(), threadPut.toString(), threadTake.toString(), threadTell.toString()];
  const source = [...parts, threadSpawn.toString(), threadSleep.toString(), `const run = ${threadWorker.toString()};`];
  const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (node) {
    source.push('const t = process.getBuiltinModule("node:worker_threads"); run(t.workerData, t.parentPort);');
    const worker = new node.Worker(source.join("\n"), { eval: true, workerData: briefing, execArgv: [] });
    workers.push(worker);
    await new Promise((resolve, reject) => worker.once("message", resolve).once("error", reject));
    worker.on("message", onMessage).unref();
    return;
  }
  source.push("onmessage = (event) => run(event.data, self);");
  const url = URL.createObjectURL(new Blob([source.join("\n")], { type: "text/javascript" }));
  const worker = new Worker(url);
  workers.push(worker);
  await new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = (event) => reject(new Error(`a worker cannot start: ${event.message ?? "is blob: allowed?"}`));
    worker.postMessage(briefing);
  }).finally(() => URL.revokeObjectURL(url));
  worker.onmessage = onMessage;
}

export class Threads {
  /** @type {any[]} */
  workers = [];
  /** @type {Function[]} */
  functions = [];
  /** @type {unknown} */
  failure;
  mayBlock = true;

  /** @param {any} options */
  constructor({ threads = Math.max(8, globalThis.navigator?.hardwareConcurrency ?? 0), wasi }) {
    if (typeof SharedArrayBuffer === "undefined") {
      throw new Error("threads need a page that is served with the headers Cross-Origin-Opener-Policy: same-origin " +
        "and Cross-Origin-Embedder-Policy: require-corp");
    }
    if (!Number.isInteger(threads) || threads < 0) throw new TypeError(`threads must be a count, not ${threads}`);
    this.origin = wasi ? null : performance.timeOrigin;
    // How often it has rung, how many threads have started, and whether a message is on its way.
    this.bell = new Int32Array(new SharedArrayBuffer(12));
    /** @type {Box[]} */
    this.boxes = Array.from({ length: threads }, () => new Int32Array(new SharedArrayBuffer(16384)));
  }

  /** @type {(module: WebAssembly.Module, imports: any) => Promise<WebAssembly.Instance>} */
  async instantiate(module, imports) {
    const list = WebAssembly.Module.imports(module);
    const unshared = list.find(({ kind }) => kind !== "function" && kind !== "memory");
    if (unshared) throw new TypeError(`threads cannot share the ${unshared.kind} ${unshared.name}`);
    this.functions = list.map(({ module: from, name }) => imports[from][name]);
    const memory = /** @type {any} */ (this.functions[list.findIndex(({ kind }) => kind === "memory")]);
    const system = { ...imports.wasi_snapshot_preview1, sched_yield: () => this.pause() };
    system.poll_oneoff = (/** @type {number[]} */ ...args) =>
      threadSleep(memory, args, () => this.pause()) ? 0 : imports.wasi_snapshot_preview1.poll_oneoff(...args);
    const instance = await WebAssembly.instantiate(module, { ...imports, wasi_snapshot_preview1: system });
    /** @type {any} */ (instance.exports).__irwasm_never_block?.();
    const briefing = { module, memory, boxes: this.boxes, bell: this.bell, origin: this.origin };
    try {
      const onMessage = () => this.serveWhileIdle();
      await Promise.all(this.boxes.map((_, own) => threadStartWorker({ ...briefing, own }, this.workers, onMessage)));
    } catch (error) {
      this.stop();
      throw error;
    }
    return instance;
  }

  /** @param {number} argument */
  spawn(argument) {
    if (this.failure) throw this.failure;
    return threadSpawn(this.boxes, this.bell, argument, () => this.pause());
  }

  pause() {
    const [rung, milliseconds] = [Atomics.load(this.bell, 0), 0.1];
    if (this.serve() || !this.mayBlock) return 0;
    try {
      Atomics.wait(this.bell, 0, rung, milliseconds);
    } catch {
      this.mayBlock = false;
    }
    return 0;
  }

  // Calls the imports that workers have asked for, and returns whether there were any.
  serve() {
    if (this.failure) throw this.failure;
    const { running, asking, failed, claimed } = threadStates();
    let served = false;
    try {
      for (const box of this.boxes) {
        if (Atomics.load(box, 0) === failed) {
          throw new WebAssembly.RuntimeError(`in a thread: ${String.fromCharCode(...threadTake(box))}`);
        }
        if (Atomics.compareExchange(box, 0, asking, claimed) !== asking) continue;
        threadPut(box, [this.functions[box[1]](...threadTake(box)) ?? []].flat());
        threadTell(box, running);
        served = true;
      }
    } catch (error) {
      this.stop(error);
      throw error;
    }
    return served;
  }

  serveWhileIdle() {
    Atomics.store(this.bell, 2, 0);
    try {
      if (!this.failure) this.serve();
    } catch (error) {
      if (!(error instanceof ExitError)) throw error;
    }
  }

  /** @param {unknown} reason */
  stop(reason = new Error("the threads have been stopped")) {
    this.failure ??= reason;
    for (const worker of this.workers.splice(0)) worker.terminate();
  }

  // A command's threads end with it.
  /** @param {() => number} command */
  run(command) {
    try {
      return command();
    } finally {
      this.stop();
    }
  }
}
