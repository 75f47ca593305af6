// Package slicex has the operations on slices that passes use to reuse their memory and to keep work lists.
package slicex

import "slices"

// WithRoom returns an empty slice that can hold n elements, in the memory of s if they fit.
// New memory has some to spare, since the next function may be a little larger.
func WithRoom[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n+n/2)
	}
	return s[:0]
}

// Zeroed returns n zero elements, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return WithRoom(s, n)[:n]
	}
	s = s[:n]
	clear(s)
	return s
}

// Doubled returns s with room for another element.
// append would grow a long list by a quarter, and so copy it five times over.
func Doubled[T any](s []T) []T {
	if len(s) == cap(s) {
		return slices.Grow(s, len(s)+1)
	}
	return s
}

// Pop removes and returns the last element.
func Pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// Shift removes and returns the first element.
func Shift[T any](queue *[]T) T {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}

// Extended returns s with a zero element at its end. Setting the fields of a large struct there is
// faster than appending a literal, which is copied before the processor has finished writing it.
func Extended[T any](s []T) []T {
	s = Doubled(s)[:len(s)+1]
	var zero T
	s[len(s)-1] = zero
	return s
}
