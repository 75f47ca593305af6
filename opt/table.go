package opt

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A table maps the values of one function to T by ID. It grows as values are
// added, which moves its entries, and keeps its memory between functions.
type table[T any] struct{ entries []T }

func (t *table[T]) reset(f *ir.Function) { t.entries = slicex.Zeroed(t.entries, f.NumValues()) }

func (t *table[T]) get(v *ir.Value) (entry T) {
	if int(v.ID) < len(t.entries) {
		entry = t.entries[v.ID]
	}
	return entry
}

func (t *table[T]) at(v *ir.Value) *T {
	if missing := int(v.ID) + 1 - len(t.entries); missing > 0 {
		t.entries = append(t.entries, make([]T, missing)...)
	}
	return &t.entries[v.ID]
}

func (t *table[T]) set(v *ir.Value, entry T) { *t.at(v) = entry }
