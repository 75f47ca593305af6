package opt

import "github.com/irwasm/irwasm/ir"

// congruenceDepth is how far the steps of two loop variables are compared.
const congruenceDepth = 3

// twinOf returns an earlier phi of the same loop that starts as phi does and takes the same steps, or nil.
// Value numbering cannot see that, since each step has its own phi for an operand.
//
//	%i = phi [0], [%i + 1]
//	%n = phi [0], [%n + 1]   =>   %n = %i
func (s *simplifier) twinOf(phi *ir.Value) *ir.Value {
	if phi.NumArgs() > widestLoadedChoice || !isLoopHeader(phi.Block) {
		return nil
	}
	for twin, n := phi.Prev(), 0; twin != nil && n < nearby; twin, n = twin.Prev(), n+1 {
		c := congruence{kept: twin, dropped: phi}
		if twin.Type == phi.Type && c.holdsOfOperands(twin, phi, congruenceDepth) {
			c.weakens = true
			c.holdsOfOperands(twin, phi, congruenceDepth)
			s.facts.bits.forget()
			return twin
		}
	}
	return nil
}

// A congruence supposes that two phis are equal.
type congruence struct {
	kept, dropped *ir.Value
	weakens       bool // the steps that are kept lose what only they assume
}

func (c congruence) holdsOfOperands(a, b *ir.Value, depth int) bool {
	for i, x := range a.Args() {
		y := b.Arg(i)
		if x == y || x == c.kept && y == c.dropped {
			continue
		}
		if depth == 0 || !x.Op.IsPure() || x.Op == ir.OpFreeze || x.Block == nil || !sameOperation(x, y) ||
			!c.holdsOfOperands(x, y, depth-1) {
			return false
		}
		if c.weakens {
			x.KeepCommonAssumptions(y)
		}
	}
	return true
}
