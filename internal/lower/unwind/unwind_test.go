package unwind_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

const noExceptions = "-exception-handling"

func withRuntime(t *testing.T, source string) irwasm.Input {
	t.Helper()
	return input(source + "\n" + read(t, "runtime.ll"))
}

func library(level irwasm.Level, features string) irwasm.Options {
	return irwasm.Options{Level: level, Features: features, NoEntry: true, Exports: []string{"test"}}
}

func expectValue(t *testing.T, want int32, modules ...[]byte) {
	t.Helper()
	inEachEngine(t, func(t *testing.T, engine engines.Engine) {
		for i, module := range toRun(engine, modules) {
			if got, err := engine.Test(module, timeout); err != nil || got.Value != want {
				t.Errorf("module %d: got %d, %v; want %d", i, got.Value, err, want)
			}
		}
	})
}

// TestRun builds each case at every level, from printed IR, and by way of an object.
func TestRun(t *testing.T) {
	files, err := fs.Glob(os.DirFS("testdata"), "run/*.ll")
	must(t, err)
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			var want int32
			_, err := fmt.Sscanf(read(t, file), "; expect: %d", &want)
			must(t, err)
			in := withRuntime(t, read(t, file))
			object, err := irwasm.CompileObject(t.Context(), irwasm.Options{}, in)
			must(t, err)
			modules := [][]byte{
				compile(t, library(irwasm.O2, ""), input(optimize(t, in))),
				compile(t, library(irwasm.O2, ""), irwasm.Bytes("test.o", object.Output)),
			}
			for _, level := range levels {
				modules = append(modules, compile(t, library(level, noExceptions), in))
			}
			expectValue(t, want, modules...)

			native := compile(t, library(irwasm.O2, "+exception-handling"), in)
			if !bytes.Contains(native, []byte("exception-handling")) {
				t.Error("the feature is not used when it is asked for")
			}
			expectValue(t, want, compile(t, library(irwasm.O0, "+exception-handling"), in), native)
		})
	}
}

// catching is a test() that returns what @callee does, or the int that it throws.
const catching = `
	define i32 @test() personality ptr @__gxx_personality_v0 {
		%r = invoke i32 @callee() to label %done unwind label %pad
	done:
		ret i32 %r
	pad:
		%p = landingpad { ptr, i32 } catch ptr @_ZTIi
		%exception = extractvalue { ptr, i32 } %p, 0
		%n = call i32 @take(ptr %exception)
		ret i32 %n
	}`

func TestNoNeedForTheFlag(t *testing.T) {
	for name, source := range map[string]string{
		"the only throw is dead": catching + `
			define i32 @callee() noinline { ret i32 3 }`,
		"setjmp without longjmp": `
			define i32 @test() {
				%buffer = alloca [2 x i32]
				%zero = call i32 @setjmp(ptr %buffer)
				%r = add i32 %zero, 3
				ret i32 %r
			}`,
		"nothing catches": `
			define i32 @test() personality ptr @__gxx_personality_v0 {
				invoke i32 @risky(i32 0) to label %done unwind label %pad
			done:
				ret i32 3
			pad:
				%p = landingpad { ptr, i32 } cleanup
				call i32 @note(i32 1)
				resume { ptr, i32 } %p
			}`,
	} {
		t.Run(name, func(t *testing.T) {
			for _, level := range levels {
				module := compile(t, library(level, noExceptions), withRuntime(t, source))
				if bytes.Contains(module, []byte("__unwinding")) {
					t.Error("the module has the flag")
				}
				if got, err := engines.Wazero.Test(module, timeout); err != nil || got.Value != 3 {
					t.Errorf("got %d, %v", got.Value, err)
				}
			}
		})
	}
}

func TestObjectThrowsToIR(t *testing.T) {
	thrower := withRuntime(t, "define i32 @callee() {\n%r = call i32 @risky(i32 6)\nret i32 %r\n}")
	object, err := irwasm.CompileObject(t.Context(), irwasm.Options{}, thrower)
	must(t, err)
	catcher := withRuntime(t, catching+"\ndeclare i32 @callee()")
	expectValue(t, 6, compile(t, library(irwasm.O2, ""), catcher, irwasm.Bytes("thrower.o", object.Output)))
}

