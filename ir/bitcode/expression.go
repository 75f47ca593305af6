package bitcode

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// This file has the operations that can be both instructions and constant expressions.

var (
	integerOps = []ir.Op{
		ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpShl, ir.OpLShr,
		ir.OpAShr, ir.OpAnd, ir.OpOr, ir.OpXor,
	}
	floatOps = [ir.NumOps]ir.Op{
		ir.OpAdd: ir.OpFAdd, ir.OpSub: ir.OpFSub, ir.OpMul: ir.OpFMul, ir.OpSDiv: ir.OpFDiv, ir.OpSRem: ir.OpFRem,
	}
	// The last two are addrspacecast and ptrtoaddr.
	castOps = []ir.Op{
		ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP, ir.OpFPTrunc, ir.OpFPExt,
		ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBitcast, ir.OpBitcast, ir.OpPtrToInt,
	}
	integerPredicates = []ir.Pred{ir.EQ, ir.NE, ir.UGT, ir.UGE, ir.ULT, ir.ULE, ir.SGT, ir.SGE, ir.SLT, ir.SLE}

	// The flags that each bit stands for, from the lowest.
	wrapFlags     = []ir.Flags{ir.FlagNUW, ir.FlagNSW}
	gepFlags      = []ir.Flags{ir.InBounds, ir.FlagNSW, ir.FlagNUW}
	fastMathFlags = []ir.Flags{
		ir.FastMathFlags, ir.FlagNoNaN, ir.FlagNoInf, ir.FlagNoSignedZero, ir.FlagReciprocal,
		ir.FlagContract, ir.FlagApprox, ir.FlagReassoc,
	}
)

func decodeFlags(bits uint64, meanings []ir.Flags) (flags ir.Flags) {
	for i, meaning := range meanings {
		if bits>>i&1 != 0 {
			flags |= meaning
		}
	}
	return flags
}

// withFlags adds flags, whose meaning depends on the operation that made v.
func withFlags(v *ir.Value, op ir.Op, bits uint64) *ir.Value {
	if bits == 0 {
		return v
	}
	switch allowed := normal.AllowedFlags(op, v.Type); {
	case allowed == ir.FastMathFlags:
		v.Flags |= decodeFlags(bits, fastMathFlags)
	case allowed == ir.FlagNSW|ir.FlagNUW:
		v.Flags |= decodeFlags(bits, wrapFlags)
	case bits&1 != 0:
		v.Flags |= allowed
	}
	return v
}

func (r *reader) binary(x, y *ir.Value, number, flags uint64) *ir.Value {
	op := *element(integerOps, number, "binary operation")
	if x.Type.Lane().IsFloat() && floatOps[op] != 0 {
		op = floatOps[op]
	}
	return withFlags(r.b.Binary(op, x, y), op, flags)
}

func (r *reader) cast(x *ir.Value, t *ir.Type, number, flags uint64) *ir.Value {
	op := *element(castOps, number, "cast")
	return withFlags(r.b.Convert(op, x, t), op, flags)
}

func (r *reader) compare(x, y *ir.Value, predicate, flags uint64) *ir.Value {
	const floatPredicates, firstIntegerPredicate = 16, 32
	if predicate < floatPredicates {
		return withFlags(r.b.FCmp(ir.Pred(predicate), x, y), ir.OpFCmp, flags)
	}
	return withFlags(r.b.ICmp(*element(integerPredicates, predicate-firstIntegerPredicate, "predicate"), x, y),
		ir.OpICmp, flags)
}

// gep inserts a getelementptr into type number t. It pops the pointer and the indexes, which start at r.values[base].
func (r *reader) gep(t uint64, base int, flags uint64) *ir.Value {
	if len(r.values) == base {
		panic(malformed("a getelementptr has no pointer"))
	}
	v := r.b.GEP(r.typeAt(t), element(r.types, t, "type").name, r.values[base], r.values[base+1:],
		decodeFlags(flags, gepFlags))
	r.values = r.values[:base]
	return v
}

