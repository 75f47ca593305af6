package opt

import "github.com/irwasm/irwasm/ir"

// removeDeadStores removes the stores, copies and fills that nothing can read:
// those overwritten on every path, and those to memory that dies first.
// Each costs a search of bounded length.
//
//	store 1, %p
//	store 2, %p    =>   store 2, %p
func removeDeadStores(c *body) (changed bool) {
	m := c.indexMemory()
	for k := len(c.f.Blocks) - 1; k >= 0; k-- {
		b := c.f.Blocks[k]
		first, end := m.span(b)
		for i := end - 1; i >= first; i-- {
			e := &m.events[i]
			if !isPlainAccess(e.v) || e.v.Op == ir.OpLoad || isVolatile(e.v) {
				continue
			}
			l := m.place(e)
			footprint, touched := l.footprint(), m.touched.at(l.base)
			writtenLater := *touched&footprint == footprint
			*touched |= footprint
			o := c.f.ObjectOf(l.root)
			mayDie := o.Temporary || o.Fresh && l.root.IsCall()
			if m.isNeverRead(l.root) || (writtenLater || mayDie) && m.isDeadAfter(b, i, l) {
				c.f.Trail.DoubtObject(l.root)
				e.v.Remove()
				changed = true
			}
		}
	}
	return m.finish(changed)
}

func (a *aliases) isNeverRead(root *ir.Value) bool {
	return a.f.ObjectOf(root).Private && a.usesOf(root).access&ir.Reads == 0
}
