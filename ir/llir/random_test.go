package llir_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/ir/llir"
)

// These are nodes of a front end's own, as real ones have them.
type (
	comment struct {
		ll.Instruction
		text string
	}
	annotated struct{ *ll.InstAdd }
	negation  struct { // an instruction of its own, which keeps its operand private
		*ll.InstSub
		operand value.Value
	}
	typed struct { // a value with a type of the source language
		value.Value
		kind string
	}
	seven      struct{ value.Value }
	ownInteger struct{ types.Type }
)

func (c *comment) LLString() string  { return "; " + c.text }
func (a annotated) LLString() string { return a.InstAdd.LLString() + " ; a sum" }
func (n *negation) LLString() string { return n.Ident() + " = sub i32 0, " + n.operand.Ident() }
func (seven) Ident() string          { return "7" }
func (seven) String() string         { return "i32 7" }

// A randomModule has @test, which mixes the results of habits that are tidy, loose or wrong.
type randomModule struct {
	*rand.Rand
	*ll.Module
	block  *ll.Block
	values []value.Value
	loose  bool
}

func (r *randomModule) any() value.Value {
	v := r.values[r.IntN(len(r.values))]
	if r.IntN(5) == 0 {
		return typed{v, "int"}
	}
	return v
}

func (r *randomModule) number() constant.Constant {
	if widths := []*types.IntType{types.I8, types.I16, types.I64}; r.loose && r.IntN(4) == 0 {
		return constant.NewInt(widths[r.IntN(3)], r.Int64N(100))
	}
	return i32(r.Int64N(100))
}

func (r *randomModule) add(inst ll.Instruction) value.Value {
	r.block.Insts = append(r.block.Insts, inst)
	return inst.(value.Value)
}

func (r *randomModule) tidy(n int) value.Value {
	b := r.block
	switch r.IntN(7) {
	case 0:
		return b.NewMul(r.any(), r.number())
	case 1:
		return b.NewZExt(b.NewICmp(enum.IPredULT, r.any(), r.number()), types.I32)
	case 2:
		slot := b.NewAlloca(ownInteger{types.I32})
		b.Insts = append(b.Insts, &ll.InstStore{Src: r.any(), Dst: slot})
		return b.NewLoad(types.I32, slot)
	case 3:
		g := r.NewGlobal(fmt.Sprint("g", n), types.I32)
		g.Init = r.number()
		return b.NewLoad(types.I32, g)
	case 4:
		then, join := b.Parent.NewBlock(""), b.Parent.NewBlock("")
		b.NewCondBr(b.NewTrunc(r.any(), types.I1), then, join)
		then.NewBr(join)
		r.block = join
		return join.NewPhi(ll.NewIncoming(r.any(), b), ll.NewIncoming(r.number(), then))
	case 5: // a struct type that is known by its name alone
		name := fmt.Sprint("pair", n)
		r.NewTypeDef(name, types.NewStruct(types.I64, types.I32))
		named := &types.StructType{TypeName: name, Fields: []types.Type{types.I32, types.I32}}
		return b.NewPtrToInt(b.NewGetElementPtr(named, constant.NewNull(types.NewPointer(named)), i32(1)), types.I32)
	}
	return b.NewFPToSI(b.NewFMul(b.NewSIToFP(b.NewAnd(r.any(), i32(255)), types.Float), constant.NewFloat(types.Float, 2.5)), types.I32)
}

func (r *randomModule) odd(n int) value.Value {
	b := r.block
	switch r.IntN(13) / 2 {
	case 0:
		b.Insts = append(b.Insts, &comment{text: "a line of source"})
		return r.any()
	case 1:
		return r.add(annotated{ll.NewAdd(r.any(), r.any())})
	case 2:
		return r.add(&negation{ll.NewSub(i32(1), i32(1)), r.any()})
	case 3:
		return b.NewAdd(r.any(), seven{r.any()})
	case 4:
		r.NewGlobalDef(fmt.Sprint("shared", n), i32(int64(n)))
		return b.NewLoad(types.I32, ll.NewModule().NewGlobalDef(fmt.Sprint("shared", n), i32(-1)))
	case 5:
		f := r.NewFunc(fmt.Sprint("f", n), types.I32, ll.NewParam("", types.I32))
		f.NewBlock("").NewRet(f.Params[0])
		return b.NewCall(ll.NewFunc(f.Name(), types.I32), r.any(), r.number())
	}
	return b.NewAdd(r.number(), b.NewLoad(types.I32, ll.NewGlobal("missing", types.I32)))
}

func newRandomModule(seed uint64) *ll.Module {
	r := &randomModule{Rand: rand.New(rand.NewPCG(seed, 0)), Module: ll.NewModule(), loose: seed%3 > 0}
	r.block = r.NewFunc("test", types.I32).NewBlock("")
	sum := value.Value(r.block.NewLoad(types.I32, r.NewGlobalDef("start", i32(int64(seed)))))
	for n := range 1 + r.IntN(8) {
		habit := r.tidy
		if r.values = append(r.values, sum); r.loose && r.IntN(4) == 0 {
			habit = r.odd
		}
		v := habit(n)
		sum = r.block.NewAdd(r.block.NewMul(sum, i32(31)), v)
	}
	r.block.NewRet(sum)
	return r.Module
}

func TestAModuleMeansWhatItsTextMeans(t *testing.T) {
	outcome := func(in irwasm.Input) string {
		result, err := irwasm.Compile(t.Context(), irwasm.Options{NoEntry: true, Exports: []string{"test"}}, in)
		if err != nil {
			return "refused"
		}
		return fmt.Sprint(must(engines.Wazero.Test(result.Output, time.Minute)).Value)
	}
	const seeds = 300
	refused := 0
	for seed := range uint64(seeds) {
		m := newRandomModule(seed)
		got := outcome(irwasm.IR(llir.Module(m)))
		if !reflect.DeepEqual(m, newRandomModule(seed)) {
			t.Fatalf("seed %d: the module changed", seed)
		}
		if want := outcome(irwasm.Bytes("m.ll", []byte(m.String()))); got != want {
			t.Errorf("seed %d: got %s, but %s from\n%s", seed, got, want, m)
		}
		if got == "refused" {
			refused++
		}
	}
	if refused == 0 || refused > seeds/5 {
		t.Errorf("%d of %d are refused", refused, seeds)
	}
}

func TestFloatsAreRoundedToNearestBesideAComment(t *testing.T) {
	m := ll.NewModule()
	b := m.NewFunc("test", types.I32).NewBlock("")
	b.Insts = append(b.Insts, &comment{text: "0.1 lies nearer to the float above it"})
	b.NewRet(b.NewBitCast(constant.NewFloat(types.Float, 0.1), types.I32))
	if got := library(t, m).Call("test"); got != int32(0x3dcccccd) {
		t.Errorf("got %#x", got)
	}
}
