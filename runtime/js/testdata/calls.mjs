import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { WASI } from "node:wasi";
import { Worker } from "node:worker_threads";
import loadGeo from "./geo.js";
import loadHostile from "./hostile.js";
import loadImported from "./imported.js";
import loadKinds, { Color, ExitError } from "./kinds.js";
import loadPlain from "./plain.js";
import loadWorld from "./world.js";

const host = {
  mirror: (p, label, turns) => ({ x: -p.x * turns, tag: label.length }),
  small: (n) => Number(n >> 56n),
};
const kinds = (changes = {}) => loadKinds({ imports: { host: { ...host, ...changes } }, stdout() {} });
const refuses = (call, message) =>
  assert.throws(call, (error) => error instanceof TypeError && error.message.includes(message));

test("geo", async () => {
  const bytes = readFileSync("geo.wasm");
  const places = [pathToFileURL("geo.wasm"), "geo.wasm"];
  const sources = [undefined, bytes, ...places, new WebAssembly.Module(bytes), new Response(bytes)];
  for (const geo of [await loadImported(), ...(await Promise.all(sources.map((wasm) => loadGeo({ wasm }))))]) {
    assert.deepEqual(geo.shift({ x: 1.5, tag: 0 }, -3, true), { x: 4.5, tag: -3 });
    assert.equal(geo.widen(200), -56);
    assert.equal(geo.top(), 4294967295);
    assert.equal(geo.length("café"), 5);
    assert.equal(geo.length("x".repeat(3e6)), 3e6);
    assert.deepEqual(geo.single({ only: 2.5 }), { only: 2.5 });
    const p = { x: 7, tag: 1 };
    geo.scribble(p);
    assert.deepEqual(p, { x: 7, tag: 1 });
    assert.ok(geo.memory instanceof WebAssembly.Memory);
  }
});

test("in a worker", async () => {
  const code = `import(${JSON.stringify(pathToFileURL("geo.js"))})
    .then(async (m) => require("node:worker_threads").parentPort.postMessage((await m.default()).top()))`;
  const worker = new Worker(code, { eval: true });
  assert.equal(await new Promise((resolve, reject) => worker.on("message", resolve).on("error", reject)), 4294967295);
});

test("wrong arguments are named", async () => {
  const [geo, k] = [await loadGeo(), await kinds()];
  refuses(() => geo.shift({ x: 1 }, 1, true), "shift: p.tag must be an integer, not undefined");
  refuses(() => geo.shift(null, 1, true), "shift: p must be an object, not null");
  refuses(() => geo.widen(1.5), "widen: c must be an integer, not 1.5");
  refuses(() => geo.flag(1), "flag: b must be a boolean");
  refuses(() => geo.length(), "length: s must be a string");
  refuses(() => k.twice(1), "twice: n must be a BigInt");
  refuses(() => k.scale(new Float32Array(1), null, 0, 0), "scale: out must be an address or a Float64Array");
  refuses(() => k.move_shape({ name: "", at: [], id: 0 }, 0), "s.at.length must be 2");
  refuses(() => k.flip({ f: 1, bits: 1 }), "exactly one of f, bits");
  await assert.rejects(loadKinds({ imports: { host: { small() {} } } }), /imports.host.mirror is missing/);
});

test("kinds", async () => {
  const k = await kinds();
  assert.deepEqual([k.next_byte(254), k.next_byte(255), k.negate(32768), k.is_odd(3), k.after_nothing(-1)],
    [255, 0, -32768, true, 255]);
  assert.deepEqual([k.twice(-1n), k.square(-(2n ** 63n))], [2n ** 64n - 2n, 2n ** 126n]);
  assert.deepEqual([k.darken(Color.GREEN), Color.DARK], [-2, -2]);
  assert.deepEqual(k.step({ low: 7, mid: -60, on: true, wide: 2n ** 38n }),
    { low: 0, mid: -61, on: false, wide: 2n ** 39n });
  assert.deepEqual(k.flip({ f: 1 }), { f: -1, bits: 0xbf800000 });
  assert.equal(k.flip(k.flip({ bits: 0x7f800001 })).bits, 0x7f800001);
  const at = (dx) => [1, 2].map((n) => ({ x: n + dx, tag: n }));
  assert.deepEqual(k.move_shape({ name: "aé", at: at(0), id: 65535 }, 0.5), { name: "é", at: at(0.5), id: 0 });
  assert.deepEqual([k.greeting(true), k.greeting(false), k.first(4, null)], ["héllo", null, 4]);
  assert.throws(() => k.quit(3), (error) => error instanceof ExitError && error.status === 3);
});

