package ir

import (
	"math"
	"sync"
)

// A Trail is what passes tell a debugger of their work: which call each copy of an instruction was inlined at,
// and what no longer is as the source says. It hands out positions of its own, from the top down, in no fixed
// order. So no pass may decide anything by a position.
//
// It is nil unless debug information is wanted, and its methods then do nothing. They may run concurrently.
type Trail struct {
	floor Pos // the last position of an input

	mu      sync.RWMutex
	steps   []step
	doubted map[Pos]bool
}

type step struct {
	from, call Pos
	leaf       Pos // what is left without the calls
	original   Pos // in an input
}

// lastTrailPos leaves the greatest position to the back end.
const lastTrailPos Pos = math.MaxUint32 - 1

// StartTrail gives m and its functions a Trail. No input may be added to its sources afterwards.
func (m *Module) StartTrail() *Trail {
	t := &Trail{floor: m.Sources.end, doubted: map[Pos]bool{}}
	m.Sources.trail = t
	for _, f := range m.Definitions() {
		f.Trail = t
	}
	return t
}

func (t *Trail) at(pos Pos) step {
	if t == nil || pos <= t.floor {
		return step{leaf: pos, original: pos}
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.steps[lastTrailPos-pos]
}

func (t *Trail) add(from, call Pos) Pos {
	s := t.at(from)
	t.mu.Lock()
	defer t.mu.Unlock()
	pos := lastTrailPos - Pos(len(t.steps))
	if pos <= t.floor {
		return 0
	}
	if s.from, s.call = from, call; call == 0 {
		s.leaf = pos
	}
	t.steps = append(t.steps, s)
	return pos
}

// Inlined returns the position for a copy of the instruction at pos that replaces a call.
func (t *Trail) Inlined(pos, call Pos) Pos {
	if t == nil || pos == 0 || call == 0 {
		return pos
	}
	return t.add(pos, call)
}

// Twin returns a new position with the line of pos, which is taken for no instruction of the input.
func (t *Trail) Twin(pos Pos) Pos {
	if t == nil || pos == 0 {
		return pos
	}
	return t.add(pos, 0)
}

// Step undoes the last [Trail.Inlined] or, with a call of 0, [Trail.Twin]. Both are 0 for a position in an input.
func (t *Trail) Step(pos Pos) (from, call Pos) {
	s := t.at(pos)
	return s.from, s.call
}

// Original returns the position in an input that pos stems from.
func (t *Trail) Original(pos Pos) Pos { return t.at(pos).original }

// Original is [Trail.Original] for the trail of the compilation, if it has one.
func (s *Sources) Original(pos Pos) Pos { return s.trail.Original(pos) }

// Doubt notes that what is at pos, wherever it is inlined, cannot be trusted. An object then misses stores,
// a load or a call has been copied, and a function runs again with other arguments than its parameters hold.
func (t *Trail) Doubt(pos Pos) {
	if t != nil {
		pos = t.at(pos).leaf
		t.mu.Lock()
		defer t.mu.Unlock()
		t.doubted[pos] = true
	}
}

// DoubtObject is [Trail.Doubt] for the object that root is the address of.
func (t *Trail) DoubtObject(root *Value) {
	if t != nil && root.Op == OpGlobal {
		t.Doubt(root.Global().Pos)
	} else if t != nil && (root.Op == OpAlloca || root.Op == OpParam) {
		t.Doubt(root.Pos)
	}
}

// IsDoubted reports whether [Trail.Doubt] has been told of pos, which is not inlined.
func (t *Trail) IsDoubted(pos Pos) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.doubted[pos]
}
