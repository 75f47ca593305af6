package interp

// What the attributes of a call guarantee while it runs.

import (
	"fmt"

	"github.com/irwasm/irwasm/ir"
)

// A provenance is an object, and the arguments of calls that a pointer to it is based on, the innermost first.
type provenance struct {
	object *object
	// The rest is zero for the pointer that the allocation gave.
	parent *provenance
	call   *frame
	attrs  ir.Attr
	// touched records for noalias how each byte has been accessed, by its offset.
	touched map[int]touch
}

// A touch has the effects of accesses through the argument, and above those the effects of others.
type touch ir.Access

const byOthers = 2 // the shift

const (
	pointerAttrs = ir.NoAlias | ir.NoRead | ir.NoWrite | ir.NoCapture | ir.CapturedByRetOnly
	visibleAttrs = ir.NoArgRead | ir.NoArgWrite | ir.NoOtherRead | ir.NoOtherWrite
	// deepestJudged is how many calls with such attributes an access is held to, so that recursion stays linear.
	deepestJudged = 16
)

// outlived skips the calls that have returned. It stops at one that was not to keep the pointer.
func (p *provenance) outlived() (_ *provenance, escaped bool) {
	for ; p != nil && p.call != nil && p.call.ended; p = p.parent {
		if p.attrs&(ir.NoCapture|ir.CapturedByRetOnly) != 0 {
			return p, true
		}
	}
	return p, false
}

// hidesAddress reports whether p is based on an argument whose address the callee was not to look at.
func (p *provenance) hidesAddress() bool {
	return p != nil && (p.attrs&(ir.NoCapture|ir.CapturedByRetOnly) != 0 || p.parent.hidesAddress())
}

// lend returns a pointer argument as the callee sees it.
func (m *Machine) lend(f *frame, p Value, attrs ir.Attr) Value {
	parent, escaped := p.from.outlived()
	if p.from == nil && m.Mode == AllChoices && m.objectOf(p) != nil {
		parent = &m.objectOf(p).self
	}
	if parent == nil || escaped || attrs&pointerAttrs == 0 && f.attrs&visibleAttrs == 0 {
		return p
	}
	p.from, f.restricts = &provenance{object: parent.object, parent: parent, call: f, attrs: attrs}, true
	if attrs&ir.NoAlias != 0 {
		p.from.touched, f.unaliased = map[int]touch{}, append(f.unaliased, p.from)
	}
	return p
}

// giveBack returns a result as the caller sees it.
func giveBack(f *frame, v Value) Value {
	if v.parts() != nil {
		parts := make([]Value, len(v.parts()))
		for i, part := range v.parts() {
			parts[i] = giveBack(f, part)
		}
		return compound(parts)
	}
	if p, _ := v.from.outlived(); p != nil && p.call == f && p.attrs&ir.NoCapture == 0 {
		v.from = p.parent
	}
	return v
}

func forbids(attrs ir.Attr, effect ir.Access, noRead, noWrite ir.Attr) bool {
	return effect == ir.Reads && attrs&noRead != 0 || effect == ir.Writes && attrs&noWrite != 0
}

// judgeByAttributes is as judge. A function that is not to read memory may still read what it has written.
func (m *Machine) judgeByAttributes(a *access, o *object, at int) (problem string, poisons bool) {
	p, escaped := a.at.from.outlived()
	switch {
	case escaped:
		return fmt.Sprintf("through a pointer that @%s was not to capture", p.call.f.Name), false
	case m.frame == nil, p == nil && m.Mode != AllChoices: // it may be based on any argument
		return "", false
	}
	for f, n := m.frame.restricted, 0; f != nil && f.start >= o.born && n < deepestJudged; f, n = f.outer(), n+1 {
		var through *provenance
		forbidden := forbids(f.attrs, a.effect, ir.NoOtherRead, ir.NoOtherWrite)
		if p != nil && p.call == f {
			through = p
			forbidden = forbids(f.attrs, a.effect, ir.NoArgRead, ir.NoArgWrite) ||
				forbids(p.attrs, a.effect, ir.NoRead, ir.NoWrite)
			p, _ = p.parent.outlived()
		}
		switch {
		case forbidden && (a.effect == ir.Writes || o.written <= f.start || m.Mode == AllChoices):
			return fmt.Sprintf("in %v, which the attributes of @%s rule out", o, f.f.Name), true
		case f.isTail && o.owner != nil && o.owner == f.caller:
			return fmt.Sprintf("in an alloca of the function that called @%s with `tail`", f.f.Name), false
		}
		for _, param := range f.unaliased {
			if param.object == o && m.conflicts(param, param == through, a, at) {
				return fmt.Sprintf("in %v, which @%s reaches both through a noalias argument and in another way",
					o, f.f.Name), false
			}
		}
	}
	return "", false
}

// outer returns the next call outside f whose attributes restrict accesses.
func (f *frame) outer() *frame {
	if f.caller == nil {
		return nil
	}
	return f.caller.restricted
}

// conflicts records an access, and reports whether a byte has now been reached in both ways and written.
func (m *Machine) conflicts(param *provenance, through bool, a *access, at int) bool {
	own := touch(a.effect)
	if !through {
		own <<= byOthers
	}
	for i := at; i < at+int(a.size); i++ {
		all := param.touched[i] | own
		inside, outside := ir.Access(all)&ir.ReadsWrites, ir.Access(all>>byOthers)
		if inside != 0 && outside != 0 && (inside|outside)&ir.Writes != 0 {
			return true
		}
		if a.effect == ir.Writes || m.Mode != OneChoice {
			param.touched[i] = all
		}
	}
	return false
}

// admit applies the attributes of an argument or a result, of type t. The role is for messages.
func (m *Machine) admit(v Value, t *ir.Type, attrs *ir.ParamAttrs, nullIsValid bool, role func() string) Value {
	if t.IsWord() && v.poison == 0 && m.rulesOut(v, t, attrs) {
		v = Value{poison: m.here()}
	}
	size := attrs.Dereferenceable
	if attrs.Has(ir.SRet | ir.ArgumentMemoryKind) {
		size = max(size, attrs.Size)
	}
	if (attrs.Has(ir.NoUndef) || size > 0) && v.firstUndefined() != nil {
		m.requireDefined(v, role()+", which is noundef,")
	}
	if size == 0 || nullIsValid && v.bits+uint64(size) <= lowBytes {
		return v
	}
	if o := m.objectOf(v); o == nil || o.released || (o.global == nil || !o.global.IsDeclaration()) &&
		(o.offsetOf(v) < 0 || o.offsetOf(v)+size > int64(o.size)) {
		m.undefined("%s does not point at the %d bytes that its attributes claim", role(), size)
	}
	return v
}

// rulesOut reports whether nonnull, align or range make a word poison.
func (m *Machine) rulesOut(v Value, t *ir.Type, attrs *ir.ParamAttrs) bool {
	r, aligns := attrs.Range, attrs.Align > 0 && !attrs.Has(ir.ByVal)
	if v.undef != 0 {
		return m.Mode == AllChoices && (attrs.Has(ir.NonNull) || aligns || r.Lo != r.Hi)
	}
	return attrs.Has(ir.NonNull) && v.bits == 0 || aligns && v.bits%uint64(attrs.Align.Bytes()) != 0 ||
		r.Lo != r.Hi && (v.bits-r.Lo)&t.Mask() >= (r.Hi-r.Lo)&t.Mask()
}
