package wit_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/abi/wit"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
)

func TestComponentsGiveTheSameAnswers(t *testing.T) {
	jco := fixtures.Package(t, ".bin/jco")
	calls, err := os.ReadFile("testdata/calls.mjs")
	if err != nil {
		t.Fatal(err)
	}
	for name, opts := range map[string]irwasm.Options{
		"geo":     {MaxMemory: 8 << 20},
		"plain":   {Level: irwasm.O0},
		"kinds":   {Exports: strings.Fields("next_byte negate is_odd twice darken step move_shape greeting corner")},
		"hostile": {Exports: strings.Fields("then memory delete")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			opts.WIT = true
			dir, module := t.TempDir(), fixtures.Library(t, name, opts).Output
			world, err := wit.Generate(module, name)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%s", world)
			fixtures.Write(t, dir, "core.wasm", module)
			fixtures.Write(t, dir, "world.wit", world)
			fixtures.Write(t, dir, "calls.mjs", calls)
			fixtures.Write(t, dir, "package.json", []byte(`{"type": "module"}`))
			fixtures.Node(t, dir, jco, "embed", "core.wasm", "--wit", "world.wit", "-o", "embedded.wasm")
			fixtures.Node(t, dir, jco, "new", "embedded.wasm", "-o", name+".wasm")
			fixtures.Node(t, dir, jco, "transpile", name+".wasm", "-o", ".")
			fixtures.Node(t, dir, "calls.mjs", name)
		})
	}
}

func TestInexpressibleExportsAreNamed(t *testing.T) {
	result := fixtures.Library(t, "kinds", irwasm.Options{WIT: true})
	world, err := wit.Generate(result.Output, "kinds")
	if err != nil {
		t.Fatal(err)
	}
	warnings := fmt.Sprint(result.Warnings)
	for name, why := range map[string]string{
		"square": "an integer of more", "flip": "a union", "scale": "a pointer", "same_quad": "long double",
	} {
		_, rest, _ := strings.Cut(warnings, `"`+name+`" is left out of the WIT world: `)
		if reason, _, _ := strings.Cut(rest, "kinds.ll"); !strings.Contains(reason, why) ||
			strings.Contains(string(world), "export "+name) {
			t.Errorf("%s: the warnings are %s", name, warnings)
		}
	}
	if !strings.Contains(warnings, `imports "host"."mirror"`) {
		t.Errorf("no warning names the import: %s", warnings)
	}
	if _, err := wit.Generate(fixtures.Library(t, "geo", irwasm.Options{}).Output, "geo"); err == nil {
		t.Error("a module without adapters has a world")
	}
}

func TestKebabName(t *testing.T) {
	for name, want := range map[string]string{
		"parseHTTPHeader_2": "parse-http-header2", "__proto__": "proto", "vec3_add": "vec3-add",
		"2d": "x2d", "é": "x", "MAX_LEN": "max-len",
	} {
		if got := iface.KebabName(name, "x"); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func ExampleGenerate() {
	source := irwasm.Bytes("bytes.ll", []byte(`define zeroext i8 @sameByte(i8 zeroext %b) { ret i8 %b }`))
	module, err := irwasm.Compile(context.Background(),
		irwasm.Options{NoEntry: true, ExportAll: true, WIT: true}, source)
	if err != nil {
		log.Fatal(err)
	}
	world, err := wit.Generate(module.Output, "bytes")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(world))
	// Output:
	// package local:bytes;
	//
	// world bytes {
	// 	export same-byte: func(b: u8) -> u8;
	// }
}
