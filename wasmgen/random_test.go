package wasmgen_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
	"github.com/irwasm/irwasm/ir/text"
)

var seeds = flag.Int("seeds", 150, "how many random programs to run")

// support holds what random functions call. @mix makes a value and the order of calls visible, and @digest an object.
const support = `
@hash = global i64 0, align 8
@fuel = global i32 0
@cells = global [256 x i8] zeroinitializer, align 8

define i64 @mix(i64 returned %x) {
  %h = load i64, ptr @hash
  %m = mul i64 %h, 1099511628211
  %s = lshr i64 %m, 29
  %t = xor i64 %m, %s
  %n = add i64 %t, %x
  store i64 %n, ptr @hash
  store i64 %n, ptr getelementptr (i8, ptr @cells, i32 64)
  ret i64 %x
}

define void @digest(ptr %object) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %p = getelementptr i8, ptr %object, i32 %i
  %x = load i64, ptr %p, align 1
  call i64 @mix(i64 %x)
  %next = add i32 %i, 8
  %more = icmp ult i32 %next, 256
  br i1 %more, label %loop, label %done
done:
  ret void
}

define ptr @memset(ptr %to, i32 %fill, i32 %n) {
entry:
  %byte = trunc i32 %fill to i8
  br label %test
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr i8, ptr %to, i32 %i
  store i8 %byte, ptr %p
  %next = add i32 %i, 1
  br label %test
done:
  ret ptr %to
}

define ptr @memmove(ptr %to, ptr %from, i32 %n) {
entry:
  %down = icmp ult ptr %to, %from
  br label %test
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = add i32 %i, 1
  %back = sub i32 %n, %next
  %k = select i1 %down, i32 %i, i32 %back
  %p = getelementptr i8, ptr %from, i32 %k
  %q = getelementptr i8, ptr %to, i32 %k
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  br label %test
done:
  ret ptr %to
}`

func TestRandomPrograms(t *testing.T) {
	inputs := [][]uint64{{0, 0}, {1, math.MaxUint64}, {0x80000000, 0x0123456789abcdef}, {0xfedcba98, 77}}
	for name, cfg := range configs {
		for seed := range *seeds {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				m := parse(t, support)
				f := randomProgram(m, uint64(seed))
				want := interpret(t, m, f, inputs)
				source := text.FormatFunction(f)
				instance := instantiate(t, build(t, m, cfg, f.Name), cfg.Features)
				for i, args := range inputs {
					if got := call(t, instance, f.Name, args...); got != want[i] {
						t.Fatalf("f(%#x) = %#x, want %#x\n%s", args, got, want[i], source)
					}
				}
			})
		}
	}
}

// interpret drops each flag that it finds broken, so that afterwards no value of those runs is poison.
func interpret(t *testing.T, m *ir.Module, f *ir.Function, inputs [][]uint64) (results []uint64) {
	machine, err := interp.New(m, interp.Config{Broken: (*ir.Value).DropAssumptions})
	for _, args := range inputs {
		var result interp.Value
		if err == nil {
			result, err = machine.Call(t.Context(), f, interp.Word(args[0]), interp.Word(args[1]))
		}
		bits, defined := result.Bits()
		if results = append(results, bits); err != nil || defined != math.MaxUint64 {
			t.Fatalf("f(%#x) = %v, %v\n%s", args, result, err, text.FormatFunction(f))
		}
	}
	return results
}

type programMaker struct {
	*rand.Rand
	ir.Builder
	m      *ir.Module
	types  []*ir.Type
	known  []*ir.Value // the values that dominate this place
	buffer *ir.Value
}

const objectSize = 256

func pick[T any](p *programMaker, from ...T) T { return from[p.IntN(len(from))] }

