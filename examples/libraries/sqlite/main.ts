import load, { ROW, StatusError } from "./sqlite.js";

export default async function main(print: (line: string) => void) {
  const sqlite = await load();
  using db = sqlite.open(":memory:")!;
  sqlite.exec(db, "CREATE TABLE books(title TEXT UNIQUE, year INT, cover BLOB)", null);
  sqlite.update_hook(db, (_change, _schema, table, row) => print(`row ${row} of ${table} has changed`));
  sqlite.create_function(db, "shout", 1, (context, [text]) => {
    sqlite.result_text(context, `${sqlite.value_text(text)?.toUpperCase()}!`);
  });

  using insert = sqlite.prepare_v2(db, "INSERT INTO books VALUES (?, ?, ?)")!;
  try {
    for (const [title, year] of [["Émile", 1762], ["Candide", 1759], ["Émile", 0]] as const) {
      sqlite.reset(insert);
      sqlite.bind_text(insert, 1, title);
      sqlite.bind_int(insert, 2, year);
      sqlite.bind_blob(insert, 3, Uint8Array.of(1, 0, 2));
      sqlite.step(insert);
    }
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    print(`the status is ${error.code}: ${error.message.replace("step: ", "")}`);
  }

  using select = sqlite.prepare_v2(db, "SELECT shout(title), cover FROM books ORDER BY year")!;
  while (sqlite.step(select) === ROW) {
    print(`${sqlite.column_text(select, 0)} ${sqlite.column_blob(select, 1)?.length}`);
  }
  sqlite.exec(db, "SELECT min(year) AS first, NULL AS second FROM books", (values, names) => {
    print(`${names[0]} is ${values[0]}, and ${names[1]} is ${values[1] === null ? "null" : "set"}`);
  });
  print(new TextDecoder().decode(sqlite.serialize(db, "main")?.subarray(0, 15)));

  const sizes = new Set<number>();
  for (let i = 0; i < 100_000; i++) {
    using each = sqlite.prepare_v2(db, "SELECT shout(?)")!;
    sqlite.bind_text(each, 1, "again");
    sqlite.step(each);
    sqlite.column_text(each, 0);
    sizes.add(sqlite.memory.buffer.byteLength);
  }
  print(`the memory grew ${sizes.size - 1} times in 100000 rounds`);
}
