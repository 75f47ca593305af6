package ir

import "slices"

// A Function is a declaration, or a definition if it has blocks.
type Function struct {
	Global
	Sig   *Type
	Attrs *Attrs // never nil; replaced, not changed in place
	Conv  string // LLVM's name for the calling convention; empty for C
	// ReadWithThreads says that its reader met an atomic operation or an intrinsic for threads.
	ReadWithThreads bool

	ImportModule, ImportName, ExportName string // the wasm-* string attributes
	CPU, Features                        string // the target-cpu and target-features string attributes
	Personality                          *Global
	Hooks                                *Hooks // nil if it has none; replaced, not changed in place

	Params []*Value
	Blocks []*Block // the first is the entry, which has no predecessors

	// CalleeAttrs, while set, says what the effect queries on this function's
	// calls know of a callee. It lets parallel passes use inferred attributes
	// before those are stored in the callee.
	CalleeAttrs func(callee *Function) *Attrs

	Trail *Trail // nil unless debug information is wanted

	defined   bool
	consts    constPool
	names     []string // by value ID
	numValues int32
	numBlocks int32
	storage
	recycler *recycler
}

// Hooks are the instrument-function-* attributes: the names of functions that are yet
// to be called on entry and exit. The Inlined ones are added after inlining.
type Hooks struct{ Entry, Exit, InlinedEntry, InlinedExit string }

// IsDefined reports whether f has a body. Another goroutine may be changing or releasing it.
func (f *Function) IsDefined() bool { return f.defined }

// AsksForImport reports whether f names the import that it is to be if no input defines it.
func (f *Function) AsksForImport() bool { return f.ImportModule != "" || f.ImportName != "" }

// Entry returns the entry block.
func (f *Function) Entry() *Block { return f.Blocks[0] }

// NumValues returns a bound on value IDs, for tables indexed by them.
func (f *Function) NumValues() int { return int(f.numValues) }

// NumBlocks returns a bound on block IDs, for tables indexed by them.
func (f *Function) NumBlocks() int { return int(f.numBlocks) }

// setArgs gives operands to a value that has none.
func (f *Function) setArgs(v *Value, args []*Value) {
	if cap(v.args) < len(args) {
		v.args = f.newUses(len(args))
	}
	v.args = v.args[:len(args)]
	for i, arg := range args {
		v.args[i].user = v
		v.args[i].Set(arg)
	}
}

// NewParam returns a parameter value that is not yet in Params.
func (f *Function) NewParam(t *Type) *Value { return f.newValue(OpParam, t) }

// SetSignature gives f a new type, attributes and parameter values.
// The caller replaces the uses of parameters that are left out.
func (f *Function) SetSignature(sig *Type, attrs *Attrs, params []*Value) {
	f.Sig, f.Attrs, f.Params = sig, attrs, params
	for i, p := range params {
		p.Imm = uint64(i)
	}
}

// NewBlock appends an empty block. The first one makes f a definition and creates its Params.
func (f *Function) NewBlock() *Block {
	if !f.defined {
		f.defined = true // written once, so that other goroutines may read it
	}
	if len(f.Blocks) == 0 && f.Params == nil {
		params := make([]*Value, len(f.Sig.Params()))
		for i, t := range f.Sig.Params() {
			params[i] = f.NewParam(t)
			params[i].Pos = f.Pos
		}
		f.SetSignature(f.Sig, f.Attrs, params)
	}
	b := f.freshBlock(int(min(max(f.numBlocks/2, 1), maxSlab)))
	b.ID, b.Func = f.numBlocks, f
	b.Succs, b.Preds = b.ownEdges()
	f.numBlocks++
	f.Blocks = append(f.Blocks, b)
	return b
}

// DropBody makes f a declaration and frees its body.
func (f *Function) DropBody() {
	f.ReleaseBody()
	f.defined = false
}

// ReleaseBody frees the body of f, which still counts as a definition until [Function.DropBody].
func (f *Function) ReleaseBody() {
	f.Params, f.Blocks, f.Personality, f.consts, f.names = nil, nil, nil, constPool{}, nil
	f.storage, f.numValues, f.numBlocks = storage{}, 0, 0
}

// NameOf returns the name that v had in the source, or "".
func (f *Function) NameOf(v *Value) string {
	if int(v.ID) < len(f.names) {
		return f.names[v.ID]
	}
	return ""
}

// SetName names a parameter or instruction for messages and printing. Names need not be unique.
func (f *Function) SetName(v *Value, name string) {
	if len(f.names) <= int(v.ID) {
		if cap(f.names) <= int(v.ID) { // room for the values that are reserved too
			f.names = slices.Grow(f.names, max(f.NumValues()+len(f.values.room), 2*len(f.names))-len(f.names))
		}
		f.names = f.names[:v.ID+1]
	}
	f.names[v.ID] = name
}

// SortBlocks removes unreachable blocks, puts the rest in reverse postorder and
// numbers them in that order. It reports whether it removed any.
func (f *Function) SortBlocks() bool {
	const unreached = -1
	n := len(f.Blocks)
	if n > 1 {
		for _, b := range f.Blocks {
			b.ID = unreached
		}
		order := f.markReachable()
		for _, b := range f.Blocks {
			if b.ID == unreached {
				b.KeepSuccs()
			}
		}
		for _, b := range f.Blocks {
			for b.ID == unreached && b.last != nil {
				b.last.Remove()
			}
		}
		f.Blocks = order
	}
	for i, b := range f.Blocks {
		b.ID = int32(i)
	}
	f.numBlocks = int32(len(f.Blocks))
	return len(f.Blocks) < n
}

// markReachable returns the reverse postorder of blocks whose IDs start negative.
// Meanwhile an ID counts the successors that are left to visit.
func (f *Function) markReachable() []*Block {
	// Finished blocks fill the array from its end, and the search stack from its start.
	order := make([]*Block, len(f.Blocks))
	depth, done := 1, len(order)
	order[0] = f.Entry()
	order[0].ID = int32(len(order[0].Succs))
	for depth > 0 {
		b := order[depth-1]
		if b.ID == 0 {
			depth, done = depth-1, done-1
			order[done] = b
			continue
		}
		b.ID--
		if next := b.Succ(int(b.ID)); next.ID < 0 {
			next.ID = int32(len(next.Succs))
			order[depth] = next
			depth++
		}
	}
	return order[done:]
}

// Compact drops unused constants, numbers the values densely in block order and
// lets removed values be reused. No pointer to a removed value or an unused
// constant, and no table indexed by value ID, may be kept across it.
func (f *Function) Compact() {
	f.compactConstants()
	for f.removed != nil {
		v := f.removed
		f.removed, v.next, f.free = v.next, f.free, v
	}
	oldNames := f.names
	f.names, f.numValues = make([]string, 0, len(oldNames)), 0
	f.eachValue(func(v *Value) {
		old := int(v.ID)
		v.ID = f.numValues
		f.numValues++
		if old < len(oldNames) && oldNames[old] != "" {
			f.SetName(v, oldNames[old])
		}
	})
}

func (f *Function) compactConstants() {
	p, before := &f.consts, len(f.consts.all)
	for _, v := range slices.Backward(p.all) {
		if !v.IsUsed() {
			v.truncateArgs(0)
			v.Op, v.Aux, v.next, f.free = OpInvalid, nil, f.free, v
			f.live--
		}
	}
	if p.all = slices.DeleteFunc(p.all, func(v *Value) bool { return v.Op == OpInvalid }); len(p.all) < before {
		p.rehash(len(p.slots))
	}
}