// randomProgram defines a function with an arbitrary graph of blocks. A block may
// always go to a later one, and goes to an earlier one only while @fuel lasts.
func randomProgram(m *ir.Module, seed uint64) *ir.Function {
	f := m.NewFunction("f", ir.Func(ir.I64, []*ir.Type{ir.I32, ir.I64}, false))
	p := &programMaker{Rand: rand.New(rand.NewPCG(seed, 1)), m: m}
	p.types = []*ir.Type{ir.I1, ir.I32, pick(p, ir.I8, ir.I16, ir.I64), ir.Int(2 + p.IntN(63))}
	blocks := make([]*ir.Block, 2+p.IntN(24))
	for i := range blocks {
		blocks[i] = f.NewBlock()
	}
	p.connect(blocks)
	dom := f.Dominators()
	knownAtEnd := map[*ir.Block][]*ir.Value{nil: f.Params}
	for _, b := range dom.Preorder {
		p.Builder, p.known = ir.AtEnd(b), slices.Clone(knownAtEnd[dom.Parent(b)])
		p.fill(b)
		knownAtEnd[b] = p.known
	}
	for _, b := range blocks {
		for phi := range b.Phis() {
			for _, e := range b.Preds {
				p.Builder, p.known = ir.Before(e.Block.Last()), slices.Clone(knownAtEnd[e.Block])
				phi.AddArg(p.value(phi.Type))
			}
		}
	}
	return f
}

func (p *programMaker) connect(blocks []*ir.Block) {
	backShare := pick(p, 0, 10, 40)
	for i, b := range blocks[:len(blocks)-1] {
		later := blocks[i+1 : min(i+1+pick(p, 2, 4, 30), len(blocks))]
		if i == 0 || p.IntN(12) > 0 {
			b.AddEdge(pick(p, later...))
		}
		for range pick(p, 0, 0, 1, 1, 1, 5) * len(b.Succs) {
			if i > 0 && p.IntN(100) < backShare {
				b.AddEdge(pick(p, blocks[1:i+1]...))
			} else {
				b.AddEdge(pick(p, later...))
			}
		}
		if next := blocks[i+1]; len(next.Preds) == 0 {
			blocks[i-min(i, p.IntN(3))].AddEdge(next)
		}
	}
}

func (p *programMaker) global(name string) *ir.Value { return p.Func.Address(p.m.Lookup(name), 0) }

func (p *programMaker) fill(b *ir.Block) {
	if b == p.Func.Entry() {
		p.buffer = p.Alloca(objectSize, pick[ir.Align](p, 0, 3, 6))
		p.Emit(ir.OpMemMove, ir.Void, p.buffer, p.global("cells"), p.Func.Int(ir.I32, objectSize))
		p.Store(p.global("fuel"), p.Func.Int(ir.I32, 40), 2)
	} else {
		for range p.IntN(4) {
			p.known = append(p.known, b.NewPhi(pick(p, p.types...)))
		}
	}
	for range pick(p, 0, 0, 2, 6, 16) {
		pick(p, p.arithmetic, p.arithmetic, p.arithmetic, p.choice, p.access, p.run, p.observe, p.floats)()
	}
	switch len(b.Succs) {
	case 0:
		p.observe()
		p.CallFunc(p.m.Lookup("digest").Func, pick(p, p.buffer, p.global("cells")))
		p.Ret(p.Binary(ir.OpXor, p.value(ir.I64), p.Load(ir.I64, p.global("hash"), 3)))
	case 1:
		if p.IntN(2) == 0 {
			p.CallFunc(p.m.Lookup("mix").Func, p.Func.Int(ir.I64, int64(p.IntN(2))))
		}
		p.Emit(ir.OpBr, ir.Void)
	case 2:
		p.Emit(ir.OpCondBr, ir.Void, p.whileFuelLasts(p.comparison(), p.Func.Bool(true)))
	default:
		p.multiway()
	}
}

// whileFuelLasts returns x, but in a block that may go backward only for a while, and then instead.
func (p *programMaker) whileFuelLasts(x, instead *ir.Value) *ir.Value {
	b := p.Block()
	if !slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return e.Block.ID <= b.ID }) {
		return x
	}
	fuel := p.BinaryInt(ir.OpAdd, p.Load(ir.I32, p.global("fuel"), 2), -1)
	p.Store(p.global("fuel"), fuel, 2)
	return p.Select(p.ICmp(ir.SGT, fuel, p.Func.Zero(ir.I32)), x, instead)
}

func (p *programMaker) multiway() {
	t := pick(p, ir.I8, ir.I32, ir.I64, ir.Int(40))
	first, stride, targets := pick[int64](p, 0, 2, -9, 100, math.MaxInt32-9), pick[int64](p, 1, 1, 2, 1001),
		1+p.IntN(len(p.Block().Succs))
	cases := map[uint64]int{}
	for range 1 + p.IntN(24) {
		cases[uint64(first+stride*p.Int64N(32))&t.Mask()] = len(p.Block().Succs) - 1 - p.IntN(targets)
	}
	miss := p.Func.Int(t, first-stride)
	delete(cases, miss.Imm)
	list := []ir.Case{}
	for _, value := range slices.Sorted(maps.Keys(cases)) {
		list = append(list, ir.Case{Value: value, Succ: cases[value]})
	}
	key := p.BinaryInt(ir.OpAdd, p.BinaryInt(ir.OpMul, p.BinaryInt(ir.OpAnd, p.value(t), 31), stride), first-stride)
	p.Emit(ir.OpSwitch, ir.Void, p.whileFuelLasts(key, miss)).Aux = list
}

