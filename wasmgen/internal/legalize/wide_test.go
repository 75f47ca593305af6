package legalize_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
)

// The root package tests every operation up to 256 bits. These are the ones that become loops beyond.
func TestVeryWideIntegers(t *testing.T) {
	t.Parallel()
	var properties []property
	for _, bits := range []int{257, 320, 577, 1024} {
		it := integer(bits)
		divisor := operand{it.typ, func(r *rand.Rand) *big.Int {
			x := randomBits(r, bits)
			return x.SetBit(x, r.IntN(bits), 1)
		}}
		add := func(op string, second operand, want func(z, x, y *big.Int) *big.Int, isSigned bool) {
			properties = append(properties, property{
				code: fmt.Sprintf("%%r = %s %s %%a, %%b", op, it.typ), operands: []operand{it, second},
				result: it.typ, bits: bits,
				want: func(x []*big.Int) *big.Int {
					if isSigned {
						return want(new(big.Int), signed(x[0], bits), signed(x[1], bits))
					}
					return want(new(big.Int), x[0], x[1])
				},
			})
		}
		right := func(z, x, n *big.Int) *big.Int { return z.Rsh(x, uint(n.Int64())) }
		add("mul", it, (*big.Int).Mul, false)
		add("udiv", divisor, (*big.Int).Quo, false)
		add("urem", divisor, (*big.Int).Rem, false)
		add("sdiv", divisor, (*big.Int).Quo, true)
		add("srem", divisor, (*big.Int).Rem, true)
		add("shl", below(it.typ, bits), func(z, x, n *big.Int) *big.Int { return z.Lsh(x, uint(n.Int64())) }, false)
		add("lshr", below(it.typ, bits), right, false)
		add("ashr", below(it.typ, bits), right, true)
		// A shift that is too far is poison, which does no harm where it is not chosen.
		properties = append(properties, property{
			code: fmt.Sprintf(
				"%%s = lshr %s %%a, %%b\n%%in = icmp ult %[1]s %%b, %d\n%%r = select i1 %%in, %[1]s %%s, %[1]s 0",
				it.typ, bits),
			operands: []operand{it, it}, result: it.typ, bits: bits,
			want: func(x []*big.Int) *big.Int {
				if x[1].Cmp(big.NewInt(int64(bits))) >= 0 {
					return new(big.Int)
				}
				return right(new(big.Int), x[0], x[1])
			},
		})
	}
	check(t, feature.Default, "", properties)
}

// The loop of a multiplication splits the block of the loop around it, whose phis must follow.
func TestLoopWithinLoop(t *testing.T) {
	t.Parallel()
	check(t, feature.Default, "", []property{{
		code: `br label %loop
		loop:
			%i = phi i32 [0, %entry], [%next, %loop]
			%x = phi i400 [%a, %entry], [%y, %loop]
			%y = phi i400 [%b, %entry], [%r, %loop]
			%r = mul i400 %x, %y
			%next = add i32 %i, 1
			%more = icmp ult i32 %i, %c
			br i1 %more, label %loop, label %done
		done:`,
		operands: []operand{integer(400), integer(400), below("i32", 5)}, result: "i400", bits: 400,
		want: func(in []*big.Int) *big.Int {
			x, y := in[0], in[1]
			for range in[2].Int64() + 1 {
				x, y = y, new(big.Int).Mul(x, y)
			}
			return y
		},
	}})
}

func TestWideDivisionByConstants(t *testing.T) {
	t.Parallel()
	var properties []property
	for _, bits := range []int{65, 128, 200} {
		for _, d := range []uint64{10, 1<<32 + 1, 1<<61 - 1, 1 << 63, 1<<63 + 1, 1e19, 1<<64 - 1} {
			it, divisor := integer(bits), new(big.Int).SetUint64(d)
			for _, op := range []string{"udiv", "urem", "sdiv", "srem"} {
				properties = append(properties, property{
					code: fmt.Sprintf("%%r = %s %s %%a, %d", op, it.typ, d), operands: []operand{it},
					result: it.typ, bits: bits,
					want: func(in []*big.Int) *big.Int {
						x := in[0]
						if op[0] == 's' {
							x = signed(x, bits)
						}
						if op[1:] == "div" {
							return new(big.Int).Quo(x, divisor)
						}
						return new(big.Int).Rem(x, divisor)
					},
				})
			}
		}
	}
	check(t, feature.Default, "", properties)
}
