package gobind_test

import (
	"bytes"
	"encoding/json"
	"go/format"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/runtime/gobind"
)

// project returns a Go module with a package for each library, and one file of testdata.
func project(t testing.TB, libraries map[string]*irwasm.Result, file string) string {
	t.Helper()
	dir := fixtures.GoModule(t)
	for name, result := range libraries {
		source, err := gobind.Generate(result.Library, name+".wasm")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if formatted, _ := format.Source(source); !bytes.Equal(formatted, source) {
			t.Errorf("%s is not formatted", name)
		}
		fixtures.Write(t, dir, name+"/"+name+".go", source)
		fixtures.Write(t, dir, name+"/"+name+".wasm", result.Output)
	}
	fixtures.Write(t, dir, file, fixtures.Read(t, "testdata/"+file))
	return dir
}

func TestCalls(t *testing.T) {
	libraries := map[string]*irwasm.Result{
		"list": fixtures.Bound(t, "list"), "shelf": fixtures.Bound(t, "shelf"),
		"hostile": fixtures.Library(t, "hostile", irwasm.Options{Bind: fixtures.HostileConstants()}),
	}
	for _, name := range []string{"kinds", "plain"} {
		libraries[name] = fixtures.Library(t, name, irwasm.Options{Bind: &bind.File{}})
	}
	dir := project(t, libraries, "calls_test.go")
	fixtures.Run(t, dir, "go", "vet", "./shelf", "./hostile")
	fixtures.Run(t, dir, "go", "test", "-vet=off", ".")
}

func TestPackageName(t *testing.T) {
	for file, want := range map[string]string{
		"list.wasm": "list", "My-Lib_test.wasm": "mylibtest", "7z.wasm": "lib7z", "go.wasm": "libgo", "main": "libmain",
		"é.wasm": "lib",
	} {
		if got := gobind.PackageName(file); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

// BenchmarkShortString compares a bound call with the same call written by hand.
func BenchmarkShortString(b *testing.B) {
	dir := project(b, map[string]*irwasm.Result{"shelf": fixtures.Bound(b, "shelf")}, "timing.go")
	var times map[string]float64
	for b.Loop() {
		if err := json.Unmarshal([]byte(fixtures.Run(b, dir, "go", "run", ".")), &times); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times["bound"], "ns/bound")
	for _, way := range []string{"malloc", "buffer"} {
		b.ReportMetric(times["bound"]/times[way], "bound/"+way)
	}
}
