package normal

import (
	"fmt"

	"github.com/irwasm/irwasm/ir"
)

// The intrinsics that rearrange vectors, as shuffles, and those that access memory under a mask, lane by lane.

// maxInterleaving is the most vectors that LLVM interleaves at once.
const maxInterleaving = 8

func addVectorIntrinsics(add intrinsicAdder) {
	// Until LLVM 19 or 20, most of these were experimental.
	both := func(op ir.Op, args int, read func(*Builder, *Call) *ir.Value, name string) {
		add(op, args, read, name+" experimental."+name)
	}
	both(0, 1, (*Builder).reverse, "vector.reverse")
	both(0, 3, (*Builder).splice, "vector.splice")
	both(0, 3, (*Builder).insertVector, "vector.insert")
	both(0, 2, (*Builder).extractVector, "vector.extract")
	both(0, 0, (*Builder).stepVector, "stepvector")
	both(ir.OpAdd, 2, (*Builder).reducePartly, "vector.partial.reduce.add")
	both(ir.OpFAdd, 2, (*Builder).reducePartly, "vector.partial.reduce.fadd")
	for n := 2; n <= maxInterleaving; n++ {
		both(0, n, (*Builder).interleave, fmt.Sprint("vector.interleave", n))
		both(0, 1, (*Builder).deinterleave, fmt.Sprint("vector.deinterleave", n))
	}
	add(0, 3, (*Builder).splice, "vector.splice.left")
	add(0, 3, (*Builder).spliceRight, "vector.splice.right")
	add(0, 2, (*Builder).activeLanes, "get.active.lane.mask")
	add(0, 1, (*Builder).countTrailingZeroLanes, "experimental.cttz.elts")
	add(0, 3, (*Builder).lastActiveLane, "experimental.vector.extract.last.active")
	add(0, 3, (*Builder).compress, "experimental.vector.compress")
	add(0, 3, (*Builder).transpose, "matrix.transpose")
	add(0, 5, (*Builder).multiplyMatrices, "matrix.multiply")
	add(ir.OpLoad, 5, (*Builder).accessColumns, "matrix.column.major.load")
	add(ir.OpStore, 6, (*Builder).accessColumns, "matrix.column.major.store")
	add(0, 3, func(b *Builder, c *Call) *ir.Value { return b.maskedLoad(c, false) }, "masked.load masked.gather")
	add(0, 3, func(b *Builder, c *Call) *ir.Value { return b.maskedLoad(c, true) }, "masked.expandload")
	add(0, 3, func(b *Builder, c *Call) *ir.Value { return b.maskedStore(c, false) }, "masked.store masked.scatter")
	add(0, 3, func(b *Builder, c *Call) *ir.Value { return b.maskedStore(c, true) }, "masked.compressstore")
}

// expect fails unless the call is as its intrinsic requires. The verifier checks what reading does not rely on.
func (b *Builder) expect(c *Call, ok bool) {
	if !ok {
		b.wrongCall(c)
	}
}

// immediate returns an argument that must be a constant.
func (b *Builder) immediate(c *Call, x *ir.Value) int64 {
	if !x.IsWordConst() {
		b.Fail("@%s needs a constant where it has a variable", c.Name)
	}
	return x.Int()
}

// maxExpandedLanes bounds the code for one call, as most of these intrinsics are written out lane by lane.
const maxExpandedLanes = 1 << 10

// length returns the number of lanes of a type that must be a vector.
func (b *Builder) length(c *Call, t *ir.Type) int64 {
	if b.expect(c, t.IsVector()); t.Len > maxExpandedLanes {
		b.Fail("@%s takes vectors of at most %d lanes", c.Name, maxExpandedLanes)
	}
	return t.Len
}

// pickLanes returns n lanes, each the one of x followed by y that from names, or poison for -1.
func (b *Builder) pickLanes(x, y *ir.Value, n int64, from func(i int64) int64) *ir.Value {
	t := b.VectorType(x.Type.Elem, n)
	mask := make([]int32, n)
	for i := range n {
		mask[i] = int32(from(i))
	}
	v := b.Emit(ir.OpShuffle, t, x, y)
	v.Aux = mask
	return v
}

