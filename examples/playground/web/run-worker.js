// Runs one program through its generated bindings. The page ends this worker to stop it.

// A program that prints without end must not swamp the page. Each write counts
// for at least leastCost characters, since each is a message and an element.
const leastCost = 50;
let allowance = 200_000;

/** @param {"stdout" | "stderr"} stream */
const writer = (stream) => (/** @type {string} */ text) => {
  if (allowance <= 0) return;
  postMessage({ stream, text: text.slice(0, allowance) });
  allowance -= Math.max(text.length, leastCost);
  if (allowance <= 0) postMessage({ stream: "comment", text: "\nFurther output is not shown.\n" });
};

self.onmessage = async ({ data: { module, bindings } }) => {
  try {
    const { default: load } = await import(URL.createObjectURL(new Blob([bindings], { type: "text/javascript" })));
    const program = await load({ wasm: module, stdout: writer("stdout"), stderr: writer("stderr") });
    postMessage({ outcome: `Exit status ${program._start()}` });
  } catch (error) {
    const outcome = error instanceof WebAssembly.RuntimeError ? `Trap: ${error.message}` : "Failed";
    postMessage({ stream: "stderr", text: `${error}\n`, outcome });
  }
};
