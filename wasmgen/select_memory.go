package wasmgen

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// access adds a load or store at a plus offset bytes, within one object.
func (g *generator) access(op wasm.Opcode, t wasm.ValType, a address, offset int64, align ir.Align, stored ...ref) ref {
	var r ref
	if len(stored) == 0 {
		r = g.effect(reads, op, t, a.base)
	} else {
		r = g.effect(writes, op, 0, a.base, stored[0])
	}
	n := &g.nodes[r]
	n.sym, n.imm, n.align = a.sym, int64(a.offset)+offset, min(uint8(align.At(offset)), op.NaturalAlign())
	return r
}

// The instructions for integers, by the logarithm of their size in bytes.
var (
	intLoads  = [...]wasm.Opcode{wasm.I32Load8U, wasm.I32Load16U, wasm.I32Load, wasm.I64Load}
	i32Stores = [...]wasm.Opcode{wasm.I32Store8, wasm.I32Store16, wasm.I32Store}
	i64Stores = [...]wasm.Opcode{wasm.I64Store8, wasm.I64Store16, wasm.I64Store32, wasm.I64Store}
)

// wholeLoad and wholeStore return the instructions that move all of a t.
func wholeLoad(t wasm.ValType) wasm.Opcode {
	return [...]wasm.Opcode{wasm.I32Load, wasm.I64Load, wasm.F32Load, wasm.F64Load, wasm.V128Load}[typeIndex(t)]
}

func wholeStore(t wasm.ValType) wasm.Opcode {
	return [...]wasm.Opcode{wasm.I32Store, wasm.I64Store, wasm.F32Store, wasm.F64Store, wasm.V128Store}[typeIndex(t)]
}

func log2(n int64) int { return bits.Len64(uint64(n)) - 1 }

func isAccessible(t *ir.Type) bool {
	return valType(t) != 0 && (!isNarrow(t) || t == ir.I1 || t == ir.I8 || t == ir.I16)
}

func (g *generator) selectLoad(v *ir.Value) {
	if !isAccessible(v.Type) {
		g.failf(v.Pos, "unsupported operation: load of %s", v.Type)
		return
	}
	t, size, f := valType(v.Type), v.Type.StoreSize(), anyForm
	op := wholeLoad(t)
	if isNarrow(v.Type) {
		op, f = intLoads[log2(size)], zeroForm
		if v.Type != ir.I1 && v.Imm == 0 && g.wantedForm(v) == signForm {
			op, f = op-(wasm.I32Load8U-wasm.I32Load8S), signForm
		}
	}
	r := g.access(op, t, g.addressOf(v.Arg(0)), 0, v.Align)
	if v.Has(ir.FlagVolatile) {
		g.nodes[r].effects = volatile
	}
	x := g.unknown(r).inForm(f, int(size)*8)
	if v.Type == ir.I1 {
		x = x.assume(zeroForm, 1)
	} else if bound := g.f.RangeOf(v).Hi; bound != 0 && v.Type.IsInt() {
		x = x.assume(zeroForm, bits.Len64(bound-1))
	}
	g.selection.values[v.ID].operand = x
}

func (g *generator) selectStore(v *ir.Value) {
	stored, f := v.Arg(1), anyForm
	if !isAccessible(stored.Type) {
		g.unsupported(v)
		return
	}
	if stored.IsUndefined() && !v.Has(ir.FlagVolatile) && stored.Type != ir.I1 { // a load of i1 trusts the whole byte
		return
	}
	if stored.Type == ir.I1 {
		f = zeroForm
	}
	x := g.as(stored, f).node
	if g.nodes[x].op == wasm.I32WrapI64 && stored.HasOneUse() {
		x = g.args(x)[0]
	}
	g.store(g.addressOf(v.Arg(0)), 0, stored.Type.StoreSize(), v.Align, x)
	if v.Has(ir.FlagVolatile) {
		g.nodes[len(g.nodes)-1].effects = volatile
	}
}

// store writes the low size bytes of x.
func (g *generator) store(a address, offset, size int64, align ir.Align, x ref) {
	t := g.nodes[x].typ
	op := wholeStore(t)
	switch t {
	case wasm.I32:
		op = i32Stores[log2(size)]
	case wasm.I64:
		op = i64Stores[log2(size)]
	}
	g.access(op, 0, a, offset, align, x)
}

func (g *generator) selectMemorySize(v *ir.Value) {
	if v.Op == ir.OpMemorySize {
		g.define(v, g.effect(reads, wasm.MemorySize, wasm.I32))
	} else {
		g.define(v, g.effect(writes, wasm.MemoryGrow, wasm.I32, g.use(v.Arg(0))))
	}
}

