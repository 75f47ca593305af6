// Connects the editor, the two workers and the panes.

import { Editor } from "./editor.js";
import { element, paint } from "./paint.js";

/**
 * @typedef {{line: number, column: number, message: string}} Note a line of 0 is nowhere
 * @typedef {object} Report what the compiler says of one source
 * @property {string} ir
 * @property {string} abi
 * @property {string} wat
 * @property {string} bindings JavaScript that loads the module
 * @property {Uint8Array<ArrayBuffer>} module
 * @property {boolean} isCommand
 * @property {Note[]} errors
 * @property {Note[]} warnings
 * @property {Note[]} remarks
 */

/** How long typing must pause before a compilation starts, in milliseconds. */
const pause = 200;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

const editor = new Editor(/** @type {HTMLTextAreaElement} */ (byId("source")), byId("painted"));

// Each run has a new worker. Its script is kept, so that an open page needs no server.
const runnerURL = URL.createObjectURL(await (await fetch("run-worker.js")).blob());

/** @type {Worker | undefined} */
let compiler;
/** @type {Worker | undefined} */
let runner;
/** @type {Report | undefined} of the current source, if that has compiled */
let current;
let compiling = false;
let outdated = false; // the source or the options changed after the last compilation began
let runWanted = false;
let timer = 0;

/**
 * @param {"compiling" | "ready" | "failed"} state
 * @param {string} [status]
 */
function setState(state, status) {
  document.body.dataset.state = state;
  if (status) byId("status").textContent = status;
  control("download").disabled = state !== "ready";
  if (state !== "compiling") control("run").disabled = !current?.isCommand;
}

/** @param {number} delay */
function changed(delay) {
  outdated = true;
  current = undefined;
  setState("compiling");
  clearTimeout(timer);
  timer = window.setTimeout(compile, delay);
}

function compile() {
  if (compiling || !outdated) return;
  [compiling, outdated] = [true, false];
  compiler ??= new Worker("compile-worker.js", { type: "module" });
  compiler.onmessage = ({ data }) => compiled(data);
  compiler.onerror = () => compiled({ crash: "its worker did not load" });
  compiler.postMessage({ source: editor.text, level: control("level").value, retarget: control("retarget").checked });
}

/** @param {{report?: Report, crash?: string}} answer */
function compiled({ report, crash }) {
  compiling = false;
  if (!report) {
    compiler?.terminate();
    compiler = undefined;
  }
  if (outdated) return compile();
  const errors = report?.errors ?? [{ line: 0, column: 0, message: `The compiler stopped: ${crash}` }];
  showProblems(errors, report?.warnings ?? []);
  if (report && errors.length === 0) showReport(report);
  else setState("failed", "Does not compile");
  if (runWanted) run();
}

/**
 * @param {Note[]} errors
 * @param {Note[]} warnings
 */
function showProblems(errors, warnings) {
  const problems = [
    ...errors.map((note) => ({ ...note, kind: "error" })),
    ...warnings.map((note) => ({ ...note, kind: "warning" })),
  ];
  byId("problems").replaceChildren(...problems.map((problem) => noteItem(problem, problem.kind)));
  editor.mark(problems.toReversed());
}

/** @param {Report} report */
function showReport(report) {
  current = report;
  byId("ir").replaceChildren(paint(report.ir));
  byId("wat").replaceChildren(paint(report.wat));
  byId("abi").textContent = report.abi;
  byId("remarks").replaceChildren(...report.remarks.map((remark) => noteItem(remark, "")));
  const size = `${report.module.length.toLocaleString("en")} bytes`;
  setState("ready", report.isCommand ? size : `A library, with no main to run · ${size}`);
}

/**
 * @param {Note} note
 * @param {string} kind
 */
function noteItem({ line, column, message }, kind) {
  const item = element("li", kind, element("span", "", message));
  if (line > 0) {
    const link = element("button", "", `line ${line}`);
    link.addEventListener("click", () => editor.goTo(line, column));
    item.prepend(link);
  }
  return item;
}

// A run that is asked for during a compilation follows it.
function run() {
  runWanted = compiling || outdated;
  if (runWanted || !current?.isCommand) return;
  endRun("Running…");
  const output = byId("output");
  output.replaceChildren();
  output.dataset.empty = "No output.";
  const own = new Worker(runnerURL, { type: "module" });
  let scrolling = 0;
  own.onmessage = ({ data }) => {
    if (runner !== own) return;
    if (data.text) output.append(element("span", data.stream, data.text));
    if (data.outcome) endRun(data.outcome);
    cancelAnimationFrame(scrolling);
    scrolling = requestAnimationFrame(() => output.scrollTo(0, output.scrollHeight));
  };
  own.onerror = () => endRun("The worker did not load");
  own.postMessage({ module: current.module, bindings: current.bindings });
  runner = own;
  control("stop").disabled = false;
}

/** @param {string} outcome */
function endRun(outcome) {
  runner?.terminate();
  runner = undefined;
  control("stop").disabled = true;
  byId("outcome").textContent = outcome;
}

function download() {
  if (!current) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([current.module], { type: "application/wasm" }));
  link.download = "playground.wasm";
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @type {{title: string, source: string}[]} */
const examples = await (await fetch("examples.json")).json();
const menu = /** @type {HTMLSelectElement} */ (byId("example"));

function openExample() {
  editor.text = examples[menu.selectedIndex].source;
  endRun("");
  byId("output").replaceChildren();
  byId("output").dataset.empty = "Press Run to see what the program prints.";
  changed(0);
}

menu.append(...examples.map(({ title }) => new Option(title)));
menu.addEventListener("change", openExample);
byId("source").addEventListener("input", () => changed(pause));
byId("level").addEventListener("change", () => changed(0));
byId("retarget").addEventListener("change", () => changed(0));
byId("run").addEventListener("click", run);
byId("stop").addEventListener("click", () => endRun("Stopped"));
byId("download").addEventListener("click", download);
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
});
openExample();
