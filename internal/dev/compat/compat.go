// Package compat guards what users rely on from one release to the next. Its tests
// cover the Go API and stored files; those of the command cover the flags.
package compat

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// CheckListing fails the test unless the file at path holds the same set of lines.
// With the flag -update it adds the new ones. No flag removes any.
func CheckListing(t *testing.T, path string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	stored := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(stored, lines))))
	for _, line := range all {
		if !slices.Contains(lines, line) {
			t.Errorf("gone or changed, which breaks its users: %s", line)
		} else if !slices.Contains(stored, line) && !*update {
			t.Errorf("new; if it is meant to last, run this test with -update: %s", line)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

var update = flag.Bool("update", false, "add what is new to the stored listings")
