package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/irwasm/irwasm/runtime"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compile(t testing.TB, binary []byte, limits runtime.Limits) *runtime.Module {
	t.Helper()
	m, err := runtime.Compile(context.Background(), binary, limits)
	check(t, err)
	t.Cleanup(func() { check(t, m.Close()) })
	return m
}

func instantiate(t *testing.T, m *runtime.Module, config runtime.Config) *runtime.Instance {
	t.Helper()
	in, err := m.Instantiate(context.Background(), config)
	check(t, err)
	return in
}

func wantResult(t *testing.T, in *runtime.Instance, want any, name string, args ...any) {
	t.Helper()
	if got, err := in.Call(name, args...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s%v = %#v, %v; want %#v", name, args, got, err, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func TestCallConverts(t *testing.T) {
	m := compile(t, libraryWasm, runtime.Limits{})
	in := instantiate(t, m, runtime.Config{})
	wantResult(t, in, []any{int32(-1), int64(-1), float32(1.5), 2.0}, "echo", uint32(math.MaxUint32),
		uint64(math.MaxUint64), 1.5, 2)
	wantResult(t, in, []any{int32(1), int64(-5), float32(3), 0.25}, "echo", true, int8(-5), uint8(3), float32(0.25))
	wantResult(t, in, int32(7), "countdown", 10_000_000)

	for want, call := range map[string][]any{
		`no function "absent"`:            {"absent"},
		"got 1 arguments, want 2":         {"add", 1},
		"4294967296 does not fit in i32":  {"add", int64(1 << 32), 0},
		"-2147483649 does not fit in i32": {"add", int64(math.MinInt32 - 1), 0},
		"2: cannot pass a float64 as i32": {"add", 1, 1.0},
		"cannot pass nil":                 {"add", nil, 1},
		"v128 has no counterpart":         {"vector", 1},
		"has already run":                 {"_initialize"},
	} {
		_, err := in.Call(call[0].(string), call[1:]...)
		wantError(t, err, want)
	}

	for name, want := range map[string]bool{"echo": true, "vector": true, "memory": false, "absent": false} {
		if m.HasFunction(name) != want {
			t.Errorf("HasFunction(%q) is %t", name, !want)
		}
	}
}

func TestInstancesAreInitializedOnceAndApart(t *testing.T) {
	m := compile(t, libraryWasm, runtime.Limits{})
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			in, err := m.Instantiate([]context.Context{context.Background(), t.Context()}[i%2], runtime.Config{})
			if err != nil {
				t.Error(err)
				return
			}
			wantResult(t, in, int32(2), "next")
			wantResult(t, in, int32(3), "next")
		})
	}
	group.Wait()
}

func TestTraps(t *testing.T) {
	m := compile(t, libraryWasm, runtime.Limits{})
	for want, call := range map[string][]any{
		"trap: out of bounds memory access\n    at load":                         {"load", -16},
		"trap: stack overflow\n    at deep (30 times)\n    ...":                  {"deep"},
		"trap: stack overflow\n    at leaf\n    at deepLeaf (29 times)\n    ...": {"deepLeaf"},
		"trap: stack overflow": {"frameless"},
	} {
		in := instantiate(t, m, runtime.Config{})
		_, err := in.Call(call[0].(string), call[1:]...)
		var trap *runtime.Trap
		if !errors.As(err, &trap) || trap.Error() != want {
			t.Fatalf("%v: got %v, want %s", call, err, want)
		}
		if _, err := in.Call("next"); (err != nil) != (trap.Reason == runtime.StackOverflow) {
			t.Errorf("after %s, a call gives error %v", trap.Reason, err)
		}
	}
}

//go:generate wasm-as --enable-exception-handling --enable-reference-types testdata/throw.wat -o testdata/throw.wasm

func TestExceptions(t *testing.T) {
	binary, err := os.ReadFile("testdata/throw.wasm")
	check(t, err)
	in := instantiate(t, compile(t, binary, runtime.Limits{}), runtime.Config{})
	wantResult(t, in, int32(42), "catch", 42)
	_, err = in.Call("throw", 42)
	wantError(t, err, "trap: uncaught exception")
}

func TestExitEndsInstance(t *testing.T) {
	in := instantiate(t, compile(t, libraryWasm, runtime.Limits{}), runtime.Config{})
	_, err := in.Call("exit", -1) // wazero uses this status for a cancelled context
	if exit := (*runtime.ExitError)(nil); !errors.As(err, &exit) || exit.Status != -1 {
		t.Errorf("got %v, want exit status -1", err)
	}
	_, err = in.Call("next")
	wantError(t, err, "has ended")
}

func TestMemoryLimit(t *testing.T) {
	in := instantiate(t, compile(t, libraryWasm, runtime.Limits{Memory: 4 << 16}), runtime.Config{})
	wantResult(t, in, int32(2), "grow", 2)
	wantResult(t, in, int32(-1), "grow", 1)
	if got := len(in.Memory()); got != 4<<16 {
		t.Errorf("memory has %d bytes", got)
	}
	_, err := runtime.Compile(t.Context(), libraryWasm, runtime.Limits{Memory: 1 << 16})
	wantError(t, err, "over limit")
}

