//go:build unix

package mapped

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestShrinkingIsAnError(t *testing.T) {
	path, content := filepath.Join(t.TempDir(), "a"), bytes.Repeat([]byte("x"), 1<<20)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	file := Open(path)
	defer file.Close()
	file.Evict()
	var got []byte
	if err := Touch(func() { got = bytes.Clone(file.Data) }); err != nil || !bytes.Equal(got, content) {
		t.Fatalf("read %d bytes; error %v", len(got), err)
	}
	if err := os.Truncate(path, 0); err != nil || Touch(func() { got = bytes.Clone(file.Data) }) == nil {
		t.Errorf("no fault is reported; error %v", err)
	}
}
