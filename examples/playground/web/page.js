// Connects the editor, the two workers and the panes.

import { byId, control, fill, notify } from "./dom.js";
import { Editor, show, viewer } from "./editor.js";
import { arrangePanes, showPane } from "./layout.js";
import { makeLink, readLink } from "./link.js";
import { Output } from "./output.js";
import { Programs, recall, store } from "./programs.js";
import { abiTables, noteItem } from "./results.js";

/**
 * @typedef {import("./editor.js").Note} Note
 * @typedef {import("./editor.js").Mark} Mark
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
const settingsKey = "irwasm.settings";

byId("unstarted").remove();
arrangePanes();
const editor = new Editor(byId("source"), () => {
  programs.keep(editor.text);
  changed(pause);
});
const output = new Output(byId("output"));
/** A view puts only its visible lines in the document, so tests read these. */
export const views = {
  source: editor.view,
  output: output.view,
  ir: viewer(byId("ir"), "Optimized IR"),
  wat: viewer(byId("wat"), "WebAssembly"),
};

/** @type {Programs} */
let programs;
/** Each run has a new worker. Its script is kept, so that an open page needs no server. */
let runnerURL = "";
/** @type {Worker | undefined} */
let compiler;
/** @type {Worker | undefined} */
let runner;
/** @type {Report | undefined} of the current source, if that has compiled */
let current;
/** @type {ReturnType<typeof request> | undefined} what the latest run was compiled from */
let ran;
let compiling = false;
let outdated = false; // the source or the options changed after the last compilation began
let loadFailed = false;
let runWanted = false;
let timer = 0;

const options = () => ({ level: control("level").value, retarget: control("retarget").checked });
const request = () => ({ source: editor.text, ...options() });

/** @param {{level?: unknown, retarget?: unknown}} wanted */
function setOptions({ level, retarget }) {
  const levels = Array.from(byId("level").children, (option) => option.textContent);
  control("level").value = levels.find((each) => each === level) ?? "-O2";
  control("retarget").checked = retarget === true;
}

/**
 * The status, which stands beside Run, says why if that is disabled.
 * @param {"ready" | "failed"} state
 * @param {string} status
 */
function settle(state, status) {
  document.body.dataset.state = state;
  byId("status").textContent = status;
  control("download").disabled = !current;
  control("run").disabled = !current?.isCommand;
  control("run").title = current?.isCommand ? "Ctrl+Enter" : status;
  for (const pane of document.querySelectorAll(".result")) pane.classList.toggle("stale", !current);
  if (!ran) byId("outcome").textContent = current?.isCommand ? "press Run to see it" : "";
}

/** @param {number} delay */
function changed(delay) {
  store(settingsKey, { program: programs.key, ...options() });
  control("delete").hidden = !programs.isDraft;
  byId("output-pane").classList.toggle("stale", !!ran && JSON.stringify(ran) !== JSON.stringify(request()));
  [outdated, current] = [true, undefined];
  document.body.dataset.state = "compiling";
  control("download").disabled = true;
  clearTimeout(timer);
  timer = window.setTimeout(compile, delay);
}

function compile() {
  if (compiling || !outdated) return;
  [compiling, outdated] = [true, false];
  if (!compiler) byId("status").textContent = "Loading the compiler…";
  compiler ??= new Worker("compile-worker.js", { type: "module" });
  compiler.onmessage = ({ data }) => compiled(data);
  compiler.onerror = (event) => {
    event.preventDefault();
    compiled({ unloaded: "its worker did not start" });
  };
  compiler.postMessage(request());
}

/** @param {{report?: Report, crash?: string, unloaded?: string}} answer */
function compiled({ report, crash, unloaded }) {
  compiling = false;
  if (!report) {
    compiler?.terminate();
    compiler = undefined;
  }
  if (outdated) return compile();
  if (loadFailed) byId("notice").hidden = true;
  loadFailed = !!unloaded;
  if (unloaded) {
    settle("failed", "Cannot run: the compiler did not load");
    notify(`The compiler did not load: ${unloaded}.`, "Try again", () => changed(0));
  } else {
    showReport(report, report?.errors ?? [{ line: 0, column: 0, message: `The compiler stopped: ${crash}` }]);
  }
  if (runWanted) run();
}

/**
 * @param {Report | undefined} report
 * @param {Note[]} errors
 */