func (b *Builder) lane(x *ir.Value, i int64) *ir.Value {
	return b.Emit(ir.OpExtractElement, x.Type.Elem, x, b.Func.Int(ir.I32, i))
}

// fromLanes returns the t that has these lanes. A scalar is its one lane.
func fromLanes(at *ir.Builder, t *ir.Type, lane func(i int64) *ir.Value) *ir.Value {
	if !t.IsVector() {
		return lane(0)
	}
	v := at.Func.Poison(t)
	for i := range t.Len {
		v = at.Emit(ir.OpInsertElement, t, v, lane(i), at.Func.Int(ir.I32, i))
	}
	return v
}

func (b *Builder) reverse(c *Call) *ir.Value {
	n := b.length(c, c.Args[0].Type)
	return b.pickLanes(c.Args[0], c.Args[0], n, func(i int64) int64 { return n - 1 - i })
}

// window returns n lanes of x followed by y.
func (b *Builder) window(c *Call, x, y *ir.Value, first, n int64) *ir.Value {
	b.expect(c, 0 <= first && first <= 2*b.length(c, x.Type)-n)
	return b.pickLanes(x, y, n, func(i int64) int64 { return first + i })
}

// splice counts a negative offset back from the end of the first vector.
func (b *Builder) splice(c *Call) *ir.Value {
	first, n := b.immediate(c, c.Args[2]), b.length(c, c.Result)
	if first < 0 {
		first += n
	}
	return b.window(c, c.Args[0], c.Args[1], first, n)
}

func (b *Builder) spliceRight(c *Call) *ir.Value {
	n := b.length(c, c.Result)
	return b.window(c, c.Args[0], c.Args[1], n-b.immediate(c, c.Args[2]), n)
}

func (b *Builder) extractVector(c *Call) *ir.Value {
	return b.window(c, c.Args[0], b.Func.Poison(c.Args[0].Type), b.immediate(c, c.Args[1]), b.length(c, c.Result))
}

func (b *Builder) insertVector(c *Call) *ir.Value {
	part, first := c.Args[1], b.immediate(c, c.Args[2])
	n, inserted := b.length(c, c.Args[0].Type), b.length(c, part.Type)
	padded := b.pickLanes(part, part, n, func(i int64) int64 { return i % inserted })
	return b.pickLanes(c.Args[0], padded, n, func(i int64) int64 {
		if first <= i && i-first < inserted {
			return n + i - first
		}
		return i
	})
}

func (b *Builder) interleave(c *Call) *ir.Value {
	ways := int64(len(c.Args))
	for _, x := range c.Args {
		b.expect(c, b.length(c, x.Type)*ways == b.length(c, c.Result))
	}
	if ways == 2 {
		return b.pickLanes(c.Args[0], c.Args[1], c.Result.Len, func(i int64) int64 { return i%2*c.Result.Len/2 + i/2 })
	}
	return fromLanes(&b.Builder, c.Result, func(i int64) *ir.Value { return b.lane(c.Args[i%ways], i/ways) })
}

func (b *Builder) deinterleave(c *Call) *ir.Value {
	x, ways, result := c.Args[0], int64(len(c.Result.Fields)), b.Func.Poison(c.Result)
	b.expect(c, c.Result.Kind == ir.KindStruct && ways > 0)
	for way := range ways {
		result = b.Insert(result, b.pickLanes(x, x, b.length(c, x.Type)/ways, func(i int64) int64 {
			return i*ways + way
		}), way)
	}
	return result
}

// oldReduction reads the form of LLVM 7 and 8, in which a fast reduction ignores its start.
func (b *Builder) oldReduction(c *Call) *ir.Value {
	if t := c.Result; c.Flags&ir.FastMathFlags == ir.FastMathFlags && t.IsFloat() {
		if c.Args[0] = b.Func.Zero(t); c.op == ir.OpReduceFMul {
			c.Args[0] = b.Emit(ir.OpUIToFP, t, b.Func.Int(ir.I32, 1))
		}
	}
	return b.operation(c)
}

