package bindings_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/abi/wit"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/runtime/js"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func read(t *testing.T, module []byte) *bindings.Module {
	t.Helper()
	m, err := bindings.Read(module)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func sectionOf(m *bindings.Module) []byte {
	for _, section := range m.Outline.Customs {
		if section.Name == iface.SectionName {
			return section.Data
		}
	}
	return nil
}

func TestOnlyWhatIsNeededIsDescribed(t *testing.T) {
	const source = `define i32 @main() { ret i32 0 }
		define i32 @add(i32 %a, i32 %b) { ret i32 %a }
		define i8 @narrow(i8 %a) { ret i8 %a }`
	for _, c := range []struct {
		opts      irwasm.Options
		described bool
	}{
		{irwasm.Options{}, false},
		{irwasm.Options{NoEntry: true, Strip: true, Exports: []string{"add"}}, false},
		{irwasm.Options{NoEntry: true, Exports: []string{"add"}}, true},
		{irwasm.Options{NoEntry: true, Strip: true, Exports: []string{"narrow"}}, true},
	} {
		result, err := irwasm.Compile(t.Context(), c.opts, irwasm.Bytes("a.ll", []byte(source)))
		if err != nil {
			t.Fatal(err)
		}
		m := read(t, result.Output)
		if described := sectionOf(m) != nil; described != c.described ||
			m.Exported(wasm.StackPointerName, wasm.ExternGlobal) {
			t.Errorf("%+v: described is %v, and the exports are %v", c.opts, described, m.Outline.Exports)
		}
	}
}

func TestSectionRoundTrips(t *testing.T) {
	section := sectionOf(read(t, fixtures.Library(t, "kinds", irwasm.Options{WIT: true}).Output))
	face, err := iface.Decode(section)
	if err != nil || !bytes.Equal(face.Encode(), section) {
		t.Fatalf("the section changed, or: %v", err)
	}
	if _, err := iface.Decode(append([]byte{9}, section[1:]...)); err == nil {
		t.Error("another version is read")
	}
}

func TestStaleDescriptionIsIgnored(t *testing.T) {
	other, err := irwasm.Compile(t.Context(), irwasm.Options{NoEntry: true, ExportAll: true, Strip: true},
		irwasm.Bytes("a.ll", []byte("define i64 @shift(i64 %n) { ret i64 %n }")))
	if err != nil {
		t.Fatal(err)
	}
	section := sectionOf(read(t, fixtures.Library(t, "geo", irwasm.Options{}).Output))
	got, want := read(t, wasm.AppendCustom(slices.Clone(other.Output), iface.SectionName, section)),
		read(t, other.Output)
	if !reflect.DeepEqual(got.Exports, want.Exports) {
		t.Errorf("got %+v", got.Exports[0])
	}
}

func TestDamagedSectionIsRefusedOrHarmless(t *testing.T) {
	module := fixtures.Library(t, "kinds", irwasm.Options{WIT: true}).Output
	size, random, refused := len(sectionOf(read(t, module))), rand.New(rand.NewPCG(1, 2)), 0
	const tries = 500
	for range tries {
		damaged := slices.Clone(module)
		damaged[bytes.Index(module, []byte(iface.SectionName))+len(iface.SectionName)+
			random.IntN(size)] = byte(random.IntN(20))
		_, jsErr := js.Generate(damaged, "a.wasm")
		if _, witErr := wit.Generate(damaged, "a"); jsErr != nil && witErr != nil {
			refused++
		}
	}
	if refused == 0 || refused == tries {
		t.Errorf("%d of %d were refused", refused, tries)
	}
}
