package wasm32_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/internal/lower/atomic"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func parse(t testing.TB, source string) *ir.Module {
	t.Helper()
	m, err := text.Parse(&ir.Sources{}, "test.ll", []byte(source), text.Options{})
	must(t, err)
	must(t, ir.Verify(m))
	atomic.MakePlain(m)
	return m
}

// lower lowers m and checks all that Lower promises of the outcome.
func lower(t testing.TB, m *ir.Module, cfg wasm32.Config) *ir.Module {
	t.Helper()
	must(t, wasm32.Lower(m, cfg))
	must(t, ir.Verify(m))
	for _, g := range m.Globals {
		if g.Func == nil {
			continue
		}
		checkLowered(t, m, g.Name, g.Func.Sig, g.Func.Attrs, cfg)
		for _, b := range g.Func.Blocks {
			for v := range b.Values() {
				if v.IsCall() {
					checkLowered(t, m, g.Name, v.Call().Sig, v.Call().Attrs, cfg)
				} else if v.Op == ir.OpVAStart || v.Op == ir.OpVACopy || v.Op == ir.OpVAArg || v.Has(ir.FlagInAlloca) {
					t.Errorf("@%s still has %s", g.Name, v.Op)
				}
			}
		}
	}
	return m
}

func checkLowered(t testing.TB, m *ir.Module, name string, sig *ir.Type, attrs *ir.Attrs, cfg wasm32.Config) {
	t.Helper()
	values := append([]*ir.Type(nil), sig.Params()...)
	if result := sig.Result(); result.IsAggregate() && cfg.Optimize {
		values = append(values, result.Fields...)
	} else if result != ir.Void {
		values = append(values, result)
	}
	ok := !sig.Variadic && len(sig.Params()) <= 1000
	for _, v := range values {
		ok = ok && (v.Bits == 32 || v.Bits == 64 || m.Features.Has(feature.SIMD128) && v.TotalBits() == 128 && v.IsVector())
	}
	for _, p := range append([]ir.ParamAttrs{attrs.Result}, attrs.Params...) {
		ok = ok && !p.Has(ir.ArgumentMemoryKind|ir.SRet|ir.SignExt|ir.ZeroExt|ir.NoCopy)
	}
	if !ok {
		t.Errorf("in @%s, %s or its attributes are not lowered", name, sig)
	}
}

// expectText checks a claim of the form "@f has REGEX" or "@f lacks REGEX".
func expectText(t testing.TB, m *ir.Module, claim string) {
	t.Helper()
	words := strings.SplitN(claim, " ", 3)
	printed := text.FormatFunction(m.Lookup(words[0][1:]).Func)
	if regexp.MustCompile(words[2]).MatchString(printed) != (words[1] == "has") {
		t.Errorf("not true: %s\n%s", claim, printed)
	}
}

func generate(t testing.TB, m *ir.Module) *wasm.Object {
	t.Helper()
	m.Features |= feature.ExceptionHandling
	generated, err := wasmgen.Generate(m, wasmgen.Config{Optimize: true})
	must(t, err)
	return generated
}

// build links objects with the built-in library.
func build(t testing.TB, config link.Config, objects ...*wasm.Object) []byte {
	t.Helper()
	out, err := fixtures.Link(config, objects...)
	must(t, err)
	for _, w := range out.Warnings {
		t.Errorf("linking: %s", w)
	}
	return out.Module
}

// callTest returns what @test of a lowered module returns.
func callTest(t testing.TB, m *ir.Module, others ...*wasm.Object) (int32, error) {
	t.Helper()
	return callTestIn(t, append(others, generate(t, m))...)
}

func callTestIn(t testing.TB, objects ...*wasm.Object) (int32, error) {
	t.Helper()
	result, err := engines.Wazero.Test(build(t, link.Config{Exports: []string{"test"}}, objects...), time.Minute)
	return result.Value, err
}

func runCommand(t testing.TB, m *ir.Module) engines.Result {
	t.Helper()
	result, err := engines.Wazero.Run(build(t, link.Config{Entry: "_start"}, generate(t, lower(t, m, wasm32.Config{}))),
		time.Minute)
	must(t, err)
	return result
}

// tool returns what an outside program prints for an input.
func tool(t testing.TB, input, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(testenv.Tool(t, name), args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", name, err, &stderr)
	}
	return out
}

func object(t testing.TB, data []byte) *wasm.Object {
	t.Helper()
	o, err := wasm.ReadObject("peer.o", data)
	must(t, err)
	return o
}

func testFiles(t testing.TB) []string {
	t.Helper()
	files, err := filepath.Glob("testdata/*.ll")
	must(t, err)
	return files
}
