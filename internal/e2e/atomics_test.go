package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/runtime"
)

// atomicsSource has a function for each update and type, and for cmpxchg, that mixes the old value and the new memory.
func atomicsSource() (source string, names []string) {
	source = "@cell = global i64 0, align 8\n"
	add := func(t *ir.Type, operation string) {
		names = append(names, fmt.Sprint("f", len(names)))
		source += strings.NewReplacer("TYPE", t.String()).Replace(`
			define i64 @` + names[len(names)-1] + `(i64 %initial, i64 %operand) {
			  %slot = alloca i64
			  store i64 %initial, ptr @cell
			  store i64 %operand, ptr %slot
			  %x = load atomic TYPE, ptr %slot acquire, align 8
			  ` + operation + `
			  store atomic TYPE %old, ptr %slot release, align 8
			  %before = load i64, ptr %slot
			  %after = load i64, ptr @cell
			  %scaled = mul i64 %before, 1000003
			  %r = add i64 %scaled, %after
			  ret i64 %r
			}`)
	}
	for _, t := range []*ir.Type{ir.I8, ir.I16, ir.I32, ir.I64, ir.Ptr, ir.F16, ir.F32, ir.F64, ir.Vector(ir.F32, 2)} {
		for u := range ir.NumUpdates {
			if u.Accepts(t) {
				add(t, "%old = atomicrmw "+u.String()+" ptr @cell, TYPE %x seq_cst")
			}
		}
		if t.IsWord() {
			add(t, `%pair = cmpxchg weak ptr @cell, TYPE %x, TYPE zeroinitializer release acquire
			  %seen = extractvalue {TYPE, i1} %pair, 0
			  %equal = extractvalue {TYPE, i1} %pair, 1
			  %old = select i1 %equal, TYPE zeroinitializer, TYPE %seen`)
		}
	}
	return source, names
}

func TestAtomicInstructionsComputeAsPlainOnesDo(t *testing.T) {
	source, names := atomicsSource()
	// None of these is a NaN in any width.
	numbers := []int64{0, 1, 0x4010_3c00_4049_3c81, -0x3fef_c3ff_3fb6_c37f, 0x4010_3c00_4049_3d81}
	results := func(options irwasm.Options) (all []string) {
		options.NoEntry, options.ExportAll, options.MaxMemory = true, true, 2<<20
		built, err := irwasm.Compile(t.Context(), options, irwasm.Bytes("atomics.ll", []byte(source)))
		if err != nil {
			t.Fatal(err)
		}
		module, err := runtime.Compile(t.Context(), built.Output, runtime.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		defer module.Close()
		instance, err := module.Instantiate(t.Context(), runtime.Config{})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			for i := range len(numbers) * len(numbers) {
				x, y := numbers[i/len(numbers)], numbers[i%len(numbers)]
				result, err := instance.Call(name, x, y)
				if err != nil {
					t.Fatal(name, err)
				}
				all = append(all, fmt.Sprintf("%s(%#x, %#x) = %#x", name, x, y, result))
			}
		}
		return all
	}
	want := results(irwasm.Options{Level: irwasm.O0})
	for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
		for i, got := range results(irwasm.Options{Level: level, SharedMemory: true}) {
			if got != want[i] {
				t.Errorf("at %v, %s; want %s", level, got, want[i])
			}
		}
	}
}
