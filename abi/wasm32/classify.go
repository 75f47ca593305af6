package wasm32

// This file is the one definition of how a signature is passed. The wasm
// parameters are, in order:
//
//	[address for the result] parts of the parameters... [overflow block] [vararg buffer]

import (
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
)

const (
	// maxParams is the most parameters that engines accept.
	maxParams = 1000
	// maxResults is the most values that a closed function returns. Engines
	// run out of result registers about there, and use memory themselves.
	maxResults = 8
	// maxParts is where counts of parts saturate: no more are ever spelled out.
	maxParts = 1 << 16

	vectorBits          = 128
	wordAlign  ir.Align = 2
	stackAlign ir.Align = 4
)

// A convention holds the choices that the ABI makes.
type convention struct {
	simd bool
	// The widths that signext and zeroext extend to in an i32 and in an i64.
	// Bits above are unspecified, so 0 turns extension off.
	extendInI32, extendInI64 int
}

func basicC(simd bool) convention { return convention{simd: simd, extendInI32: 32, extendInI64: 64} }

// extendedBits returns how many low bits are defined when an extended integer travels.
func (c convention) extendedBits(t *ir.Type) int {
	width := c.extendInI32
	if t.Bits > 32 {
		width = c.extendInI64
	}
	return max(t.Bits, (t.Bits-1)/64*64+width)
}

// A signature says how the parameters and result of a function type travel.
type signature struct {
	source, lowered *ir.Type
	params          []passage
	result          passage
	overflowSize    int64
}

// A passage is how one value travels: as wasm values, or in memory.
type passage struct {
	parts    []*ir.Type
	inMemory bool
	offset   int64 // of a parameter in the overflow block
}

// overflows reports whether the last parameters are passed in a block of memory.
func (s *signature) overflows() bool { return len(s.params) > 0 && s.params[len(s.params)-1].inMemory }

// A classifier applies a convention and remembers its answers. It serves one goroutine.
type classifier struct {
	convention
	layout     *ir.Layout
	counts     map[*ir.Type]int64
	signatures map[signatureKey]*signature
}

type signatureKey struct {
	source     *ir.Type
	multiValue bool
}

func newClassifier(c convention, layout *ir.Layout) *classifier {
	return &classifier{c, layout, map[*ir.Type]int64{}, map[signatureKey]*signature{}}
}

// classifiers has a classifier for a module's own convention, and one for what is marked VectorsAsLanes.
type classifiers struct{ own, lanes *classifier }

func newClassifiers(c convention, layout *ir.Layout) classifiers {
	own := newClassifier(c, layout)
	c.simd = false
	return classifiers{own, newClassifier(c, layout)}
}

func classifiersOf(m *ir.Module) classifiers {
	return newClassifiers(basicC(m.Features.Has(feature.SIMD128)), m.Layout)
}

// of returns the classifier for the function or call that has the attributes.
func (c classifiers) of(attrs *ir.Attrs) *classifier {
	if attrs.Has(ir.VectorsAsLanes) {
		return c.lanes
	}
	return c.own
}

// classify says how the function type t is passed. With multiValue, which only
// closed functions may ask for, a small result is returned as several values.
func (c *classifier) classify(t *ir.Type, multiValue bool) *signature {
	key := signatureKey{t, multiValue}
	if s := c.signatures[key]; s != nil {
		return s
	}
	s := &signature{source: t, params: make([]passage, len(t.Params()))}
	c.signatures[key] = s

	var params []*ir.Type
	result := ir.Void
	switch n := c.countParts(t.Result()); {
	case n == 1:
		s.result.parts = c.parts(t.Result())
		result = s.result.parts[0]
	case n > 1 && n <= maxResults && multiValue:
		s.result.parts = c.parts(t.Result())
		result = c.layout.Struct(s.result.parts, false)
	case n > 1:
		s.result.inMemory = true
		params = append(params, ir.Ptr)
	}

	room := int64(maxParams - len(params))
	if t.Variadic {
		room--
	}
	direct := c.countDirect(t.Params(), room)
	for i, param := range t.Params()[:direct] {
		s.params[i].parts = c.parts(param)
		params = append(params, s.params[i].parts...)
	}
	for i, param := range t.Params()[direct:] {
		offset := memoryAlign(param).Up(s.overflowSize)
		s.params[direct+i] = passage{inMemory: true, offset: offset}
		s.overflowSize = min(offset+param.StoreSize(), ir.HugeSize)
	}
	if s.overflows() {
		params = append(params, ir.Ptr)
	}
	if t.Variadic {
		params = append(params, ir.Ptr)
	}
	s.lowered = ir.Func(result, params, false)
	return s
}

// countDirect returns how many of the parameters fit in room wasm parameters,
// leaving one for the overflow block unless all do.
func (c *classifier) countDirect(params []*ir.Type, room int64) int {
	fitBesideBlock := 0
	for i, t := range params {
		if room -= c.countParts(t); room < 0 {
			return fitBesideBlock
		}
		if room > 0 {
			fitBesideBlock = i + 1
		}
	}
	return len(params)
}

