package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func readFile(t *testing.T, path string, err error) []byte {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCacheIsSharedAndKeyed(t *testing.T) {
	dir := t.TempDir()
	folder := func(key, content string) (string, error) {
		c := &Corpus{dir: dir} // as another process would have
		path, err := c.cached("folder", key, func(scratch string) error {
			if err := os.Mkdir(filepath.Join(scratch, "folder"), 0o777); err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(scratch, "folder", "file"), []byte(content), 0o666)
		})
		return filepath.Join(path, "file"), err
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if _, err := folder("a", "first"); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for key, want := range map[string]string{"a": "first", "b": "second"} {
		if path, err := folder(key, "second"); string(readFile(t, path, err)) != want {
			t.Errorf("key %s does not give %s", key, want)
		}
	}
	if _, err := (&Corpus{dir: dir}).cached("failure", "", func(string) error { return os.ErrInvalid }); err == nil {
		t.Error("a failure was lost")
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the cache holds %v, want two folders", entries)
	}
}

func TestCommandQuotes(t *testing.T) {
	if got, want := (Command{"opt", "-o=a/b", "a<b>", "it's", ""}).String(),
		`opt -o=a/b 'a<b>' 'it'\''s' ''`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCheckTellsProgramsApart(t *testing.T) {
	for _, tool := range []string{"dpkg-query", "csmith", "clang-22", "llc-22", "wasm-ld-22", "node"} {
		testenv.Tool(t, tool)
	}
	testenv.File(t, Builtins)
	c := &Corpus{dir: t.TempDir()}
	optimized := c.Csmith(5)[1]
	path, err := optimized.Peer(O2)
	module := readFile(t, path, err)
	if result, err := optimized.Check(engines.Wazero, module, time.Minute); err != nil ||
		!strings.HasPrefix(result.Stdout, "checksum") {
		t.Errorf("LLVM's own build: %+v, %v", result, err)
	}
	if _, err := c.Csmith(6)[0].Check(engines.Wazero, module, time.Minute); err == nil ||
		!strings.Contains(err.Error(), "printed") {
		t.Errorf("another program's build: %v", err)
	}
}

func TestShapesReturnWhatTheyExpect(t *testing.T) {
	llc, linker := testenv.Tool(t, "llc-22"), testenv.Tool(t, "wasm-ld-22")
	for _, shape := range Shapes() {
		t.Run(shape.Name, func(t *testing.T) {
			if shape.Name == "setjmps" {
				t.Skip("LLVM's lowering of setjmp needs a runtime that Debian lacks")
			}
			dir := t.TempDir()
			ir, want := shape.Generate(105)
			if err := os.WriteFile(filepath.Join(dir, "m.ll"), []byte(ir), 0o666); err != nil {
				t.Fatal(err)
			}
			err := RunAll(dir, []Command{
				{llc, "-O0", "-filetype=obj", "m.ll"},
				{linker, "--no-entry", "--export=test", "m.o", "-o", "m.wasm"},
			})
			if got, err := engines.Wazero.Test(readFile(t, filepath.Join(dir, "m.wasm"), err), time.Minute); err !=
				nil || got.Value != want {
				t.Errorf("got %d, %v; want %d", got.Value, err, want)
			}
		})
	}
}
