package compat

import (
	"errors"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/runtime/wasmtest"
)

// The files in testdata were made once, and are never made again: they stand for what users have kept.
//
//	clang-22 --target=wasm32-wasi -O1 -Xclang -disable-llvm-passes -S -emit-llvm NAME.c
//	irwasm build -c -g NAME.ll
//	irwasm opt NAME.ll -o NAME.printed.ll
const wantOutput = "started 1\nbox 11 22 33\nsum 6.5\nwide 3 7\nnarrow -2\napply 42\nhook 2\n"

// forms returns a stored file in each of its forms, and as today's compiler makes an object of it.
func forms(t *testing.T, name string) map[string]irwasm.Input {
	path := "testdata/" + name
	today, err := irwasm.CompileObject(t.Context(), irwasm.Options{}, irwasm.File(path+".ll"))
	if err != nil {
		t.Fatal(err)
	}
	return map[string]irwasm.Input{
		"IR": irwasm.File(path + ".ll"), "printed IR": irwasm.File(path + ".printed.ll"),
		"stored object": irwasm.File(path + ".o"), "new object": irwasm.Bytes(name+".o", today.Output),
	}
}

func TestStoredFilesLinkWithNewOnes(t *testing.T) {
	libraries := forms(t, "library")
	for callerForm, caller := range forms(t, "caller") {
		for libraryForm, library := range libraries {
			if got := wasmtest.Compile(t, irwasm.Options{}, caller, library).Run(); got != wantOutput {
				t.Errorf("%s calling %s printed\n%swant\n%s", callerForm, libraryForm, got, wantOutput)
			}
		}
	}
}

func TestStoredObjectKeepsItsLines(t *testing.T) {
	result, err := irwasm.Compile(t.Context(), irwasm.Options{Debug: true}, irwasm.File("testdata/caller.o"),
		irwasm.File("testdata/library.o"))
	if err != nil {
		t.Fatal(err)
	}
	module, err := runtime.Compile(t.Context(), result.Output, runtime.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	defer module.Close()
	var trap *runtime.Trap
	err = module.Run(t.Context(), runtime.Config{Args: []string{"caller", "trap"}})
	if !errors.As(err, &trap) || !strings.HasPrefix(trap.Frames[0].Position, "library.ll:149:") {
		t.Errorf("got %v, want a trap at the division in library.ll", err)
	}
}
