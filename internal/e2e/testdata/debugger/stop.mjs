// Usage: stop.mjs MODULE OFFSET...
// Calls test(5, 3) under V8's debugger, and prints the locals and the memory at each breakpoint.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector';

const session = new Session();
session.connect();

/**
 * A session in the same thread answers at once.
 * @param {string} method
 * @param {object} [params]
 * @returns {any}
 */
function ask(method, params) {
  let answer;
  session.post(method, params, (error, result) => {
    if (error) throw error;
    answer = result;
  });
  return answer;
}

/** @type {(object: any) => any[]} */
const properties = ({ objectId }) => ask('Runtime.getProperties', { objectId, ownProperties: true }).result;

let scriptId = '';
session.on('Debugger.scriptParsed', ({ params }) => {
  if (params.url.startsWith('wasm:')) scriptId = params.scriptId;
});
ask('Debugger.enable');
const module = new WebAssembly.Module(readFileSync(process.argv[2]));
/** @type {any} */
const { exports } = new WebAssembly.Instance(module, { env: { observe() {} } });
for (const offset of process.argv.slice(3)) {
  ask('Debugger.setBreakpoint', { location: { scriptId, lineNumber: 0, columnNumber: Number(offset) } });
}

/** @type {object[]} */
const stops = [];
session.on('Debugger.paused', ({ params }) => {
  const [{ location, scopeChain }] = params.callFrames;
  const locals = properties(scopeChain.find((scope) => scope.type === 'local')?.object).map(
    (local) => Number(properties(local.value).find((p) => p.name === 'value').value.value) >>> 0,
  );
  stops.push({ offset: location.columnNumber, locals, memory: Buffer.from(exports.memory.buffer).toString('base64') });
  ask('Debugger.resume');
});
exports.test(5, 3);
console.log(JSON.stringify(stops));
