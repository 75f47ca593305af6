package libc_test

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime/libc"
)

const (
	wasiLibDir = "/usr/lib/wasm32-wasi"
	compilerRT = "/usr/lib/llvm-22/lib/clang/22/lib/wasi/libclang_rt.builtins-wasm32.a"
)

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tool(t testing.TB, name string, arguments ...[]string) string {
	t.Helper()
	output, err := exec.Command(testenv.Tool(t, name), slices.Concat(arguments...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}

func save(t testing.TB, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, content, 0o644))
	return path
}

// ours returns the paths of the built-in archives.
func ours(t testing.TB) []string {
	return []string{save(t, "libc.a", libc.Archive()), save(t, "helpers.a", libc.Helpers())}
}

// theirs returns the paths of wasi-libc and compiler-rt.
func theirs(t testing.TB) []string {
	return []string{
		testenv.File(t, wasiLibDir+"/libc-printscan-long-double.a"),
		testenv.File(t, wasiLibDir+"/libc.a"),
		testenv.File(t, compilerRT),
	}
}

// compile returns the path of the object for a file in testdata.
func compile(t testing.TB, source string, flags ...string) []string {
	testenv.File(t, wasiLibDir)
	object := filepath.Join(t.TempDir(), "main.o")
	tool(t, "clang-22", []string{"--target=wasm32-wasi", "-Wno-deprecated", "-mcpu=mvp", "-O2", "-fno-exceptions"},
		flags,
		[]string{"-c", "-o", object, filepath.Join("testdata", source)})
	return []string{object}
}

func link(t testing.TB, arguments ...[]string) []byte {
	t.Helper()
	output := filepath.Join(t.TempDir(), "main.wasm")
	flags := []string{
		"--fatal-warnings", "--strip-all", "--compress-relocations", "--stack-first",
		"-zstack-size=1048576", "-o", output,
	}
	tool(t, "wasm-ld-22", flags, slices.Concat(arguments...))
	module, err := os.ReadFile(output)
	check(t, err)
	return module
}

// instance is a module whose _start has not been called.
type instance struct {
	t         testing.TB
	module    api.Module
	functions map[string]api.Function
}

// instantiate allows only WebAssembly 1.0, so every test also checks that the library keeps to it.
func instantiate(t testing.TB, module []byte, config wazero.ModuleConfig) *instance {
	return instantiateWith(t, api.CoreFeaturesV1, module, config)
}

func instantiateWith(t testing.TB, features api.CoreFeatures, module []byte, config wazero.ModuleConfig) *instance {
	ctx := context.Background()
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCoreFeatures(features))
	t.Cleanup(func() { check(t, engine.Close(ctx)) })
	wasi_snapshot_preview1.MustInstantiate(ctx, engine)
	m, err := engine.InstantiateWithConfig(ctx, module, config.WithStartFunctions())
	check(t, err)
	return &instance{t, m, map[string]api.Function{}}
}

func exporting(names string) []string {
	flags := []string{"--no-entry"}
	for name := range strings.FieldsSeq(names) {
		flags = append(flags, "--export="+name)
	}
	return flags
}

// library returns a module that exports the named symbols of the built-in archives.
func library(t testing.TB, names string) *instance {
	return instantiate(t, link(t, exporting(names), ours(t)), wazero.NewModuleConfig())
}

// reference does the same for wasi-libc and compiler-rt.
func reference(t testing.TB, names string) *instance {
	return instantiateWith(t, api.CoreFeaturesV2, link(t, exporting(names), theirs(t)), wazero.NewModuleConfig())
}

func (m *instance) try(name string, arguments ...uint64) ([]uint64, error) {
	if m.functions[name] == nil {
		m.functions[name] = m.module.ExportedFunction(name)
	}
	return m.functions[name].Call(context.Background(), arguments...)
}

// call returns the function's result, or zero if it has none.
func (m *instance) call(name string, arguments ...uint64) uint64 {
	results, err := m.try(name, arguments...)
	if err != nil {
		m.t.Fatalf("%s%#x: %v", name, arguments, err)
	}
	if len(results) == 0 {
		return 0
	}
	if kind := m.functions[name].Definition().ResultTypes()[0]; kind == api.ValueTypeI32 || kind == api.ValueTypeF32 {
		return uint64(uint32(results[0]))
	}
	return results[0]
}

// Scratch addresses, in the depths of the stack where no call reaches.
const (
	slotA = 0x10000 * (iota + 1)
	slotB
	slotC
	slotD
)

func (m *instance) write(address uint64, content []byte) uint64 {
	if !m.module.Memory().Write(uint32(address), content) {
		m.t.Fatalf("cannot write at %#x", address)
	}
	return address
}

func (m *instance) writeString(address uint64, text string) uint64 {
	return m.write(address, append([]byte(text), 0))
}

func (m *instance) read(address uint64, n int) string {
	content, ok := m.module.Memory().Read(uint32(address), uint32(n))
	if !ok {
		m.t.Fatalf("cannot read at %#x", address)
	}
	return string(content)
}

// takeErrno returns errno, which must be exported, and clears it.
func (m *instance) takeErrno() int {
	address := m.module.ExportedGlobal("errno").Get()
	value := m.read(address, 1)[0]
	m.write(address, make([]byte, 4))
	return int(value)
}

// agree fails the test if observe gives different results for the two modules.
func agree[T comparable](
	t *testing.T, got, want *instance, observe func(*instance) T, format string, arguments ...any,
) {
	if g, w := observe(got), observe(want); g != w {
		t.Helper()
		t.Fatalf(format+":\n got %#v\nwant %#v", append(arguments, g, w)...)
	}
}
