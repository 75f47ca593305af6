package opt

import "github.com/irwasm/irwasm/ir"

// A location is some bytes of memory.
type location struct {
	base         *ir.Value // the address is base + offset
	root         *ir.Value // see rootOf
	offset, size int64
	tag          *ir.AccessTag
}

// unknownSize reaches beyond the end of any object.
const unknownSize = 1 << 40

func (l location) end() int64 { return l.offset + l.size }

// untyped returns l for asking about two stores. Types only say that a load does not read what a store wrote.
func (l location) untyped() location {
	l.tag = nil
	return l
}

func hasTypeTag(v *ir.Value) bool {
	_, tagged := v.Aux.(*ir.AccessTag)
	return tagged
}

// covers reports whether l is sure to hold every byte of other.
func (l location) covers(other location) bool {
	return l.base == other.base && l.size < unknownSize && l.offset <= other.offset && other.end() <= l.end()
}

// aliases answers which accesses may touch the same memory. It compares two
// pointers as of one moment: an instruction in both stands for one value.
type aliases struct {
	*body
	uses   table[cachedUse] // of fresh objects
	walker useWalker
}

type cachedUse struct {
	pointerUse
	valid bool
}

// aliases returns the analysis for the function as it is now. It stays right
// under rewrites that let no more pointers escape.
func (c *body) aliases() *aliases {
	a := &c.scratch.aliasing
	a.body = c
	a.uses.reset(c.f)
	return a
}

func (a *aliases) at(p *ir.Value, size int64) location {
	base, offset := splitOffset(a.f, p)
	return location{base: base, root: rootOf(a.f, base), offset: offset, size: size}
}

// around returns all that can be reached from p by an offset.
func (a *aliases) around(p *ir.Value) location {
	l := a.at(p, 2*unknownSize)
	l.offset = -unknownSize
	return l
}

// accessed returns what a load reads, or what a store, copy or fill writes.
func (a *aliases) accessed(v *ir.Value) location {
	base, offset := splitOffset(a.f, v.Arg(0))
	tag, _ := v.Aux.(*ir.AccessTag)
	return location{base, rootOf(a.f, base), offset, accessSize(v), tag}
}

// source returns what a copy reads.
func (a *aliases) source(v *ir.Value) location { return a.at(v.Arg(1), accessSize(v)) }

func accessSize(v *ir.Value) int64 {
	switch {
	case v.Op == ir.OpLoad:
		return v.Type.StoreSize()
	case v.Op == ir.OpStore:
		return v.Arg(1).Type.StoreSize()
	case v.Arg(2).IsWordConst():
		return int64(v.Arg(2).Imm)
	}
	return unknownSize
}

// argument returns what a call can reach through argument i.
func (a *aliases) argument(call ir.Call, i int) location {
	if call.ArgPassing(i) == ir.ByCopy {
		size, _ := call.ArgBlock(i)
		return a.at(call.Arg(i), size)
	}
	return a.around(call.Arg(i))
}

func (a *aliases) usesOf(root *ir.Value) pointerUse {
	cached := a.uses.get(root)
	if !cached.valid {
		cached = cachedUse{a.walker.walk(root), true}
		a.uses.set(root, cached)
	}
	return cached.pointerUse
}

// isUnescaped reports whether only this function's own instructions can reach the object.
func (a *aliases) isUnescaped(root *ir.Value) bool {
	return a.f.ObjectOf(root).Fresh && !a.usesOf(root).escapes
}

// mayBeShared reports whether another thread may be using the object, and so would notice a write that is added.
func (a *aliases) mayBeShared(root *ir.Value) bool { return a.m.SharedMemory && !a.isUnescaped(root) }

func (a *aliases) overlap(x, y location) bool { return a.mayMeet(&x, &y) }

func (a *aliases) mayMeet(x, y *location) bool {
	switch {
	case x.base == y.base:
		return x.offset < y.offset+y.size && y.offset < x.offset+x.size
	case x.root != y.root && (a.cannotReach(x.root, y.root) || a.cannotReach(y.root, x.root)):
		return false
	case x.tag != nil && y.tag != nil && !x.tag.MayAlias(y.tag):
		return false
	}
	if distance, ok := indexDistance(x.base, y.base); ok {
		return x.offset < y.end()+distance && y.offset+distance < x.end()
	}
	return true
}

