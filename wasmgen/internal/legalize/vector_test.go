package legalize_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
)

type shape struct{ lanes, bits int }

func (s shape) typ() string      { return fmt.Sprintf("<%d x i%d>", s.lanes, s.bits) }
func (s shape) suffix() string   { return fmt.Sprintf(".v%di%d", s.lanes, s.bits) }
func (s shape) lane() operand    { return integer(s.bits) }
func (s shape) operand() operand { return anyBits(s.typ(), s.lanes*s.bits) }

func (s shape) at(x *big.Int, i int) *big.Int { return field(x, i*s.bits, s.bits) }

// yields makes a property whose result has this shape.
func (s shape) yields(code string, operands []operand, lane func(x []*big.Int, i int) *big.Int) property {
	return property{code: code, operands: operands, result: s.typ(), bits: s.lanes * s.bits,
		want: func(x []*big.Int) *big.Int {
			whole := new(big.Int)
			for i := s.lanes - 1; i >= 0; i-- {
				whole.Or(whole.Lsh(whole, uint(s.bits)), wrap(lane(x, i), s.bits))
			}
			return whole
		}}
}

func (s shape) lanewise() []property {
	two, mask, wider := []operand{s.operand(), s.operand()}, shape{s.lanes, 1}, shape{s.lanes, s.bits + 9}
	pair := fmt.Sprintf("{%s, %s}", s.typ(), mask.typ())
	product := fmt.Sprintf("%%p = %s\n%%r = extractvalue %s %%p, ",
		call(pair, "umul.with.overflow"+s.suffix(), two...), pair)
	multiply := func(x []*big.Int, i int) *big.Int { return new(big.Int).Mul(s.at(x[0], i), s.at(x[1], i)) }
	return []property{
		s.yields("%r = mul "+s.typ()+" %a, %b", two, multiply),
		s.yields(product+"0", two, multiply),
		mask.yields(product+"1", two, func(x []*big.Int, i int) *big.Int {
			return truth(multiply(x, i).BitLen() > s.bits)
		}),
		s.yields("%r = "+call(s.typ(), "sadd.sat"+s.suffix(), two...), two, func(x []*big.Int, i int) *big.Int {
			sum := new(big.Int).Add(signed(s.at(x[0], i), s.bits), signed(s.at(x[1], i), s.bits))
			clamped, _ := toInt(new(big.Float).SetInt(sum), big.ToZero, s.bits, true)
			return clamped
		}),
		mask.yields("%r = icmp ult "+s.typ()+" %a, %b", two, func(x []*big.Int, i int) *big.Int {
			return truth(s.at(x[0], i).Cmp(s.at(x[1], i)) < 0)
		}),
		wider.yields("%r = sext "+s.typ()+" %a to "+wider.typ(), two, func(x []*big.Int, i int) *big.Int {
			return signed(s.at(x[0], i), s.bits)
		}),
		s.yields(fmt.Sprintf("%%r = select %s %%c, %s %%a, %[2]s %%b", mask.typ(), s.typ()),
			append(two, mask.operand()),
			func(x []*big.Int, i int) *big.Int { return s.at(x[1-x[2].Bit(i)], i) }),
		s.yields(fmt.Sprintf("%%s = select i1 %%c, %s %%a, %[1]s %%b\n%%r = freeze %[1]s %%s", s.typ()),
			append(two, integer(1)),
			func(x []*big.Int, i int) *big.Int { return s.at(x[1-x[2].Bit(0)], i) }),
	}
}