func (b *Builder) reducePartly(c *Call) *ir.Value {
	sum, x := c.Args[0], c.Args[1]
	for first, n := int64(0), b.length(c, sum.Type); first < b.length(c, x.Type); first += n {
		sum = b.Binary(c.op, sum, b.window(c, x, x, first, n))
	}
	return sum
}

func (b *Builder) laneNumbers(c *Call, t *ir.Type) *ir.Value {
	numbers := make([]*ir.Value, b.length(c, t))
	b.expect(c, t.Elem.IsInt())
	for i := range numbers {
		numbers[i] = b.Func.Int(t.Elem, int64(i))
	}
	return b.Func.ConstParts(t, numbers)
}

func (b *Builder) stepVector(c *Call) *ir.Value { return b.laneNumbers(c, c.Result) }

// activeLanes compares with the number of lanes that are left, as base + i must not wrap.
func (b *Builder) activeLanes(c *Call) *ir.Value {
	b.expect(c, c.Result.IsVector() && c.Args[0].Type.IsInt())
	left := b.Binary(ir.OpUSubSat, c.Args[1], c.Args[0])
	if left.Type.Bits < 32 {
		left = b.Cast(ir.OpZExt, left, ir.I32)
	}
	all := b.Broadcast(left, c.Result)
	return b.ICmp(ir.ULT, b.laneNumbers(c, all.Type), all)
}

func (b *Builder) countTrailingZeroLanes(c *Call) *ir.Value {
	x := c.Args[0]
	b.expect(c, c.Result.IsInt())
	set := b.Cast(ir.OpBitcast, b.ICmp(ir.NE, x, b.Func.Zero(x.Type)), ir.Int(int(b.length(c, x.Type))))
	return b.Resize(ir.OpZExt, b.Emit(ir.OpCttz, set.Type, set), c.Result)
}

// expectMask checks that x is a vector and that mask has a bit for each of its lanes.
func (b *Builder) expectMask(c *Call, x, mask *ir.Value) {
	b.expect(c, mask.Type == b.VectorType(ir.I1, b.length(c, x.Type)))
}

func (b *Builder) lastActiveLane(c *Call) *ir.Value {
	x, mask, result := c.Args[0], c.Args[1], c.Args[2]
	b.expectMask(c, x, mask)
	for i := range x.Type.Len {
		result = b.Select(b.lane(mask, i), b.lane(x, i), result)
	}
	return result
}

// laneAddresses returns a function that gives the address of each lane in turn. An inactive
// lane gets a slot of the frame instead, so that it needs no branch. If dense, it takes up no room.
func (b *Builder) laneAddresses(c *Call, x, p, mask *ir.Value, dense bool) func(i int64) *ir.Value {
	b.expectMask(c, x, mask)
	if x.Type.Elem.Bits%8 != 0 {
		b.Fail("unsupported @%s: its lanes are not whole bytes", c.Name)
	}
	size := b.laneSize(x.Type)
	spare, next := b.Slot(size, 0), p
	return func(i int64) *ir.Value {
		active, address := b.lane(mask, i), next
		switch {
		case p.Type.IsVector():
			address = b.lane(p, i)
		case dense:
			next = b.PtrAdd(next, b.Select(active, b.Func.Int(ir.I32, size), b.Func.Zero(ir.I32)), 0)
		default:
			address = b.PtrAdd(p, b.Func.Int(ir.I32, i*size), 0)
		}
		return b.Select(active, address, spare)
	}
}

// maskedLoad skips the alignment that LLVM wrote before the mask until version 22, as does maskedStore.
func (b *Builder) maskedLoad(c *Call, dense bool) *ir.Value {
	mask, otherwise := c.Args[len(c.Args)-2], c.Args[len(c.Args)-1]
	address, t := b.laneAddresses(c, otherwise, c.Args[0], mask, dense), otherwise.Type
	load := func(i int64) *ir.Value { return b.Load(t.Elem, address(i), 0) }
	return b.Select(mask, fromLanes(&b.Builder, t, load), otherwise)
}

