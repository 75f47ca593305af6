package lto_test

import (
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

// merged returns the text of the merged inputs, or that of the error.
func merged(t *testing.T, inputs ...string) string {
	t.Helper()
	sources := &ir.Sources{}
	table := lto.New(lto.Config{Sources: sources})
	for _, src := range inputs {
		m, err := text.Parse(sources, "in.ll", []byte(src), text.Options{})
		if err != nil {
			t.Fatal(err)
		}
		table.AddIR("in.ll", m)
	}
	if err := table.Resolve(); err != nil {
		return err.Error()
	}
	m, err := table.Merge()
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	if err := ir.Verify(m); err != nil {
		t.Fatal(err)
	}
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMerge(t *testing.T) {
	const guarded = `$x = comdat any
@x = linkonce_odr global i8 0, comdat
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr @x }]
define internal void @init() comdat($x) { ret void }`
	const constructor = `@llvm.global_ctors = appending global [1 x { i32, ptr }] [{ i32, ptr } { i32 1, ptr @init }]
define internal void @init() { ret void }`
	for _, c := range []struct{ first, second, want string }{
		{"@x = weak global i8 65", "@x = global i8 66", `@x = global [1 x i8] c"B"`},
		{"@x = weak global i8 65", "@x = weak global i8 66", `c"A"`},
		{"@x = linkonce global i8 65", "@x = weak global i8 66", `@x = weak global [1 x i8] c"A"`},
		{"@x = weak global i8 65", "@x = common global i16 0", "@x = common global [2 x i8]"},
		{"@x = common global i16 0", "@x = global i8 66", `c"B"`},
		{"@x = available_externally global i8 65", "@x = external global i8", `c"A"`},
		{"@x = extern_weak global i8", "@x = external hidden global i8 @p = global ptr @x", "@x = external hidden global"},
		{"@x = extern_weak global i8 @p = global ptr @x", "@x = external global i8", "@x = extern_weak global"},
		{"@x = common global i8 0, align 8", "@x = common global i16 0", "[2 x i8] zeroinitializer, align 8"},
		{"@x = global i8 1", "\n@x = global i8 1", "in.ll:2:1: duplicate symbol x: defined in in.ll:1 and in in.ll:2"},
		{"@x = internal global i8 65 @p = global ptr @x", "@x = global i8 66", "@p = global ptr @x.2"},
		{"@0 = global i8 65", "@0 = global i8 66", `c"B"`},
		{"@x = external global i8 @p = global ptr @x", "@x = alias i8, ptr @y @y = global i8 0", "@p = global ptr @x"},
		{
			"declare void @f() define void @g() { call void @f() ret void }", "define i8 @f(i8) { ret i8 0 }",
			"call void @f()",
		},
		{"$x = comdat any @x = global i8 65, comdat", "$x = comdat any @x = global i8 66, comdat", `c"A", comdat`},
		{
			"$x = comdat largest @x = global i8 65, comdat", "$x = comdat largest @x = global i16 66, comdat",
			`c"B\00", comdat`,
		},
		{
			"$x = comdat any @x = global i8 0, comdat", "$x = comdat any @y = global i8 1, comdat($x)",
			"@y = external global",
		},
		{guarded, guarded, "[1 x { i32, ptr, ptr }]"},
		{constructor, constructor, "ptr @init, ptr null }, { i32, ptr, ptr } { i32 1, ptr @init.1,"},
	} {
		if got := merged(t, c.first, c.second); !strings.Contains(got, c.want) {
			t.Errorf("%s\n+\n%s\nlacks %s:\n%s", c.first, c.second, c.want, got)
		}
	}
}
