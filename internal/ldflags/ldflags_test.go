package ldflags

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/irwasm/irwasm"
)

func TestSplit(t *testing.T) {
	got := split("\uFEFF a\\ b\r\n'c \"d'e \"\" \"f\\\\g\"\th")
	if want := []string{"a b", `c "de`, "", `f\g`, "h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSplitUndoesQuote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOf(rapid.StringOf(rapid.RuneFrom([]rune("a \n\\\"'é")))).Draw(t, "args")
		if got := split(Quote(args)); !slices.Equal(got, args) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestResponseFileThatNamesItself(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("loop", []byte("a @loop"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Expand([]string{"@loop"}); err == nil {
		t.Error("no error")
	}
}

func TestSpellingsAgree(t *testing.T) {
	for _, group := range [][]string{
		{"--export=f", "-export f", "--export f", "-export=f"},
		{"-e f", "-ef", "--entry f", "--no-entry --entry=f"},
		{"-lto-O1", "--lto-O1", "--lto-O3 --lto-O1"},
		{"-lm", "-l m", "--library=m"},
		{"-u f", "--undefined=f", "-uf"},
		// What Zig, TinyGo and rustc pass, and is the default.
		{"", "--error-limit=0 -O3 --stack-first --build-id=none -z stack-size=65536 -whole-archive -no-whole-archive",
			"--no-demangle --lto-O2 --thinlto-cache-dir=c -mllvm -mcpu=generic -mllvm --rotation-max-header-size=0",
			"-flavor wasm --rsp-quoting=posix --gc-sections"},
	} {
		var first *Job
		for _, line := range group {
			job, err := LD(strings.Fields("a.o " + line))
			if first == nil {
				first = job
			}
			if err != nil || !reflect.DeepEqual(job, first) {
				t.Errorf("%q differs from %q; error %v", line, group[0], err)
			}
		}
	}
}

func TestUnknownFlagsAreNamed(t *testing.T) {
	for _, flag := range []string{
		"--emit-relocs", "-emit-relocs", "--soname=x", "--Map=m", "-M", "--print-gc-sections", "--pie",
		"--no-merge-data-segments", "--lto-obj-path=x", "--unresolved-symbols=import-dynamic", "--page-size=1",
		"--initial-memory=x", "--table-base=4294967296", "-znodelete", "--export", "--mllvm=-enable-emscripten-sjlj",
	} {
		name := strings.TrimPrefix(flag, "--mllvm=")
		if _, err := LD([]string{"a.o", flag}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives the error %v", flag, err)
		}
	}
}

func TestLLC(t *testing.T) {
	job, err := LLC(strings.Fields("-O0 -mattr=+simd128 -mcpu=mvp -filetype=obj dir/a.b.bc"))
	if err != nil || job.Output != "dir/a.b.o" || job.Options.Level != irwasm.O0 || job.Options.Features != "mvp,+simd128" {
		t.Errorf("got %+v, %v", job, err)
	}
}