func TestInterruption(t *testing.T) {
	limited := compile(t, libraryWasm, runtime.Limits{Time: 50 * time.Millisecond})
	unlimited := compile(t, libraryWasm, runtime.Limits{})
	for _, name := range []string{"spin", "read", "sleep"} {
		silent, w := io.Pipe()
		config := runtime.Config{Stdin: silent}

		in := instantiate(t, limited, config)
		if _, err := in.Call(name); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s under a time limit: %v", name, err)
		}
		_, err := in.Call("next")
		wantError(t, err, "has ended")

		ctx, cancel := context.WithCancel(t.Context())
		in, err = unlimited.Instantiate(ctx, config)
		check(t, err)
		time.AfterFunc(10*time.Millisecond, cancel)
		if _, err := in.Call(name); !errors.Is(err, context.Canceled) {
			t.Errorf("%s when cancelled: %v", name, err)
		}
		check(t, w.Close())
	}
}

func TestImports(t *testing.T) {
	m := compile(t, hostWasm, runtime.Limits{})
	with := func(scale any) runtime.Config {
		return runtime.Config{Imports: map[string]any{"env.log": func(_, _ int) {}, "math.scale": scale}}
	}
	_, err := m.Instantiate(t.Context(), runtime.Config{})
	wantError(t, err, "missing imports: env.log(i32, i32) -> (); math.scale(i32, f64) -> f64")
	for _, misfit := range []any{
		3, func(int) float64 { return 0 }, func(int, int) float64 { return 0 }, func(int, float64) {},
	} {
		_, err := m.Instantiate(t.Context(), with(misfit))
		wantError(t, err, "import math.scale(i32, f64) -> f64 cannot be a")
	}

	unsigned := instantiate(t, m, with(func(n uint64, _ float32) float64 { return float64(n) }))
	reentrant := instantiate(t,
		m, with(func(_ context.Context, in *runtime.Instance, again bool, x float64) (float64, error) {
			if !again {
				return x, nil
			}
			inner, err := in.Call("scale", false, x+1)
			return inner.(float64), err
		}))
	failing := instantiate(t, m, with(func(int, float64) (float64, error) { return 0, io.ErrNoProgress }))
	wantResult(t, unsigned, float64(math.MaxUint32), "scale", -1, 0)
	wantResult(t, reentrant, 3.0, "scale", 5, 2)
	if _, err := failing.Call("scale", 0, 0); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("a failing import gives %v", err)
	}
}

func TestBadUse(t *testing.T) {
	_, err := runtime.Compile(t.Context(), []byte("text"), runtime.Limits{})
	wantError(t, err, "cannot load the module")
	wantError(t, compile(t, libraryWasm, runtime.Limits{}).Run(t.Context(), runtime.Config{}), "not a command")

	m := compile(t, helloWasm, runtime.Limits{})
	wantError(t, m.Run(t.Context(), runtime.Config{Env: []string{"KEY"}}), "not KEY=VALUE")
	wantError(t, m.Run(t.Context(), runtime.Config{Dirs: []string{"testdata/absent:/x"}}), "absent")
	wantError(t, m.Run(t.Context(), runtime.Config{Dirs: []string{"testdata/world.c"}}), "not a directory")
	check(t, m.Close())
	wantError(t, m.Run(t.Context(), runtime.Config{}), "closed")
}

func TestCommandSeesOnlyItsConfig(t *testing.T) {
	m := compileC(t, "testdata/world.c")
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "note"), []byte("a file"), 0o666))
	t.Setenv("KEY", "the host's")

	noises := map[uint64]bool{}
	for want, config := range map[string]runtime.Config{
		"(null)  no file": {},
		"a b x=y typed a file": {
			Args: []string{"a", "b"}, Env: []string{"KEY=x=y"}, Dirs: []string{dir + ":/data"},
			Stdin: strings.NewReader("typed"),
		},
	} {
		var stdout, stderr strings.Builder
		config.Stdout, config.Stderr = &stdout, &stderr
		started := time.Now().Unix()
		exit := &runtime.ExitError{}
		if err := m.Run(t.Context(), config); err != nil && !errors.As(err, &exit) {
			t.Fatal(err)
		}
		if stdout.String() != want || exit.Status != len(config.Args) {
			t.Errorf("got %q and %v, want %q", &stdout, exit, want)
		}
		var now int64
		var noise uint64
		_, err := fmt.Sscan(stderr.String(), &now, &noise)
		check(t, err)
		if now < started || noises[noise] {
			t.Errorf("the clock or the random numbers are not real: %s", &stderr)
		}
		noises[noise] = true
	}
	wantError(t, m.Run(t.Context(), runtime.Config{Env: []string{"ABORT=1"}}), "world.c:8:")
}

func TestCachedCodeRuns(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("IRWASM_CACHE", filepath.Join(dir, "code"))
	const padding = 1 << 14 // a custom section, to make the module worth caching
	binary := append(numbersWasm(t), append([]byte{0, 0x80, 0x80, 1}, make([]byte, padding)...)...)
	for run := range 4 {
		m, err := runtime.CompileCached(t.Context(), binary, runtime.Limits{})
		check(t, err)
		wantResult(t, instantiate(t, m, runtime.Config{}), int32(3), "sub", 5, 2)
		check(t, m.Close())
		files, err := filepath.Glob(filepath.Join(dir, "code/*/wazero*/*"))
		if err != nil || len(files) != 1 {
			t.Fatalf("the cache holds %v; error %v", files, err)
		}
		if run == 1 { // wazero itself does not check the offsets of functions, which come first
			code, err := os.ReadFile(files[0])
			check(t, err)
			code[30] ^= 0x10
			check(t, os.WriteFile(files[0], code, 0o600))
		}
	}
}