func (b *Builder) maskedStore(c *Call, dense bool) *ir.Value {
	b.storeLanes(c, c.Args[0], c.Args[1], c.Args[len(c.Args)-1], dense)
	return nil
}

func (b *Builder) storeLanes(c *Call, x, p, mask *ir.Value, dense bool) {
	address := b.laneAddresses(c, x, p, mask, dense)
	for i := range x.Type.Len {
		b.Store(address(i), b.lane(x, i), 0)
	}
}

func (b *Builder) compress(c *Call) *ir.Value {
	x := c.Args[0]
	b.expect(c, x.Type.IsVector() && c.Args[2].Type == x.Type)
	slot := b.Slot(max(x.Type.StoreSize(), x.Type.Len*b.laneSize(x.Type)), 0)
	b.Store(slot, c.Args[2], 0)
	b.storeLanes(c, x, slot, c.Args[1], true)
	return b.Load(x.Type, slot, 0)
}

// dimensions returns the rows and columns of a matrix of type t, which is stored column by column.
func (b *Builder) dimensions(c *Call, t *ir.Type, rows, columns *ir.Value) (int64, int64) {
	m, n := b.immediate(c, rows), b.immediate(c, columns)
	b.expect(c, 0 < m && m <= maxLanes && 0 < n && n <= maxLanes && m*n == b.length(c, t))
	return m, n
}

func (b *Builder) transpose(c *Call) *ir.Value {
	x := c.Args[0]
	rows, columns := b.dimensions(c, x.Type, c.Args[1], c.Args[2])
	return b.pickLanes(x, x, x.Type.Len, func(i int64) int64 { return i%columns*rows + i/columns })
}

func (b *Builder) multiplyMatrices(c *Call) (sum *ir.Value) {
	x, y := c.Args[0], c.Args[1]
	rows, inner := b.dimensions(c, x.Type, c.Args[2], c.Args[3])
	_, columns := b.dimensions(c, y.Type, c.Args[3], c.Args[4])
	multiply, add := ir.OpMul, ir.OpAdd
	if x.Type.Elem.IsFloat() {
		multiply, add = ir.OpFMul, ir.OpFAdd
	}
	for k := range inner {
		product := b.Binary(multiply,
			b.pickLanes(x, x, rows*columns, func(i int64) int64 { return k*rows + i%rows }),
			b.pickLanes(y, y, rows*columns, func(i int64) int64 { return i/rows*inner + k }))
		if k > 0 {
			product = b.Binary(add, sum, product)
		}
		sum = product
	}
	return sum
}

// accessColumns loads or stores a matrix whose columns lie a stride apart.
func (b *Builder) accessColumns(c *Call) *ir.Value {
	t, stored := c.Result, c.Args[0]
	if c.op == ir.OpStore {
		t, c.Args = stored.Type, c.Args[1:]
	}
	b.toI32(c, 1)
	rows, _ := b.dimensions(c, t, c.Args[3], c.Args[4])
	flags := ir.FlagVolatile * ir.Flags(b.immediate(c, c.Args[2])&1)
	address := func(i int64) *ir.Value {
		index := b.BinaryInt(ir.OpAdd, b.BinaryInt(ir.OpMul, c.Args[1], i/rows), i%rows)
		return b.PtrAdd(c.Args[0], b.BinaryInt(ir.OpMul, index, b.sizeOf(t.Elem, c.Name)), 0)
	}
	if c.op == ir.OpLoad {
		return fromLanes(&b.Builder, t, func(i int64) *ir.Value {
			v := b.Load(t.Elem, address(i), 0)
			v.Flags = flags
			return v
		})
	}
	for i := range t.Len {
		b.Store(address(i), b.lane(stored, i), 0).Flags = flags
	}
	return nil
}

// laneSize is the distance between the lanes of a vector in memory, if they are whole bytes.
func (b *Builder) laneSize(t *ir.Type) int64 {
	if t.Elem == ir.Ptr {
		return b.Layout.SizeOf(ir.Ptr)
	}
	return t.Elem.StoreSize()
}
