package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A table maps the values of one function to T by ID. It grows as values are
// added, which moves its entries, and keeps its memory between functions.
type table[T any] struct{ entries []T }

func (t *table[T]) reset(f *ir.Function) { t.entries = zeroed(t.entries, f.NumValues()) }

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

// zeroed returns n zero elements, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// doubled returns s with room for another element. append would grow a long list by a quarter, and so copy it five times over.
func doubled[T any](s []T) []T {
	if len(s) == cap(s) {
		return slices.Grow(s, len(s)+1)
	}
	return s
}
