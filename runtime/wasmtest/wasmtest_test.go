package wasmtest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime/wasmtest"
)

// echo prints its last argument, and fails unless it has exactly one.
const echo = `
declare i32 @puts(ptr)
define i32 @main(i32 %argc, ptr %argv) {
  %end = getelementptr ptr, ptr %argv, i32 %argc
  %slot = getelementptr ptr, ptr %end, i32 -1
  %last = load ptr, ptr %slot
  call i32 @puts(ptr %last)
  %status = sub i32 %argc, 2
  ret i32 %status
}`

const counter = `
@total = internal global i32 0
declare i32 @step()
define i32 @next() {
  %old = load i32, ptr @total
  %step = call i32 @step()
  %new = add i32 %old, %step
  store i32 %new, ptr @total
  ret i32 %new
}`

var library = irwasm.Options{NoEntry: true, ExportAll: true, AllowUndefined: true}

func input(source string) irwasm.Input { return irwasm.Bytes("test.ll", []byte(source)) }

func TestRunStartsAfresh(t *testing.T) {
	p := wasmtest.Compile(t, irwasm.Options{}, input(echo))
	if got := p.Run("one") + p.Run("two"); got != "one\ntwo\n" {
		t.Errorf("got %q", got)
	}
}

func TestCallsShareAnInstance(t *testing.T) {
	p := wasmtest.Compile(t, library, input(counter))
	p.Config.Imports = map[string]any{"step": func() int32 { return 21 }}
	if first, second := p.Call("next"), p.Call("next"); first != int32(21) || second != int32(42) {
		t.Errorf("got %v and %v", first, second)
	}
}

// A doomed test records why it failed.
type doomed struct {
	testing.TB
	failure string
}

func (d *doomed) Fatalf(format string, args ...any) {
	d.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestFailuresEndTheTest(t *testing.T) {
	for want, body := range map[string]func(testing.TB){
		"compiling: test.ll:1:": func(t testing.TB) { wasmtest.Compile(t, library, input("nonsense")) },
		`output so far: "b\n"`: func(t testing.TB) {
			wasmtest.Compile(t, irwasm.Options{}, input(echo)).Run("a", "b")
		},
		"instantiating: ": func(t testing.TB) { wasmtest.Compile(t, library, input(counter)).Call("next") },
		"calling f: trap": func(t testing.TB) {
			wasmtest.Compile(t, library, input("define void @f() { unreachable }")).Call("f")
		},
	} {
		d, done := &doomed{TB: t}, make(chan bool)
		go func() {
			defer close(done)
			body(d)
		}()
		if <-done; !strings.Contains(d.failure, want) {
			t.Errorf("got %q, want %q", d.failure, want)
		}
	}
}