test("without debug metadata", async () => {
  const plain = await loadPlain();
  assert.deepEqual(plain.swap([3, 1.5]), [-3, 1.5]);
  assert.deepEqual(plain.same([true, [65535, 2], 3]), [true, [-1, 2], 3]);
  assert.deepEqual([plain.block([40, 0, -3]), plain.low(0x1280), plain.mask(true), plain.head("hi")],
    [37, -128, -1, 104]);
  assert.equal(plain.odd(2n ** 40n - 1n), -1n);
});

test("arrays and growth", async () => {
  const k = await kinds();
  const numbers = Float64Array.of(1, 2, 3);
  k.scale(numbers, numbers.subarray(1), 1, 10);
  assert.deepEqual([...numbers], [20, 2, 3]);
  refuses(() => k.scale(numbers.subarray(1), numbers, 1, 1), "overlaps");
  assert.deepEqual(k.grow({ x: 2, tag: 1 }), { x: 2, tag: 1 });

  // The large array grows the memory, which detaches the view that follows it.
  const address = k.allocate(8);
  const own = new Float64Array(k.memory.buffer, address, 1).fill(4);
  const large = new Float64Array(1e6);
  k.scale(large, own, 1, 2);
  assert.equal(large[0], 8);
  const size = k.memory.buffer.byteLength;
  for (let i = 0; i < 5; i++) k.fill(large, large.byteLength, 255);
  assert.deepEqual([large.at(-1), k.memory.buffer.byteLength], [Number.NaN, size]);
});

test("no stack leaks", async () => {
  const k = await kinds({ mirror: () => assert.fail("from the import") });
  const before = k.frame();
  for (let i = 0; i < 1000; i++) {
    assert.throws(() => k.crash(1), WebAssembly.RuntimeError);
    assert.throws(() => k.ask({ x: 1, tag: 1 }), /from the import/);
    assert.throws(() => k.grow({ x: 1 }), TypeError);
  }
  assert.equal(k.frame(), before);
});

test("imports", async () => {
  assert.equal((await kinds()).ask_small(), -1);
  const k = await kinds({ mirror: (p, ...rest) => host.mirror(k.grow(p), ...rest) });
  assert.deepEqual(k.ask({ x: 2, tag: 0 }), { x: -400, tag: 4 });
  const bad = await kinds({ small: () => "1" });
  refuses(() => bad.ask_small(), "the result of host.small must be an integer");
});

test("WASI", async () => {
  const [args, want] = [["world", "é"], "é value typed\n"];
  let text = "";
  const own = await loadWorld({ args, env: { KEY: "value" }, stdin: "typed\n", stdout: (more) => (text += more) });
  assert.deepEqual([own._start(), text], [2, want]);

  writeFileSync("in", "typed\n");
  const [stdin, stdout] = [openSync("in", "r"), openSync("out", "w")];
  const node = await loadWorld({ wasi: new WASI({ version: "preview1", args, env: { KEY: "value" }, stdin, stdout }) });
  assert.deepEqual([node._start(), readFileSync("out", "utf8")], [2, want]);
  closeSync(stdin);
  closeSync(stdout);

  const shim = await import(pathToFileURL(process.argv[2]));
  const out = new shim.File([]);
  const files = [new shim.File(new TextEncoder().encode("typed\n")), out].map((file) => new shim.OpenFile(file));
  const shimmed = await loadWorld({ wasi: new shim.WASI(["world", "a"], ["KEY=value"], files, { debug: false }) });
  assert.deepEqual([shimmed._start(), new TextDecoder().decode(out.data)], [2, "a value typed\n"]);
});

test("hostile names", async () => {
  await assert.rejects(loadHostile({ imports: {} }), TypeError);
  const imports = { ["__proto__"]: { toString: (n) => n + 1 }, '</script>"': { ["__proto__"]: () => 8 } };
  const h = await loadHostile({ imports });
  const fields = (n) =>
    JSON.parse(`{"__proto__":${n},"then":2,"memory":3,"new":4,"constructor":5,"record":6,"a_b":7,"aB":8}`);
  assert.deepEqual(h.then_(fields(1), 1, 2, 3), fields(7));
  const quoted = Object.keys(h).find((name) => name.includes("pwned"));
  const own = Object.getOwnPropertyDescriptor(h, "__proto__").value;
  assert.deepEqual([h.memory_(1), h.delete(4), own(1), h.new(), h[quoted](),
    h["</script><!--*/\n\u2028"](), h.call_host()], [2, 4, 3, 3, 4, 5, 9]);
  assert.ok(h.memory instanceof WebAssembly.Memory);
  assert.equal(Object.getPrototypeOf(h), Object.prototype);
  assert.equal(globalThis.pwned, undefined);
  assert.doesNotMatch(readFileSync("hostile.js", "utf8"), /<\/script|<!--/i);
});
