import assert from "node:assert/strict";

const checks = {
  geo(geo) {
    assert.deepEqual(geo.shift({ x: 1.5, tag: 0 }, -3, true), { x: 4.5, tag: -3 });
    assert.deepEqual([geo.widen(200), geo.top(), geo.flag(true), geo.length("café"), geo.length("")], [-56, 4294967295, 10, 5, 0]);
    assert.deepEqual(geo.single({ only: 2.5 }), { only: 2.5 });
    // Without the frees, these would take more than the module's 8 MiB.
    for (let i = 0; i < 100; i++) assert.equal(geo.length("x".repeat(1e5)), 1e5);
  },
  kinds(k) {
    assert.deepEqual([k.nextByte(255), k.negate(-32768), k.isOdd(3), k.twice(2n ** 63n - 1n), k.darken(5)], [0, -32768, true, 2n ** 64n - 2n, -2]);
    assert.deepEqual(k.step({ low: 7, mid: -60, on: true, wide: 2n ** 38n }), { low: 0, mid: -61, on: false, wide: 2n ** 39n });
    const at = (dx) => [1, 2].map((n) => ({ x: n + dx, tag: n }));
    assert.deepEqual(k.moveShape({ name: "aé", at: at(0), id: 65535 }, 0.5), { name: "é", at: at(0.5), id: 0 });
    assert.deepEqual([k.greeting(true), k.greeting(false)], ["héllo", ""]);
    const cells = (last) => [0, 1, 2].map((row) => [1, 2, 3, 4, 5, 6].map((n) => BigInt(row === 2 && n === 6 ? last : 10 * row + n)));
    assert.deepEqual(k.corner({ cells: cells(0) }, "A"), { cells: cells(66) });
  },
  plain(plain) {
    assert.deepEqual(plain.swap([3, 1.5]), [-3, 1.5]);
    assert.deepEqual(plain.same([true, [-1, 2], 3]), [true, [-1, 2], 3]);
    assert.deepEqual([plain.block([40, 0, -3]), plain.low(0x1280), plain.mask(true), plain.odd(2n ** 40n - 1n)], [37, -128, -1, -1n]);
  },
  hostile(h) {
    assert.deepEqual([h.memoryV2(1), h.proto(1), h.world(5, 3), h.script(), h.aB(), h.aBV2()], [2, 3, 2, 5, 6, 7]);
    const fields = (proto) => JSON.parse(`{"proto":${proto},"then":2,"memory":3,"new":4,"constructor":5,"record":6,"aB":7,"aBV2":8}`);
    assert.deepEqual(h.thenV2(fields(1), 1, 2, 3), fields(7));
    assert.equal(globalThis.pwned, undefined);
  },
};
const name = process.argv[2];
checks[name](await import(`./${name}.js`));
