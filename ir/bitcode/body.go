package bitcode

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// The records of a function that are no instructions.
const (
	bodyNumBlocks     = 1
	bodySameLocation  = 33
	bodyLocation      = 35
	bodyBundle        = 55
	bodyAddressUsers  = 60
	bodyFirstDebugUse = 61 // the #dbg records
	bodyLastDebugUse  = 66
)

// A body is the block of a function, split up. Decoding all of it first tells how much to allocate.
type body struct {
	records                                 []keptRecord
	numBlocks                               uint64
	constants, metadata, attachments, names block
	cursor                                  cursor
}

func isDebugRecord(code uint64) bool {
	return code == bodyLocation || code == bodySameLocation || bodyFirstDebugUse <= code && code <= bodyLastDebugUse
}

// split reuses the memory of the previous body.
func (b *body) split(s *stream, whole block, debug bool) {
	*b = body{records: b.records[:0], cursor: b.cursor}
	c := &b.cursor
	for c.open(s, whole); c.next(); {
		switch {
		case c.isBlock:
			b.addBlock(c.inner)
		case c.code == bodyNumBlocks:
			b.numBlocks = c.take()
		case c.code != bodyAddressUsers && (debug || !isDebugRecord(c.code)):
			b.records = append(b.records, c.keep())
		}
	}
}

func (b *body) addBlock(inner block) {
	switch inner.kind {
	case blockConstants:
		if len(b.records) > 0 {
			panic(malformed("constants come after an instruction"))
		}
		setOnce(&b.constants, inner)
	case blockMetadata:
		setOnce(&b.metadata, inner)
	case blockAttachments:
		setOnce(&b.attachments, inner)
	case blockNames:
		setOnce(&b.names, inner)
	}
}

// locals are the values and blocks of the body that is being read. Values are numbered on from
// those of the module: the parameters, the constants, and then the instructions that have a result.
type locals struct {
	body
	slots                      []slot // from first on
	first, firstConstant, next uint64
	constants                  []constant
	blocks                     []*ir.Block
	annotated                  []*ir.Value // for each instruction, its value if its attachments are read
	bundles                    []record    // for the next call
	function                   uint64      // its number as a value
}

// A slot holds a value, a stand-in for one that is yet to be defined, or nothing.
type slot struct {
	value *ir.Value
	own   bool // it is not the operand that an instruction was read as, so it takes the name
}

func (r *reader) body(f *ir.Function, function int) {
	l := &r.locals
	r.beginBody(f, function)
	entered := 0
	for _, kept := range l.records {
		if r.record, r.b.Pos = l.cursor.recall(kept), r.posOf(kept.pos); r.code == bodyBundle {
			l.bundles = append(l.bundles, r.record)
			continue
		}
		if entered == 0 || isTerminated(r.b.Block()) {
			next := r.block(uint64(entered))
			next.Pos, entered = r.b.Pos, entered+1
			r.b.Enter(next)
		}
		r.pool.Interrupt()
		r.instruction()
	}
	r.b.Pos = f.Pos
	if entered < len(l.blocks) || !isTerminated(r.b.Block()) {
		panic(malformed("the last blocks are missing or have no terminator"))
	}
	if i := slices.IndexFunc(l.slots[l.next-l.first:], func(s slot) bool { return s.value != nil }); i >= 0 {
		r.b.FailAt(l.slots[l.next-l.first:][i].value.Pos, "undefined value number %d", l.next+uint64(i))
	}
	r.attachMetadata()
	r.nameLocals()
	r.b.EndBody()
}

func isTerminated(b *ir.Block) bool { return b.Last() != nil && b.Last().Op.IsTerminator() }

func (r *reader) beginBody(f *ir.Function, function int) {
	l := &r.locals
	l.split(&r.stream, r.globals[function].body, false)
	if l.numBlocks == 0 || l.numBlocks > uint64(len(l.records)) {
		panic(malformedf("there are %d blocks for %d instructions", l.numBlocks, len(l.records)))
	}
	r.cursor.open(&r.stream, l.body.constants) // which holds their operands until the last instruction is read
	l.constants = appendConstants(l.constants[:0], &r.cursor)
	r.b.BeginBody(f, len(l.records), int(l.numBlocks))
	for len(f.Blocks) < int(l.numBlocks) {
		f.NewBlock()
	}
	l.function, l.blocks, l.annotated, l.bundles = uint64(function), f.Blocks, l.annotated[:0], l.bundles[:0]
	l.first = uint64(len(r.globals) + len(r.constants))
	l.firstConstant = l.first + uint64(len(f.Params))
	l.next = l.firstConstant + uint64(len(l.constants))
	l.slots = append(l.slots[:0], make([]slot, int(l.next-l.first)+len(l.records))...)
	for i, param := range f.Params {
		l.slots[i] = slot{param, true}
	}
}

