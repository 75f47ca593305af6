// Package libraries_test builds zlib and SQLite with their bind files, and runs the programs that use them.
package libraries_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/internal/dev/browser"
	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime/gobind"
	"github.com/irwasm/irwasm/runtime/js"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, name string) *bind.Library {
	testenv.Tool(t, "clang-22")
	testenv.Tool(t, "tclsh")
	testenv.File(t, "/usr/src/gcc-12")
	sources, err := corpus.Open()
	check(t, err)
	paths, flags, err := sources.LibraryIR(name)
	check(t, err)
	var inputs []irwasm.Input
	for _, path := range paths {
		inputs = append(inputs, irwasm.File(path))
	}
	own, err := filepath.Glob(name + "/*.c")
	check(t, err)
	for _, path := range own {
		inputs = append(inputs, fixtures.FromC(t, path, flags...))
	}
	return fixtures.Bind(t, name+"/"+name+".toml", irwasm.Options{Level: irwasm.O1}, inputs...).Library
}

func inChromium(t *testing.T, name string, lib *bind.Library) (printed string) {
	made, err := js.GenerateLibrary(lib, name+".wasm")
	check(t, err)
	dir := t.TempDir()
	for file, data := range map[string][]byte{
		name + ".wasm": lib.Module, name + ".js": made.Script, name + ".d.ts": made.Declarations,
		"main.ts": fixtures.Read(t, name+"/main.ts"), "index.html": fixtures.Read(t, "index.html"),
	} {
		fixtures.Write(t, dir, file, data)
	}
	fixtures.Node(t, dir, fixtures.Package(t, "typescript/bin/tsc"), "--strict", "--target", "es2022", "main.ts")
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	check(t, chromedp.Run(browser.Open(t), chromedp.Navigate(server.URL),
		chromedp.TextContent("#done", &printed, chromedp.ByQuery)))
	return printed
}

func inGo(t *testing.T, name string, lib *bind.Library) string {
	source, err := gobind.Generate(lib, name+".wasm")
	check(t, err)
	dir := fixtures.GoModule(t)
	fixtures.Write(t, dir, name+"/"+name+".go", source)
	fixtures.Write(t, dir, name+"/"+name+".wasm", lib.Module)
	fixtures.Write(t, dir, "main.go", fixtures.Read(t, name+"/_go/main.go"))
	return fixtures.Run(t, dir, "go", "run", ".")
}

func TestLibraries(t *testing.T) {
	for _, name := range []string{"zlib", "sqlite"} {
		t.Run(name, func(t *testing.T) {
			lib, want := build(t, name), string(fixtures.Read(t, name+"/output.txt"))
			for language, run := range map[string]func(*testing.T, string, *bind.Library) string{
				"TypeScript": inChromium, "Go": inGo,
			} {
				t.Run(language, func(t *testing.T) {
					if got := run(t, name, lib); got != want {
						t.Errorf("got\n%swant\n%s", got, want)
					}
				})
			}
		})
	}
}
