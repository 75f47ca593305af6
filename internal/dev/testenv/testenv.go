// Package testenv finds the outside programs and files that some tests need.
// A missing one skips the test, except in CI, where it fails it.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Tool returns the path of the named program.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// File returns path, which must exist.
func File(t testing.TB, path string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		Missing(t, path)
	}
	return path
}

// Missing ends the test because what it names is not installed.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI needs it", what)
	}
	t.Skipf("%s is not installed", what)
}