// memoryAlign is the alignment of a result or parameter that travels in memory.
func memoryAlign(t *ir.Type) ir.Align { return min(ir.Wasm32.AlignOf(t), stackAlign) }

// scalarParts returns the type and number of the wasm values that hold a scalar.
func scalarParts(t *ir.Type) (*ir.Type, int64) {
	switch {
	case isWasmScalar(t):
		return t, 1
	case t == ir.BF16:
		return ir.F32, 1
	case t.Bits < 32:
		return ir.I32, 1
	}
	return ir.I64, int64(t.Bits+63) / 64
}

func isWasmScalar(t *ir.Type) bool {
	return t == ir.Ptr || t == ir.I32 || t == ir.I64 || t == ir.F32 || t == ir.F64 || t.IsRef()
}

// vectorParts returns the type and number of the v128 values that hold a
// vector, or none if it travels lane by lane.
func (c convention) vectorParts(t *ir.Type) (*ir.Type, int64) {
	if !c.simd {
		return nil, 0
	}
	powerOfTwo := bits.OnesCount64(uint64(t.Len)) == 1
	if lane := t.Elem; isWasmScalar(lane) || lane == ir.I8 || lane == ir.I16 {
		lanes := int64(vectorBits / lane.Bits)
		if powerOfTwo || lanes/2 < t.Len && t.Len < lanes {
			return ir.Vector(lane, lanes), max(t.Len/lanes, 1)
		}
	} else if lane.IsInt() && powerOfTwo && 2 <= t.Len && t.Len <= vectorBits/8 && t.TotalBits() <= vectorBits {
		return ir.Vector(ir.Int(vectorBits/int(t.Len)), t.Len), 1
	}
	return nil, 0
}

// leafParts returns the type and number of the wasm values that hold a scalar or a vector.
func (c convention) leafParts(t *ir.Type) (*ir.Type, int64) {
	if !t.IsVector() {
		return scalarParts(t)
	}
	if part, n := c.vectorParts(t); n > 0 {
		return part, n
	}
	part, n := scalarParts(t.Elem)
	return part, n * t.Len
}

// countParts returns how many wasm values hold a t, but at most maxParts.
func (c *classifier) countParts(t *ir.Type) int64 {
	if t.IsScalar() || t.IsVector() || t.IsRef() {
		_, n := c.leafParts(t)
		return min(n, maxParts)
	}
	n, known := c.counts[t]
	if known {
		return n
	}
	if t.Kind == ir.KindArray {
		n = min(t.Len, maxParts) * c.countParts(t.Elem)
	}
	for _, field := range t.Fields {
		n += c.countParts(field)
	}
	c.counts[t] = min(n, maxParts)
	return c.counts[t]
}

// eachLeaf visits the scalars and vectors in a t of fewer than maxParts parts.
func (c *classifier) eachLeaf(t *ir.Type, visit func(*ir.Type)) {
	switch {
	case c.countParts(t) == 0:
	case t.IsAggregate():
		for i := range t.NumParts() {
			c.eachLeaf(t.Part(i), visit)
		}
	default:
		visit(t)
	}
}

// parts returns the types of the wasm values that hold a t.
func (c *classifier) parts(t *ir.Type) []*ir.Type {
	var parts []*ir.Type
	c.eachLeaf(t, func(leaf *ir.Type) {
		part, n := c.leafParts(leaf)
		for range n {
			parts = append(parts, part)
		}
	})
	return parts
}

// eachVarargSlot visits the slots that a t takes in a vararg buffer. Each is
// aligned for its part, and the first of a scalar or vector for the whole of that.
func (c *classifier) eachVarargSlot(t *ir.Type, style varargStyle, visit func(part *ir.Type, align ir.Align)) {
	c.eachLeaf(t, func(leaf *ir.Type) {
		part, n := c.leafParts(leaf)
		align := ir.AlignOf(part.StoreSize())
		first := max(align, ir.Wasm32.AlignOf(leaf))
		if style.x86 {
			first, align = wordAlign, wordAlign
		} else if leaf == ir.F128 {
			first = max(align, style.quadAlign)
		}
		visit(part, first)
		for range n - 1 {
			visit(part, align)
		}
	})
}

// wasmName spells the wasm type of a part.
func wasmName(part *ir.Type) string {
	switch {
	case part == ir.Ptr || part == ir.I32:
		return "i32"
	case part == ir.I64:
		return "i64"
	case part == ir.F32:
		return "f32"
	case part == ir.F64:
		return "f64"
	case part.IsVector():
		return "v128"
	case part == ir.ExternRef:
		return "externref"
	case part == ir.FuncRef:
		return "funcref"
	}
	return part.String()
}

func sameWasmValue(a, b *ir.Type) bool { return a == b || wasmName(a) == wasmName(b) }

// sameWasmType reports whether wasm cannot tell two lowered function types apart.
func sameWasmType(a, b *ir.Type) bool {
	return a == b || sameWasmValue(a.Result(), b.Result()) && slices.EqualFunc(a.Params(), b.Params(), sameWasmValue)
}
