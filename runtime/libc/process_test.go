package libc_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime/libc"
)

// console collects both output streams.
type console struct {
	strings.Builder
	writes int
}

func (c *console) Write(text []byte) (int, error) {
	c.writes++
	return c.Builder.Write(text)
}

func (c *console) config(arguments ...string) wazero.ModuleConfig {
	return wazero.NewModuleConfig().WithStdout(c).WithStderr(c).WithArgs(append([]string{"main"}, arguments...)...)
}

func (c *console) expect(t *testing.T, want string) {
	t.Helper()
	if got := c.String(); got != want {
		t.Errorf("printed %d bytes that end %q, want %d that end %q", len(got), got[max(len(got)-200, 0):],
			len(want), want[max(len(want)-200, 0):])
	}
}

const trapped = -1

// start returns the exit status, or trapped.
func (m *instance) start() int {
	_, err := m.try("_start")
	var exit *sys.ExitError
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		return int(exit.ExitCode())
	}
	return trapped
}

// counted is what count prints in process.c.
func counted(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprint(&text, "\n", i)
	}
	return text.String()
}

func TestHelloWorldIsSmall(t *testing.T) {
	t.Parallel()
	module := link(t, compile(t, "hello.c"), ours(t))
	if len(module) >= 1000 {
		t.Errorf("the module has %d bytes", len(module))
	}
	var c console
	instantiate(t, module, c.config()).start()
	c.expect(t, "hello, world\n")
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestCommands(t *testing.T) {
	t.Parallel()
	module := link(t, compile(t, "process.c"), ours(t))
	many := counted(10000)
	for _, c := range []struct {
		arguments []string
		status    int
		output    string
	}{
		{[]string{"trap", "1000"}, trapped, counted(1000)},
		{[]string{"assert", "10000"}, trapped, many + "Assertion failed: x > 0 (a.c: f: 120)\n"},
		{[]string{"environment", "short"}, 7, "3 5 a=b (null)"},
		{[]string{"environment", strings.Repeat("x", 100000)}, 7, "3 100000 a=b (null)"},
		{[]string{"mix"}, 0, many + "abcdef: Result not representable\n"},
		{[]string{"exit"}, 3, many + "101 handlers"},
		{[]string{"time"}, 0, "0 1640995200 1 1"}, // wazero's clocks are fake by default
		{[]string{"sort"}, 0, "sorted\n"},
	} {
		t.Run(c.arguments[0], func(t *testing.T) {
			var out console
			if status := instantiate(t, module, out.config(c.arguments...).WithEnv("KEY", "a=b")).start(); status !=
				c.status {
				t.Errorf("status %d, want %d", status, c.status)
			}
			out.expect(t, c.output)
		})
	}

	t.Run("a million lines take few writes", func(t *testing.T) {
		var out console
		m := instantiate(t, module, out.config("count", "1000000"))
		m.start()
		if out.writes > 6000 {
			t.Errorf("%d writes", out.writes)
		}
		m.call("count", 2) // after _start, nothing may wait any more
		out.expect(t, counted(1000000)+counted(2))
	})

	t.Run("the host fetches held text after a trap", func(t *testing.T) {
		for _, cause := range []string{"trap", "overflow"} {
			var out console
			m := instantiate(t, module, out.config(cause, "10000"))
			if status := m.start(); status != trapped {
				t.Errorf("status %d", status)
			}
			m.call(libc.FlushExport)
			out.expect(t, many)
		}
	})

	t.Run("a flush that is stopped goes on where it was", func(t *testing.T) {
		// This host takes a few bytes at a time, and stops the program once, in the middle of the held text.
		var out console
		stopped := false
		engine := wazero.NewRuntime(t.Context())
		defer engine.Close(t.Context())
		host := engine.NewHostModuleBuilder(wasi_snapshot_preview1.ModuleName)
		wasi_snapshot_preview1.NewFunctionExporter().ExportFunctions(host)
		_, err := host.NewFunctionBuilder().WithFunc(func(_ context.Context, m api.Module, _, list, _, done uint32) uint32 {
			if !stopped && out.Len() > len(many)-100 {
				stopped = true
				panic("stopped")
			}
			vector, _ := m.Memory().ReadUint64Le(list)
			text, _ := m.Memory().Read(uint32(vector), min(uint32(vector>>32), 50))
			out.Builder.Write(text)
			m.Memory().WriteUint32Le(done, uint32(len(text)))
			return 0
		}).Export("fd_write").Instantiate(t.Context())
		check(t, err)
		m, err := engine.InstantiateWithConfig(t.Context(), module, out.config("count", "10000").WithStartFunctions())
		check(t, err)
		program := &instance{t, m, map[string]api.Function{}}
		if status := program.start(); status != trapped {
			t.Errorf("status %d", status)
		}
		program.call(libc.FlushExport)
		out.expect(t, many)
	})

	t.Run("a prompt precedes the read", func(t *testing.T) {
		var out console
		input := io.MultiReader(readerFunc(func([]byte) (int, error) {
			out.expect(t, many+"number? ")
			return 0, io.EOF
		}), iotest.HalfReader(strings.NewReader(" 12\n2.5e1abcde\n"+strings.Repeat("x", 20000)+"\n12345")))
		instantiate(t, module, out.config("converse").WithStdin(input)).start()
		out.expect(t, many+"number? 2 12 25 [b][bbc][de\n]20001 2 -1 1 0")
	})
}

func TestReactorOutputNeverWaits(t *testing.T) {
	t.Parallel()
	var out console
	m := instantiate(t, link(t, exporting(""), compile(t, "process.c"), ours(t)), out.config())
	m.call("count", 10000)
	out.expect(t, counted(10000))
}

func TestFailedWriteIsReported(t *testing.T) {
	t.Parallel()
	config := wazero.NewModuleConfig().WithStdout(writerFunc(func([]byte) (int, error) { return 0, fs.ErrInvalid }))
	m := instantiate(t, link(t, exporting("puts errno"), ours(t)), config)
	if result := int32(m.call("puts", m.writeString(slotA, "text"))); result != -1 || m.takeErrno() == 0 {
		t.Errorf("puts returned %d, or left errno zero", result)
	}
}

func TestProgramsMayReplaceFunctions(t *testing.T) {
	t.Parallel()
	var out console
	instantiate(t, link(t, compile(t, "replace.c", "-fno-builtin"), ours(t)), out.config()).start()
	out.expect(t, "1 42 0")
}

func TestCPlusPlus(t *testing.T) {
	t.Parallel()
	var out console
	testenv.File(t, wasiLibDir+"/libc++.a") // for its headers
	instantiate(t, link(t, compile(t, "objects.cpp", "-O0", "--driver-mode=g++"), ours(t)), out.config()).start()
	out.expect(t, "+global +local 0 1 11111111 2 -local -global ")
}

func TestAllocator(t *testing.T) {
	t.Parallel()
	const stackAndData, room = 17 << 16, 8 << 20
	object := compile(t, "heap.c", "-fno-builtin")
	limited := link(t, exporting(""), object, ours(t), []string{fmt.Sprint("--max-memory=", stackAndData+room)})
	succeed := func(m *instance, name string, arguments ...uint64) {
		if line := m.call(name, arguments...); line != 0 {
			t.Fatalf("testdata/heap.c:%d: check failed", line)
		}
	}
	fresh := func() *instance { return instantiate(t, limited, wazero.NewModuleConfig()) }
	succeed(fresh(), "merge", room)
	succeed(fresh(), "extend", room)
	succeed(fresh(), "refuse")

	m := fresh()
	for range 10 {
		succeed(m, "intrude")
		succeed(m, "churn", 300)
	}
	succeed(m, "churn", 100000)
	early := m.module.Memory().Size() - stackAndData
	succeed(m, "churn", 1000000)
	if late := m.module.Memory().Size() - stackAndData; late > early+early/2 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
}

func symbols(t *testing.T, kind string, archives ...string) []string {
	return strings.Fields(tool(t, "llvm-nm-22",
		[]string{"--quiet", "--extern-only", "--just-symbol-name", kind}, archives))
}

func TestHelpersReplaceCompilerRT(t *testing.T) {
	t.Parallel()
	helpers := ours(t)[1]
	users, err := filepath.Glob(testenv.File(t, wasiLibDir) + "/*.a")
	check(t, err)
	provided, needed := symbols(t, "--defined-only", helpers), symbols(t, "--undefined-only", users...)
	for _, name := range symbols(t, "--defined-only", testenv.File(t, compilerRT)) {
		if isMember := strings.HasSuffix(name, ":"); !isMember && slices.Contains(needed, name) &&
			!slices.Contains(provided, name) {
			t.Errorf("%s is missing", name)
		}
	}
	// And those need nothing themselves: only the exception runtime, which compiler-rt lacks, does.
	exceptions := regexp.MustCompile(`^(_Z|__cxa_|_Unwind_|__wasm_|__irwasm_|_?(sig)?longjmp$)|:$`)
	link(t, exporting(strings.Join(slices.DeleteFunc(provided, exceptions.MatchString), " ")), []string{helpers})
}

func TestWholeLibraryIsClosedAndClean(t *testing.T) {
	t.Parallel()
	archives := ours(t)
	module := link(t, compile(t, "process.c"), []string{"--export-all", "--whole-archive"}, archives)
	instantiateWith(t, api.CoreFeaturesV2|experimental.CoreFeaturesExceptionHandling, module, wazero.NewModuleConfig())
	// Without the member that throws, it is WebAssembly 1.0.
	throwing := regexp.MustCompile(`^(__cxa_(throw|init_primary|bad_)|__irwasm_(raise|throw|tag|jump_to$)|(_|sig|__wasm_)?longjmp$)|:$`)
	rest := slices.DeleteFunc(symbols(t, "--defined-only", archives...), throwing.MatchString)
	instantiate(t, link(t, compile(t, "process.c"), exporting(strings.Join(rest, " ")), archives),
		wazero.NewModuleConfig())
	sections := tool(t, "llvm-objdump-22", []string{"--section-headers"}, archives)
	if found := regexp.MustCompile(`producers|\.debug_`).FindString(sections); found != "" {
		t.Errorf("a member has a %s section", found)
	}
}
