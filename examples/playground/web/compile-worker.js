// Runs the compiler, so that the page never waits for it.

/** @type {any} what wasm_exec.js and the compiler add */
const scope = globalThis;

/** Settles with why the compiler did not load, or with nothing. */
const loading = (async () => {
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new scope.Go();
  const response = await fetch("compiler.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status} for compiler.wasm`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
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
