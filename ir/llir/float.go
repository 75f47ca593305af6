package llir

import (
	"math/big"

	"github.com/llir/llvm/ir/constant"

	"github.com/irwasm/irwasm/ir"
)

// precisions are the bits of each type's significand, with the one that is not stored.
var precisions = map[*ir.Type]int{ir.F16: 11, ir.BF16: 8, ir.F32: 24, ir.F64: 53, ir.F128: 113}

// floatBits encodes the t that is nearest to k.
func (c *converter) floatBits(k *constant.Float, t *ir.Type) *big.Int {
	x := k.X
	if x == nil && k.NaN {
		x = new(big.Float)
	}
	c.require(x, "the value of a float")
	// llir's parser takes the halves of a literal in the wrong order. Its results have this precision.
	if t == ir.F128 && int(x.Prec()) == precisions[t] && (k.NaN || x.Sign() != 0 || x.Signbit()) {
		c.unprintable = true
		c.b.Fail("unsupported fp128 constant: llir misreads their literals, so give irwasm the text, " +
			"or use constant.NewFloat")
	}
	fraction := precisions[t] - 1
	top := 1<<(t.Bits-1-fraction) - 1 // the exponent of infinities
	bits := new(big.Int).Lsh(big.NewInt(int64(top)), uint(fraction))
	if k.NaN {
		bits.SetBit(bits, fraction-1, 1)
	} else if !x.IsInf() {
		if finite := magnitudeBits(x, fraction, top/2); finite.Cmp(bits) < 0 {
			bits = finite
		}
	}
	if x.Signbit() {
		bits.SetBit(bits, t.Bits-1, 1)
	}
	return bits
}

// magnitudeBits rounds |x| to even. The leading bit of the significand is added to
// the exponent, which also takes care of subnormals and of a carry out of rounding.
func magnitudeBits(x *big.Float, fraction, bias int) *big.Int {
	if x.Sign() == 0 {
		return new(big.Int)
	}
	exponent := max(x.MantExp(nil)-1, 1-bias)
	scaled := new(big.Float).SetMantExp(new(big.Float).Abs(x), fraction-exponent)
	bits, _ := scaled.Int(nil)
	rest := scaled.Sub(scaled, new(big.Float).SetInt(bits))
	if order := rest.Cmp(big.NewFloat(0.5)); order > 0 || order == 0 && bits.Bit(0) == 1 {
		bits.Add(bits, big.NewInt(1))
	}
	return bits.Add(bits, new(big.Int).Lsh(big.NewInt(int64(exponent+bias-1)), uint(fraction)))
}
