import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import loadHostile, { TEXT } from "./hostile.js";
import loadKinds from "./kinds.js";
import loadList from "./list.js";
import loadPlain from "./plain.js";
import load, { Book, Cover, KEY_SIZE, RATIO, StatusError, VERSION } from "./shelf.js";

const same = assert.deepEqual;
const bytes = (...list) => Uint8Array.from(list);

// Runs a test many times. It must leave no block of the library's, and none of the bindings'.
const tidy = (name, body) =>
  test(name, async () => {
    const lib = await load();
    const round = () => {
      body(lib);
      same(lib.blocks(), 0);
      return lib.memory.buffer.byteLength;
    };
    const size = [round(), round(), round()][2];
    for (let i = 0; i < 20; i++) same(round(), size);
  });
const long = "é".repeat(50000);

test("list", async () => {
  let heard;
  const lib = await loadList({ imports: { env: { emit: (text) => (heard = text) } } });
  const [list] = lib.list_parse("1234");
  lib.list_map(list, (n) => 2 * n);
  const printed = lib.list_print(list);
  list[Symbol.dispose]();
  lib.first_word();
  same([printed, lib.list_parse("12x"), lib.list_alive(), heard], ["2468", [null, 2], 0, "one"]);
});

tidy("owners", (lib) => {
  using shelf = lib.open(null);
  using book = lib.book_new("Émile");
  lib.book_annotate(book, long);
  book.cover = Cover.CLOTH;
  assert.throws(() => lib.add(shelf, book), { name: "StatusError", code: 3, message: "add: too fine" });
  book.cover = Cover.PAPER;
  book.read = true;
  lib.add(shelf, book);
  lib.add(shelf, lib.book_new("second"));
  const first = lib.first(shelf);
  first.close();
  same([first instanceof Book, first.next.title, book.note, book.read, book.stars, book.next],
    [true, "Émile", long, true, 5, null]);
  same(lib.count_books([first, book]), 10);
  assert.throws(() => lib.book_free(first), /is borrowed/);
  assert.throws(() => lib.add(shelf, book), /is borrowed/);

  const taken = lib.take(shelf);
  assert.throws(() => first.title, /its loan has ended/);
  lib.book_free(taken);
  taken.close();
  assert.throws(() => lib.book_free(taken), /book_free: book is used after being freed/);

  const [cursor, last] = [lib.cursor_new(shelf), lib.first(shelf)];
  same(lib.cursor_more(cursor), true);
  shelf.close();
  assert.throws(() => lib.cursor_more(cursor), /being freed/);
  assert.throws(() => last.title, /its loan has ended/);
});

tidy("parts that leave their whole", (lib) => {
  const shelf = lib.open(null);
  for (const title of ["a", "b"]) {
    const book = lib.book_new(title);
    lib.book_annotate(book, long);
    lib.add(shelf, book);
  }
  const [cursor, burnt] = [lib.cursor_new(shelf), lib.first(shelf)];
  lib.cursor_burn(cursor);
  assert.throws(() => burnt.title, /its loan has ended/);
  lib.add(shelf, lib.take(shelf));
  using taken = lib.take(shelf);
  shelf.close();
  lib.doubled(new Uint8Array(long.length)); // which would reuse the note's block
  assert.ok(taken.note === long);
});

tidy("what C frees when it fails is not freed again", (lib) => {
  using shelf = lib.open(null);
  using book = lib.book_load("ab");
  using fine = lib.book_or_mark(0);
  fine.cover = Cover.CLOTH;
  lib.steal(shelf, book);
  for (const call of [() => lib.book_load("a"), () => lib.spell(1), () => lib.book_or_mark(1)]) {
    assert.throws(call, StatusError);
  }
  assert.throws(() => lib.steal(shelf, fine), StatusError);
  assert.throws(() => fine.title, /being freed/);
  same([book.title, lib.spell(0)], ["ab", "word"]);
});

test("wrong handles", async () => {
  const [lib, other] = [await load(), await load()];
  const book = lib.book_new("a");
  assert.throws(() => lib.first(book), /first: shelf must be a Shelf, not a Book/);
  assert.throws(() => lib.first(null), /must be a Shelf, not null/);
  assert.throws(() => lib.first(lib.raw.addressOf(book)), TypeError);
  assert.throws(() => other.book_free(book), /another instance/);
  assert.throws(() => new Book(8), TypeError);
  assert.throws(() => lib.book_free(Object.create(Book.prototype)), TypeError);
});

