package legalize

import "github.com/irwasm/irwasm/ir"

// KeepVectors replaces the choice of the vectors that stay whole.
func (lz *Legalizer) KeepVectors(keeps func(t *ir.Type, v *ir.Value) bool) { lz.keepsVector = keeps }
