package bitcode

// Debug records, and the calls of llvm.dbg.* that stood for them before LLVM 19.

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// The kinds of record. Each follows the instruction that it stands before.
const (
	recordValue       = bodyFirstDebugUse
	recordDeclare     = 62
	recordAssign      = 63
	recordSimpleValue = 64
	recordLabel       = 65
)

// recordsOf has to count the values, since operands go by their numbers.
func (im *image) recordsOf(g *global, b *body, m *metadata) (records []ir.DebugRecord) {
	signatureOf := func(i uint64) *ir.Type {
		if t := element(im.types, i, "type").t; t != nil && t.Kind == ir.KindFunc {
			return t
		}
		panic(malformed("a call has no function type"))
	}
	var locals []ir.DebugOperand
	for i := range signatureOf(g.op(functionType)).Params() {
		locals = append(locals, ir.DebugOperand{Kind: ir.DebugParam, Number: int64(i)})
	}
	constants := appendConstants(nil, im.open(b.constants))
	for i := range constants {
		locals = append(locals, integerOperand(&constants[i]))
	}
	first := uint64(len(im.globals) + len(im.constants))
	var values []uint64 // of each record
	wrapped := func(node uint64) uint64 {
		if rec, _ := m.node(m.position(node)); rec.code == metadataValue {
			return rec.op(1)
		}
		return noNode
	}
	offset := 0
	for _, kept := range b.records {
		rec := b.cursor.recall(kept)
		relative := func(i int) uint64 { return uint64(uint32(first + uint64(len(locals)) - rec.op(i))) }
		result := instructionKindOf(rec.code).result
		if !isDebugRecord(rec.code) {
			offset = offsetOf(rec.pos)
		}
		switch {
		case rec.code == codeCall:
			key, _ := takeCall(&rec)
			if result = signatureOf(key.signature).Result() != ir.Void; relative(0) >= uint64(len(im.globals)) {
				break
			}
			if kind, ok := strings.CutPrefix(im.globals[relative(0)].name, "llvm.dbg."); ok && kind != "label" {
				records = append(records, ir.DebugRecord{
					Offset: offset, Declares: kind == "declare", Location: im.Location(offset),
					Variable: m.ref(relative(2)), Expression: m.ref(relative(3)),
				})
				if values = append(values, noNode); kind != "addr" {
					values[len(values)-1] = wrapped(relative(1))
				}
			}
		case rec.code == codeInvoke:
			key, _, _ := takeInvoke(&rec)
			result = signatureOf(key.signature).Result() != ir.Void
		case isDebugRecord(rec.code) && rec.code >= bodyFirstDebugUse && rec.code != recordLabel:
			records = append(records, ir.DebugRecord{
				Offset: offset, Declares: rec.code == recordDeclare,
				Location: m.ref(rec.op(0)), Variable: m.ref(rec.op(1)), Expression: m.ref(rec.op(2)),
			})
			switch rec.code {
			case recordSimpleValue:
				values = append(values, relative(3))
			case recordValue, recordDeclare, recordAssign:
				values = append(values, wrapped(rec.op(3)))
			default:
				values = append(values, noNode)
			}
		}
		if result {
			locals = append(locals, ir.DebugOperand{Kind: ir.DebugResult, Number: int64(offset)})
		}
	}
	for i, value := range values {
		if records[i].Operand = integerOperand(im.moduleConstant(value)); value-first < uint64(len(locals)) {
			records[i].Operand = locals[value-first]
		}
	}
	return records
}

func integerOperand(c *constant) ir.DebugOperand {
	if n, ok := c.integer(); ok {
		return ir.DebugOperand{Kind: ir.DebugInteger, Number: int64(n)}
	}
	return ir.DebugOperand{}
}
