package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func TestCountsInstructions(t *testing.T) {
	const text = `(module (memory 1)
		(func $fill (param i32) (memory.fill (i32.const 0) (i32.const 1) (local.get 0)))
		(func (export "run") (param i32)
			(loop (call $fill (i32.const 80)) (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))))`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.wat"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := (corpus.Command{testenv.Tool(t, "wat2wasm"), "--debug-names", "a.wat"}).Run(dir); err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile(filepath.Join(dir, "a.wasm"))
	if err == nil {
		module, err = withCounters(module)
	}
	if err != nil {
		t.Fatal(err)
	}
	engine := wazero.NewRuntime(t.Context())
	defer engine.Close(t.Context())
	instance, err := engine.Instantiate(t.Context(), module)
	if err == nil {
		_, err = instance.ExportedFunction("run").Call(t.Context(), 3)
	}
	if err != nil {
		t.Fatal(err)
	}
	const fill, loop = 4 + 80/bytesPerStep, 7
	for name, want := range map[string]uint64{"#": 3 * (fill + loop), "#cost fill": 3 * fill, "#calls fill": 3} {
		if got := instance.ExportedGlobal(name).Get(); got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}

func TestReportFailsOnCliffsAndDifferences(t *testing.T) {
	for want, r := range map[string]row{"": {ratio: 1.9}, "2 times": {ratio: 2}, "differ": {ratio: 1, Differs: true}} {
		var table strings.Builder
		err := new(hunt).report(&table, []row{{Name: "best", ratio: 0.5}, r}, 1)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives the error %v, want %q", r, err, want)
		}
		if strings.Contains(table.String(), "best") {
			t.Errorf("the top row is not the worst:\n%s", &table)
		}
	}
}