tidy("statuses", (lib) => {
  assert.throws(() => lib.open(""), { code: 7, message: "open: no name" });
  assert.throws(() => lib.book_new(""), StatusError);
  assert.throws(() => lib.book_new("a\0b"), /has a NUL/);
  assert.throws(() => lib.book_new(`${long}\0`), /has a NUL/);
  same([lib.explain(0), lib.explain(1)], [0, 1]);
  assert.throws(() => lib.explain(2), { message: "explain: because" });
  assert.throws(() => lib.pump_start(true), { message: "pump_start: status 0" });
});

tidy("buffers", (lib) => {
  same(lib.total(Float64Array.of(1, 2.5)), 3.5);
  assert.throws(() => lib.total(new Float64Array(256)), /at most 255/);
  assert.throws(() => lib.total(new Float32Array(2)), /must be a Float64Array/);
  const sums = Int16Array.of(1, 2);
  lib.add_to(sums, Int16Array.of(10, -20));
  same([...sums], [11, -18]);
  assert.throws(() => lib.add_to(sums, Int16Array.of(1)), /more must have 2 elements, not 1/);
  same([lib.doubled(bytes(1, 2)), lib.doubled(bytes()), lib.doubled_in(9, bytes(3))],
    [bytes(1, 2, 1, 2), bytes(), bytes(3, 3)]);
  same(lib.doubled(new Uint8Array(1e5).fill(7)).at(-1), 7);
  assert.throws(() => lib.doubled_in(1, bytes(3)), StatusError);
  for (const room of [-1, 2 ** 32 - 1]) assert.throws(() => lib.doubled_in(room, bytes(3)), RangeError);
  same([lib.greet(3), lib.greet(30)], [[3, "hel"], [5, "hello"]]);
  same(lib.digest(bytes(4, 5)), Uint32Array.of(4, 5));
  assert.throws(() => lib.digest(bytes(4)), RangeError);
  using book = lib.book_new("hi");
  same([lib.title_bytes(book), lib.repeat(0, 3), lib.join(["a", null, "é"])], [bytes(104, 105), "\0\0\0", "a-é"]);
  same([lib.versioned(null), lib.first_byte("\0é"), VERSION, KEY_SIZE, RATIO], [1, 3, "1.0", 2, 1.5]);
});

test("a view of the memory outlasts its growth", async () => {
  const lib = await load();
  const view = lib.raw.bytes(lib.raw.allocate(2), 2).fill(9);
  same(lib.doubled_in(1e7, view), bytes(9, 9, 9, 9));
});

tidy("structs", (lib) => {
  const p = { x: 1, y: 2 };
  lib.point_move(p, { x: 2, y: 2 });
  same(lib.point_mean([p, { x: 1, y: 0 }]), [{ x: 2, y: 2 }, Cover.CLOTH]);
  using pump = lib.pump_start(false);
  pump.in = new Uint8Array(1e5);
  pump.in = bytes(1, 2, 3);
  pump.out_left = 2;
  lib.pump_run(pump);
  same([pump.out, pump.in, pump.in_left, pump.totals_moved], [bytes(2, 3), bytes(3), 1, 2n]);
  pump.out_left = 1e5;
  lib.pump_run(pump);
  same(pump.out, bytes(4));
  assert.throws(() => (pump.in_left = 9), TypeError);
});

tidy("callbacks", (lib) => {
  using shelf = lib.open("a");
  using other = lib.open("b");
  const seen = [];
  lib.watch(shelf, (book) => seen.push(book.title));
  lib.watch(other, () => assert.fail("watched"));
  lib.add(shelf, lib.book_new("one"));
  lib.add(shelf, lib.book_new("two"));
  assert.throws(() => lib.add(other, lib.book_new("three")), /watched/);
  let lent;
  lib.each(shelf, (book, words) => {
    lent = book;
    lib.each(other, (inner) => seen.push(book.title + inner.title, words));
  });
  same(seen, ["one", "two", "twothree", ["a", null], "onethree", ["a", null]]);
  assert.throws(() => lent.title, /its loan has ended/);
  assert.throws(() => lib.each(shelf, () => assert.fail("mine")), /mine/);
  assert.throws(() => lib.each(shelf, () => shelf.close()), /a call in progress/);
  assert.throws(() => lib.each(shelf, () => lib.take(shelf).close()), /a call in progress/);

  lib.rank_by(shelf, (n) => n + 1);
  lib.rank_by(other, (n) => n + 2);
  same([lib.rank(shelf, 1), lib.rank(other, 1)], [2, 3]);
  lib.rank_briefly(other, (n) => n);
  assert.throws(() => lib.rank(other, 1), /only lent/);
  assert.throws(() => Array.from({ length: 40 }, () => lib.rank_by(other, (n) => n)), /keeps 32/);
  same(lib.apply((n) => lib.apply((k) => k, 0) * 2 * n, 100), -56 + 2);
  same(lib.pull((buffer) => buffer.fill(7).length - 1), 307);
  assert.throws(() => lib.pull(() => "many"), TypeError);
});

