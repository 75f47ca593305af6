package normal

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A Builder makes function bodies and initializers, one after the other, on one goroutine.
// It adds to [ir.Builder] the instructions that LLVM has and ir spells differently.
// None of them starts a new block.
type Builder struct {
	ir.Builder
	*Module

	types     typeCache
	seenSites siteTable
	scratch   *ir.Function // holds the constants outside any body
	variable  *ir.Global   // whose initializer is being read

	inBody, hasHugeValues bool

	forwards     []*ir.Value
	phis         []pendingPhi
	incoming     []incoming
	lifetimes    []*ir.Value // their Imm is the size they cover until EndBody
	preallocated map[preallocatedArg]*ir.Value
	releases     [][2]*ir.Value // an invoke, and the stack pointer to restore when it returns
	expectations []expectation
	typeTests    []*ir.Value
	atomics      []*ir.Value
	funclets     funclets
	jumps        []computedJump
	marks        []blockMark // by block ID
	stamp        int
	values       []*ir.Value
}

type pendingPhi struct {
	phi   *ir.Value
	first int // in Builder.incoming
}

type incoming struct {
	value *ir.Value
	from  *ir.Block
}

// A blockMark attaches a number to a block for as long as its stamp is the builder's.
type blockMark struct{ stamp, index int }

// NewBuilder returns a builder for one goroutine.
func (m *Module) NewBuilder() *Builder {
	return &Builder{Module: m, seenSites: siteTable{}, types: typeCache{map[sequence]*ir.Type{}, map[uint64]*ir.Type{}}}
}

// Fail gives up reading with a message about the current position.
func (b *Builder) Fail(format string, args ...any) { b.FailAt(b.Pos, format, args...) }

// Enter makes b append to block.
func (b *Builder) Enter(block *ir.Block) {
	pos := b.Pos
	b.Builder = ir.AtEnd(block)
	b.Pos = pos
}

// BeginBody starts the body of f, given estimates of its size, and enters its entry block.
func (b *Builder) BeginBody(f *ir.Function, instructions, blocks int) {
	b.forwards, b.phis, b.incoming, b.lifetimes = b.forwards[:0], b.phis[:0], b.incoming[:0], b.lifetimes[:0]
	b.preallocated, b.releases, b.expectations, b.funclets = nil, nil, b.expectations[:0], funclets{}
	b.jumps, b.typeTests, b.inBody, b.hasHugeValues = b.jumps[:0], nil, true, false
	b.atomics = b.atomics[:0]
	const instructionsPerConstant = 6 // in clang's output for C
	f.Reserve(instructions + instructions/instructionsPerConstant + len(f.Sig.Params()))
	f.ReserveBlocks(blocks)
	b.Enter(f.NewBlock())
}

// EndBody completes and verifies the body. All its blocks and forward references are defined by now.
func (b *Builder) EndBody() {
	f := b.Func
	b.completePhis()
	for _, v := range b.forwards {
		v.ReplaceUses(resolved(v))
	}
	b.completeAtomics()
	b.checkLifetimes()
	b.completeFunclets()
	for _, release := range b.releases {
		at := ir.After(release[0])
		at.Emit(ir.OpStackRestore, ir.Void, release[1])
	}
	if b.hasReferences.Load() {
		b.testReferences()
	}
	Check(ir.VerifyFunction(b.Module.Module, f))
	if b.inBody = false; b.hasHugeValues {
		b.copyHugeValues()
	}
	b.checkTypeTests()
	b.markExpectedBranches()
	b.guaranteeTailCalls()
	b.shareDispatch()
	if f.SortBlocks(); b.host != nil {
		b.dropAtomics()
		b.widen()
	}
}

// Forward returns a stand-in for a value that is used before its definition.
func (b *Builder) Forward(t *ir.Type) *ir.Value {
	v := b.Func.NewParam(t)
	v.Op, v.Pos = ir.OpInvalid, b.Pos
	b.forwards = append(b.forwards, v)
	return v
}

// IsForward reports whether v came from [Builder.Forward].
func IsForward(v *ir.Value) bool { return v.Op == ir.OpInvalid }

// Resolve says what a stand-in of the same type stood for. That may be another
// stand-in, since some instructions are read as their operand.
func (b *Builder) Resolve(forward, v *ir.Value) {
	if v = resolved(v); v == forward {
		v = b.Func.Poison(v.Type) // a cycle of casts, which is valid where it is unreachable
	}
	forward.Aux = v
}

func resolved(v *ir.Value) *ir.Value {
	end := v
	for IsForward(end) && end.Aux != nil {
		end = end.Aux.(*ir.Value)
	}
	for v != end {
		v, v.Aux = v.Aux.(*ir.Value), end
	}
	return end
}

// Phi appends a phi, to which [Builder.Incoming] adds values.
func (b *Builder) Phi(t *ir.Type) *ir.Value {
	if b.Block() == b.Func.Entry() {
		b.Fail("the entry block cannot have a phi")
	}
	phi := b.Emit(ir.OpPhi, t)
	b.phis = append(b.phis, pendingPhi{phi, len(b.incoming)})
	return phi
}

// Incoming adds a value to the latest phi.
func (b *Builder) Incoming(v *ir.Value, from *ir.Block) {
	b.incoming = append(b.incoming, incoming{v, from})
}

