package wasm

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// localsPerLine keeps the declarations within a screen.
const localsPerLine = 20

// function prints the next function's type and body. A label is named after its depth.
func (p *printer) function(d decoder) {
	if len(p.funcTypes) == 0 {
		d.failf("the function and code sections differ in length")
		return
	}
	p.typeUse(&d, p.funcTypes[0])
	p.funcTypes = p.funcTypes[1:]
	p.locals(&d)
	for depth := 0; d.ok(); {
		op := d.opcode()
		if op == End {
			if depth--; depth < 0 {
				break
			}
		}
		if op == Else {
			p.newline(1 + depth)
		} else {
			p.newline(2 + depth)
		}
		p.instruction(&d, op, depth)
		if op.Imm() == ImmBlock || op == TryTable {
			depth++
		}
	}
	if d.more() {
		d.failf("a function goes on after its end")
	}
}

func (p *printer) locals(d *decoder) {
	for line := range slices.Chunk(d.locals(nil), localsPerLine) {
		p.put("\n   ")
		p.valTypes("local", line)
	}
}

// instruction prints op and its immediates, inside depth blocks.
func (p *printer) instruction(d *decoder, op Opcode, depth int) {
	p.put(op.String())
	switch imm := op.Imm(); imm {
	case ImmNone:
	case ImmBlock, ImmCatches:
		p.label(depth+1, 0)
		p.blockType(d)
		if imm == ImmCatches {
			d.each(func() { p.catchClause(d, depth) })
		}
	case ImmLabels:
		d.each(func() { p.label(depth, d.u32()) })
		fallthrough
	case ImmLabel:
		p.label(depth, d.u32())
	case ImmMemArg:
		p.memArg(d, op)
	case ImmMemArgLane:
		p.memArg(d, op)
		fallthrough
	case ImmLane:
		p.number(uint32(d.byte()))
	case ImmValTypes:
		p.valTypes("result", d.valTypes())
	case ImmHeapType:
		p.put(" ", strings.TrimSuffix(d.valType().String(), "ref"))
	case ImmI32, ImmI64, ImmF32, ImmF64, ImmV128, ImmShuffle:
		p.literal(d, imm)
	default:
		p.indices(d, imm)
	}
}

// label prints the block that lies out blocks beyond the innermost of depth. The function's own has no name.
func (p *printer) label(depth int, out uint32) {
	if uint64(out) >= uint64(depth) {
		p.number(out)
		return
	}
	p.out = strconv.AppendInt(append(p.out, " $L"...), int64(depth-int(out)), 10)
}

func (p *printer) blockType(d *decoder) {
	start := d.pos
	if index := d.s64(); index >= 0 {
		p.typeUse(d, uint32(min(index, math.MaxUint32)))
	} else if d.buf[start] != EmptyBlock {
		d.pos = start
		p.valTypes("result", []ValType{d.valType()})
	}
}

func (p *printer) catchClause(d *decoder, depth int) {
	kind := d.byte()
	if kind > CatchAllRef {
		d.failf("unknown catch clause %d", kind)
		return
	}
	p.put(" (", [...]string{"catch", "catch_ref", "catch_all", "catch_all_ref"}[kind])
	if kind == Catch || kind == CatchRef {
		p.ref(ExternTag, d.u32())
	}
	p.label(depth, d.u32())
	p.put(")")
}

func (p *printer) memArg(d *decoder, op Opcode) {
	align, offset := d.u32(), d.u32()
	if align > maxAlign {
		d.failf("unsupported memory operand of %v", op)
		return
	}
	if offset != 0 {
		p.out = strconv.AppendUint(append(p.out, " offset="...), uint64(offset), 10)
	}
	if align != uint32(op.NaturalAlign()) {
		p.out = strconv.AppendUint(append(p.out, " align="...), 1<<align, 10)
	}
}

// indices prints the immediates that are indices. The text format leaves out memory 0 and table 0.
func (p *printer) indices(d *decoder, imm Imm) {
	first := d.u32()
	optional := func(index uint32) {
		if index != 0 {
			p.number(index)
		}
	}
	switch imm {
	case ImmFunc:
		p.ref(ExternFunc, first)
	case ImmGlobal:
		p.ref(ExternGlobal, first)
	case ImmTypeTable:
		optional(d.u32())
		p.typeUse(d, first)
	case ImmMemory:
		optional(first)
	case ImmElemTable, ImmDataMemory:
		optional(d.u32())
		p.number(first)
	case ImmTwoTables, ImmTwoMemories:
		if second := d.u32(); first|second != 0 {
			p.number(first)
			p.number(second)
		}
	default:
		p.number(first)
	}
}

func (p *printer) literal(d *decoder, imm Imm) {
	switch imm {
	case ImmF32:
		bits := binary.LittleEndian.Uint32(d.fixed(4))
		p.float(float64(math.Float32frombits(bits)), 32, bits>>31 != 0, uint64(bits&(1<<23-1)))
	case ImmF64:
		bits := binary.LittleEndian.Uint64(d.fixed(8))
		p.float(math.Float64frombits(bits), 64, bits>>63 != 0, bits&(1<<52-1))
	case ImmV128:
		p.put(" i32x4")
		for range 4 {
			p.out = fmt.Appendf(p.out, " 0x%08x", binary.LittleEndian.Uint32(d.fixed(4)))
		}
	case ImmShuffle:
		for _, lane := range d.fixed(16) {
			p.number(uint32(lane))
		}
	default:
		p.out = strconv.AppendInt(append(p.out, ' '), d.s64(), 10)
	}
}

// float prints the shortest text that gives back the same bits.
func (p *printer) float(v float64, size int, negative bool, fraction uint64) {
	p.put(" ")
	if negative {
		p.put("-")
	}
	switch {
	case math.IsNaN(v):
		p.out = fmt.Appendf(p.out, "nan:%#x", fraction)
	case math.IsInf(v, 0):
		p.put("inf")
	default:
		p.out = strconv.AppendFloat(p.out, math.Abs(v), 'g', -1, size)
	}
}
