package irgen

import (
	"fmt"
	"strings"
)

// The shapes that the rules look for, in prefix form. Within one shape, x, y and z
// are values, c and d constants, n and m shift amounts, w the width and W one less.
// Of words joined by |, one is chosen; cmp is any comparison. Shifts and divisions are safe as written.
var (
	integerShapes = []string{
		"add|sub add|sub x y|c x|y|d", "add|sub x|c add|sub x|y|0|d y|c", "sub add x y|c add x z|d",
		"add add x c y", "add xor x -1 c",
		"add|sub mul x c mul|add x d", "add|sub shl x n x", "mul add|mul x c d", "shl add|mul x c n",
		"mul udiv|sdiv x 3 3",
		"udiv|sdiv mul x 3 3", "sdiv|srem|udiv|urem shl x n 1|2", "udiv|urem x shl 1 n", "mul x -1",
		"shl|lshr|ashr shl|lshr|ashr x n n|m", "ashr|lshr shl x n n", "and shl|lshr|ashr x n c",
		"and ashr|lshr shl x n n c",
		"and add|sub|mul|or|xor and|or|xor x c y d", "shl|lshr|ashr add|or|xor|and and|or x c y n",
		"and|or|xor and|or|xor x y|c x|d", "and|or x xor x -1", "and|or xor x -1 xor y -1", "or and x c and x d",
		"and|or|xor and x z|c and y z|c", "and|or|xor shl|lshr|ashr x n shl|lshr|ashr y n",
		"or shl x and y 7|W lshr x and sub 0|w y 7|W", "or lshr x and y W shl x and sub 0|w y W",
		"or shl x 1 lshr x W|n",
		"select cmp x y x|y y|x", "select cmp x c x|c|d c|x", "select cmp x y add z 1 z", "select cmp x c 0|1 0|1",
		"add|mul|and select cmp x y c d c", "smin|smax|umin|umax smin|smax|umin|umax x y|c x|d",
		"and|or|xor select cmp x c 1 0 select cmp y d 1 0",
	}
	conditionShapes = []string{
		"cmp x y|c", "cmp x c", "cmp add|sub|xor x y|c x|d|0", "cmp x add x y", "cmp add x c|z add y c|z",
		"cmp and x c c|0|d",
		"cmp and lshr x n c 0", "cmp lshr x W 0", "cmp shl|lshr|ashr x n 0|c", "cmp mul x c 0", "cmp srem|urem x 2 0|1",
		"cmp select cmp x y c d c",
		"both cmp x c cmp x d", "both cmp add x c d cmp x c", "both cmp x y cmp x y", "both cmp x c cmp y d",
		"cmp smin|smax|umin|umax x c d", "cmp order x y 0|1|-1",
		"cmp select cmp x y -1|0 select cmp x|y y|x 1 0|-1 0|1|-1",
		"cmp sub select cmp x y 1 0 select cmp x|y y|x 1 0 0|1|-1",
	}
)

// A shaper expands one shape.
type shaper struct {
	*formulas
	words       []string
	bound       map[string]string
	bits, depth int
}

func (g *formulas) shaped(shape string, bits, depth int) string {
	s := shaper{
		g, strings.Fields(shape),
		map[string]string{"w": literal(int64(bits), bits), "W": fmt.Sprint(bits - 1)}, bits, depth,
	}
	if bits&(bits-1) != 0 && strings.Contains(shape, "and y") && strings.Contains(shape, "W") {
		return g.value(bits) // W is no mask
	}
	return s.next()
}

func (s *shaper) next() string {
	word := pick(s.r, strings.Split(s.words[0], "|")...)
	s.words = s.words[1:]
	switch word {
	case "x", "y", "z":
		return s.bind(word, func() string { return s.integer(s.bits, s.depth-2) })
	case "c", "d", "w", "W":
		return s.bind(word, func() string { return s.constant(s.bits) })
	case "n", "m":
		return s.bind(word, func() string { return s.amount(s.bits) })
	case "cmp":
		return s.compare(s.bits, s.next(), s.next())
	case "both":
		return s.logic(s.next(), s.next())
	case "order":
		return s.let("call i%d @llvm.%s.i%[1]d.i%[1]d(i%[1]d %[3]s, i%[1]d %[4]s)", s.bits,
			pick(s.r, "scmp", "ucmp"), s.next(), s.next())
	case "select":
		return s.let("select i1 %s, i%d %s, i%[2]d %[4]s", s.next(), s.bits, s.next(), s.next())
	case "smin", "smax", "umin", "umax":
		return s.binary(word, s.bits, s.next(), s.next())
	}
	if word[0] <= '9' {
		return word
	}
	return s.flagged(word, s.bits, s.next(), s.next())
}

func (s *shaper) bind(name string, create func() string) string {
	if s.bound[name] == "" {
		s.bound[name] = create()
	}
	return s.bound[name]
}
