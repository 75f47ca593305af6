// Prints the nanoseconds of a call with a short string: the best of many alternating rounds.
import { readFileSync } from "node:fs";
import load from "./shelf.js";

const lib = await load();
const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
const { exports: wasm } = (await WebAssembly.instantiate(readFileSync("shelf.wasm"), imports)).instance;
wasm._initialize?.();
const [encoder, room] = [new TextEncoder(), 256];
const kept = wasm.__irwasm_malloc(room);
const view = new Uint8Array(wasm.memory.buffer, kept, room);

const ways = {
  bound: (text) => lib.first_byte(text),
  // As such wrappers are usually written.
  malloc(text) {
    const at = wasm.__irwasm_malloc(3 * text.length);
    const { written } = encoder.encodeInto(text, new Uint8Array(wasm.memory.buffer, at, 3 * text.length));
    const result = wasm.first_byte(at, written);
    wasm.__irwasm_free(at);
    return result;
  },
  // With one buffer for all calls, and no checks.
  buffer: (text) => wasm.first_byte(kept, encoder.encodeInto(text, view).written),
};
const [best, calls] = [{}, 20000];
for (let round = 0; round < 100; round++) {
  for (const [name, call] of Object.entries(ways)) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) if (call("hello, world") !== 116) throw new Error(name);
    best[name] = Math.min(best[name] ?? Infinity, ((performance.now() - start) * 1e6) / calls);
  }
}
console.log(JSON.stringify(best));
