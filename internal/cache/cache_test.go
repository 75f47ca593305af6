package cache

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// use stands in for wazero. It returns the file, and whether that was there already.
func use(t *testing.T, c *Cache, module string, settings int) (file string, found bool) {
	t.Helper()
	code := strings.Repeat(module, 1000)
	err := c.Use([]byte(module), settings, func(folder string, _ bool) error {
		file = filepath.Join(folder, "code")
		data, err := os.ReadFile(file)
		if found = err == nil; found && string(data) != code {
			t.Errorf("the code of %s is wrong", module)
		}
		if found {
			return nil
		}
		return os.WriteFile(file, []byte(code), 0o600)
	})
	if err != nil {
		t.Error(err)
	}
	return file, found
}

func want(t *testing.T, c *Cache, module string, settings int, there bool) string {
	t.Helper()
	file, found := use(t, c, module, settings)
	if found != there {
		t.Fatalf("%s with settings %d: found is %v", module, settings, found)
	}
	return file
}

func TestDamageIsAMiss(t *testing.T) {
	c := &Cache{t.TempDir(), defaultSize}
	want(t, c, "a", 0, false)
	want(t, c, "a", 1, false)
	for _, damaged := range []string{"", strings.Repeat("a", 999) + "b"} {
		if err := os.WriteFile(want(t, c, "a", 0, true), []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		want(t, c, "a", 0, false)
	}
}

func TestTrimSparesTheRecentAndTheForeign(t *testing.T) {
	c := &Cache{t.TempDir(), 2500}
	foreign := filepath.Join(c.dir, "notes")
	if err := os.WriteFile(foreign, make([]byte, 5000), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, module := range []string{"a", "b"} {
		want(t, c, module, 0, false)
		if err := os.Chtimes(filepath.Dir(want(t, c, module, 0, true)), time.Time{}, time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
	}
	want(t, c, "a", 0, true)
	want(t, c, "c", 0, false)
	want(t, c, "a", 0, true)
	want(t, c, "b", 0, false)
	if _, err := os.Stat(foreign); err != nil {
		t.Error(err)
	}
}

func TestSharing(t *testing.T) {
	c := &Cache{t.TempDir(), defaultSize}
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() { use(t, c, "ab"[i%2:][:1], 0) })
	}
	group.Wait()
	use(t, c, "a", 0)
	want(t, c, "a", 0, true)
}

func TestOpen(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	if t.Setenv(setting, dir); Open() == nil {
		t.Fatal("no cache")
	}
	if err := os.Chmod(dir, 0o777); err != nil || Open() != nil && runtime.GOOS != "windows" {
		t.Errorf("a folder that all can write is used; error %v", err)
	}
	if t.Setenv(setting, "off"); Open() != nil {
		t.Error("it cannot be turned off")
	}
}