func (p *programMaker) constant(t *ir.Type) *ir.Value {
	return p.Func.Int(t, pick(p, 0, 0, 1, -1, 64, 255, 1<<(t.Bits-1), 1<<p.IntN(t.Bits), p.Int64N(20), p.Int64()))
}

// value returns an integer of type t, most often a recent one.
func (p *programMaker) value(t *ir.Type) *ir.Value {
	if p.IntN(6) == 0 {
		return p.constant(t)
	}
	var x *ir.Value
	for try := 0; try < 3 && (x == nil || x.Type != t); try++ {
		x = pick(p, p.known[max(len(p.known)-pick(p, 1, 4, 100), 0):]...)
	}
	converted := p.Resize(pick(p, ir.OpZExt, ir.OpSExt), x, t)
	switch {
	case converted == x:
	case converted.Op == ir.OpZExt:
		converted.Flags = pick(p, 0, ir.FlagNonNeg)
	case converted.Op == ir.OpTrunc:
		converted.Flags = pick(p, 0, ir.FlagNUW, ir.FlagNSW)
	}
	return converted
}

func (p *programMaker) arithmetic() {
	t := pick(p, p.types...)
	x, y := p.value(t), pick(p, p.value, p.value, p.constant)(t)
	op := ir.OpAdd + ir.Op(p.IntN(int(ir.OpXor-ir.OpAdd)+1))
	switch op {
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		y = pick(p, p.BinaryInt(ir.OpURem, y, int64(t.Bits)), p.Func.Int(t, p.Int64N(int64(t.Bits))))
	case ir.OpUDiv, ir.OpURem, ir.OpSDiv, ir.OpSRem:
		y = pick(p, p.BinaryInt(ir.OpOr, y, 1), p.constant(t), p.Func.Int(t, 2+p.Int64N(20)))
		if y.IsZero() || (op == ir.OpSDiv || op == ir.OpSRem) && (!y.IsConstant() || y.IsInt(-1)) {
			op, y = pick(p, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax), p.value(t)
		}
	}
	v := p.Binary(op, x, y)
	if op <= ir.OpMul || op == ir.OpShl {
		v.Flags = pick(p, 0, ir.FlagNUW, ir.FlagNSW)
	}
	if p.IntN(8) == 0 {
		v = p.Emit(pick(p, ir.OpAbs, ir.OpFreeze), t, v)
	}
	p.known = append(p.known, v)
}

func (p *programMaker) comparison() *ir.Value {
	if p.IntN(4) == 0 {
		return p.value(ir.I1)
	}
	if p.IntN(4) == 0 {
		x, y, yes, no := p.comparison(), p.comparison(), p.Func.Bool(true), p.Func.Bool(false)
		if p.IntN(2) == 0 {
			return p.Binary(pick(p, ir.OpAnd, ir.OpOr), x, y)
		}
		return p.Select(x, pick(p, y, yes), pick(p, y, no))
	}
	t := pick(p, p.types...)
	v := p.ICmp(pick(p, ir.EQ, ir.NE, ir.ULT, ir.ULE, ir.UGT, ir.UGE, ir.SLT, ir.SLE, ir.SGT, ir.SGE),
		p.value(t), p.value(t))
	if p.IntN(4) == 0 {
		p.known = append(p.known, v)
	}
	return v
}

func (p *programMaker) choice() {
	t := pick(p, p.types...)
	p.known = append(p.known, p.Select(p.comparison(), p.value(t), p.value(t)))
}

func (p *programMaker) floats() {
	number := func() *ir.Value {
		return p.Cast(pick(p, ir.OpSIToFP, ir.OpUIToFP), p.value(pick(p, ir.I1, ir.I8, ir.I32)), ir.F64)
	}
	x, y := number(), p.Binary(pick(p, ir.OpFAdd, ir.OpFSub), number(), number())
	maybeNaN := p.Select(p.comparison(), y, pick(p, x, p.Func.Float(ir.F64, math.NaN())))
	cond := p.FCmp(ir.Pred(p.IntN(16)), x, maybeNaN)
	p.known = append(p.known, cond, p.Cast(ir.OpFPToSI, p.Select(cond, x, y), pick(p, ir.I64, ir.Int(40))))
}

