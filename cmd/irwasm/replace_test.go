package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFilesAreReplacedTogether(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	// A folder can be written beside, but not renamed over.
	for last, ctx := range map[string]context.Context{"folder": t.Context(), "module": stopped} {
		t.Chdir(t.TempDir())
		if err := errors.Join(os.WriteFile("old", []byte("old"), 0o666), os.Mkdir("folder", 0o777)); err != nil {
			t.Fatal(err)
		}
		err := replaceFiles(ctx, []outputFile{{path: "old", data: []byte("new")}, {path: "new"}, {path: last}})
		left, _ := filepath.Glob("*")
		if old, _ := os.ReadFile("old"); err == nil || string(old) != "old" || len(left) != 2 {
			t.Errorf("with %s: got the error %v, the content %q and the files %q", last, err, old, left)
		}
	}
}