func TestUncaughtTerminates(t *testing.T) {
	const callee = "\ndefine i32 @callee() {\n%r = call i32 @risky(i32 6)\nret i32 %r\n}\n"
	const constructor = `@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
		define void @start() {
			call i32 @callee()
			ret void
		}`
	for name, source := range map[string]string{
		"no handler":       strings.Replace(callee, "@callee", "@test", 1),
		"another type":     strings.Replace(catching, "@_ZTIi", "@_ZTIc", 1) + callee,
		"in a constructor": catching + callee + constructor,
	} {
		t.Run(name, func(t *testing.T) {
			in := withRuntime(t, source+"\ndefine i32 @main() {\n%r = call i32 @test()\nret i32 0\n}")
			inEachEngine(t, func(t *testing.T, engine engines.Engine) {
				got, err := engine.Run(compile(t, irwasm.Options{}, in), timeout)
				if err == nil ||
					!strings.Contains(got.Stderr, "terminate called after throwing an exception of type i\n") {
					t.Errorf("as a command: %q, %v", got.Stderr, err)
				}
				if _, err = engine.Test(compile(t, library(irwasm.O2, ""), in),
					timeout); !strings.Contains(fmt.Sprint(err), "terminate") {
					t.Errorf("as an export: %v", err)
				}
			})
		})
	}
}

func TestOptimizer(t *testing.T) {
	const cleanup = `
		declare void @outside()
		define internal i32 @callee() personality ptr @__gxx_personality_v0 {
			invoke void @outside() to label %done unwind label %pad
		done:
			ret i32 0
		pad:
			%p = landingpad { ptr, i32 } cleanup
			WORK
			resume { ptr, i32 } %p
		}`
	const exported = "\n@keep = global ptr @callee"
	const looping = `
		declare i1 @outside()
		define internal i32 @callee() {
			br label %loop
		loop:
			%again = call i1 @outside()
			br i1 %again, label %loop, label %done
		done:
			ret i32 0
		}`
	idle, busy := strings.Replace(cleanup, "WORK", "", 1),
		strings.Replace(cleanup, "WORK", "store volatile i32 1, ptr @trail", 1)
	for _, c := range []struct{ name, source, has, lacks string }{
		{"an idle cleanup goes", idle + exported, "call void @outside", "invoke"},
		{"a busy one stays", busy + exported, "invoke void @outside", "call void @outside"},
		{"inlined, it gets the outer clauses", catching + busy, "cleanup catch ptr @_ZTIi", "@callee"},
		{"no invoke moves into a loop", catching + looping, "call i1 @outside", "invoke i1"},
	} {
		if got := optimize(t, withRuntime(t, c.source)); !strings.Contains(got, c.has) ||
			strings.Contains(got, c.lacks) {
			t.Errorf("%s:\n%s", c.name, got)
		}
	}
}

func TestUnexpectedHandlerIsRefused(t *testing.T) {
	source := strings.Replace(catching, "catch ptr @_ZTIi", "filter [1 x ptr] [ptr @_ZTIi]", 1) + `
		declare ptr @_ZSt14set_unexpectedPFvvE(ptr)
		define i32 @callee() {
			call ptr @_ZSt14set_unexpectedPFvvE(ptr null)
			%r = call i32 @risky(i32 6)
			ret i32 %r
		}`
	_, err := irwasm.Compile(t.Context(), library(irwasm.O2, ""), withRuntime(t, source))
	if !strings.Contains(fmt.Sprint(err), "std::set_unexpected") {
		t.Errorf("got %v", err)
	}
}

func TestBadInput(t *testing.T) {
	for pad, want := range map[string]string{
		"%s = catchswitch within none [label %done, label %done] unwind to caller":                        "2 handlers",
		"%c = cleanuppad within none []\n%p = catchpad within %c [ptr null, i32 64, ptr null]\nret i32 0": "only the addresses of types",
		"%c = cleanuppad within none []\ncleanupret from none unwind to caller":                           "expected the token",
		"%c = cleanuppad within none []\ncleanupret from %c unwind label %done":                           "must unwind to",
		"%c = cleanuppad within none []\ncall void @llvm.wasm.rethrow()\nunreachable":                     "funclet bundle",
		"%p = landingpad i32 cleanup\nret i32 %p":                                                         "must have type",
	} {
		source := "define i32 @test() personality ptr @__gxx_personality_v0 {\n" +
			"invoke i32 @risky(i32 1) to label %done unwind label %pad\ndone:\nret i32 0\npad:\n" + pad + "\n}"
		var diagnostic *irwasm.Diagnostic
		_, err := irwasm.Compile(t.Context(), library(irwasm.O2, ""), withRuntime(t, source))
		if !errors.As(err, &diagnostic) || diagnostic.Line < 6 || !strings.Contains(diagnostic.Message, want) {
			t.Errorf("%s: got %v", pad, err)
		}
	}
}
