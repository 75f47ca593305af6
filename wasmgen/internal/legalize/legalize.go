// Package legalize rewrites the types and operations that wasm lacks into ones that it has.
//
// Its input has been through the ABI lowering, so signatures hold only i32,
// i64, ptr, float, double and, with simd128, vectors of 128 bits, or a struct of
// those as a result. What is left afterwards is this:
//
//   - Integers of any width up to 64 in arithmetic, casts, comparisons, select,
//     phi, switch, freeze, minimum, maximum and abs. Bit counts, rotations and
//     saturating conversions remain only at i32 and i64.
//   - float and double, in the operations that are wasm instructions.
//   - Loads and stores of i1, i8, i16, i32, i64, ptr, float and double.
//   - With simd128, vectors of 128 bits: in OpWasm with an opcode, in shuffles of
//     bytes, in lane operations at constant indexes, and where they are only moved.
//   - A struct only as the result of a call or landing pad that is read by
//     extractvalue, or as a chain of insertvalue, one per field and in order,
//     that feeds ret or resume. The result of a musttail call is returned as it is.
//
// One pass in reverse postorder applies a rule to each illegal instruction.
// A rule writes ordinary IR at any type, and each instruction that it writes is
// folded and legalized on the spot, so rules compose: a saturating add of
// <3 x i200> becomes three of i200, each of those an add, a comparison and a
// select, and each of those operations on four limbs.
//
// The cost is linear in the size of the output, which is about linear in the
// number of lanes and limbs. A legal function costs one scan.
package legalize

import (
	"sync"
	"sync/atomic"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
)

// A Legalizer serves the functions of one module.
type Legalizer struct {
	module *ir.Module
	pool   parallel.Pool // only asked when to give up
	rules  [numClasses]ruleTable

	declarations sync.Map     // of library functions that the module lacks: name to *ir.Function
	expansion    atomic.Int64 // the values that costly functions have gained, less their allowances
}

// New returns a legalizer for m. While it is in use, m must neither gain, lose nor rename a global.
func New(m *ir.Module, pool parallel.Pool) *Legalizer {
	return &Legalizer{module: m, pool: pool, rules: newRules()}
}

// Function makes f legal. It may run concurrently for different functions. split
// reports that values were taken apart, so that a cleanup is likely to pay.
//
// If f changes, its blocks are sorted and its values renumbered. It may then
// call declarations that are not in the module, whose Index is -1. After an
// error f is of no further use.
func (lz *Legalizer) Function(f *ir.Function) (split bool, err error) {
	if lz.IsLegal(f) {
		return false, nil
	}
	l := &lowering{Legalizer: lz, f: f, costly: IsCostly(f), charged: (1 + allowancePerValue) * f.NumValues()}
	l.run()
	return l.split, l.err
}

// IsLegal reports whether [Legalizer.Function] would leave f as it is.
func (lz *Legalizer) IsLegal(f *ir.Function) bool {
	for _, b := range f.Blocks {
		for v := b.First(); v != nil; v = v.Next() {
			if lz.ruleFor(v) != nil && !isResultChainLink(v) {
				return false
			}
		}
	}
	return true
}