func (r *reader) instruction() {
	l := &r.locals
	kind := instructionKindOf(r.code)
	if kind.name == "" {
		r.unknown("instruction", r.code)
	} else if kind.read == nil {
		r.b.Fail("unsupported instruction %s", kind.name)
	}
	v := kind.read(r)
	if len(l.bundles) > 0 {
		panic(malformed("an operand bundle comes before no call"))
	}
	own := v != nil && v.Pos == r.b.Pos && !normal.IsForward(v)
	if l.annotated = append(l.annotated, nil); own && normal.TakesAttachments(v) {
		l.annotated[len(l.annotated)-1] = v
	}
	if v == nil || v.Type == ir.Void {
		return
	}
	s := &l.slots[l.next-l.first]
	if early := s.value; early != nil {
		if early.Type != v.Type {
			r.b.FailAt(early.Pos, "a value of type %s is used as %s", v.Type, early.Type)
		}
		r.b.Resolve(early, v)
	}
	*s = slot{v, own}
	l.next++
}

func (r *reader) block(i uint64) *ir.Block { return *element(r.locals.blocks, i, "block") }

func (r *reader) takeBlock() *ir.Block { return r.block(r.take()) }

// An operand is a value's number, with its type if it is not yet defined. Where records have
// operands in another order than text, keeping one for later makes the same IR of both.
type operand struct {
	id uint64
	t  *ir.Type
}

// takeID takes the distance back to a value, which wraps around for one that lies ahead.
func (r *reader) takeID() uint64 { return uint64(uint32(r.locals.next - r.take())) }

func (r *reader) takeOperand() operand {
	id := r.takeID()
	if id < r.locals.next {
		return operand{id, nil}
	}
	return operand{id, r.valueType(r.take())}
}

// takeValue takes an operand that has its own type.
func (r *reader) takeValue() *ir.Value { return r.value(r.takeOperand()) }

// takeValueOf takes an operand whose type follows from the instruction.
func (r *reader) takeValueOf(t *ir.Type) *ir.Value { return r.valueOf(r.takeID(), t) }

func (r *reader) valueOf(id uint64, t *ir.Type) *ir.Value {
	return r.checked(r.value(operand{id, t}), t)
}

func (r *reader) value(o operand) *ir.Value {
	l := &r.locals
	if o.id < l.first {
		return r.constant(o.id)
	}
	s := element(l.slots, o.id-l.first, "local value")
	switch {
	case o.id >= l.next && s.value == nil:
		s.value = r.b.Forward(o.t)
	case o.id >= l.next:
		r.checked(s.value, o.t)
	case s.value == nil:
		v := r.constant(o.id)
		if !v.IsConstant() || v.Op == ir.OpConstParts { // those are made anew for each use
			return v
		}
		s.value = v
	}
	return s.value
}

func (r *reader) nameLocals() {
	const valueName, blockName = 1, 2
	l, c := &r.locals, &r.cursor
	for c.open(&r.stream, l.names); c.nextRecord(); {
		switch id := c.take(); c.code {
		case valueName:
			if s := element(l.slots, id-l.first, "local value"); s.own {
				r.b.Func.SetName(s.value, r.keepName(c.ops))
			}
		case blockName:
			r.block(id).Name = r.keepName(c.ops)
		}
	}
}

// keepName lets many names share an allocation.
func (r *reader) keepName(chars []uint64) string {
	const chunk = 4096
	if len(chars) > r.names.Cap()-r.names.Len() {
		r.names.Reset()
		r.names.Grow(max(len(chars), chunk))
	}
	start := r.names.Len()
	for _, c := range chars {
		r.names.WriteByte(byte(c))
	}
	return r.names.String()[start:]
}
