package text

// This file reads the instructions of -fwasm-exceptions.

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

func (p *parser) funcletInstruction(word string) *ir.Value {
	if word == "catchret" || word == "cleanupret" {
		p.expectWord("from")
	} else {
		p.expectWord("within")
	}
	token := p.value(ir.Token)
	switch word {
	case "catchswitch":
		var handlers []*ir.Block
		for p.expect('['); p.more(']', len(handlers) == 0); {
			handlers = append(handlers, p.successor())
		}
		return p.b.CatchSwitch(handlers, p.unwindTarget())
	case "catchpad":
		return p.b.CatchPad(token, p.padArguments())
	case "cleanuppad":
		p.padArguments()
		return p.b.CleanupPad()
	case "catchret":
		p.expectWord("to")
		p.b.Br(p.successor())
	default:
		p.b.CleanupRet(token, p.unwindTarget())
	}
	return nil
}

func (p *parser) padArguments() (args []*ir.Value) {
	for p.expect('['); p.more(']', len(args) == 0); {
		args = append(args, p.operand())
	}
	return args
}

// unwindTarget returns nil for the caller.
func (p *parser) unwindTarget() *ir.Block {
	if p.expectWord("unwind"); p.acceptWord("to") {
		p.expectWord("caller")
		return nil
	}
	return p.successor()
}

// rethrow reads the rest of a call or invoke of llvm.wasm.rethrow.
func (p *parser) rethrow(op ir.Op, bundles []normal.Bundle) {
	var next, unwind *ir.Block
	if op == ir.OpInvoke {
		p.expectWord("to")
		next = p.successor()
		p.expectWord("unwind")
		unwind = p.successor()
	}
	p.b.Rethrow(bundles, next, unwind)
}
