package e2e

import (
	"bytes"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// memoryUser reaches memcpy only through the library's strdup.
const memoryUser = `target triple = "wasm32-unknown-wasi"
@a = global [12 x i8] c"abcdefghijz\00"
@b = global [12 x i8] c"abcdefghija\00"
@n = global i32 11
declare ptr @strdup(ptr)
declare i32 @memcmp(ptr, ptr, i32)

define i32 @test() {
  %copy = call ptr @strdup(ptr @a)
  %n = load volatile i32, ptr @n
  %order = call i32 @memcmp(ptr %copy, ptr @b, i32 %n)
  ret i32 %order
}`

func TestBuiltInMemoryFunctionsReplaceTheSysroots(t *testing.T) {
	testenv.File(t, "/usr/lib/wasm32-wasi/libc.a")
	own := plainArchive([]byte("define i32 @memcmp(ptr %a, ptr %b, i32 %n) { ret i32 1234 }"))
	for name, c := range map[string]struct {
		opts            irwasm.Options
		archive         []byte
		want            int32
		wordwise, bulky bool
	}{
		"O0": {irwasm.Options{Level: irwasm.O0}, plainArchive(), 'z' - 'a', false, false},
		"O2": {irwasm.Options{}, plainArchive(), 'z' - 'a', true, true},
		"Os with -lc": {
			irwasm.Options{Level: irwasm.Os, Libraries: []string{"c"}}, plainArchive(), 'z' - 'a', true, true,
		},
		"mvp":           {irwasm.Options{Features: "mvp"}, plainArchive(), 'z' - 'a', true, false},
		"a user's wins": {irwasm.Options{}, own, 1234, false, true},
	} {
		t.Run(name, func(t *testing.T) {
			c.opts.Sysroot, c.opts.NoEntry, c.opts.Exports = "/usr", true, []string{"test"}
			result, err := irwasm.Compile(t.Context(), c.opts, irwasm.Bytes("user.ll", []byte(memoryUser)),
				irwasm.Bytes("lib.a", c.archive))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := engines.Wazero.Test(result.Output, 0); err != nil || got.Value != c.want {
				t.Errorf("got %d and error %v, want %d", got.Value, err, c.want)
			}
			text, err := wasm.Print(result.Output)
			if err != nil {
				t.Fatal(err)
			}
			if wordwise, bulky := bytes.Contains(text, []byte("i64.ctz")),
				bytes.Contains(text, []byte("memory.copy")); wordwise != c.wordwise || bulky != c.bulky {
				t.Errorf("our memcmp is there: %t; memory.copy is: %t", wordwise, bulky)
			}
		})
	}
}

func TestInlineOnlyBodyServesIfNothingDefinesIt(t *testing.T) {
	const user = `define available_externally i32 @f() noinline { ret i32 1 }
define i32 @test() {
  %x = call i32 @f()
  ret i32 %x
}`
	for want, archive := range map[int32][]byte{
		1: plainArchive(), 2: plainArchive([]byte("define i32 @f() { ret i32 2 }")),
	} {
		for _, level := range everyLevel {
			opts := irwasm.Options{Level: level, NoEntry: true, Exports: []string{"test"}}
			result, err := irwasm.Compile(t.Context(), opts, irwasm.Bytes("user.ll", []byte(user)),
				irwasm.Bytes("lib.a", archive))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := engines.Wazero.Test(result.Output, 0); err != nil || got.Value != want {
				t.Errorf("level %d: got %d and error %v, want %d", level, got.Value, err, want)
			}
		}
	}
}
