package adopt

// The instructions that throw and catch. A try of either form becomes three blocks:
//
//	block            what branches to the try come to, with its type
//	  block          the catcher, after whose end the exception is looked at
//	    try_table    with the code that is protected

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A scope is an open block of the original. Its labels are depths in the copy, where the function is at 0.
type scope struct {
	label   uint32
	catcher uint32 // of the innermost try that protects the code here
	kind    scopeKind
	clauses []clause // of a try_table
	saved   uint32   // the local that holds the exception of a legacy handler
}

const noCatcher = ^uint32(0)

type scopeKind uint8

const (
	plainScope scopeKind = iota
	tableScope
	tryScope     // a legacy try before its handlers
	handlerScope // and in one
)

type clause struct {
	tag     string // empty for all
	withRef bool
	label   uint32
}

// A blockType is empty, one type, or else an index.
type blockType struct {
	simple  wasm.ValType
	indexed bool
	index   uint32
}

func (b *body) blockType() (t blockType) {
	const continues = 0x80
	if t.indexed = b.peek() >= continues || b.peek() < wasm.EmptyBlock; t.indexed {
		t.index = b.site(wasm.RelocTypeIndexLEB)
	} else if first := b.Bytes(1)[0]; first != wasm.EmptyBlock {
		t.simple = wasm.ValType(first)
	}
	return t
}

func (b *body) open(op wasm.Opcode, t blockType) {
	b.depth++
	switch b.emit(op); {
	case t.indexed:
		b.emitSite(wasm.RelocTypeIndexLEB, t.index)
	case t.simple == 0:
		b.out = append(b.out, wasm.EmptyBlock)
	default:
		b.out = append(b.out, byte(plainType(t.simple)))
	}
}

func (b *body) close() {
	b.emit(wasm.End)
	b.depth--
}

// scope returns what a label of the original names.
func (b *body) scope(label uint32) *scope {
	if uint64(label) >= uint64(len(b.scopes)) {
		b.failed = true
		return &scope{}
	}
	return &b.scopes[len(b.scopes)-1-int(label)]
}

// inner returns the scope of the next block to be opened.
func (b *body) inner() scope { return scope{label: b.depth + 1, catcher: b.scope(0).catcher} }

func (b *body) tag() string {
	if index := b.site(wasm.RelocTagIndexLEB); !b.failed {
		return b.Symbols[index].Name
	}
	return ""
}

// handling deals with an instruction that has to do with exceptions or ends a block, and reports whether it is one.
func (b *body) handling(op wasm.Opcode, start uint32) bool {
	switch op {
	case wasm.TryTable, legacyTry:
		b.try(op, start)
	case legacyCatch, legacyCatchAll:
		b.catch(op, start)
	case legacyDelegate:
		b.delegate(start)
	case wasm.End:
		b.end(start)
	case wasm.Throw:
		tag := b.tag()
		if b.replace(start); tag == longjmpTag {
			b.leaveBy(jumpTo)
			break
		}
		b.emit(wasm.LocalSet, b.spare())
		b.emit(wasm.I32Const, 0)
		b.emit(wasm.LocalGet, b.spare())
		b.leaveBy(throw)
	case wasm.ThrowRef:
		b.replace(start)
		b.leaveBy(raise)
	case legacyRethrow:
		s := b.scope(b.Unsigned())
		b.failed = b.failed || s.kind != handlerScope
		b.replace(start)
		b.emit(wasm.LocalGet, s.saved)
		b.leaveBy(raise)
	default:
		return false
	}
	return true
}

func (b *body) call(h helper) {
	b.emit(wasm.Call)
	b.emitSite(wasm.RelocFuncIndexLEB, b.symbol(h))
}

func (b *body) leaveBy(h helper) {
	b.call(h)
	b.emit(wasm.Unreachable)
}

// pushAddress takes a variable of the runtime. It is thread-local if the memory is shared; and
// if it is not, the linker still makes an offset from __tls_base come out right.
func (b *body) pushAddress(h helper) {
	if !b.Features.Has(feature.Atomics) {
		b.emit(wasm.I32Const)
		b.emitSite(wasm.RelocMemoryAddrSLEB, b.symbol(h))
		return
	}
	b.emit(wasm.GlobalGet)
	b.emitSite(wasm.RelocGlobalIndexLEB, b.symbol(tlsBase))
	b.emit(wasm.I32Const)
	b.emitSite(wasm.RelocMemoryAddrTLSSLEB, b.symbol(h))
	b.emit(wasm.I32Add)
}

