package opt

import (
	"sort"

	"github.com/irwasm/irwasm/ir"
)

// deepestAccessType bounds the walk down a type graph, which bad input could make a cycle.
const deepestAccessType = 64

// typesMayAlias reports whether the source language lets two accesses touch the
// same bytes: whether one of them can be to a part of the other's object.
func typesMayAlias(x, y *ir.AccessTag) bool {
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
func descend(outer, inner *ir.AccessTag) (root *ir.AccessType, reached, may bool) {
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