func (s shape) acrossLanes() []property {
	typ, lane, two := s.typ(), s.lane().typ, []operand{s.operand(), s.operand()}
	longer := shape{s.lanes + 2, s.bits}
	from, mask := rand.New(rand.NewPCG(3, 4)).Perm(2*s.lanes+2), make([]string, longer.lanes)
	for i := range mask {
		from[i] %= 2 * s.lanes
		mask[i] = fmt.Sprint("i32 ", from[i])
	}
	scalar := func(code string, operands []operand, want func(x []*big.Int) *big.Int) property {
		return property{code: code, operands: operands, result: lane, bits: s.bits, want: want}
	}
	reduction := func(name string, step func(z, x, y *big.Int) *big.Int) property {
		return scalar("%r = "+call(lane, "vector.reduce."+name+s.suffix(), s.operand()), two,
			func(x []*big.Int) *big.Int {
				result := s.at(x[0], 0)
				for i := 1; i < s.lanes; i++ {
					result = step(result, result, s.at(x[0], i))
				}
				return result
			})
	}
	return []property{
		reduction("add", (*big.Int).Add), reduction("mul", (*big.Int).Mul), reduction("xor", (*big.Int).Xor),
		reduction("umax", func(_, x, y *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{x, y}, (*big.Int).Cmp) }),
		longer.yields(fmt.Sprintf("%%r = shufflevector %s %%a, %[1]s %%b, <%d x i32> <%s>", typ,
			longer.lanes, strings.Join(mask, ", ")),
			two, func(x []*big.Int, i int) *big.Int { return s.at(x[from[i]/s.lanes], from[i]%s.lanes) }),
		s.yields(fmt.Sprintf("%%r = insertelement %s %%a, %s %%b, i16 %%c", typ, lane), []operand{
			s.operand(), s.lane(), below("i16", s.lanes),
		},
			func(x []*big.Int, i int) *big.Int {
				return map[bool]*big.Int{true: x[1], false: s.at(x[0], i)}[x[2].Int64() == int64(i)]
			}),
		// The first insertion must leave %a as it is.
		s.yields(fmt.Sprintf("%%v = insertelement %s %%a, %s %%b, i32 0\n%%r = xor %[1]s %%v, %%a", typ, lane),
			[]operand{s.operand(), s.lane()},
			func(x []*big.Int, i int) *big.Int {
				return new(big.Int).Mul(truth(i == 0), new(big.Int).Xor(x[1], s.at(x[0], 0)))
			}),
		scalar(fmt.Sprintf("%%x = extractelement %s %%a, i64 %%c\n%%y = extractelement %[1]s %%b, i64 %%c\n"+
			"%%z = extractelement %[1]s %%b, i64 %%c\n"+
			"%%d = sub %[2]s %%x, %%y\n%%r = sub %[2]s %%d, %%z", typ, lane), append(two, below("i64", s.lanes)),
			func(x []*big.Int) *big.Int {
				a, b := s.at(x[0], int(x[2].Int64())), s.at(x[1], int(x[2].Int64()))
				return a.Sub(a, b.Lsh(b, 1))
			}),
		// An index out of range gives poison, and no trap.
		scalar(fmt.Sprintf("%%r = extractelement %s %%a, i32 %%b", typ), []operand{s.operand(), integer(32)},
			func(x []*big.Int) *big.Int {
				if x[1].Int64() >= int64(s.lanes) {
					return nil
				}
				return s.at(x[0], int(x[1].Int64()))
			}),
	}
}

func TestIntegerVectors(t *testing.T) {
	t.Parallel()
	for _, s := range []shape{{1, 32}, {3, 1}, {37, 1}, {5, 3}, {16, 8}, {7, 24}, {4, 32}, {2, 64}, {5, 65}, {3, 200}} {
		check(t, feature.Default, "", slices.Concat(s.lanewise(), s.acrossLanes()))
	}
}

func TestBitcastsKeepTheBits(t *testing.T) {
	t.Parallel()
	var properties []property
	for bits, types := range map[int][]string{
		16:  {"half", "bfloat", "i16", "<16 x i1>", "<2 x i8>", "<1 x half>"},
		64:  {"double", "i64", "<2 x float>", "<4 x bfloat>", "<32 x i2>"},
		128: {"fp128", "i128", "<2 x double>", "<8 x i16>", "<128 x i1>"},
		390: {"i390", "<3 x i130>", "<6 x i65>", "<78 x i5>", "<10 x i39>"},
	} {
		for _, from := range types {
			for _, to := range types {
				properties = append(properties, property{
					code: fmt.Sprintf("%%r = bitcast %s %%a to %s", from, to), operands: []operand{anyBits(from, bits)},
					result: to, bits: bits, want: func(x []*big.Int) *big.Int { return x[0] },
				})
			}
		}
	}
	check(t, feature.Default, "", properties)
}

func TestPointerAndFloatVectors(t *testing.T) {
	t.Parallel()
	words, half := shape{3, 32}, formats[0]
	halves := shape{5, 16}
	sum := func(x ...*big.Float) *big.Float { return precise().Add(x[0], x[1]) }
	check(t, feature.Default, "", []property{
		words.yields(`%p = getelementptr i32, <3 x ptr> %a, <3 x i32> %b
			%m = call <3 x ptr> @llvm.ptrmask.v3p0.v3i32(<3 x ptr> %p, <3 x i32> splat (i32 -16))
			%w = ptrtoint <3 x ptr> %m to <3 x i128>
			%r = inttoptr <3 x i128> %w to <3 x ptr>`, []operand{anyBits("<3 x ptr>", 96), words.operand()},
			func(x []*big.Int, i int) *big.Int {
				return big.NewInt((words.at(x[0], i).Int64() + 4*words.at(x[1], i).Int64()) &^ 15)
			}).as("<3 x ptr>"),
		half.yields("%r = call half @llvm.vector.reduce.fadd.v5f16(half %a, <5 x half> %b)", []operand{
			half.operand(), anyBits("<5 x half>", 80),
		},
			func(x []*big.Int) *big.Float {
				total := half.decode(x[0])
				for i := range halves.lanes {
					total = half.decode(half.encode(orNaN(sum, total, half.decode(halves.at(x[1], i)))))
				}
				return total
			}),
	})
}

func (p property) as(result string) property {
	p.result = result
	return p
}
