package ir

import (
	"fmt"
	"strconv"
	"sync"

	"github.com/irwasm/irwasm/internal/slicex"
)

// Verify checks that m is well formed. The error is an [*Error].
func Verify(m *Module) error {
	if err := VerifyGlobals(m); err != nil {
		return err
	}
	for _, g := range m.Globals {
		if g.Func != nil {
			if err := VerifyFunction(m, g.Func); err != nil {
				return err
			}
		}
	}
	return nil
}

// VerifyFunction checks the signature, attributes and body of f, in nearly linear
// time. It reads no other function, so several may be checked at once.
func VerifyFunction(m *Module, f *Function) error {
	c := verifier{m: m, f: f}
	if problem := signatureProblem(f); problem != "" {
		c.fail(f.Pos, "%s", problem)
	} else if f.IsDefined() {
		c.body()
	}
	return c.err
}

type verifier struct {
	m   *Module
	f   *Function
	err error // the first one found
	dom *DomTree
	*verifierTables

	soleEntry map[*Value]bool // of invokes: no other way leads into the normal successor
	lastSite  *CallSite       // known to be good
}

type verifierTables struct {
	blocks []*Block // by ID
	seen   []*Value // by ID: parameters, constants and the instructions checked so far
	tree   DomTree  // the memory of dom
}

var spareTables = sync.Pool{New: func() any { return new(verifierTables) }}

// fail records an error and returns false.
func (c *verifier) fail(pos Pos, format string, args ...any) bool {
	if pos == 0 {
		pos = c.f.Pos
	}
	if c.err == nil {
		c.err = c.m.Sources.Errorf(pos, "%s (in @%s)", fmt.Sprintf(format, args...), c.f.Name)
	}
	return false
}

// Label names b in a message.
func (b *Block) Label() string {
	if b.Name != "" {
		return "%" + b.Name
	}
	return "#" + strconv.Itoa(int(b.ID))
}

func (c *verifier) describe(v *Value) string {
	if name := c.f.NameOf(v); name != "" {
		return "%" + name
	}
	return "the " + v.Op.String()
}

func (c *verifier) body() {
	f := c.f
	c.verifierTables = spareTables.Get().(*verifierTables)
	defer spareTables.Put(c.verifierTables)
	c.blocks, c.seen = slicex.Zeroed(c.blocks, f.NumBlocks()), slicex.Zeroed(c.seen, f.NumValues())
	if !c.edges() || !c.params() || !c.constants() {
		return
	}
	for _, b := range f.Blocks {
		if !c.block(b) {
			return
		}
	}
}

func (c *verifier) owns(b *Block) bool {
	return b != nil && uint(b.ID) < uint(len(c.blocks)) && c.blocks[b.ID] == b
}

func (c *verifier) edges() bool {
	for _, b := range c.f.Blocks {
		if b.Func != c.f || uint(b.ID) >= uint(len(c.blocks)) || c.blocks[b.ID] != nil {
			return c.fail(b.Pos, "block %s has a wrong ID or function", b.Label())
		}
		c.blocks[b.ID] = b
	}
	for _, b := range c.f.Blocks {
		if b.last == nil || !b.last.Op.IsTerminator() {
			return c.fail(b.Pos, "block %s has no terminator", b.Label())
		}
		for i, e := range b.Succs {
			if !c.owns(e.Block) || uint(e.Index) >= uint(len(e.Block.Preds)) || e.Block.Preds[e.Index] != (Edge{b, i}) {
				return c.fail(b.last.Pos, "successor %d of block %s does not link back", i, b.Label())
			}
		}
		for i, e := range b.Preds {
			if !c.owns(e.Block) || uint(e.Index) >= uint(len(e.Block.Succs)) || e.Block.Succs[e.Index] != (Edge{b, i}) {
				return c.fail(b.Pos, "predecessor %d of block %s does not link back", i, b.Label())
			}
		}
	}
	if entry := c.f.Entry(); len(entry.Preds) > 0 {
		return c.fail(entry.Pred(0).last.Pos, "a branch leads to the entry block")
	}
	return true
}

// admit checks the identity of v and its list of uses.
func (c *verifier) admit(v *Value) bool {
	if uint(v.ID) >= uint(len(c.seen)) || c.seen[v.ID] != nil || v.Type == nil || v.Op == OpInvalid || v.Op >= NumOps {
		return c.fail(v.Pos, "a value has no operation or type, or a wrong ID")
	}
	c.seen[v.ID] = v
	for link := &v.firstUse; *link != nil; link = &(*link).next {
		u := *link
		if u.value != v || u.prev != link {
			return c.fail(v.Pos, "the list of uses of %s is broken", c.describe(v))
		}
		if user := u.user; user.Op != OpConstParts && !c.owns(user.Block) {
			return c.fail(v.Pos, "%s is used by %s, which is not in the function", c.describe(v), user.Op)
		}
	}
	return true
}

