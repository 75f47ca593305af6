package normal

import (
	"math"

	"github.com/irwasm/irwasm/ir"
)

// The rarer intrinsics that are a few instructions of plain IR.

func addOtherIntrinsics(add intrinsicAdder) {
	add(0, 2, (*Builder).loadRelative, "load.relative")
	add(0, 4, (*Builder).fillWithPattern, "experimental.memset.pattern")
	add(0, 2, (*Builder).carrylessMultiply, "clmul")
	add(0, 2, func(b *Builder, c *Call) *ir.Value { return b.Store(c.Args[1], c.Args[0], 0) }, "stackprotector")
	add(ir.OpMemCopy, 4, (*Builder).atomicMemory, "memcpy.element.unordered.atomic")
	add(ir.OpMemMove, 4, (*Builder).atomicMemory, "memmove.element.unordered.atomic")
	add(ir.OpMemSet, 4, (*Builder).atomicMemory, "memset.element.unordered.atomic")
	add(ir.OpStackSave, 0, (*Builder).operation, "stackaddress")
	add(0, 0, (*Builder).nothing, "stackguard reloc.none reset.fpenv reset.fpmode")
}

// loadRelative adds as integers, since the result points into another object than the table.
func (b *Builder) loadRelative(c *Call) *ir.Value {
	b.toI32(c, 1)
	distance := b.Load(ir.I32, b.PtrAdd(c.Args[0], c.Args[1], 0), 0)
	return b.Emit(ir.OpIntToPtr, ir.Ptr, b.Binary(ir.OpAdd, b.Emit(ir.OpPtrToInt, ir.I32, c.Args[0]), distance))
}

// atomicMemory has the size of an element where the plain intrinsic says whether it is volatile.
func (b *Builder) atomicMemory(c *Call) *ir.Value {
	c.Args[3] = b.Func.Bool(false)
	return b.memory(c)
}

// fillWithPattern needs no loop: it stores the pattern once, and doubles that as often as the length may ask.
func (b *Builder) fillWithPattern(c *Call) *ir.Value {
	b.toI32(c, 2)
	p, pattern, count := c.Args[0], c.Args[1], c.Args[2]
	size, flags := b.sizeOf(pattern.Type, c.Name), ir.FlagVolatile*ir.Flags(b.immediate(c, c.Args[3])&1)
	b.expect(c, size > 0)
	b.Store(b.Select(b.ICmp(ir.EQ, count, b.Func.Zero(ir.I32)), b.Slot(size, 0), p), pattern, 0).Flags = flags
	total, most := b.BinaryInt(ir.OpMul, count, size), int64(math.MaxUint32)
	if count.IsWordConst() {
		most = min(most, int64(count.Imm)*size)
	}
	for done := size; done < most; done *= 2 {
		length := b.BinaryInt(ir.OpUMin, b.BinaryInt(ir.OpUSubSat, total, done), done)
		b.Emit(ir.OpMemCopy, ir.Void, b.PtrAdd(p, b.Func.Int(ir.I32, done), 0), p, length).Flags = flags
	}
	return nil
}

// maxCarrylessBits bounds the code of llvm.clmul, which is quadratic in the width once legalized.
const maxCarrylessBits = 256

func (b *Builder) carrylessMultiply(c *Call) *ir.Value {
	x, y := c.Args[0], c.Args[1]
	lane := x.Type.Lane()
	if b.expect(c, lane.IsInt() && y.Type == x.Type); lane.Bits > maxCarrylessBits {
		b.Fail("unsupported @%s: it is wider than %d bits", c.Name, maxCarrylessBits)
	}
	product := b.Func.Zero(x.Type)
	for i := range int64(lane.Bits) {
		bit := b.BinaryInt(ir.OpAnd, b.BinaryInt(ir.OpLShr, y, i), 1)
		product = b.Binary(ir.OpXor, product, b.Binary(ir.OpMul, b.BinaryInt(ir.OpShl, x, i), bit))
	}
	return product
}
