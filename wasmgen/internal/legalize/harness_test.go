package legalize_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/internal/legalize"
	"github.com/irwasm/irwasm/wasmgen/link"
)

const header = "target triple = \"wasm32-unknown-unknown\"\n"

func must[T any](x T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return x
	}
}

func lowered(t *testing.T, source string) *ir.Module {
	t.Helper()
	m := must(text.Parse(new(ir.Sources), "test.ll", []byte(header+source), text.Options{}))(t)
	return must(m, wasm32.Lower(m, wasm32.Config{Optimize: true}))(t)
}

func foreseenCalls(m *ir.Module) map[string]bool {
	names, all := map[string]bool{}, legalize.Helpers(0)
	for _, f := range m.Definitions() {
		for _, b := range f.Blocks {
			for v := range b.Values() {
				name, helpers := legalize.LibraryCall(v)
				names[name], all = true, all|helpers
			}
		}
	}
	for _, name := range all.Names() {
		names[name] = true
	}
	return names
}

// legalized also checks that the result is valid, and that a second run leaves it alone.
func legalized(t *testing.T, source string, features feature.Set) *ir.Module {
	t.Helper()
	m := lowered(t, source)
	m.Features = features
	foreseen := foreseenCalls(m)
	lz := legalize.New(m, parallel.Pool{})
	for _, f := range m.Definitions() {
		must(lz.Function(f))(t)
		before := f.NumValues()
		if must(lz.Function(f))(t) || f.NumValues() != before {
			t.Fatalf("a second run changes @%s", f.Name)
		}
	}
	for _, f := range m.Definitions() {
		for address := range f.Addresses() {
			if g := address.Global(); g.Index < 0 {
				if !foreseen[g.Name] {
					t.Errorf("LibraryCall does not foresee the call of %s in @%s", g.Name, f.Name)
				}
				m.Add(g)
			}
		}
	}
	return must(m, ir.Verify(m))(t)
}

// instantiate compiles source with the built-in libraries, and exports the given functions and data.
func instantiate(t *testing.T, source string, features feature.Set, exports ...string) api.Module {
	t.Helper()
	object := must(wasmgen.Generate(legalized(t, source, features), wasmgen.Config{}))(t)
	module := must(fixtures.Link(link.Config{Exports: exports}, object))(t).Module
	engine := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	t.Cleanup(func() { must(engine, engine.Close(t.Context()))(t) })
	return must(engine.Instantiate(t.Context(), module))(t)
}

// An operand is a type and a source of values, as bits.
type operand struct {
	typ    string
	sample func(*rand.Rand) *big.Int
}

// A property is code that computes %r from %a, %b and %c, and what the bits of %r must be.
type property struct {
	code     string
	operands []operand
	result   string
	bits     int
	want     func(x []*big.Int) *big.Int // nil if the result is poison
	same     func(got, want *big.Int) bool
}

const (
	slotBytes = 1024
	samples   = 300
)

func (p property) function(name string) string {
	var s strings.Builder
	fmt.Fprintf(&s, "define void @%s() {\nentry:\n", name)
	for i, x := range p.operands {
		fmt.Fprintf(&s, "%%%c = load %s, ptr getelementptr (i8, ptr @slots, i32 %d)\n", 'a'+i, x.typ, (i+1)*slotBytes)
	}
	fmt.Fprintf(&s, "%s\nstore %s %%r, ptr @slots\nret void\n}\n", p.code, p.result)
	return s.String()
}

// check compiles the properties into one module, along with prelude, and runs each on seeded samples.
func check(t *testing.T, features feature.Set, prelude string, properties []property) {
	t.Helper()
	var source strings.Builder
	fmt.Fprintf(&source, "@slots = global [%d x i8] zeroinitializer, align 1024\n%s\n", 4*slotBytes, prelude)
	exports := []string{"slots"}
	for i, p := range properties {
		exports = append(exports, fmt.Sprint("p", i))
		source.WriteString(p.function(exports[i+1]))
	}
	module := instantiate(t, source.String(), features, exports...)
	slots, _ := module.Memory().Read(uint32(module.ExportedGlobal("slots").Get()), 4*slotBytes)
	for i, p := range properties {
		p.run(t, module.ExportedFunction(exports[i+1]), slots)
	}
}

func (p property) run(t *testing.T, f api.Function, slots []byte) {
	t.Helper()
	const untouched = 0xa5
	random, size := rand.New(rand.NewPCG(1, 2)), (p.bits+7)/8
	for range samples {
		inputs := make([]*big.Int, len(p.operands))
		for i, x := range p.operands {
			inputs[i] = x.sample(random)
			slices.Reverse(inputs[i].FillBytes(slots[(i+1)*slotBytes:][:slotBytes]))
		}
		slots[size] = untouched
		if _, err := f.Call(t.Context()); err != nil || slots[size] != untouched {
			t.Errorf("%s\non %#x: error %v; the byte after the result is %#x", p.code, inputs, err, slots[size])
			return
		}
		result := slices.Clone(slots[:size])
		slices.Reverse(result)
		got, want := wrap(new(big.Int).SetBytes(result), p.bits), p.want(inputs)
		if want != nil && got.Cmp(wrap(want, p.bits)) != 0 && (p.same == nil || !p.same(got, want)) {
			t.Errorf("%s\non %#x:\ngot  %#x\nwant %#x", p.code, inputs, got, wrap(want, p.bits))
			return
		}
	}
}

func pow2(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func wrap(x *big.Int, bits int) *big.Int { return new(big.Int).Mod(x, pow2(bits)) }

// field returns the given bits of x.
func field(x *big.Int, offset, bits int) *big.Int {
	return wrap(new(big.Int).Rsh(x, uint(offset)), bits)
}

func signed(x *big.Int, bits int) *big.Int {
	if x.Bit(bits-1) == 0 {
		return x
	}
	return new(big.Int).Sub(x, pow2(bits))
}

func truth(b bool) *big.Int {
	if b {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// randomBits makes runs of zeros, ones and noise, which find carries and ties far sooner than noise alone.
func randomBits(r *rand.Rand, bits int) *big.Int {
	x := new(big.Int)
	for i := 0; i < bits; {
		kind := r.IntN(3)
		for end := min(bits, i+1+r.IntN(bits)); i < end; i++ {
			x.SetBit(x, i, [...]uint{0, 1, r.UintN(2)}[kind])
		}
	}
	return x
}

func anyBits(typ string, bits int) operand {
	return operand{typ, func(r *rand.Rand) *big.Int { return randomBits(r, bits) }}
}

func integer(bits int) operand { return anyBits(fmt.Sprint("i", bits), bits) }

func below(typ string, n int) operand {
	return operand{typ, func(r *rand.Rand) *big.Int { return big.NewInt(int64(r.IntN(n))) }}
}

// call spells a call of an intrinsic on the first operands.
func call(result, name string, operands ...operand) string {
	args := make([]string, len(operands))
	for i, x := range operands {
		args[i] = fmt.Sprintf("%s %%%c", x.typ, 'a'+i)
	}
	return fmt.Sprintf("call %s @llvm.%s(%s)", result, name, strings.Join(args, ", "))
}