// The most bytes that are copied or filled by loads and stores. In wazero those beat
// memory.copy up to 128 bytes, but each eight take about as much code as the whole instruction.
const (
	inlineBytesSmall = 16
	inlineBytes      = 64
	inlineBytesHot   = 128
	widestAccess     = 8
)

func (g *generator) selectBlockOp(v *ir.Value) {
	limit := uint64(inlineBytes)
	if g.isCold(v.Block) || !g.Optimize {
		limit = inlineBytesSmall
	} else if g.isHot(v.Block) {
		limit = inlineBytesHot
	}
	length := v.Arg(2)
	switch {
	case length.IsZero():
	case !length.IsWordConst() || length.Imm > limit:
		g.selectLongBlockOp(v)
	case v.Op == ir.OpMemSet:
		g.inlineFill(v, int64(length.Imm))
	default:
		g.inlineCopy(v, int64(length.Imm))
	}
}

// usesBulkMemory reports whether a long copy or fill is one instruction. Engines leave compiled code
// for that, so the built-in functions do better on a length that may well be short, and need no guard.
func (g *generator) usesBulkMemory(v *ir.Value) bool {
	return g.Features.Has(feature.BulkMemoryOpt) && (!g.MemoryFunctions || v.Arg(2).IsWordConst())
}

func (g *generator) selectLongBlockOp(v *ir.Value) {
	op, name, builtIn, middle := wasm.MemoryCopy, "memcpy", "__irwasm_memmove", ir.Ptr
	switch v.Op {
	case ir.OpMemMove:
		name = "memmove"
	case ir.OpMemSet:
		op, name, builtIn, middle = wasm.MemoryFill, "memset", "__irwasm_memset", ir.I32
	}
	args := []ref{g.use(v.Arg(0)), g.use(v.Arg(1)), g.use(v.Arg(2))}
	if g.usesBulkMemory(v) {
		g.effect(writes, op, 0, args...)
		return
	}
	if g.MemoryFunctions {
		name = builtIn // the program's own memcpy may be slower, or be this very function
	}
	helper := &ir.Function{Sig: ir.Func(ir.Ptr, []*ir.Type{ir.Ptr, middle, ir.I32}, false), Attrs: ir.NoAttrs}
	helper.Name, helper.Index, helper.Func = name, -1, helper
	call := g.call(g.globalAddress(g.resolve(&helper.Global), 0), helper.Sig, args)
	g.nodes[call].imm = returnsArg(0)
}

// A chunk is a part of an inlined copy or fill.
type chunk struct {
	offset, size int64
	value        ref
}

// appendChunks covers length bytes, the highest first so that wazero checks bounds once.
// The first may overlap the second.
func appendChunks(list []chunk, length int64) []chunk {
	size := min(int64(1)<<log2(length), widestAccess)
	if rest := length % size; rest != 0 {
		last := int64(1) << bits.Len64(uint64(rest-1))
		list = append(list, chunk{offset: length - last, size: last})
	}
	for offset := length - length%size - size; offset >= 0; offset -= size {
		list = append(list, chunk{offset: offset, size: size})
	}
	return list
}

func (g *generator) inlineCopy(v *ir.Value, length int64) {
	var buffer [inlineBytesHot / widestAccess]chunk
	chunks, to, from := appendChunks(buffer[:0], length), g.addressOf(v.Arg(0)), g.addressOf(v.Arg(1))
	for i, c := range chunks {
		t := wasm.I32
		if c.size == widestAccess {
			t = wasm.I64
		}
		chunks[i].value = g.access(intLoads[log2(c.size)], t, from, c.offset, ir.Align(v.Imm))
		if v.Op == ir.OpMemCopy {
			g.store(to, c.offset, c.size, v.Align, chunks[i].value)
		}
	}
	if v.Op == ir.OpMemMove {
		for _, c := range chunks {
			g.store(to, c.offset, c.size, v.Align, c.value)
		}
	}
}

func (g *generator) inlineFill(v *ir.Value, length int64) {
	const everyByte = 0x0101010101010101
	fill, t := v.Arg(1), wasm.I32
	if length >= widestAccess {
		t = wasm.I64
	}
	var pattern ref
	switch {
	case length == 1:
		pattern = g.use(fill)
	case fill.IsConstant():
		pattern = g.constant(t, int64(fill.Imm*everyByte))
	case t == wasm.I64:
		pattern = g.withConstant(wasm.I32Mul, g.node(wasm.I64ExtendI32U, t, g.as(fill, zeroForm).node), everyByte)
	default:
		pattern = g.withConstant(wasm.I32Mul, g.as(fill, zeroForm).node, everyByte)
	}
	var buffer [inlineBytesHot / widestAccess]chunk
	to := g.addressOf(v.Arg(0))
	for _, c := range appendChunks(buffer[:0], length) {
		g.store(to, c.offset, c.size, v.Align, pattern)
	}
}
