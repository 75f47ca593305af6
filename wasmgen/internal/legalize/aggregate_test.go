package legalize_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
)

// set returns an array of i32 with element i replaced.
func set(array *big.Int, i int, x *big.Int) *big.Int {
	change := new(big.Int).Xor(field(array, 32*i, 32), wrap(x, 32))
	return change.Xor(array, change.Lsh(change, uint(32*i)))
}

func get(array *big.Int, i int) *big.Int { return field(array, 32*i, 32) }

// arrayProperties are about T, an array of n i32, which is split if small and kept in memory if not.
func arrayProperties(n int) (properties []property) {
	typ := fmt.Sprintf("[%d x i32]", n)
	array, zero := anyBits(typ, 32*n), new(big.Int)
	add := func(code string, want func(a, b, c *big.Int) *big.Int) {
		properties = append(properties, property{
			code: strings.ReplaceAll(code, "T", typ), operands: []operand{array, array, below("i32", 6)},
			result: typ, bits: 32 * n,
			want: func(x []*big.Int) *big.Int { return want(x[0], x[1], x[2]) },
		})
	}
	add(`store T zeroinitializer, ptr getelementptr (i8, ptr @slots, i32 1024)
		%r = insertvalue T %a, i32 %c, 1`,
		func(a, _, c *big.Int) *big.Int { return set(a, 1, c) })
	add(`%x = insertvalue T %a, i32 %c, 0
		%old = extractvalue T %a, 0
		%y = freeze T %x
		%r = insertvalue T %y, i32 %old, 2`,
		func(a, _, c *big.Int) *big.Int { return set(set(a, 0, c), 2, get(a, 0)) })
	add(`%x = insertvalue {T, T} poison, T %a, 0
		%y = insertvalue {T, T} %x, T %b, 1
		%z = insertvalue {T, T} %y, i32 %c, 0, 1
		%first = extractvalue {T, T} %z, 0
		%old = extractvalue {T, T} %y, 0, 1
		%r = insertvalue T %first, i32 %old, 0`,
		func(a, _, c *big.Int) *big.Int { return set(set(a, 1, c), 0, get(a, 1)) })
	add(`%odd = trunc i32 %c to i1
		%r = select i1 %odd, T %a, T [i32 7`+strings.Repeat(", i32 0", n-1)+"]",
		func(a, _, c *big.Int) *big.Int { return [...]*big.Int{big.NewInt(7), a}[c.Bit(0)] })
	loop := func(body string) string {
		return "br label %loop\nloop:\n%i = phi i32 [0, %entry], [%next, %loop]\n" + body + `
			%next = add i32 %i, 1
			%more = icmp ult i32 %i, %c
			br i1 %more, label %loop, label %done
		done:`
	}
	add(loop(`%x = phi T [%a, %entry], [%y, %loop]
		%y = phi T [%b, %entry], [%z, %loop]
		%z = phi T [zeroinitializer, %entry], [%r, %loop]
		%r = insertvalue T %x, i32 %i, 2`),
		func(x, y, c *big.Int) *big.Int {
			z := zero
			for i := range c.Int64() + 1 {
				x, y, z = y, z, set(x, 2, big.NewInt(i))
			}
			return z
		})
	// The insertion is the last use of %a in the text, but not in time.
	add(loop(`%old = extractvalue T %a, 0
		%new = add i32 %old, 1
		%r = insertvalue T %a, i32 %new, 0`),
		func(a, _, _ *big.Int) *big.Int { return set(a, 0, big.NewInt(get(a, 0).Int64()+1)) })
	add(fmt.Sprintf("%%r = call T @change%d(T %%b, i32 %%c)", n), func(_, b, c *big.Int) *big.Int {
		return set(b, 1, c)
	})
	return properties
}

func TestAggregates(t *testing.T) {
	t.Parallel()
	for _, n := range []int{3, 25, 200} {
		prelude := fmt.Sprintf(`define internal [%d x i32] @change%[1]d([%[1]d x i32] %%a, i32 %%x) {
			%%r = insertvalue [%[1]d x i32] %%a, i32 %%x, 1
			ret [%[1]d x i32] %%r
		}`, n)
		check(t, feature.Default, prelude, arrayProperties(n))
	}
}

// A vector that is read twice out of a struct is one list of lanes, which an insertion must not change.
func TestVectorWithinStruct(t *testing.T) {
	t.Parallel()
	check(t, feature.Default, "", []property{{
		code: `%v = extractvalue {<2 x i32>} %a, 0
			%w = insertelement <2 x i32> %v, i32 0, i32 0
			%again = extractvalue {<2 x i32>} %a, 0
			%r = xor <2 x i32> %w, %again`,
		operands: []operand{anyBits("{<2 x i32>}", 64)}, result: "<2 x i32>", bits: 64,
		want: func(x []*big.Int) *big.Int { return get(x[0], 0) },
	}})
}
