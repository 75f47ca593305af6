package ir

import "sort"

// deepestAccessType bounds the walk down a type graph, which bad input could make a cycle.
const deepestAccessType = 64

// MayAlias reports whether a load with one tag may read what a store with the other wrote: whether one
// access can be to a part of the other's object. Any two stores may overlap, since storage can change its type.
func (x *AccessTag) MayAlias(y *AccessTag) bool {
	if x == y {
		return true
	}
	xRoot, reached, may := descend(x, y)
	if reached {
		return may
	}
	yRoot, reached, may := descend(y, x)
	if reached {
		return may
	}
	return xRoot != yRoot // separate type systems say nothing of each other
}

// descend follows outer's access from its base type through the enclosing fields
// to the root. If it passes inner's base type, it says whether they are the same field.
func descend(outer, inner *AccessTag) (root *AccessType, reached, may bool) {
	t, offset := outer.Base, outer.Offset
	for range deepestAccessType {
		if t == inner.Base {
			return nil, true, offset == inner.Offset || t == outer.Access || t == inner.Access
		}
		if len(t.Fields) == 0 {
			return t, false, false
		}
		after := sort.Search(len(t.Fields), func(i int) bool { return t.Fields[i].Offset > offset })
		field := t.Fields[max(after-1, 0)]
		t, offset = field.Type, offset-field.Offset
	}
	return nil, true, true
}
