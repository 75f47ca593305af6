package support

// Who owns each object in C. The JavaScript bindings keep the same accounts, in ../../js/lives.js.

import (
	"context"
	"errors"
	"slices"
)

// A life is what is known of an object in C. One that has an owner is borrowed, and lasts for one era of that.
type life struct {
	m          *machine
	address    uint32
	owner      *life
	since, era uint64
	ended      bool
	foreign    bool // the library, or a callback's caller, owns what has this as its root
	free       int  // the export that frees it, or 0
	cleanups   []func()
	// keepers are the objects that point to this one, or into it, and so must end before it. Each has what it keeps.
	keepers map[*life]*life
	keeps   []*life                 // the reverse
	fields  map[uint32]*fieldMemory // by the address of the field
	shared  *sharedMemory
}

// sharedMemory is what an object keeps together with those that were split from it.
type sharedMemory struct {
	users    int
	cleanups []func()
}

func (s *sharedMemory) release() {
	if s.users--; s.users == 0 {
		runAll(&s.cleanups)
	}
}

// split notes that a part that has been taken out of a whole may point to anything that was kept for that.
func (m *machine) split(l, whole *life) {
	if whole = whole.root(); l == nil || l.owner != nil || whole == nil || whole.foreign {
		return
	} else if whole.shared == nil {
		whole.shared = &sharedMemory{users: 1}
	}
	l.shared = whole.shared
	l.shared.users++
	l.shared.cleanups, whole.cleanups = append(l.shared.cleanups, whole.cleanups...), nil
}

type fieldMemory struct {
	start    uint32
	cleanups []func()
}

func (l *life) alive() bool {
	for l.owner != nil && l.since == l.owner.era {
		l = l.owner
	}
	return l.owner == nil && !l.ended
}

func (l *life) root() *life {
	for l != nil && l.owner != nil {
		l = l.owner
	}
	return l
}

func (l *life) at() uint32 {
	if l == nil {
		return 0
	}
	return l.address
}

func (l *life) machine() *machine {
	if l == nil {
		return nil
	}
	return l.m
}

func (m *machine) hold(l *life, what string) *life {
	switch {
	case l == nil:
		failf("%s is nil", what)
	case l.m != m:
		failf("%s belongs to another instance", what)
	case !l.alive():
		failf("%s is %w", what, ErrClosed)
	}
	m.held = append(m.held, l)
	return l
}

func (m *machine) holdOptional(l *life, what string) *life {
	if l == nil {
		return nil
	}
	return m.hold(l, what)
}

// callbackScope returns the owner of what C lends to a callback.
func (m *machine) callbackScope() *life {
	scope := &life{m: m, foreign: true}
	m.later(func() { scope.ended = true })
	return scope
}

func (m *machine) borrow(address uint32, owner *life) *life {
	if address == 0 {
		return nil
	} else if owner = owner.root(); owner == nil {
		owner = m.forever
	}
	return &life{m: m, address: address, owner: owner, since: owner.era}
}

func (m *machine) own(address uint32, free int) *life {
	if address == 0 {
		return nil
	}
	l := &life{m: m, address: address, free: free}
	m.onFailure(l.mustClose)
	return l
}

func (m *machine) make(size int64) *life {
	l := m.own(m.take(size), 0)
	l.cleanups = append(l.cleanups, func() { m.release(l.address) })
	return l
}

func (m *machine) checkOwned(l, owner *life, what string) {
	if l != nil && l.owner != nil {
		failf("%s is borrowed, so it cannot be freed or given away", what)
	} else if l != nil && owner.root() == l {
		failf("%s cannot be given to itself", what)
	}
}

// checkIdle refuses to free an object, or a part of one, under a call that has been given it.
func (m *machine) checkIdle(l *life, seen ...*life) {
	if l = l.root(); l == nil || m.frame().held == 0 || slices.Contains(seen, l) {
		return
	}
	if slices.ContainsFunc(m.held[:m.frame().held], func(other *life) bool { return other.root() == l }) {
		failf("a call in progress is using the handle")
	}
	for keeper := range l.keepers {
		m.checkIdle(keeper, append(seen, l)...)
	}
}

