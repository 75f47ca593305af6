package driver

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestWhatClangWillMake(t *testing.T) {
	for _, test := range []struct {
		line    string
		product product
		objects string
	}{
		{"-c dir/a.c b.x.cpp c.s", objects, "a.o b.x.o"},
		{"-c a.c -oout.obj -MF a.c -include b.c", objects, "out.obj"},
		{"-xc -c - -o a.o", objects, "a.o"},
		{"a.o -Xlinker -E -o a.c", module, ""},
		{"-Wl,--version", module, ""},
		{"--version", ownProduct, ""},
		{"-E -c a.c", ownProduct, "a.o"},
		{"-c -x c++-header a.cxx", ownProduct, ""},
	} {
		c := readClangArgs(strings.Fields(test.line))
		if got := strings.Join(c.objectPaths(), " "); c.product != test.product || got != test.objects {
			t.Errorf("%s: product %d of %q, want %d of %q", test.line, c.product, got, test.product, test.objects)
		}
	}
}

func TestLevelOfALink(t *testing.T) {
	for line, want := range map[string]string{
		"a.c": "0", "-O2 -O0 a.c": "0", "a.c b.o": "2", "a.c -L. -lb": "2", "-Oz a.o": "s", "-O a.c": "1", "-Ofast a.c": "2",
	} {
		flags := strings.Join(readClangArgs(strings.Fields(line)).linkFlags(), " ")
		if !strings.Contains(flags, "--lto-O"+want) {
			t.Errorf("%s: got %s, want level %s", line, flags, want)
		}
	}
}

func TestOnlyOptimizingWasmBuildsGetBitcode(t *testing.T) {
	for line, want := range map[string]bool{
		"--target wasm32-unknown-unknown -C opt-level=3":                       true,
		"--target=wasm32-wasip1 -Copt-level=z":                                 true,
		"--target wasm32-unknown-unknown":                                      false,
		"--target wasm32-unknown-unknown -C opt-level=3 -Copt-level=0":         false,
		"--target wasm32-unknown-unknown -Copt-level=3 -C debug-assertions=on": false,
		"--target wasm32-wasip2 -C opt-level=3":                                false,
		"-C opt-level=3":                                                       false,
	} {
		flags, err := rustcFlags(strings.Fields(line))
		if err != nil || slices.Contains(flags, "-Clinker-plugin-lto") != want {
			t.Errorf("%s: got %v, %v", line, flags, err)
		}
	}
}

func TestOnlyPlainLinksGoWithoutClang(t *testing.T) {
	s := sysroot{t.TempDir(), wasiTarget}
	if err := os.CopyFS(s.lib(), fstest.MapFS{"crt1-command.o": {}}); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"-O2 -g -DA -I inc -Wall a.o -L. -lb -Wl,-z,muldefs -Xlinker -E -s -om": "a.o -L . -l b -z muldefs -E -s -o m",
		"a.o b.c": "", "a.o b.s": "", "-x c a.o": "", "a.o -nostartfiles": "", "a.o -mexec-model=reactor": "", "a.o -v": "",
	} {
		args, ok := readClangArgs(strings.Fields(line)).plainLink(s)
		if ok != (want != "") || ok && strings.Join(args[1:], " ") != want {
			t.Errorf("%s: got %q, want %q", line, args, want)
		}
	}
}