// expression evaluates a constant expression of type t. Its operands are absolute, and some come after their type.
func (r *reader) expression(rec record, t *ir.Type) *ir.Value {
	next := func() *ir.Value { return r.constant(rec.take()) }
	typed := func() *ir.Value { return r.constant(rec.takeMany(2)[1]) }
	switch rec.code {
	case constBinary:
		op := rec.take()
		return r.binary(r.checked(next(), t), r.checked(next(), t), op, rec.op(0))
	case constNegate:
		return r.b.Emit(ir.OpFNeg, t, r.checked(typed(), t))
	case constCast:
		op := rec.take()
		return r.cast(typed(), t, op, 0)
	case constCompare:
		return r.compare(typed(), next(), rec.take(), 0)
	case constSelect:
		return r.b.Select(next(), r.checked(next(), t), r.checked(next(), t))
	case constExtractElement:
		return r.b.Emit(ir.OpExtractElement, t, typed(), typed())
	case constInsertElement:
		return r.b.Emit(ir.OpInsertElement, t, r.checked(next(), t), next(), typed())
	case constShuffle:
		return r.b.Shuffle(next(), next(), next())
	case constResizeShuffle:
		return r.b.Shuffle(typed(), next(), next())
	case constLocalAddress, constUncheckedCall:
		return typed()
	case constBlockAddress:
		return r.blockAddress(rec.op(1), rec.op(2))
	case constPlainGEP, constInBoundsGEP, constInRangeIndex, constInRangeGEP, constGEP:
		return r.constantGEP(rec)
	case constAsm:
		r.b.Fail("inline asm can only be called")
	}
	r.unknown("kind of constant", rec.code)
	return nil
}

func (r *reader) constantGEP(rec record) *ir.Value {
	const inBounds = 1
	t, base := rec.take(), len(r.values)
	var flags uint64
	switch rec.code {
	case constInBoundsGEP:
		flags = inBounds
	case constInRangeIndex:
		flags = rec.take() & inBounds
	case constGEP:
		flags = rec.take()
	case constInRangeGEP:
		flags = rec.take()
		takeRange(&rec, rec.take())
	}
	for len(rec.ops) > 0 {
		v := r.constant(rec.takeMany(2)[1])
		r.values = append(r.values, v)
	}
	return r.gep(t, base, flags)
}

// takenBlocks returns the numbers of the blocks, by their index, whose address is taken in a function.
func (r *reader) takenBlocks(function uint64) map[uint64]int {
	numbers, err := r.blockNumbers()
	normal.Check(err)
	return numbers[function]
}

func (r *reader) blockAddress(function, index uint64) *ir.Value {
	number := r.takenBlocks(function)[index]
	if number == 0 {
		r.b.Fail("blockaddress must name a defined function and one of its blocks")
	}
	return r.b.BlockAddress(number)
}

// numberBlocks numbers, for each function, the blocks whose address is taken, from 1.
// Those in initializers come in the order of mention, which keeps a table of labels in order.
func (f *file) numberBlocks() (numbers map[uint64]map[uint64]int, err error) {
	numbers = map[uint64]map[uint64]int{}
	add := func(c *constant) {
		if c.code != constBlockAddress || len(c.ops) < 3 {
			return
		}
		function, index := c.ops[1], c.ops[2]
		if numbers[function] == nil && element(f.globals, function, "function").body != (block{}) {
			numbers[function] = map[uint64]int{}
		}
		if taken := numbers[function]; taken != nil && taken[index] == 0 {
			taken[index] = len(taken) + 1
		}
	}
	return numbers, attempt(func() {
		f.visitInitializers(add)
		for i := range f.constants {
			add(&f.constants[i])
		}
		var body body
		for _, function := range f.defined {
			body.split(&f.stream, f.globals[function].body, false)
			for _, c := range appendConstants(nil, f.open(body.constants)) {
				add(&c)
			}
		}
	})
}

// visitInitializers visits the initializers and the operands of their aggregates, casts and arithmetic in order,
// each once.
func (f *file) visitInitializers(visit func(*constant)) {
	var work []uint64
	for _, g := range slices.Backward(f.globals) {
		if g.code == moduleVariable {
			work = append(work, g.op(variableInitializer)-1)
		}
	}
	for seen := map[*constant]bool{nil: true}; len(work) > 0; {
		c := f.moduleConstant(work[len(work)-1])
		if work = work[:len(work)-1]; seen[c] {
			continue
		}
		seen[c] = true
		switch visit(c); {
		case c.code == constAggregate:
			work = append(work, c.ops...)
			slices.Reverse(work[len(work)-len(c.ops):])
		case c.code == constBinary && len(c.ops) > 2:
			work = append(work, c.ops[2], c.ops[1])
		case c.code == constCast && len(c.ops) > 2:
			work = append(work, c.ops[2])
		}
	}
}