func (c *verifier) params() bool {
	types := c.f.Sig.Params()
	if len(types) != len(c.f.Params) {
		return c.fail(0, "%d parameters for type %s", len(c.f.Params), c.f.Sig)
	}
	for i, p := range c.f.Params {
		if p.Op != OpParam || p.Type != types[i] || p.Imm != uint64(i) {
			return c.fail(0, "parameter %d does not fit type %s", i, c.f.Sig)
		}
		if !c.admit(p) {
			return false
		}
	}
	if g := c.f.Personality; g != nil && !c.m.holds(g) {
		return c.fail(0, "the personality @%s is not in the module", g.Name)
	}
	return true
}

func (c *verifier) constants() bool {
	for _, v := range c.f.consts.all {
		if !c.admit(v) {
			return false
		}
		// Legalizing declares library functions, with a negative index, outside any module.
		if v.Op == OpGlobal && v.IsUsed() && v.Global().Index >= 0 && !c.m.holds(v.Global()) {
			return c.fail(v.firstUse.user.Pos, "@%s is not in the module", v.Global().Name)
		}
		if v.Op != OpConstParts {
			continue
		}
		fits := v.Type.NumParts() == int64(len(v.args))
		for i, part := range v.Args() {
			fits = fits && part != nil && part.IsConstant() && part.Type == v.Type.Part(int64(i))
		}
		if !fits {
			return c.fail(0, "a constant of type %s has wrong parts", v.Type)
		}
	}
	return true
}

func (c *verifier) block(b *Block) bool {
	var prev *Value
	for v := b.first; v != nil; prev, v = v, v.next {
		if v.Block != b || v.prev != prev || (v.next == nil) != (v == b.last) {
			return c.fail(v.Pos, "the list of instructions of block %s is broken", b.Label())
		}
		if (v.Op == OpPhi || v.Op == OpLandingPad) && prev != nil && prev.Op != OpPhi {
			return c.fail(v.Pos, "a %s must come at the start of its block", v.Op)
		}
		if v.Op == OpPhi && len(v.args) != len(b.Preds) {
			return c.fail(v.Pos, "a phi has %d values for %d predecessors", len(v.args), len(b.Preds))
		}
		if !c.operands(v) || !c.admit(v) {
			return false
		}
		if v.Op.IsTerminator() && v != b.last {
			return c.fail(v.Pos, "%s in the middle of block %s", v.Op, b.Label())
		}
		if !c.instruction(v) {
			return false
		}
	}
	return true
}

func (c *verifier) operands(v *Value) bool {
	for i := range v.args {
		u := &v.args[i]
		arg := u.value
		if arg == nil || u.user != v || *u.prev != u {
			return c.fail(v.Pos, "operand %d of %s is missing or not linked", i, v.Op)
		}
		seen := uint(arg.ID) < uint(len(c.seen)) && c.seen[arg.ID] == arg
		switch {
		case arg.Type == Void || arg.Type == Token && !v.takesTokens():
			return c.fail(v.Pos, "operand %d of %s has no value", i, v.Op)
		case seen && (arg.Block == nil || arg.Block == v.Block && v.Op != OpPhi):
		case !c.owns(arg.Block):
			return c.fail(v.Pos, "operand %d of %s (%s) was removed or belongs to another function", i, v.Op, arg.Op)
		case !c.dominates(arg, v, i):
			return c.fail(v.Pos, "the definition of %s does not dominate its use by %s", c.describe(arg), v.Op)
		}
	}
	return true
}

// dominates reports whether def is available as operand i of user. Unless user
// is a phi, def is known not to stand earlier in the same block.
func (c *verifier) dominates(def, user *Value, i int) bool {
	at := user.Block
	if user.Op == OpPhi {
		edge := at.Preds[i]
		if at = edge.Block; def.Op == OpInvoke && edge == (Edge{def.Block, 0}) {
			return true
		}
	}
	if def.Block != at && def.Block == c.f.Entry() && def.Op != OpInvoke {
		return true // so that unoptimized code, which has little else, often needs no tree
	}
	if c.dom == nil {
		c.dom = c.tree.Compute(c.f)
	}
	switch {
	case !c.dom.Reachable(at):
		return true
	case def.Op == OpInvoke:
		return len(def.Block.Succs) > 0 && c.dom.Dominates(def.Block.Succ(0), at) && c.isSoleEntry(def)
	case def.Block == at:
		return user.Op == OpPhi
	}
	return c.dom.Dominates(def.Block, at)
}

func (c *verifier) isSoleEntry(invoke *Value) bool {
	normal := invoke.Block.Succ(0)
	if len(normal.Preds) == 1 || c.soleEntry[invoke] {
		return true
	}
	for _, e := range normal.Preds {
		if e != (Edge{invoke.Block, 0}) && c.dom.Reachable(e.Block) && !c.dom.Dominates(normal, e.Block) {
			return false
		}
	}
	if c.soleEntry == nil {
		c.soleEntry = map[*Value]bool{}
	}
	c.soleEntry[invoke] = true
	return true
}
