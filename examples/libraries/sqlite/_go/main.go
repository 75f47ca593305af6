// This program uses the package that irwasm build --go makes of SQLite.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"app/sqlite"
)

func main() {
	ctx := context.Background()
	lib := must(sqlite.New(ctx, sqlite.Config{}))
	defer lib.Close()
	db := must(lib.Open(ctx, ":memory:"))
	defer db.Close() // and with it the statements
	check(lib.Exec(ctx, db, "CREATE TABLE books(title TEXT UNIQUE, year INT, cover BLOB)", nil))
	must(lib.UpdateHook(ctx, db, func(_ int32, _, table string, row int64) {
		fmt.Printf("row %d of %s has changed\n", row, table)
	}))
	check(lib.CreateFunction(ctx, db, "shout", 1, func(call *sqlite.Context, args []*sqlite.Value) {
		check(lib.ResultText(ctx, call, strings.ToUpper(must(lib.ValueText(ctx, args[0])))+"!"))
	}))

	insert := must(lib.PrepareV2(ctx, db, "INSERT INTO books VALUES (?, ?, ?)"))
	for i, title := range []string{"Émile", "Candide", "Émile"} {
		check(lib.Reset(ctx, insert))
		check(lib.BindText(ctx, insert, 1, title))
		check(lib.BindInt(ctx, insert, 2, []int32{1762, 1759, 0}[i]))
		check(lib.BindBlob(ctx, insert, 3, []byte{1, 0, 2}))
		var failed *sqlite.StatusError
		if _, err := lib.Step(ctx, insert); errors.As(err, &failed) {
			fmt.Printf("the status is %d: %s\n", failed.Code, failed.Message)
		}
	}

	query := must(lib.PrepareV2(ctx, db, "SELECT shout(title), cover FROM books ORDER BY year"))
	for must(lib.Step(ctx, query)) == sqlite.Row {
		fmt.Println(must(lib.ColumnText(ctx, query, 0)), len(must(lib.ColumnBlob(ctx, query, 1))))
	}
	check(lib.Exec(ctx, db, "SELECT min(year) AS first, NULL AS second FROM books",
		func(values []*string, names []string) error {
			second := map[bool]string{true: "null", false: "set"}[values[1] == nil]
			_, err := fmt.Printf("%s is %s, and %s is %s\n", names[0], *values[0], names[1], second)
			return err
		}))
	fmt.Printf("%.15s\n", must(lib.Serialize(ctx, db, "main")))

	sizes := map[uint32]bool{}
	for range 100_000 {
		each := must(lib.PrepareV2(ctx, db, "SELECT shout(?)"))
		check(lib.BindText(ctx, each, 1, "again"))
		must(lib.Step(ctx, each))
		must(lib.ColumnText(ctx, each, 0))
		check(each.Close())
		sizes[lib.Raw().Memory().Size()] = true
	}
	fmt.Printf("the memory grew %d times in 100000 rounds\n", len(sizes)-1)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
