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

func TestRemarksAreOnlyOfTheSource(t *testing.T) {
	r := Compile(`target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
		target triple = "x86_64-pc-linux-gnu"
		declare i32 @printf(ptr, ...)
		define void @f(ptr byval(i64) %p) { ret void }
		define i32 @main(i32 %n, ptr %arguments) {
		  call void @f(ptr byval(i64) %arguments)
		  %format = load ptr, ptr %arguments
		  %r = call i32 (ptr, ...) @printf(ptr %format, i32 %n)
		  ret i32 %r
		}`, "-O2", true)
	if len(r.Errors) > 0 || len(r.Remarks) != 1 || r.Remarks[0].Line != 6 {
		t.Errorf("errors: %v; remarks: %v", r.Errors, r.Remarks)
	}
}
