package libc_test

import (
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"
)

// format is an IEEE 754 binary format, whose values are given as their bits.
type format struct{ exponentBits, fractionBits int }

var (
	half   = format{5, 10}
	bfloat = format{8, 7}
	single = format{8, 23}
	double = format{11, 52}
	quad   = format{15, 112}
)

// exactPrecision holds any sum or product of a few quads without rounding.
const exactPrecision = 1 << 17

func exact() *big.Float { return new(big.Float).SetPrec(exactPrecision) }

func twoTo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func lowBits(x *big.Int, n int) *big.Int { return new(big.Int).Mod(x, twoTo(n)) }

func (f format) width() int   { return 1 + f.exponentBits + f.fractionBits }
func (f format) allOnes() int { return 1<<f.exponentBits - 1 }

// leastExponent is that of the smallest subnormal.
func (f format) leastExponent() int { return 1 - f.allOnes()/2 - f.fractionBits }

func (f format) assemble(negative bool, field int, fraction *big.Int) *big.Int {
	if negative {
		field += f.allOnes() + 1
	}
	bits := new(big.Int).Lsh(big.NewInt(int64(field)), uint(f.fractionBits))
	return bits.Add(bits, fraction)
}

func (f format) field(bits *big.Int) int {
	return int(new(big.Int).Rsh(bits, uint(f.fractionBits)).Int64()) & f.allOnes()
}

// decode returns nil for a NaN.
func (f format) decode(bits *big.Int) *big.Float {
	field, significand := f.field(bits), lowBits(bits, f.fractionBits)
	x := new(big.Float)
	switch {
	case field < f.allOnes():
		significand.SetBit(significand, f.fractionBits, uint(min(field, 1)))
		x.SetMantExp(x.SetInt(significand), f.leastExponent()+max(field-1, 0))
	case significand.Sign() == 0:
		x.SetInf(false)
	default:
		return nil
	}
	if bits.Bit(f.width()-1) == 1 {
		x.Neg(x)
	}
	return x
}

// encode rounds to nearest, ties to even.
func (f format) encode(x *big.Float) *big.Int {
	exponent := max(x.MantExp(nil)-1-f.fractionBits, f.leastExponent())
	field := exponent - f.leastExponent()
	if x.Sign() == 0 {
		field = 0
	}
	if x.IsInf() || field+1 >= f.allOnes() {
		return f.assemble(x.Signbit(), f.allOnes(), new(big.Int))
	}
	scaled := new(big.Float).SetMantExp(x, -exponent)
	whole, _ := scaled.Abs(scaled).Int(nil)
	order := scaled.Sub(scaled, new(big.Float).SetInt(whole)).Cmp(big.NewFloat(0.5))
	if order > 0 || order == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	return f.assemble(x.Signbit(), field, whole)
}

// same treats all NaNs as one value.
func (f format) same(a, b *big.Int) bool {
	return a.Cmp(b) == 0 || f.decode(a) == nil && f.decode(b) == nil
}

// randomBits favours long runs of equal bits, which bring out carries and ties.
func randomBits(r *rand.Rand, n int) *big.Int {
	x := new(big.Int)
	longest := pick(r, 1, 1, 8, n/2, n, 2*n)
	for filled := 0; filled < n; {
		run := 1 + r.IntN(longest)
		x.Lsh(x, uint(run))
		if r.IntN(2) == 0 {
			x.Or(x, lowBits(big.NewInt(-1), run))
		}
		filled += run
	}
	return lowBits(x, n)
}

// random favours the ends of this and narrower formats' ranges, and values near one.
func (f format) random(r *rand.Rand) *big.Int {
	bias := f.allOnes() / 2
	centre := pick(r, 0, f.allOnes(), bias, bias, bias, r.IntN(f.allOnes()), bias/2,
		bias+pick(r, -1074, -149, -24, 15, 31, 63, 127, 1023))
	spread := pick(r, 0, 2, f.fractionBits+4)
	field := min(max(centre+r.IntN(2*spread+1)-spread, 0), f.allOnes())
	return f.assemble(r.IntN(2) == 0, field, randomBits(r, f.fractionBits))
}

func (f format) randomFinite(r *rand.Rand) *big.Int {
	for {
		if bits := f.random(r); f.field(bits) != f.allOnes() {
			return bits
		}
	}
}

// words splits a value of the given width into wasm parameters.
func words(x *big.Int, width int) []uint64 {
	bytes := littleEndian(x, 16)
	return []uint64{binary.LittleEndian.Uint64(bytes), binary.LittleEndian.Uint64(bytes[8:])}[:(width+63)/64]
}

func littleEndian(x *big.Int, size int) []byte {
	bytes := lowBits(x, 8*size).FillBytes(make([]byte, size))
	slices.Reverse(bytes)
	return bytes
}

func (m *instance) readBits(address uint64, width int) *big.Int {
	bytes := []byte(m.read(address, width/8))
	slices.Reverse(bytes)
	return new(big.Int).SetBytes(bytes)
}

// apply calls a function whose operands all have one width.
func (m *instance) apply(name string, resultWidth, operandWidth int, operands ...*big.Int) *big.Int {
	var arguments []uint64
	for _, operand := range operands {
		arguments = append(arguments, words(operand, operandWidth)...)
	}
	return m.callWide(name, resultWidth, arguments...)
}

// callWide fetches a result of over 64 bits from memory.
func (m *instance) callWide(name string, resultWidth int, arguments ...uint64) *big.Int {
	if resultWidth <= 64 {
		return new(big.Int).SetUint64(m.call(name, arguments...))
	}
	m.call(name, append([]uint64{slotD}, arguments...)...)
	return m.readBits(slotD, resultWidth)
}
