package bind_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/bind/bindfile"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
)

func shelf(t *testing.T) irwasm.Input {
	return fixtures.FromC(t, fixtures.Path(t, "internal/dev/fixtures/testdata/shelf.c"))
}

func compile(t *testing.T, source irwasm.Input, text string) (*irwasm.Result, error) {
	file, err := bindfile.Parse("a.toml", []byte(text))
	if err != nil {
		return nil, err
	}
	return irwasm.Compile(t.Context(), irwasm.Options{NoEntry: true, Level: irwasm.O0, Bind: file}, source)
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	const total, book = "[functions.total]\n", "export = 'book_*'\n[types.Book]\n"
	source := shelf(t)
	for _, c := range []struct{ text, want string }{
		{"\n'é' = = 1", "2:7:"},
		{"a = 1\na = 2", "2:1: key a is already defined"},
		{"exports = []", `1:1: unknown key "exports"; a bind file has`},
		{"export = 1", "1:1: export takes a string"},
		{"export = ['total', 'absent']", "1:1: no input defines a function absent"},
		{"export = 'x*'", "no input defines a function x*"},
		{"[[functions]]\na = 1", "1:3: functions must be a table"},
		{"constants.A = true", "1:11: a constant is a number or a string"},
		{"[functions.'{total,totals}']", "1:12: the module has no exported or imported function totals"},
		{total + "number = {}", "2:1: total has no parameter number; it takes (numbers, count)"},
		{total + "numbers = 1", "2:1: numbers must be a table"},
		{total + "numbers = { extent = 1 }", `2:13: unknown key "extent"; a rule has`},
		{total + "numbers.length = 2", "2:9: total has no parameter 2"},
		{total + "numbers.length = 0", "parameter numbers of total is no length"},
		{total + "numbers.length = 'twice(count'", "the call of twice lacks"},
		{total + "numbers.length = 'twice(count, count)'", "2:9: twice takes 1 arguments, but gets 2"},
		{total + "numbers.length = 'thrice(count)'", "no input defines a function thrice"},
		{total + "numbers.out = true", "out does not apply to parameter numbers of total, which is a buffer of type double *"},
		{total + "numbers.as = 'text'", `as takes "string"`},
		{total + "numbers.optional = 1", "optional takes true or false"},
		{total + "numbers.kept = 'count'", "kept takes true, false or another parameter of total that is a handle"},
		{total + "count.value = 'count'", "needs parameter count of total, which is not known before it"},
		{total + "return.ok = 0", "ok does not apply to the result of total"},
		{"[functions.book_free]\nreturn.ok = 0", "2:1: book_free returns nothing"},
		{"[functions.explain]\nreturn.ok = 'FINE'", "ok takes an integer or a constant"},
		{"[functions.explain]\nreturn.message = 'why'", "message does not apply"},
		{"[functions.twice]\nreturn.ok = '>= 0'", "2:8: the result of twice is never negative"},
		{book + "free = 'book_free'\n[functions.book_annotate]\nbook.out = true", "5:6: book_free frees the result of"},
		{"[functions.greet]\nout.out = true", "out does not apply"},
		{"[functions.greet]\nout = { out = true, length = 'return' }", "not known before it"},
		{"[functions.join]\nreturn.free = 'total'", "total must take and return only integers and pointers"},
		{"[functions.join]\nreturn.borrowed = false", "needs a function that will free it"},
		{"[functions.shelf_each]\nvisit.7 = {}", "2:7: the callback in parameter visit of shelf_each has no parameter 7"},
		{"[functions.shelf_each]\nvisit.data = 'shelf'", "data must name a void * parameter"},
		{"export = 'book_*'\n[functions.'book_*']\ntitle.consumed = true", "3:7: consumed does not apply"},
		{"types.Book.free = 'book_free'\nexport = 'shelf_{first,take}'", "1:12: a Book may be the caller's to free, " +
			"or stay C's: say borrowed = false or true for the result of shelf_first, the result of shelf_take"},
		{"types.Book.free = 'book_free'\nfunctions.book_load.book.out = true", "true for parameter book of book_load"},
		{"[functions.spell]\ntext = { out = true, free = 'free' }", "2:10: if the call fails, C may have freed"},
		{"[functions.shelf_add]\nbook.consumed = 'shelf'", "2:6: if the call fails, C may have freed parameter book"},
		{"[functions.shelf_add]\nbook = { consumed = 'shelf', survives = false }", "survives = false needs an ok"},
		{"[functions.spell]\ntext = { out = true, free = 'free', survives = false }\n" +
			"return = { ok = 0, message = 'text' }", "3:20: the message needs what spell frees when it fails"},
		{"[functions.spell]\ntext = { out = true }", "2:1: parameter text of spell may be the caller's to free"},
		{"[types.Books]", "1:8: no function takes or returns a pointer to a struct Books"},
		{book + "fre = 'book_free'", `3:1: unknown key "fre"; a type has free and fields`},
		{book + "fields.titel = {}", "3:8: Book has no field titel"},
		{book + "fields.title.length = 'size'", "points to no integer or pointer size"},
		{book + "[types.book]", "has a table already"},
		{strings.Repeat("#", 1<<20), "a.toml: a bind file may have at most"},
	} {
		if _, err := compile(t, source, c.text); err == nil || !strings.HasPrefix(err.Error(), "a.toml:") ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%.99q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestExportsAndWarnings(t *testing.T) {
	result, err := compile(t, shelf(t), `export = ["shelf_fir*", "join"]
		types.Book.free = "book_free"
		functions.shelf_first.return.borrowed = true
		functions.twice = {}`)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, call := range result.Library.Exports {
		names = append(names, call.Name)
	}
	if got := strings.Join(names, " "); got != "join shelf_first twice" {
		t.Errorf("the exports are %s", got)
	}
	if form := result.Library.Exports[slices.Index(names, "join")].Return.Form; form != bind.Address {
		t.Errorf("a string without an owner has the form %d", form)
	}
	if got := fmt.Sprint(result.Warnings); !strings.Contains(got, "join is left an address") {
		t.Errorf("the warnings are %s", got)
	}
}

func TestOnlyANewBlockIsTheCallersWithoutARule(t *testing.T) {
	for _, flags := range [][]string{nil, {"-O0"}, {"-Xclang", "-disable-llvm-passes"}} {
		source := fixtures.FromC(t, "testdata/makers.c", flags...)
		for name, isNew := range map[string]bool{
			"fresh": true, "wrapped": true, "ring": true,
			"fixed": false, "cached": false, "found": false, "child": false, "until_next": false, "listed": false,
			"linked": false, "appended": false, "held": false,
		} {
			_, err := compile(t, source, "types.Node.free = 'drop'\nexport = '"+name+"'")
			if isNew != (err == nil) || !isNew && !strings.Contains(err.Error(), "say borrowed") {
				t.Errorf("%s %s: got %v", name, flags, err)
			}
		}
	}
}
