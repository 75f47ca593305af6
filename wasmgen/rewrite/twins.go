package rewrite

// Merging functions with the same code, as templates and generics make them. Calls go to the
// first of each kind. Only Program.Symbols changes, so each function keeps its own address.

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
)

// mergeTwins takes callees before their callers, so that the callers of twins can be twins too.
func (o *optimizer) mergeTwins(order []*Func) {
	type likeness struct {
		body  uint64
		links string // the type, and what the relocations name
	}
	seed, first, twins := maphash.MakeSeed(), make(map[likeness]*Func, len(order)), make([]*Func, len(o.Funcs))
	var links []byte
	for _, f := range order {
		if f.whole {
			continue
		}
		links = o.appendLinks(f.Type.Append(links[:0]), f, twins)
		key := likeness{maphash.Bytes(seed, f.Def.Body), string(links)}
		if g := first[key]; g == nil {
			first[key] = f
		} else if !f.isRoot() && bytes.Equal(f.Def.Body, g.Def.Body) {
			twins[f.index] = g
		}
	}
	for i := range o.Symbols {
		if s := &o.Symbols[i]; s.Callee != nil && twins[s.Callee.index] != nil {
			s.Callee = twins[s.Callee.index]
		}
	}
}

func (o *optimizer) appendLinks(links []byte, f *Func, twins []*Func) []byte {
	for _, r := range f.Def.Relocs {
		kind, target := byte('s'), f.programIndex(r)
		switch callee := o.calleeAt(f, r); {
		case callee == nil || callee.Indexed:
		case callee == f:
			kind, target = 'r', 0
		case twins[callee.index] != nil:
			kind, target = 'f', twins[callee.index].index
		default:
			kind, target = 'f', callee.index
		}
		links = append(links, kind, byte(r.Type))
		for _, n := range [...]uint32{r.Offset, target, uint32(r.Addend)} {
			links = binary.AppendUvarint(links, uint64(n))
		}
	}
	return links
}
