package opt

import "github.com/irwasm/irwasm/internal/slicex"

// removeDeadCode keeps the instructions that have an effect and all that they
// use, and removes the rest, cycles of phis included. It is linear.
func removeDeadCode(c *body) (changed bool) {
	live, work := &c.scratch.marks, c.scratch.values[:0]
	live.reset(c.f)
	for _, b := range c.f.Blocks {
		for v := b.Last(); v != nil; v = v.Prev() {
			if v.HasEffect() && !isLifetimeMarker(v) {
				live.set(v, true)
				work = append(work, v)
			}
		}
	}
	for len(work) > 0 {
		for _, x := range slicex.Pop(&work).Args() {
			if x.Block != nil && !live.get(x) {
				live.set(x, true)
				work = append(work, x)
			}
		}
	}
	c.scratch.values = work
	for _, b := range c.f.Blocks {
		for v := range b.Values() {
			if !live.get(v) && (!isLifetimeMarker(v) || !live.get(v.Arg(0))) {
				v.Remove()
				changed = true
			}
		}
	}
	return changed
}
