package text

// Debug records, and the calls of llvm.dbg.* that stood for them before LLVM 19.

import (
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

func (d *debugReader) Records(offset int) (records []ir.DebugRecord) {
	l, locals := d.lexerAt(offset), map[symbol]ir.DebugOperand{}
	l.next()
	if l.accept('(') {
		readParams(l, locals)
	}
	for l.kind != '{' {
		if l.kind == tokEnd || l.startsEntity() {
			return nil
		}
		l.skip()
	}
	var names []symbol // of each record's operand, which may be defined later
	for end := groupEnd(l.src, l.start); l.start < end; {
		kind, isRecord := strings.CutPrefix(l.text, "dbg_")
		if isRecord = isRecord && l.kind == tokHash; l.kind == tokGlobal {
			kind, isRecord = strings.CutPrefix(l.text, "llvm.dbg.")
		}
		if isRecord && kind != "label" {
			record, name := d.record(l, kind)
			records, names = append(records, record), append(names, name)
			continue
		}
		previous := *l
		if l.next(); previous.kind == tokLocal && l.kind == '=' {
			locals[previous.symbol()] = ir.DebugOperand{Kind: ir.DebugResult, Number: int64(previous.start)}
		}
	}
	for i, name := range names {
		if records[i].Operand.Kind == ir.DebugResult {
			records[i].Operand = locals[name]
		}
	}
	return records
}

// readParams passes the list of parameters. The name of one is its last token.
func readParams(l *lexer, locals map[symbol]ir.DebugOperand) {
	unnamed := int64(0)
	for i, more := int64(0), true; more; i, more = i+1, l.accept(',') {
		name := symbol{number: unnamed}
		for l.skip(); !l.endsOperand(); l.skip() {
			if name = (symbol{number: unnamed}); l.kind == tokLocal {
				name = l.symbol()
			}
		}
		if locals[name] = (ir.DebugOperand{Kind: ir.DebugParam, Number: i}); name.number != notNumber {
			unnamed = name.number + 1
		}
	}
}

func (d *debugReader) record(l *lexer, kind string) (r ir.DebugRecord, name symbol) {
	r.Declares, r.Offset = kind == "declare", l.start
	isCall := l.kind == tokGlobal
	l.next()
	l.next()
	last, tokens := *l, 0
	for l.acceptWord("metadata"); !l.endsOperand(); tokens++ {
		last = *l
		l.skip()
	}
	switch {
	case kind == "addr", kind == "declare_value", tokens < 2:
	case last.kind == tokLocal:
		r.Operand.Kind, name = ir.DebugResult, last.symbol()
	case last.kind == tokInt:
		if n, err := strconv.ParseInt(last.text, 10, 64); err == nil {
			r.Operand = ir.DebugOperand{Kind: ir.DebugInteger, Number: n}
		}
	}
	var nodes []ir.DebugRef
	for l.skipOperand() {
		l.acceptWord("metadata")
		nodes = append(nodes, d.ref(l))
	}
	if len(nodes) >= 2 {
		r.Variable, r.Expression, r.Location = nodes[0], nodes[1], nodes[len(nodes)-1]
	}
	if isCall {
		r.Location = d.Location(r.Offset)
	}
	return r, name
}
