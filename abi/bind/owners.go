package bind

// This file decides who owns each value of a call. A wrong guess would corrupt memory, so where
// C's habits differ the file must say.

import (
	"cmp"
	"slices"
	"strings"
)

// owner reads a word that is true, false or the name of a handle.
func (f *function) owner(d *draft, word string) *Owner {
	n := f.take(d.rule, word)
	if n == nil || n.Value == false {
		return nil
	} else if n.Value == true {
		return &Owner{}
	}
	e := f.expr(n, n.Value, f)
	if e.Op != Read || e.Value.Form != Object || e.Value == d.Value ||
		word == "borrowed" && (e.Value.Origin != Caller || e.Value == f.Return) {
		f.failf(n, "%s takes true, false or another parameter of %s that is a handle", word, f.title)
		return &Owner{}
	}
	return &Owner{e.Value}
}

func (f *function) readOwners(d *draft) {
	switch {
	case f.incoming || d.Form <= Flag || d.Origin == Fixed || d.Origin == Key:
	case d.Origin == Room && d.Form == Object:
		d.Free = cmp.Or(f.freeHelper(d.rule), d.Handle.free)
		f.noteFree(d)
	case d.Origin == Room:
		d.Borrowed = &Owner{f.lender()}
	case d.fromC && d.Form != Address:
		if f.readResultOwner(d); d.Free != nil && d != f.result {
			f.readFailure(d, d.rule.word("out"))
		}
	case d.Form == Object:
		if n := d.rule.word("consumed"); n != nil {
			if d.Consumed = f.owner(d, "consumed"); d.Consumed != nil && !d.IsFreed() {
				f.readFailure(d, n)
			}
		}
		if d.Invalidates = f.flag(d.rule, "invalidates"); d.Consumed == nil {
			d.Kept = f.owner(d, "kept")
		}
	case d.Form != Address:
		if d.Kept = f.owner(d, "kept"); d.Form == List {
			d.Borrowed = &Owner{f.lender()} // for what C stores there
		}
	}
}

// lender returns the first handle among the arguments, or nil.
func (f *function) lender() *Value {
	if i := slices.IndexFunc(f.Args, func(v *Value) bool { return v.Form == Object && v.Origin == Caller }); i >= 0 {
		return f.Args[i]
	}
	return nil
}

// noteFree refuses one function for both the structs that C allocates and those that the bindings do.
func (f *function) noteFree(d *draft) {
	if d.Form != Object || d.Free == nil {
		return
	}
	first := cmp.Or(f.firstFreed[d.Free], d)
	room, returned := first, d
	if d.Origin == Room {
		room, returned = d, first
	}
	if f.firstFreed[d.Free] = first; room.Origin == Room && returned.Origin != Room {
		f.failf(room.rule.word("out"), "%s frees %s, so it would free %s twice: give that a free of its own",
			d.Free.Name, returned.what, room.what)
	}
}

// readResultOwner decides who frees what C returns or stores.
func (f *function) readResultOwner(d *draft) {
	const advice = `say free = "FUNCTION" or borrowed = true`
	var told *Node // the last of the words that say
	for _, table := range d.rule {
		told = cmp.Or(table.Child("free"), table.Child("borrowed"), table.Child("survives"), told)
	}
	d.Writable, d.Borrowed, d.Free = false, f.owner(d, "borrowed"), f.freeHelper(d.rule)
	_, isConst := f.target(d.source)
	if told == nil && isConst || told != nil && told.Key == "borrowed" && told.Value != false {
		d.Free = nil
	} else if d.Borrowed = nil; d.Form == Object {
		d.Free = cmp.Or(d.Free, d.Handle.free)
	}
	switch f.noteFree(d); {
	case told != nil && d.Borrowed == nil && d.Free == nil:
		f.failf(told, "%s is not borrowed, so it needs a function that will free it", d.what)
	case told != nil || isConst:
	case d.Form != Object && len(d.rule) > 0:
		f.failf(d.rule[len(d.rule)-1], "%s may be the caller's to free, or stay C's: %s", d.what, advice)
	case d.Form != Object:
		d.Form = Address
		f.warnf("%s is left an address, since it may be the caller's to free: in a bind file, %s", d.what, advice)
	case d.Free != nil && (d != f.result || f.takesPointers() || !f.returnsNew(f.definitions[f.Name])):
		d.Handle.undecided, d.Free = append(d.Handle.undecided, d.what), nil
	}
	holdsLoans := d.Form == Object && d.Free == nil || d.Form == List
	if holdsLoans && (d.Borrowed == nil || d.Borrowed.Value == nil) {
		d.Borrowed = &Owner{f.lender()}
	}
}

// takesPointers reports whether any argument could lead C to an object that would own the result.
func (f *function) takesPointers() bool {
	leads := func(v *Value) bool { return v.Form == Object || v.Form == Address }
	return slices.ContainsFunc(f.Args, func(v *Value) bool { return leads(v) || v.Elem != nil && leads(v.Elem) })
}

// reportUndecided gives one error for each type, since a pattern can mend many functions.
func (c *checker) reportUndecided() {
	for _, h := range c.Handles {
		if len(h.undecided) > 0 {
			c.failf(h.table.Child("free"), "a %s may be the caller's to free, or stay C's: say borrowed = false "+
				"or true for %s", h.Name, strings.Join(h.undecided, ", "))
		}
	}
}

// readFailure decides what a call that fails has done with a value whose owner it changes, as the word at says.
func (f *function) readFailure(d *draft, at *Node) {
	told := d.rule.word("survives")
	switch d.Survives = f.flag(d.rule, "survives"); {
	case f.result == nil:
	case told == nil:
		f.failf(at, "if the call fails, C may have freed %s: say survives = true or false", d.what)
	case !d.Survives && f.result.rule.word("ok") == nil:
		f.failf(told, "survives = false needs an ok for %s, to tell when the call has failed", f.result.what)
	}
}
