package libc_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime"
)

func TestFilesEnvironmentAndDates(t *testing.T) {
	object := compile(t, "files.c", "-fno-builtin")
	lines := func(libraries []string) []string {
		module, err := runtime.Compile(t.Context(), link(t, object, libraries), runtime.Limits{})
		check(t, err)
		defer func() { check(t, module.Close()) }()
		var out strings.Builder
		root, other := t.TempDir(), filepath.Dir(save(t, "inner", []byte("four")))
		check(t, module.Run(t.Context(), runtime.Config{
			Stdout: &out, Env: []string{"A=1"}, Dirs: []string{other + ":/other", root + ":/"},
		}))
		left, err := os.ReadFile(filepath.Join(root, "left-open"))
		check(t, err)
		return strings.Split(out.String()+string(left), "\n")
	}
	got, want := lines(ours(t)), lines(append(theirs(t), testenv.File(t, wasiLibDir+"/crt1-command.o")))
	if len(got) != len(want) {
		t.Fatalf("%d lines, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("line %d:\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
}
