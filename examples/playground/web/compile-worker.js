// Runs the compiler, so that the page never waits for it.

import { decompress } from "fzstd";

/** @type {any} what wasm_exec.js and the compiler add */
const scope = globalThis;

/** Settles with why the compiler did not load, or with nothing. */
const loading = (async () => {
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new scope.Go();
  const response = await fetch("compiler.wasm.zst");
  if (!response.ok) throw new Error(`the server answered ${response.status} for compiler.wasm.zst`);
  const module = /** @type {Uint8Array<ArrayBuffer>} */ (decompress(new Uint8Array(await response.arrayBuffer())));
  const { instance } = await WebAssembly.instantiate(module, go.importObject);
  go.run(instance);
})().catch((error) => error.message);

self.onmessage = async ({ data: { source, level, retarget } }) => {
  const unloaded = await loading;
  try {
    postMessage(unloaded ? { unloaded } : { report: scope.irwasmCompile(source, level, retarget) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
