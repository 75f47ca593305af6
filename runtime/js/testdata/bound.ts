import { TEXT } from "./hostile.js";
import type {} from "./kinds.js";
import loadList from "./list.js";
import type {} from "./plain.js";
import load, { Book, Cover, type Pointer, StatusError } from "./shelf.js";

const lists = await loadList({ imports: { env: { emit: (text) => text.trim() + TEXT } } });
const [list, at] = lists.list_parse("12");
if (list) lists.list_map(list, (n) => n + at);

const lib = await load();
using shelf = lib.open(null)!;
const book: Book = lib.book_new("a");
book.cover = Cover.CLOTH;
lib.each(shelf, (each, words) => void (each.title?.length ?? words[0]?.length));
lib.pull((buffer) => buffer.fill(1).length);
const [mean, cover] = lib.point_mean([{ x: 1, y: 2 }]);
new Blob([lib.doubled(Uint8Array.of(mean.x, cover)).fill(0)]);
const text: Pointer<"char"> | null = lib.raw_text(lib.raw.allocate<"char *">(4));
lib.same(text);
((error: unknown) => error instanceof StatusError && error.code.toFixed())(0);

// @ts-expect-error a book is no shelf
lib.first(book);
// @ts-expect-error the shelf is not optional
lib.first(null);
// @ts-expect-error the result may be null
lib.first(shelf).title;
// @ts-expect-error a char * is no char **
lib.raw_text(text);
// @ts-expect-error a number is no pointer
lib.same(8);
// @ts-expect-error the title is only read
book.title = "b";
// @ts-expect-error only the library makes handles
new Book();
// @ts-expect-error the length is not passed
lib.total(new Float64Array(1), 1);
