package js_test

import (
	"encoding/json"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/runtime/js"
)

// boundProject is like project, for modules with a bind file.
func boundProject(t testing.TB, modules map[string]*irwasm.Result, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, module := range modules {
		made, err := js.GenerateLibrary(module.Library, name+".wasm")
		if err != nil {
			t.Fatal(err)
		}
		fixtures.Write(t, dir, name+".wasm", module.Output)
		fixtures.Write(t, dir, name+".js", made.Script)
		fixtures.Write(t, dir, name+".d.ts", made.Declarations)
	}
	for _, file := range files {
		fixtures.Write(t, dir, file, fixtures.Read(t, "testdata/"+file))
	}
	fixtures.Write(t, dir, "package.json", []byte(`{"type": "module"}`))
	return dir
}

func TestBindFiles(t *testing.T) {
	modules := map[string]*irwasm.Result{"list": fixtures.Bound(t, "list"), "shelf": fixtures.Bound(t, "shelf")}
	for _, name := range []string{"kinds", "plain"} {
		modules[name] = fixtures.Library(t, name, irwasm.Options{Bind: &bind.File{}})
	}
	modules["hostile"] = fixtures.Library(t, "hostile", irwasm.Options{Bind: fixtures.HostileConstants()})
	dir := boundProject(t, modules, "bound.mjs", "bound.ts")
	t.Run("calls", func(t *testing.T) { fixtures.Node(t, dir, "bound.mjs") })
	t.Run("declarations", func(t *testing.T) {
		fixtures.Node(t, dir, fixtures.Package(t, "typescript/bin/tsc"), "--strict", "--noEmit", "--target", "es2022",
			"--module", "nodenext", "bound.ts")
	})
	t.Run("linter", func(t *testing.T) {
		fixtures.Node(t, dir, fixtures.Package(t, ".bin/biome"), "lint", "--error-on-warnings", "list.js", "shelf.js")
	})
}

// BenchmarkShortString compares a bound call with the same call written by hand, in Node.
func BenchmarkShortString(b *testing.B) {
	dir := boundProject(b, map[string]*irwasm.Result{"shelf": fixtures.Bound(b, "shelf")}, "timing.mjs")
	var times map[string]float64
	for b.Loop() {
		if err := json.Unmarshal([]byte(fixtures.Run(b, dir, "node", "timing.mjs")), &times); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times["bound"], "ns/bound")
	for _, way := range []string{"malloc", "buffer"} {
		b.ReportMetric(times["bound"]/times[way], "bound/"+way)
	}
}
