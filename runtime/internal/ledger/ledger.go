// Package ledger writes the statements with which a wrapper keeps account of who owns what. They are
// the same in JavaScript and Go: calls of the machine m, in js/lives.js and gobind/_support/life.go.
package ledger

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
)

// Variables are the names that a wrapper has for one value. Only Raw is always there.
type Variables struct {
	What   string // its name in messages, quoted
	Given  string // as the host has it
	Raw    string // as C has it: an address, or for a plain value that value
	Count  string // of its elements
	Slot   string // its address, if C gets that
	Life   string // of a handle
	Loans  string // what frees an argument that is kept
	Update string // a function that copies a list back
}

// A Language adds to the body of a wrapper.
type Language interface {
	// Let returns a new variable with the given value.
	Let(name, value string) string
	// Do adds a statement.
	Do(format string, args ...any)
	// Helper spells an export, as the machine takes it.
	Helper(*bind.Helper) string
}

// A Ledger has the variables of one wrapper.
type Ledger map[*bind.Value]*Variables

// Owner returns the life of an owner.
func (l Ledger) Owner(owner *bind.Owner) string {
	if owner == nil || owner.Value == nil || l[owner.Value] == nil || l[owner.Value].Life == "" {
		return "m.forever" // which an output also stands in for until it exists
	}
	return l[owner.Value].Life
}

// Counted checks that a count fits the type t.
func Counted(count string, t *iface.Type, what string) string {
	bits := t.Bits
	if t.Kind == iface.Signed {
		bits--
	}
	if bits >= 32 {
		return count
	}
	return fmt.Sprintf("m.counted(%s, 0, %d, %s)", count, int64(1)<<bits-1, what)
}

// SlotSize returns the room for what C stores through a pointer. That for a pointer suits any layout.
func SlotSize(v *bind.Value) int64 {
	if v.Form > bind.Flag {
		return 8
	}
	return v.Type.Size
}

// Release comes just before the call. It ends the handles that C will free, once nothing else can refuse the call.
func (l Ledger) Release(w Language, c *bind.Call) {
	for _, v := range c.Args {
		if v.Consumed != nil {
			w.Do("m.checkOwned(%s, %s, %s)", l[v].Life, l.Owner(v.Consumed), l[v].What)
		}
		if v.Invalidates || v.Consumed != nil && v.EndsOnFailure() {
			w.Do("m.checkIdle(%s)", l[v].Life)
		}
	}
	for _, v := range c.Args {
		if v.IsFreed() {
			w.Do("m.finish(%s)", l[v].Life)
		}
	}
}

// Settle follows the call, when the slots have been read. It calls fail for a statement that checks the status,
// and that on failure first runs the given ones.
func (l Ledger) Settle(w Language, c *bind.Call, fail func(first []string)) {
	var lost []string
	for _, v := range c.Args {
		if v.Invalidates {
			w.Do("m.invalidate(%s)", l[v].Life)
		}
		if v.Consumed != nil && !v.IsFreed() && v.EndsOnFailure() {
			lost = append(lost, "m.finish("+l[v].Life+")")
		}
	}
	l.acquire(w, c, true)
	if c.Status != nil {
		fail(lost)
	}
	l.acquire(w, c, false)
	for _, v := range c.Args {
		switch x := l[v]; {
		case v.Origin == bind.Room && v.Free != nil:
			w.Do("%s.free = %s", x.Life, w.Helper(v.Free))
		case v.Consumed != nil && !v.IsFreed():
			w.Do("m.adopt(%s, %s)", x.Life, l.Owner(v.Consumed))
		case v.Kept != nil && v.Form == bind.Object:
			w.Do("m.depend(%s, %s)", x.Life, l.Owner(v.Kept))
		case v.Kept != nil:
			w.Do("m.give(%s, %s)", x.Loans, l.Owner(v.Kept))
		}
	}
}

// acquire takes charge of what the call has made: that which survives a failure, or the rest.
func (l Ledger) acquire(w Language, c *bind.Call, survivors bool) {
	for _, v := range append(slices.Clip(c.Args), c.Return) {
		if v == nil || v != c.Return && !v.Slot || v.Survives != survivors {
			continue
		}
		switch x := l[v]; {
		case v.Form == bind.Object && v.Free != nil:
			x.Life = w.Let("life", fmt.Sprintf("m.own(%s, %s)", x.Raw, w.Helper(v.Free)))
			if i := slices.IndexFunc(c.Args, func(arg *bind.Value) bool { return arg.Invalidates }); i >= 0 {
				w.Do("m.split(%s, %s)", x.Life, l[c.Args[i]].Life) // it may have been a part of that
			}
		case v.Form == bind.Object:
			x.Life = w.Let("life", fmt.Sprintf("m.borrow(%s, %s)", x.Raw, l.Owner(v.Borrowed)))
		case v.Free != nil:
			w.Do("m.freeLater(%s, %s)", x.Raw, w.Helper(v.Free))
		}
	}
}
