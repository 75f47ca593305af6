package files

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestMappedFilesReadTheSame(t *testing.T) {
	for _, size := range []int{0, 10, 1<<20 + 1} {
		path, want := filepath.Join(t.TempDir(), "input"), bytes.Repeat([]byte{7}, size)
		if err := os.WriteFile(path, want, 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(WithMapping(t.Context()), path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%d bytes: read %d, %v", size, len(got), err)
		}
	}
	if _, err := Read(WithMapping(t.Context()), t.TempDir()); err == nil {
		t.Error("read a directory")
	}
}
