// Runs the compiler, so that the page never waits for it.

/** @type {any} what wasm_exec.js and the compiler add */
const scope = globalThis;

const ready = (async () => {
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new scope.Go();
  const response = await fetch("compiler.wasm");
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  go.run(instance);
})();

self.onmessage = async ({ data: { source, level, retarget } }) => {
  try {
    await ready;
    postMessage({ report: scope.irwasmCompile(source, level, retarget) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