// cannotReach reports whether no pointer derived from other points into the object of root.
func (a *aliases) cannotReach(root, other *ir.Value) bool {
	if root.Op == ir.OpLoad || root.Op == ir.OpPhi { // most roots
		return false
	}
	o := a.f.ObjectOf(root)
	switch {
	case !o.Identified:
		return false
	case a.f.ObjectOf(other).Identified, o.Fresh && (other.Op == ir.OpParam || other.IsConstant()):
		return true
	case other.Op != ir.OpLoad && other.Op != ir.OpParam && other.Op != ir.OpIntToPtr && !other.IsCall() &&
		other.Op != ir.OpPhi && other.Op != ir.OpSelect:
		return false
	case root.Op == ir.OpGlobal:
		// A slot that promote has had to leave in memory may hold any address.
		return a.unaddressed[root.Global()] &&
			(other.Op == ir.OpParam || other.Op == ir.OpLoad && other.Arg(0).Op != ir.OpAlloca)
	}
	if root.IsCall() && a.comesBefore(other, root) {
		return true
	}
	use := a.usesOf(root)
	return !use.escapes && (!use.merged || other.Op == ir.OpLoad || other.Op == ir.OpIntToPtr)
}

// comesBefore reports whether x is sure to have got its value before the instruction v ran. It says
// so across blocks only in a pass that has the dominators at hand.
func (a *aliases) comesBefore(x, v *ir.Value) bool {
	if x.Block != v.Block {
		return x.Block != nil && a.domTree != nil && !a.reshaped && a.domTree.Dominates(x.Block, v.Block)
	}
	for n := 0; n < 2*nearby && v != nil && v != x; n++ {
		v = v.Prev()
	}
	return v == x
}

// indexDistance returns q - p for two elements of an array whose indexes differ by a constant.
func indexDistance(p, q *ir.Value) (distance int64, ok bool) {
	if p.Op != ir.OpPtrAdd || q.Op != ir.OpPtrAdd || p.Arg(0) != q.Arg(0) {
		return 0, false
	}
	linear := func(offset *ir.Value) (index *ir.Value, scale, addend uint64) {
		index, scale = asMultiple(offset)
		if inner, c := withConst(index, ir.OpAdd); inner != nil {
			return inner, scale, c * scale
		}
		return index, scale, 0
	}
	i, iScale, iAddend := linear(p.Arg(1))
	j, jScale, jAddend := linear(q.Arg(1))
	return int64(int32(jAddend - iAddend)), i == j && iScale == jScale
}

// effect returns what the instruction v may do to l, of the effects that are asked for.
func (a *aliases) effect(v *ir.Value, l location, asked ir.Access) (found ir.Access) {
	if l.root.Op == ir.OpGlobal && a.f.ObjectOf(l.root).Constant {
		asked &^= ir.Writes
	}
	note := func(access ir.Access, touched func(*ir.Value) location) {
		if access&asked != 0 && a.overlap(touched(v), l) {
			found |= access
		}
	}
	switch v.Op {
	case ir.OpLoad:
		note(ir.Reads, a.accessed)
	case ir.OpStore, ir.OpMemSet:
		note(ir.Writes, a.accessed)
	case ir.OpMemCopy, ir.OpMemMove:
		note(ir.Writes, a.accessed)
		note(ir.Reads, a.source)
	case ir.OpLifetimeStart, ir.OpLifetimeEnd:
		if asked&ir.Writes != 0 && a.overlap(a.around(v.Arg(0)), l) {
			found = ir.Writes
		}
	case ir.OpStackRestore:
		if l.root.Block != nil && !l.root.IsStaticAlloca() {
			found = ir.Writes
		}
	case ir.OpCall, ir.OpInvoke:
		found = a.callEffect(v.Call(), l, asked)
	default:
		if found = v.Access(); found != 0 && a.isUnescaped(l.root) {
			found = 0
		}
	}
	return found & asked
}

func (a *aliases) callEffect(call ir.Call, l location, asked ir.Access) (found ir.Access) {
	if other := call.OtherAccess() & asked; other != 0 && !a.isUnescaped(l.root) {
		found = other
	}
	for i := 0; found != asked && i < call.NumArgs(); i++ {
		if access := call.ArgAccess(i) & asked; access&^found != 0 && a.overlap(a.argument(call, i), l) {
			found |= access
		}
	}
	return found
}

func (a *aliases) mayWrite(v *ir.Value, l location) bool { return a.effect(v, l, ir.Writes) != 0 }