// address returns a pointer with at least 64 bytes after it.
func (p *programMaker) address() *ir.Value {
	ptr := p.PtrAdd(pick(p, p.buffer, p.global("cells")), p.Func.Int(ir.I32, pick[int64](p, 0, 64)), ir.InBounds)
	low := int64(0)
	if ptr.Op == ir.OpPtrAdd || ptr.Op == ir.OpGlobal && ptr.Imm != 0 {
		low = -30
	}
	for range p.IntN(3) {
		index := p.Func.Int(ir.I32, low+p.Int64N(32))
		if p.IntN(2) == 0 {
			index = p.BinaryInt(ir.OpAdd, p.BinaryInt(ir.OpAnd, p.value(ir.I32), 15), low+p.Int64N(16))
		} else if p.IntN(2) == 0 {
			sum := p.BinaryInt(ir.OpAdd, p.BinaryInt(ir.OpAShr, p.value(ir.I32), 30), 2+p.Int64N(3))
			index = p.BinaryInt(pick(p, ir.OpShl, ir.OpMul), sum, 2)
			sum.Flags, index.Flags = pick(p, 0, ir.FlagNUW), pick(p, 0, ir.FlagNUW)
		}
		ptr = p.PtrAdd(ptr, index, pick(p, 0, ir.InBounds, ir.InBounds|ir.FlagNUW))
	}
	return ptr
}

func (p *programMaker) access() {
	t := pick(p, ir.I8, ir.I16, ir.I32, ir.I64)
	length := func() *ir.Value {
		return pick(p, p.Func.Int(ir.I32, p.Int64N(64)), p.BinaryInt(ir.OpAnd, p.value(ir.I32), 7))
	}
	switch p.IntN(8) {
	case 0:
		p.Emit(ir.OpMemMove, ir.Void, p.address(), p.address(), length())
	case 1:
		p.Emit(ir.OpMemSet, ir.Void, p.address(), p.value(ir.I8), length())
	case 2, 3:
		p.Store(p.address(), p.value(t), 0)
	default:
		ptr := p.address()
		for i := range pick[int64](p, 1, 1, 5) {
			p.known = append(p.known, p.Load(t, p.Field(ptr, 8*i), 0))
		}
	}
}

// run makes accesses at offsets that mostly rise, whose farthest may be moved.
// They overlap, and go through two pointers that are often close to each other.
func (p *programMaker) run() {
	ptr := p.address()
	near := p.PtrAdd(ptr, p.BinaryInt(ir.OpAnd, p.value(ir.I32), 7), 0)
	bases, offset := []*ir.Value{ptr, pick(p, ptr, near, near, p.address())}, int64(0)
	sum := p.Func.Zero(ir.I64) // of what is loaded
	for range 2 + p.IntN(7) {
		t := pick(p, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64)
		at := p.Field(pick(p, bases...), offset)
		switch p.IntN(9) {
		case 0:
			p.Store(at, p.Load(pick(p, ir.F64, ir.Vector(ir.I32, 4)), pick(p, bases...), 0), 0)
		case 1: // a value that is computed in the midst of the run, and stored twice
			x := p.BinaryInt(ir.OpXor, p.value(t), 1)
			p.Store(at, x, 0)
			p.Store(p.Field(at, t.StoreSize()), x, 0)
		case 2, 3, 4:
			p.Store(at, pick(p, p.value, p.constant)(t), 0).Flags = pick(p, 0, 0, 0, 0, ir.FlagVolatile)
		default:
			x := p.Load(t, at, 0)
			p.known, sum = append(p.known, x), p.Binary(ir.OpAdd, sum, p.Resize(ir.OpZExt, x, ir.I64))
		}
		offset = min(max(offset+pick(p, t.StoreSize(), t.StoreSize(), 1, 3, 8, -4), 0), 40)
	}
	if p.IntN(4) > 0 {
		p.CallFunc(p.m.Lookup("mix").Func, sum)
	}
}

func (p *programMaker) observe() {
	x := p.value(ir.I64)
	p.known = append(p.known, pick(p, x, p.CallFunc(p.m.Lookup("mix").Func, x)))
}