func (b *body) pushInFlight() {
	const wordAlign = 2
	if b.Features.Has(feature.Atomics) {
		b.pushAddress(inFlight)
		b.emit(wasm.I32Load, wordAlign, 0)
		return
	}
	b.emit(wasm.I32Const, 0)
	b.emit(wasm.I32Load, wordAlign)
	b.emitSite(wasm.RelocMemoryAddrLEB, b.symbol(inFlight))
}

func (b *body) try(op wasm.Opcode, start uint32) {
	t, s := b.blockType(), b.inner()
	if s.kind, s.catcher = tryScope, s.label+1; op == wasm.TryTable {
		s.kind, s.clauses = tableScope, make([]clause, b.Count())
	}
	for i := range s.clauses {
		k, kind := &s.clauses[i], b.Bytes(1)[0]
		if kind < wasm.CatchAll {
			k.tag = b.tag()
		}
		k.withRef, k.label = kind == wasm.CatchRef || kind == wasm.CatchAllRef, b.scope(b.Unsigned()).label
	}
	b.failed = b.failed || t.indexed && len(b.Types[t.index].Params) > 0
	b.replace(start)
	b.open(wasm.Block, t)
	b.open(wasm.Block, blockType{})
	b.open(wasm.TryTable, t)
	b.out = append(b.out, 1, wasm.Catch)
	b.emitSite(wasm.RelocTagIndexLEB, b.symbol(ownTag))
	b.out, b.scopes = append(b.out, 0), append(b.scopes, s)
}

// endProtection closes the try_table and the catcher. What follows runs if there is an exception.
func (b *body) endProtection() {
	b.close()
	b.emit(wasm.Br, 1)
	b.close()
}

// beginHandler opens a block that runs only for the given tag, and pushes what the tag carries.
func (b *body) beginHandler(tag string) {
	if tag == "" {
		b.catchesAll = true
		b.open(wasm.Block, blockType{})
		return
	}
	b.pushInFlight()
	b.pushAddress(jump)
	if tag == longjmpTag {
		b.emit(wasm.I32Eq)
		b.open(wasm.If, blockType{})
		b.call(jumpTarget)
	} else {
		b.emit(wasm.I32Ne)
		b.open(wasm.If, blockType{})
		b.pushInFlight()
	}
}

func (b *body) endHandler(label uint32) {
	b.emit(wasm.Br, b.depth-label)
	b.close()
}

func (b *body) catch(op wasm.Opcode, start uint32) {
	s, tag := b.scope(0), ""
	if op == legacyCatch {
		tag = b.tag()
	}
	switch b.replace(start); s.kind {
	case tryScope:
		b.endProtection()
		s.kind, s.catcher, s.saved = handlerScope, b.scope(1).catcher, b.spare()
		b.handlers++
		b.pushInFlight()
		b.emit(wasm.LocalSet, s.saved)
	case handlerScope:
		b.endHandler(s.label)
	default:
		b.failed = true
	}
	b.beginHandler(tag)
}

// delegate hands the exception to the catcher that is in force directly inside a block.
func (b *body) delegate(start uint32) {
	b.failed = b.failed || slicex.Pop(&b.scopes).kind != tryScope
	catcher := b.scope(b.Unsigned()).catcher
	if catcher == noCatcher {
		catcher, b.needsWrap = 1, true
	}
	b.replace(start)
	b.endProtection()
	b.endHandler(catcher)
}

func (b *body) end(start uint32) {
	s := slicex.Pop(&b.scopes)
	endsWrap := len(b.scopes) == 0 && b.wraps
	if s.kind == plainScope && !endsWrap {
		b.depth--
		return
	}
	switch b.replace(start); {
	case endsWrap:
		b.emit(wasm.Return)
		b.close()
	case s.kind == handlerScope:
		b.handlers--
		b.endHandler(s.label)
	default:
		b.endProtection()
	}
	for _, k := range s.clauses {
		if b.beginHandler(k.tag); k.withRef {
			b.pushInFlight()
		}
		b.endHandler(k.label)
	}
	b.pushInFlight()
	b.leaveBy(raise)
	b.close()
}
