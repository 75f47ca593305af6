// Runs one program through its generated bindings. The page ends this worker to stop it.

// No timer fires while the program runs, so a write that is held back waits for a later one, which may never come.
// Each is therefore sent at once, but for those of a flood, which would swamp the page with messages.
const mostAtOnce = 10_000;
const millisecondsPerMessage = 1;
const millisecondsPerBatch = 20;
/** The page cannot show more characters in a millisecond, so a program that prints more is made to wait. */
const fastest = 2000;

/** @type {import("./output.js").Piece[]} */
let held = [];
let allowance = mostAtOnce;
let sentAt = performance.now();
let shownAt = 0; // when the page will have shown all that has been written

/** @param {string} [outcome] */
function send(outcome) {
  postMessage({ pieces: held, outcome });
  const now = performance.now();
  allowance = Math.min(allowance + (now - sentAt) / millisecondsPerMessage, mostAtOnce) - 1;
  [held, sentAt] = [[], now];
}

/** @param {"stdout" | "stderr"} stream */
const writer = (stream) => (/** @type {string} */ text) => {
  while (shownAt - performance.now() > millisecondsPerBatch);
  const [now, last] = [performance.now(), held.at(-1)];
  shownAt = Math.max(shownAt, now) + text.length / fastest;
  if (last?.stream === stream) last.text += text;
  else held.push({ stream, text });
  if (allowance >= 1 || now - sentAt >= millisecondsPerBatch) send();
};

self.onmessage = async ({ data: { module, bindings } }) => {
  try {
    const { default: load } = await import(URL.createObjectURL(new Blob([bindings], { type: "text/javascript" })));
    const program = await load({ wasm: module, stdout: writer("stdout"), stderr: writer("stderr") });
    send(`Exit status ${program._start()}`);
  } catch (error) {
    held.push({ stream: "stderr", text: `${error}\n` });
    send(error instanceof WebAssembly.RuntimeError ? `Trap: ${error.message}` : "Failed");
  }
};
