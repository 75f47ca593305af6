package legalize

import "github.com/irwasm/irwasm/ir"

// One short instruction on a long vector or a very wide integer becomes many thousands.
// The functions that have such values share a budget, so that a small input cannot ask for huge work.
const (
	largestCheapValue, mostCheapLanes = 128, 64 // bytes; lanes
	// allowancePerValue is what a function may grow by without drawing on the budget.
	allowancePerValue = 256
	// maxExpansion takes under a second to compile.
	maxExpansion = 1 << 18
)

// IsCostly reports whether f has a value that splits into very many. Which function exhausts the
// budget depends on the order in which the costly ones are legalized.
func IsCostly(f *ir.Function) bool {
	for _, b := range f.Blocks {
		for v := b.First(); v != nil; v = v.Next() {
			if isCostly(v.Type) {
				return true
			}
			for _, x := range v.Args() {
				if isCostly(x.Type) {
					return true
				}
			}
		}
	}
	return false
}

func isCostly(t *ir.Type) bool {
	if t.IsAggregate() {
		return t.StoreSize() > largestCheapValue && !isLarge(t) // a large one stays in memory
	}
	return t.Bits > 8*largestCheapValue || t.IsVector() && (t.Len > mostCheapLanes || t.StoreSize() > largestCheapValue)
}

// charge takes the values that have been added off the budget.
func (l *lowering) charge() {
	if added := l.f.NumValues() - l.charged; l.costly && added > 0 {
		l.charged += added
		if l.expansion.Add(int64(added)) > maxExpansion {
			l.fail("long vectors and wide integers make the code too large: the limit is %d more instructions",
				maxExpansion)
		}
	}
}