function showReport(report, errors) {
  /** @type {(severity: Mark["severity"], notes?: Note[]) => Mark[]} */
  const marks = (severity, notes = []) => notes.map((note) => ({ ...note, severity }));
  const items = (/** @type {Mark[]} */ list) => list.map((mark) => noteItem(mark, (note) => editor.goTo(note)));
  const problems = [...marks("error", errors), ...marks("warning", report?.warnings)];
  const remarks = marks("info", report?.remarks);
  fill(byId("problems"), items(problems));
  editor.mark([...problems, ...remarks]);
  if (!report || errors.length > 0) {
    return settle("failed", `Cannot run: ${errors[0].line > 0 ? `line ${errors[0].line}` : "it"} has an error`);
  }
  current = report;
  show(views.ir, report.ir);
  show(views.wat, report.wat);
  fill(byId("abi"), abiTables(report.abi));
  fill(byId("remarks"), items(remarks));
  const size = `${report.module.length.toLocaleString("en")} bytes`;
  settle("ready", report.isCommand ? size : `No @main to run · ${size}`);
}

// A run that is asked for during a compilation follows it.
function run() {
  runWanted = compiling || outdated;
  if (runWanted || !current?.isCommand) return;
  resetOutput(request(), "Running…");
  showPane("output");
  const own = new Worker(runnerURL, { type: "module" });
  own.onmessage = ({ data: { pieces, outcome } }) => {
    if (runner !== own) return;
    output.write(pieces);
    if (outcome) endRun(outcome);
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
  output.flush();
  if (document.activeElement === byId("stop")) byId("run").focus();
  control("stop").disabled = true;
  byId("outcome").textContent = outcome;
}

/**
 * @param {typeof ran} from
 * @param {string} outcome
 */
function resetOutput(from, outcome) {
  ran = from;
  output.clear();
  endRun(outcome);
  byId("output-pane").classList.remove("stale");
}

function download() {
  if (!current) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([current.module], { type: "application/wasm" }));
  link.download = "playground.wasm";
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {string} source */
function open(source) {
  editor.open(source);
  runWanted = false;
  resetOutput(undefined, "");
  changed(0);
}

function deleteDraft() {
  const { text } = editor;
  open(programs.delete());
  editor.view.focus();
  notify("The draft is deleted.", "Undo", () => open(programs.receive(text, "Restored")));
}

async function share() {
  try {
    control("link").value = await makeLink(request());
  } catch (error) {
    return notify(`There is no link: ${/** @type {Error} */ (error).message}.`);
  }
  byId("shared").textContent = "This link holds the program and its options.";
  /** @type {HTMLDialogElement} */ (byId("sharing")).showModal();
  control("link").select();
  // Where copying is refused, the link is there to be copied by hand.
  navigator.clipboard?.writeText(control("link").value).then(
    () => byId("shared").append(" It has been copied."),
    () => {},
  );
}

// The program becomes a draft and leaves the address, so that a reload keeps what is then made of it.
async function followLink() {
  try {
    const shared = await readLink(location.hash);
    if (!shared) return false;
    setOptions(shared);
    open(programs.receive(shared.source, "From a link"));
    history.replaceState(null, "", location.pathname + location.search);
    return true;
  } catch (error) {
    notify(`The link cannot be opened: ${/** @type {Error} */ (error).message}.`);
    return false;
  }
}

/** @param {string} name */
async function fetchPart(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

async function start() {
  const [examples, runnerScript] = await Promise.all(["examples.json", "run-worker.js"].map(fetchPart));
  runnerURL = URL.createObjectURL(await runnerScript.blob());
  programs = new Programs(/** @type {HTMLSelectElement} */ (byId("program")), await examples.json());
  const settings = recall(settingsKey) ?? {};
  setOptions(settings);
  if (!(await followLink())) open(programs.choose(settings.program));
  byId("source").inert = false;

  byId("program").addEventListener("change", () => open(programs.choose(control("program").value)));
  byId("level").addEventListener("change", () => changed(0));
  byId("retarget").addEventListener("change", () => changed(0));
  byId("delete").addEventListener("click", deleteDraft);
  byId("share").addEventListener("click", share);
  byId("run").addEventListener("click", run);
  byId("stop").addEventListener("click", () => endRun("Stopped"));
  byId("download").addEventListener("click", download);
  addEventListener("hashchange", followLink);
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
}

start().catch((error) => {
  settle("failed", "Cannot run: the page did not load");
  notify(`The page did not load: ${error.message}.`, "Try again", () => location.reload());
});
