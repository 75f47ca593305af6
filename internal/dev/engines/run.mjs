// Calls one export of the module on standard input, and reports as JSON on the
// last line of standard error. Arguments: the export, and a timeout in ms (0 for none).
// Importing node:process would make the standard streams non-blocking, so this uses the global.
import { readFileSync, writeSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { WASI } from 'node:wasi';

const [entry, timeout] = process.argv.slice(-2);
const wasi = new WASI({ version: 'preview1', args: ['program'], returnOnExit: true });
const report = { value: 0, nanoseconds: 0, timedOut: false, error: '' };

/** @param {WebAssembly.Exports} exports */
function call(exports) {
  // node:wasi insists on an exported memory, which a pure function does not need.
  const instance = { exports: { memory: new WebAssembly.Memory({ initial: 0 }), ...exports } };
  const target = exports[entry];
  if (typeof target !== 'function') throw new Error(`the module exports no function ${entry}`);
  if (entry !== '_start') wasi.initialize(instance);

  const start = process.hrtime.bigint();
  const value = entry === '_start' ? wasi.start(instance) : target();
  report.nanoseconds = Number(process.hrtime.bigint() - start);
  if (value !== (Number(value) | 0)) throw new Error(`${entry} returned ${value}, not an i32`);
  report.value = value;
}

try {
  const module = new WebAssembly.Module(readFileSync(0));
  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
  runInNewContext('call(exports)', { call, exports }, { timeout: Number(timeout) || undefined });
} catch (thrown) {
  const { code, stack } = Object(thrown);
  report.timedOut = code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
  // The frames of this script say nothing about the module.
  report.error = String(stack ?? thrown).replace(/\n +at (?!.*wasm:\/\/).*/g, '');
}
writeSync(2, `\n${JSON.stringify(report)}`);
