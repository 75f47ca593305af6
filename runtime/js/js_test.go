package js_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/runtime/js"
)

// project returns a folder with the modules, their bindings and one file of testdata.
func project(t *testing.T, file string) string {
	t.Helper()
	world, err := irwasm.Compile(t.Context(), irwasm.Options{}, irwasm.File("testdata/world.ll"))
	if err != nil {
		t.Fatal(err)
	}
	modules := map[string]*irwasm.Result{
		"world": world, "imported": fixtures.Library(t, "geo", irwasm.Options{
			ImportMemory: true, Strip: true, WIT: true,
		}),
	}
	for _, name := range []string{"geo", "kinds", "plain", "hostile"} {
		modules[name] = fixtures.Library(t, name, irwasm.Options{})
	}
	dir := t.TempDir()
	for name, module := range modules {
		made, err := js.Generate(module.Output, name+".wasm")
		if err != nil {
			t.Fatal(err)
		}
		fixtures.Write(t, dir, name+".wasm", module.Output)
		fixtures.Write(t, dir, name+".js", made.Script)
		fixtures.Write(t, dir, name+".d.ts", made.Declarations)
	}
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	fixtures.Write(t, dir, file, data)
	fixtures.Write(t, dir, "package.json", []byte(`{"type": "module"}`))
	return dir
}

func TestCalls(t *testing.T) {
	shim := fixtures.Package(t, "@bjorn3/browser_wasi_shim/dist/index.js")
	fixtures.Node(t, project(t, "calls.mjs"), "calls.mjs", shim)
}

func TestDeclarations(t *testing.T) {
	tsc := fixtures.Package(t, "typescript/bin/tsc")
	fixtures.Node(t, project(t, "uses.ts"), tsc, "--strict", "--noEmit", "--target", "es2022",
		"--module", "nodenext", "uses.ts")
}

func TestScriptsPassTheLinter(t *testing.T) {
	biome := fixtures.Package(t, ".bin/biome")
	fixtures.Node(t, project(t, "world.ll"), biome, "lint", "--error-on-warnings", "geo.js", "kinds.js",
		"plain.js", "world.js")
}

func TestOnlyUsedSupportIsIncluded(t *testing.T) {
	made, err := js.Generate(fixtures.Library(t, "geo", irwasm.Options{Exports: []string{"widen"}}).Output, "geo.wasm")
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]bool{
		"function integer(": true, "function struct(": false, "class System": false, "@type": false,
	} {
		if strings.Contains(string(made.Script), word) != want {
			t.Errorf("%q: want present = %v", word, want)
		}
	}
}

func TestSupportInNestedCallsIsIncluded(t *testing.T) {
	module := fixtures.Library(t, "kinds", irwasm.Options{Exports: []string{"square"}}).Output
	made, err := js.Generate(module, "kinds.wasm")
	if err != nil || !strings.Contains(string(made.Script), "function loadBits(") {
		t.Errorf("bigInteger lacks loadBits: %v", err)
	}
}

func ExampleGenerate() {
	source := irwasm.Bytes("even.ll", []byte(`
		define i1 @even(i64 %n) {
		  %odd = trunc i64 %n to i1
		  %even = xor i1 %odd, true
		  ret i1 %even
		}`))
	module, err := irwasm.Compile(context.Background(), irwasm.Options{NoEntry: true, ExportAll: true}, source)
	if err != nil {
		log.Fatal(err)
	}
	bindings, err := js.Generate(module.Output, "even.wasm")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(string(bindings.Declarations), "\n\n")[1])
	// Output:
	// export interface Exports {
	//   readonly memory: WebAssembly.Memory;
	//   even(n: bigint): boolean;
	// }
}