// Hoist makes b insert into the entry block, and returns what to assign to b.Builder
// afterwards. The constant expressions of a phi go there.
func (b *Builder) Hoist() ir.Builder {
	saved := b.Builder
	b.Builder = ir.Before(b.Func.Entry().Last())
	b.Pos = saved.Pos
	return saved
}

// resetMarks forgets all marks, in constant time.
func (b *Builder) resetMarks() {
	b.stamp++
	if missing := b.Func.NumBlocks() - len(b.marks); missing > 0 {
		b.marks = append(b.marks, make([]blockMark, missing)...)
	}
}

func (b *Builder) completePhis() {
	for i, p := range b.phis {
		end := len(b.incoming)
		if i+1 < len(b.phis) {
			end = b.phis[i+1].first
		}
		b.Pos = p.phi.Pos
		b.completePhi(p.phi, b.incoming[p.first:end])
	}
}

func (b *Builder) completePhi(phi *ir.Value, list []incoming) {
	b.resetMarks()
	for i, in := range list {
		mark := &b.marks[in.from.ID]
		if mark.stamp == b.stamp && b.surelyDiffer(in.value, list[mark.index].value) {
			b.Fail("the phi has different values for block %s", in.from.Label())
		}
		*mark = blockMark{b.stamp, i}
	}
	b.values = b.values[:0]
	for _, e := range phi.Block.Preds {
		mark := b.marks[e.Block.ID]
		if mark.stamp != b.stamp {
			b.Fail("the phi has no value for the predecessor %s", e.Block.Label())
		}
		b.values = append(b.values, list[mark.index].value)
	}
	phi.SetArgs(b.values...)
	b.resetMarks()
	for _, e := range phi.Block.Preds {
		b.marks[e.Block.ID].stamp = b.stamp
	}
	for _, in := range list {
		if b.marks[in.from.ID].stamp != b.stamp {
			b.Fail("the phi has a value for block %s, which is no predecessor", in.from.Label())
		}
	}
}

// surelyDiffer allows for each mention of a compound constant making new values.
func (b *Builder) surelyDiffer(x, y *ir.Value) bool {
	return x != y && (x.Op != y.Op || x.Op != ir.OpConstParts && x.Block != b.Func.Entry())
}

// An Arm is one case of a switch.
type Arm struct {
	Value *ir.Value
	To    *ir.Block
}

// Switch ends the block with a switch that has one successor for each distinct target. It reorders arms.
func (b *Builder) Switch(x *ir.Value, otherwise *ir.Block, arms []Arm) {
	if !x.Type.IsInt() {
		b.Fail("a switch needs an integer, not %s", x.Type)
	}
	for _, arm := range arms {
		if arm.Value.Op != ir.OpConst || arm.Value.Type != x.Type {
			b.Fail("the cases of this switch must be constants of type %s", x.Type)
		}
	}
	slices.SortFunc(arms, func(p, q Arm) int {
		if x.Type.IsWord() {
			return cmp.Compare(p.Value.Imm, q.Value.Imm)
		}
		return p.Value.Big().Cmp(q.Value.Big())
	})
	for i := 1; i < len(arms); i++ {
		if arms[i].Value == arms[i-1].Value {
			b.Fail("the switch has two cases for %s", arms[i].Value.Big())
		}
	}
	if !x.Type.IsWord() {
		x = b.numberArms(x, arms)
	}
	b.resetMarks()
	b.marks[otherwise.ID] = blockMark{b.stamp, 0}
	targets, cases := []*ir.Block{otherwise}, make([]ir.Case, 0, len(arms))
	for _, arm := range arms {
		mark := &b.marks[arm.To.ID]
		if mark.stamp != b.stamp {
			*mark, targets = blockMark{b.stamp, len(targets)}, append(targets, arm.To)
		}
		if mark.index != 0 {
			cases = append(cases, ir.Case{Value: arm.Value.Imm, Succ: mark.index})
		}
	}
	b.Builder.Switch(x, cases, targets)
}

// numberArms turns a switch on a wide integer into one on the number of the arm that matches.
func (b *Builder) numberArms(x *ir.Value, arms []Arm) *ir.Value {
	number := b.Func.Int(ir.I32, int64(len(arms)))
	for i := range arms {
		own := b.Func.Int(ir.I32, int64(i))
		number = b.Select(b.ICmp(ir.EQ, x, arms[i].Value), own, number)
		arms[i].Value = own
	}
	return number
}

// checkLifetimes removes each marker that does not cover one whole alloca,
// and with it all the markers of the allocas that it might refer to.
func (b *Builder) checkLifetimes() {
	var work []*ir.Value
	for _, marker := range b.lifetimes {
		if p := marker.Arg(0); p.Op != ir.OpAlloca || marker.Imm < p.Imm ||
			p.NumArgs() > 0 && marker.Imm != wholeObject {
			work = append(work, p)
		}
		marker.Imm = 0
	}
	if len(work) == 0 {
		return
	}
	spoiled, anyAlloca := map[*ir.Value]bool{}, false
	for len(work) > 0 {
		p := slicex.Pop(&work)
		if spoiled[p] {
			continue
		}
		spoiled[p], anyAlloca = true, anyAlloca || p.Type == ir.Ptr && (p.Op == ir.OpLoad || p.IsCall())
		if p.Op == ir.OpPhi || p.Op.IsPure() {
			work = p.AppendArgs(work)
		}
	}
	for _, marker := range b.lifetimes {
		if anyAlloca || spoiled[marker.Arg(0)] {
			marker.Remove()
		}
	}
}
