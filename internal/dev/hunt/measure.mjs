// Measures two builds of the same code, and prints a JSON list of rows.
// Arguments: count, time or profile; the size; a pattern for names; the two modules.
import { openSync, readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { WASI } from 'node:wasi';

/** @typedef {{ name: string, costs: number[], differs?: boolean }} Row */

const [mode, size, pattern, ...files] = process.argv.slice(-5);
const n = Number(size);
const rounds = 15;

/** @type {Record<string, any>[]} */
const sides = files.map((file) => {
  const wasi = new WASI({ version: 'preview1', args: ['program'], stdout: openSync(devNull, 'w') });
  const module = new WebAssembly.Module(readFileSync(file));
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
  if (mode === 'profile') wasi.start(instance);
  else wasi.initialize(instance);
  return instance.exports;
});

/**
 * Runs a kernel on both sides by turns, and keeps the least cost of each.
 * @param {string} name
 * @returns {Row}
 */
function kernel(name) {
  const costs = [Infinity, Infinity];
  const results = ['', ''];
  for (let turn = 0; turn < 2 * (mode === 'time' ? rounds : 1); turn++) {
    const side = sides[turn & 1];
    const clock = mode === 'time' ? () => performance.now() * 1e6 : () => Number(side['#'].value);
    side.init(n);
    const start = clock();
    const result = side[name](n);
    costs[turn & 1] = Math.min(costs[turn & 1], clock() - start);
    if (turn < 2) results[turn] = `${result} ${side.digest(n)}`;
  }
  return { name, costs, differs: results[0] !== results[1] };
}

/**
 * Lists the whole program, and the functions that matter and that both sides call equally often.
 * @returns {Row[]}
 */
function profile() {
  const both = (/** @type {string} */ name) => sides.map((side) => Number(side[name]?.value));
  const whole = { name: '', costs: both('#') };
  const rows = Object.keys(sides[0]).flatMap((key) => {
    if (!key.startsWith('#cost ')) return [];
    const name = key.slice('#cost '.length);
    const [calls, costs] = [both(`#calls ${name}`), both(key)];
    return calls[0] === calls[1] && costs[0] > whole.costs[0] / 200 ? [{ name, costs }] : [];
  });
  return [whole, ...rows];
}

const isKernel = (/** @type {string} */ name) =>
  typeof sides[0][name] === 'function' && !/^(_|init$|digest$)/.test(name);
const wanted = (/** @type {string} */ name) => new RegExp(pattern).test(name);
const rows =
  mode === 'profile'
    ? profile().filter((row) => wanted(row.name))
    : Object.keys(sides[0]).filter(isKernel).filter(wanted).map(kernel);
console.log(JSON.stringify(rows));
