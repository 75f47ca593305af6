import loadGeo, { type Point } from "./geo.js";
import loadHostile from "./hostile.js";
import loadImported from "./imported.js";
import loadKinds, { Color } from "./kinds.js";
import loadPlain from "./plain.js";
import loadWorld from "./world.js";

const geo = await loadGeo({ wasm: new Uint8Array(0) });
const p: Point = geo.shift({ x: 1.5, tag: 0 }, -3, true);
geo.length("café") + geo.memory.buffer.byteLength;
const k = await loadKinds({
  imports: { host: { mirror: (q, label) => ({ x: q.x, tag: label?.length ?? 0 }), small: (n) => Number(n + 1n) } },
});
k.scale(new Float64Array(1), 0, k.darken(Color.RED), k.flip(k.flip({ f: 1 })).f);
k.move_shape(k.move_shape({ name: "a", at: [p, p], id: 1 }, 1), 1).name?.toUpperCase();
(await loadPlain()).swap([1, 2])[1].toFixed();
(await loadWorld({ stdout: (text) => text.trim() }))._start().toFixed();
await loadImported({ memory: new WebAssembly.Memory({ initial: 20 }) });
(await loadHostile({
  imports: { ["__proto__"]: { toString: (n: number) => n }, '</script>"': { ["__proto__"]: () => 1 } },
})).new().toFixed();

// @ts-expect-error a field is missing
geo.shift({ x: 1.5 }, -3, true);
// @ts-expect-error a number is no bool
geo.shift(p, -3, 1);
// @ts-expect-error a string is no number
geo.widen("1");
// @ts-expect-error there is no such export
geo.absent();
// @ts-expect-error 64 bits are a BigInt
k.twice(1);
// @ts-expect-error the elements are doubles
k.scale(new Float32Array(1), 0, 0, 0);
// @ts-expect-error the imports are missing
await loadKinds();
// @ts-expect-error the import returns a number
await loadKinds({ imports: { host: { mirror: (q) => q, small: (n) => n } } });
