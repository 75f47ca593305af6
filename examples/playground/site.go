package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
)

const ownPackage = "github.com/irwasm/irwasm/examples/playground"

// examples are what the page's menu offers. Paths start from this package.
var examples = []struct{ title, path string }{
	{"Hello, structs", "../hello/hello.ll"},
	{"Copies and extensions", "examples/attributes.ll"},
	{"Loops and printf", "examples/primes.ll"},
	{"Mandelbrot", "examples/mandelbrot.ll"},
	{"A loop to stop", "examples/endless.ll"},
	{"Empty program", "examples/empty.ll"},
}

// A site is the content of each file of the page, by name.
type site map[string][]byte

// sourceDir returns where this package's source is.
func sourceDir() (string, error) { return goCommand(nil, "list", "-f", "{{.Dir}}", ownPackage) }

// build gathers the page, the examples and the compiler. The editor must have been installed in dir.
func build(dir string) (site, error) {
	goroot, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	paths := []string{filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")} // Go's own glue, of the same release
	for _, name := range []string{"index.html", "style.css", "run-worker.js"} {
		paths = append(paths, filepath.Join(dir, "web", name))
	}
	s := site{}
	for _, path := range paths {
		if s[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"page.js", "compile-worker.js"} {
		if s[name], err = npm(dir, "run", "--silent", "bundle", "web/"+name); err != nil {
			return nil, err
		}
	}
	if s["licenses.txt"], err = readLicenses(dir); err != nil {
		return nil, err
	}
	if s["examples.json"], err = readExamples(dir); err != nil {
		return nil, err
	}
	s["compiler.wasm.zst"], err = buildCompiler()
	return s, err
}

// commandLines matches the lines of an example's comment that are of use only in a shell.
var commandLines = regexp.MustCompile(`(?m)^;\r?\n(; +irwasm .*\n)+`)

func readExamples(dir string) ([]byte, error) {
	var list []map[string]string
	for _, example := range examples {
		source, err := os.ReadFile(filepath.Join(dir, example.path))
		if err != nil {
			return nil, err
		}
		source = commandLines.ReplaceAll(source, nil)
		list = append(list, map[string]string{"title": example.title, "source": string(source)})
	}
	return json.Marshal(list)
}

func buildCompiler() (module []byte, err error) {
	dir, err := os.MkdirTemp("", "playground-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	out := filepath.Join(dir, "compiler.wasm")
	// Without inlining it compresses to a sixth less, which counts for more than speed on inputs of this size.
	_, err = goCommand(forWasm("js"), "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-l",
		"-ldflags=-s -w", "-tags=irwasm_small", "-o", out, ownPackage+"/compiler")
	if err != nil {
		return nil, err
	}
	if module, err = os.ReadFile(out); err != nil {
		return nil, err
	}
	return compress(joinData(module))
}

// compress packs what the page unpacks. Many servers compress no wasm, and gzip's window is too short for Go's code.
func compress(data []byte) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(16<<20))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(data, nil), nil
}

func forWasm(system string) []string { return []string{"GOOS=" + system, "GOARCH=wasm"} }

// goCommand runs go with more environment, and returns what it printed.
func goCommand(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), env...)
	out, err := output(cmd)
	return strings.TrimSpace(string(out)), err
}

// output runs a command. An error includes what it complained of.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args[:2], " "), err, &stderr)
	}
	return out, nil
}

func (s site) write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range s {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if data, ok := s[name]; ok {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	} else {
		http.NotFound(w, r)
	}
}
