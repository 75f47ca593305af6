package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/internal/widelibc"
)

const packageDir = "../.."

func TestArchivesAreCurrent(t *testing.T) {
	testenv.Tool(t, compiler)
	testenv.Tool(t, archiver)
	testenv.File(t, systemHeaders)
	for name, path := range archives {
		built, err := build(packageDir, name)
		if err != nil {
			t.Fatal(err)
		}
		stored, err := os.ReadFile(filepath.Join(packageDir, path))
		if err != nil {
			t.Fatal(err)
		}
		if name == wideFolder {
			stored = widelibc.Archive() // how it is compressed depends on the version of Go
		}
		if !bytes.Equal(built, stored) {
			t.Errorf("%s.a differs from what its sources give; run go generate ./runtime/libc", name)
		}
	}
}

func TestWeakenPublicSymbols(t *testing.T) {
	got := weakenPublicSymbols("\t.globl\tputs\n\t.globl\t__libc_flush\n")
	if want := "\t.weak\tputs\n\t.globl\t__libc_flush\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAvoidFloatSelects(t *testing.T) {
	const integers = "f:\n\t.functype\tf () -> (i32)\n\ti32.select\n\tend_function\n"
	const floats = "g:\n\t.functype\tg (f64, i32) -> (f64)\n\t.local  \tf32\n\tf64.select\n\tend_function\n"
	got, found := strings.CutPrefix(avoidFloatSelects(integers+floats), integers)
	if !found {
		t.Errorf("a function without float selects was changed:\n%s", got)
	}
	for _, want := range []string{".local\tf32, i32, i32, i64\n", "local.set 3\n", "local.set 5\n", "i64.select\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}
