package report

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/irwasm/irwasm"
)

// The report looks into the compilation, which must not change it.
func TestModuleIsTheOneThatTheCommandBuilds(t *testing.T) {
	files, err := filepath.Glob("../../../../internal/e2e/testdata/run/*.ll")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		r := Compile(string(source), "-O2", false)
		want, err := irwasm.Compile(t.Context(),
			irwasm.Options{NoEntry: !r.IsCommand, ExportAll: !r.IsCommand, AllowUndefined: !r.IsCommand},
			irwasm.Bytes(sourceName, source))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(r.Module, want.Output) || r.IR == "" || r.ABI == "" {
			t.Errorf("%s: the report has %d bytes for %d, and the errors %v",
				file, len(r.Module), len(want.Output), r.Errors)
		}
	}
}