// finish comes just before C frees an object.
func (m *machine) finish(l *life) {
	if l == nil {
		return
	} else if l.ended {
		failf("the handle is freed twice")
	}
	m.checkIdle(l)
	l.ended = true
	if m.give(&l.cleanups, nil); l.shared != nil {
		m.later(l.shared.release)
	}
	for _, field := range l.fields {
		m.give(&field.cleanups, nil)
	}
	for keeper := range l.keepers {
		keeper.root().mustClose()
	}
}

func (l *life) close() (err error) {
	if l == nil {
		return nil
	} else if err = l.m.enter(context.Background()); errors.Is(err, ErrClosed) {
		return nil
	} else if err == nil {
		defer l.m.leave(&err)
		l.mustClose()
	}
	return err
}

func (l *life) mustClose() {
	if l.ended || l.owner != nil || l.foreign {
		return
	}
	l.m.push(context.Background())
	defer l.m.leave(nil)
	if l.m.finish(l); l.free != 0 {
		l.m.call(l.free, uint64(l.address))
	}
	l.m.done()
}

// adopt makes an object a part of another, from which it is then borrowed.
func (m *machine) adopt(l, owner *life) {
	if owner = owner.root(); l == nil || owner == nil {
		return
	}
	l.owner, l.since = owner, owner.era
	if m.give(&l.cleanups, owner); l.shared != nil && l.shared == owner.shared {
		l.shared.release()
	} else if l.shared != nil {
		owner.cleanups = append(owner.cleanups, l.shared.release)
	}
	for _, field := range l.fields {
		m.give(&field.cleanups, owner)
	}
	for keeper, kept := range l.keepers {
		m.depend(kept, keeper)
	}
}

// depend notes that l must outlast its keeper.
func (m *machine) depend(l, keeper *life) {
	switch root, user := l.root(), keeper.root(); {
	case root == nil || user == nil || root == user || root.foreign:
	case user == m.forever:
		m.adopt(root, user)
	case !user.foreign && root.keepers[user] == nil:
		if root.keepers == nil {
			root.keepers = map[*life]*life{}
		}
		root.keepers[user], user.keeps = l, append(user.keeps, l)
		user.cleanups = append(user.cleanups, func() { delete(root.keepers, user) })
	}
}

// invalidate ends all that is borrowed from the owner of l, but for l itself.
func (m *machine) invalidate(l *life) {
	if l == nil {
		return
	}
	root := l.root()
	if l.era++; l != root {
		root.era++
		l.owner, l.since = root, root.era
	}
	wholes := []*life{root}
	for _, kept := range root.keeps { // an iterator lends the parts of what it keeps
		if whole := kept.root(); whole != root {
			whole.era++
			wholes = append(wholes, whole)
		}
	}
	for _, whole := range wholes {
		for keeper, kept := range whole.keepers {
			if keeper.root() == root {
				continue
			} else if keeper.era++; !kept.alive() {
				keeper.root().mustClose()
			}
		}
	}
}

// setField points a field to new memory, and frees what it was given before.
func (l *life) setField(offset uint32, lower func() uint32) {
	root, at := l.root(), l.address+offset
	l.m.checkIdle(root)
	start, cleanups := l.m.keep(lower)
	if old := root.fields[at]; old != nil {
		l.m.give(&old.cleanups, nil)
	} else if root.fields == nil {
		root.fields = map[uint32]*fieldMemory{}
	}
	root.fields[at], *cleanups = &fieldMemory{start, *cleanups}, nil
	l.m.store(at, 4, uint64(start))
}

// written returns the numbers that C has written through a field, which it has moved past them.
func written[T any](l *life, offset uint32, size int64) []T {
	field := l.root().fields[l.address+offset]
	if field == nil {
		return nil
	}
	return readArray[T](l.m, field.start, (int64(l.m.loadAddress(l.address+offset))-int64(field.start))/size, size)
}