tidy("what C writes comes back", (lib) => {
  const [p, numbers, points, words] = [{ x: 1, y: 2 }, Int16Array.of(1, 2), [{ x: 1, y: 2 }], ["a", "b", "c"]];
  lib.point_add(p, p, { x: 2, y: 2 });
  lib.negate(numbers, numbers);
  lib.points_flip(points);
  lib.swap_words(words);
  same([p, [...numbers], points, words], [{ x: 3, y: 4 }, [-1, -2], [{ x: -1, y: 2 }], ["b", "a", "new"]]);
  const [shelf, a, b] = [lib.open(null), lib.book_new("a"), lib.book_new("b")];
  const books = [a, b];
  lib.swap_books(books);
  assert.ok(books[0] === b && books[1] === a);
  for (const book of Object.freeze(books)) lib.add(shelf, book);
  same(lib.count_books(books), 10);
  const [, listed] = lib.list(shelf, 5);
  same(listed.map((book) => book.title), ["a", "b"]);
  shelf.close();
  assert.throws(() => listed[0].title, /its loan has ended/);

  same(lib.ask_entry((entry) => (entry.score = 10)), 14);
  assert.throws(() => lib.ask_entry((entry) => (entry.name = "other")), /must be an address/);
  same(lib.ask_points((given) => (given[1].x = 9)), 9);
  lib.ask_words((given) => words.push(...given));
  same(words.slice(3), ["a", "b"]);
});

tidy("codes have the type of the result", (lib) => {
  same([lib.size_or_not(-2), lib.wide_or_not(-2), lib.troubled(0)], [2 ** 32 - 2, 2n ** 64n - 2n, undefined]);
  assert.throws(() => lib.size_or_not(-1), StatusError);
  assert.throws(() => lib.wide_or_not(-1), StatusError);
  assert.throws(() => lib.troubled(1), { message: "troubled: in a struct" });
});

tidy("raw memory, and traps", (lib) => {
  const [text, slot] = [lib.raw.newString("é"), lib.raw.allocate(4)];
  lib.raw.bytes(slot, 4).set(new Uint8Array(Uint32Array.of(text).buffer));
  same([lib.raw.readString(lib.raw_text(slot)), lib.same(text), lib.same(null)], ["é", text, null]);
  for (const block of [text, slot]) lib.raw.free(block);
  const mark = lib.stack_mark();
  using book = lib.book_new("a");
  assert.throws(() => lib.crash(book, long), WebAssembly.RuntimeError);
  same(lib.stack_mark(), mark);
});

test("values go as they do without a bind file", async () => {
  const mirror = (p, label, turns) => ({ x: -p.x * turns, tag: label.length });
  const k = await loadKinds({ imports: { host: { mirror, small: (n) => Number(n >> 56n) } }, stdout() {} });
  same([k.square(-(2n ** 63n)), k.flip({ f: 1 }).f, k.ask({ x: 2, tag: 0 }), k.ask_small(), k.greeting(true)],
    [2n ** 126n, -1, { x: -400, tag: 4 }, -1, "héllo"]);
  same((await loadPlain()).same([true, [65535, 2], 3]), [true, [-1, 2], 3]);
});

test("hostile names", async () => {
  const imports = { ["__proto__"]: { toString: (n) => n + 1 }, '</script>"': { ["__proto__"]: () => 8 } };
  const h = await loadHostile({ imports });
  same([h.call_host(), TEXT, globalThis.pwned], [9, `"\`*/</script>\n\u2028\${x}%s`, undefined]);
  assert.doesNotMatch(readFileSync("hostile.js", "utf8"), /<\/script|<!--/i);
});
