package meter_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm/runtime/internal/meter"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func section(id wasm.SectionID, content string) string {
	return string(wasm.AppendSized([]byte{byte(id)}, []byte(content)))
}

// withCode returns a module of one function, without parameters or locals, that is its start function.
func withCode(code string) string {
	return wasm.Header + section(wasm.TypeSection, "\x01\x60\x00\x00") + section(wasm.FunctionSection, "\x01\x00") +
		section(wasm.StartSection, "\x00") +
		section(wasm.CodeSection, string(wasm.AppendSized([]byte{1}, []byte("\x00"+code+"\x0b"))))
}

func newEngine() wazero.Runtime {
	features := api.CoreFeaturesV2 | experimental.CoreFeaturesTailCall | experimental.CoreFeaturesExceptionHandling
	return wazero.NewRuntimeWithConfig(context.Background(), wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(features))
}

func TestRefusals(t *testing.T) {
	const huge = "\xff\xff\xff\xff\x0f"
	manyLocals := "\x06\x01\xd0\x86\x03\x7f\x0b" // 50,000
	for module, want := range map[string]string{
		withCode("\x41\x00\x24\x00"):     "no global 0", // it would be the fuel
		withCode("\x03\x40\x0c\x02\x0b"): "no label 2",  // it would be one around the loop
		withCode("\x02\x01\x0b"):         "type of block",
		withCode("\x02\x63\x70\x0b"):     "type of block",
		withCode("\x1c\x00"):             "one type",
		withCode("\x0b"):                 "after its end",
		wasm.Header + section(wasm.ExportSection, "\x01\x01g\x03\x00"):                      "no global 0",
		wasm.Header + section(wasm.ImportSection, "\x01\x01m\x01g\x03\x7f\x00"):             "cannot supply the import m.g",
		wasm.Header + section(wasm.DataSection, huge):                                       "malformed",
		wasm.Header + section(wasm.DataSection, "\x01\x01"+huge):                            "malformed",
		wasm.Header + section(wasm.TableSection, "\x02\x70\x00\x40\x70\x00\x40"):            "have 128 elements",
		wasm.Header + section(wasm.CodeSection, "\x1e"+strings.Repeat(manyLocals, 0x1e)):    "more locals",
		wasm.Header + section(wasm.CodeSection, "\x00") + section(wasm.TypeSection, "\x00"): "out of place",
	} {
		if _, err := meter.Instrument([]byte(module), meter.Options{MaxElements: 100}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("% x: got %v, want an error with %q", module, err, want)
		}
	}
}

// Long code burns fuel by its length, though it has neither loops nor calls, and branches skip none of that.
func TestLongPathsAreChecked(t *testing.T) {
	const turns = "\x41\x80\x80\x01" // as many as the tank has units
	filler := strings.Repeat("\x01", 3000)
	for body, want := range map[string]int{
		"":                        1,
		strings.Repeat(filler, 3): 3,
		strings.Repeat("\x02\x40"+filler+"\x41\x01\x0d\x00\x03\x40\x0b\x0b", 3): 3, // br_if around a loop
		strings.Repeat(filler+"\x41\x00\x04\x40\x03\x40\x0b\x0b", 3):            3, // if around one
		strings.Repeat(filler+"\x41\x00\x04\x40\x03\x40\x0b\x05\x0b", 3):        3, // else beside one
	} {
		// A loop that counts its local down.
		code := "\x01\x01\x7f" + turns + "\x21\x00\x03\x40" + body + "\x20\x00\x41\x01\x6b\x22\x00\x0d\x00\x0b\x0b"
		module := strings.TrimSuffix(withCode(""), section(wasm.CodeSection, "\x01\x02\x00\x0b")) +
			section(wasm.CodeSection, string(wasm.AppendSized([]byte{1}, []byte(code))))
		if got := countTicks(t, module); got+1 < want || got > want+1 {
			t.Errorf("a body of %d bytes gives %d ticks, want about %d", len(body), got, want)
		}
	}
}

func countTicks(t *testing.T, module string) (ticks int) {
	m, err := meter.Instrument([]byte(module), meter.Options{})
	if err != nil {
		t.Fatal(err)
	}
	engine := newEngine()
	defer engine.Close(t.Context())
	host := engine.NewHostModuleBuilder(meter.TickModule).NewFunctionBuilder().WithFunc(func() { ticks++ })
	if _, err = host.Export(meter.TickName).Instantiate(t.Context()); err == nil {
		_, err = engine.InstantiateWithConfig(t.Context(), m.Binary, wazero.NewModuleConfig().WithStartFunctions(meter.StartExport))
	}
	if err != nil {
		t.Fatal(err)
	}
	return ticks
}

// Metering keeps a valid module valid, and does not panic on any other.
func FuzzInstrument(f *testing.F) {
	paths, _ := filepath.Glob("../../testdata/*.wasm")
	for _, path := range paths {
		module, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(module)
	}
	f.Fuzz(func(t *testing.T, module []byte) {
		m, err := meter.Instrument(module, meter.Options{})
		if err != nil {
			return
		}
		m.Frames(1, 5)
		plain, _ := meter.Instrument(module, meter.Options{Unchecked: true})
		engine := newEngine()
		defer engine.Close(t.Context())
		_, plainErr := engine.CompileModule(t.Context(), plain.Binary)
		if _, err := engine.CompileModule(t.Context(), m.Binary); (err == nil) != (plainErr == nil) {
			t.Errorf("without checks: %v; with them: %v", plainErr, err)
		}
	})
}
