package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
)

var everyLevel = []irwasm.Level{irwasm.O0, irwasm.O1, irwasm.O2, irwasm.Os}

func moduleOf(t *testing.T, opts irwasm.Options, inputs ...irwasm.Input) []byte {
	t.Helper()
	result, err := irwasm.Compile(t.Context(), opts, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	return result.Output
}

func instanceOf(t *testing.T, binary []byte) *runtime.Instance {
	t.Helper()
	module, err := runtime.Compile(t.Context(), binary, runtime.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = module.Close() })
	instance, err := module.Instantiate(t.Context(), runtime.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

func trapOf(t *testing.T, instance *runtime.Instance, function string, args ...any) (trap *runtime.Trap) {
	t.Helper()
	if _, err := instance.Call(function, args...); !errors.As(err, &trap) {
		t.Fatalf("%s%v: got %v, want a trap", function, args, err)
	}
	return trap
}

func TestDebugOnlyAppendsSections(t *testing.T) {
	paths, _ := filepath.Glob("../../wasmgen/testdata/*.ll")
	more, _ := filepath.Glob("testdata/run/*.ll")
	if len(paths) == 0 || len(more) == 0 {
		t.Fatal("no inputs")
	}
	for _, path := range slices.Concat(paths, more) {
		for _, level := range everyLevel {
			opts := irwasm.Options{Level: level, NoEntry: true, ExportAll: true, AllowUndefined: true, Workers: 1}
			plain := moduleOf(t, opts, irwasm.File(path))
			opts.Debug = true
			debug := moduleOf(t, opts, irwasm.File(path))
			if len(debug) <= len(plain) || !bytes.HasPrefix(debug, plain) {
				t.Errorf("%s at level %d: the module with lines does not extend the one without", path, level)
			}
			if opts.Workers = 3; !bytes.Equal(debug, moduleOf(t, opts, irwasm.File(path))) {
				t.Errorf("%s at level %d: the lines depend on the workers", path, level)
			}
		}
	}
}

// Each trap is on the line that ends with the name of the function to call.
const trapsSource = `@count = global i32 0
@table = global [4 x i32] zeroinitializer
declare void @llvm.trap()
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
define internal i32 @quotient(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b ; inlined
  ret i32 %q
}
define i32 @inlined(i32 %zero) {
  %q = call i32 @quotient(i32 7, i32 %zero)
  %r = add i32 %q, 1
  ret i32 %r
}
define internal void @bump() noinline {
  %n = load volatile i32, ptr @count
  store volatile i32 %n, ptr @table
  ret void
}
define i32 @afterRelocations(i32 %zero) {
  call void @bump()
  call void @bump()
  call void @bump()
  %n = load volatile i32, ptr @count
  %r = urem i32 %n, %zero ; afterRelocations
  store volatile i32 %r, ptr @count
  call void @bump()
  ret i32 %r
}
define i32 @inLoop(i32 %zero) {
entry:
  br label %loop
loop:
  %i = phi i32 [%zero, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %at = getelementptr [65536 x i8], ptr @table, i32 %i
  %x = load i32, ptr %at ; inLoop
  %more = add i32 %sum, %x
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 1000
  br i1 %again, label %loop, label %end
end:
  ret i32 %more
}
define void @indirect(i32 %zero) {
  call void @bump()
  %f = inttoptr i32 %zero to ptr
  call void %f() ; indirect
  call void @bump()
  ret void
}
define void @filling(i32 %zero) {
  %length = sub i32 %zero, 1
  call void @llvm.memset.p0.i32(ptr @table, i8 1, i32 %length, i1 false) ; filling
  call void @bump()
  ret void
}
define void @merged(i32 %x) optsize {
  switch i32 %x, label %end [i32 0, label %a  i32 5, label %b]
a:
  store volatile i32 1, ptr @count
  store volatile i32 123456, ptr inttoptr (i32 -8 to ptr) ; merged 0
  br label %end
b:
  call void @bump()
  store volatile i32 123456, ptr inttoptr (i32 -8 to ptr) ; merged 5
  br label %end
end:
  call void @bump()
  ret void
}
`

func placeInTraps(comment string) string {
	before, _, _ := strings.Cut(trapsSource, "; "+comment+"\n")
	return fmt.Sprintf("traps.ll:%d:", strings.Count(before, "\n")+1)
}

func TestTrapsShowTheirLines(t *testing.T) {
	hasLine := func(f runtime.Frame) bool { return f.Position != "" }
	functions := []string{"inlined", "afterRelocations", "inLoop", "indirect", "filling"}
	for _, level := range everyLevel {
		source := irwasm.Bytes("traps.ll", []byte(trapsSource))
		opts := irwasm.Options{Level: level, Debug: true, NoEntry: true, Exports: append(functions, "merged")}
		object, err := irwasm.CompileObject(t.Context(), opts, source)
		if err != nil {
			t.Fatal(err)
		}
		for _, input := range []irwasm.Input{source, irwasm.Bytes("traps.o", object.Output)} {
			instance := instanceOf(t, moduleOf(t, opts, input))
			for _, function := range functions {
				trap := trapOf(t, instance, function, 0)
				// A fill may trap in the built-in memset, which has no lines.
				if own := trap.Frames[slices.IndexFunc(trap.Frames, hasLine)]; !strings.HasPrefix(own.Position,
					placeInTraps(function)) {
					t.Errorf("level %d: %v\nwant %s", level, trap, placeInTraps(function))
				}
			}
			// Code that stands for two lines may have neither, but must not have the other.
			for _, x := range []int{0, 5} {
				got, want := trapOf(t, instance, "merged", x).Frames[0].Position, placeInTraps(fmt.Sprint("merged ", x))
				if !strings.HasPrefix(got, want) && (got != "traps.ll" || level == irwasm.O0) {
					t.Errorf("level %d: merged(%d) traps at %s, want %s", level, x, got, want)
				}
			}
		}
	}
}
