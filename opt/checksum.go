package opt

import (
	"encoding/binary"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// tabulateChecksums replaces a loop that computes a CRC of one byte, bit by bit, by a load from a table. It is linear.
//
//	for (k = 0; k < 8; k++) c = c & 1 ? c >> 1 ^ P : c >> 1;   =>   c = c >> 8 ^ table[c & 255]
func tabulateChecksums(o *optimizer) error {
	tables := map[[checksumRounds]uint64]*ir.Global{}
	for _, f := range o.m.Definitions() {
		changed := false
		for _, b := range f.Blocks {
			if c := asChecksum(b); c != nil && !o.keepsSmall(f) {
				c.replace(o, tables)
				changed = true
			}
		}
		if changed {
			f.SortBlocks()
			o.touch(f)
		}
	}
	return nil
}

const (
	checksumRounds  = 8
	longestChecksum = 24 // instructions in the loop
)

// A parity is a bit that is the exclusive or of some bits of the loop's two inputs, and perhaps of one.
type parity struct {
	of  [2]uint64
	one bool
}

func (p parity) xor(q parity) parity {
	return parity{[2]uint64{p.of[0] ^ q.of[0], p.of[1] ^ q.of[1]}, p.one != q.one}
}

func (p parity) isConstant() bool { return p.of == [2]uint64{} }

// A checksum is a loop of one block whose one result is linear in the bits of its inputs: the state, shifted
// by a byte, plus something for each of eight bits of the state, and the same for eight bits of the data.
type checksum struct {
	block   *ir.Block
	back    int
	result  *ir.Value
	inputs  []*ir.Value // the phis for the state and the data, then the counter's
	known   map[*ir.Value][]parity
	columns [checksumRounds]uint64 // what each of those bits adds
	offsets [2]int                 // where they are in each input
}

func asChecksum(b *ir.Block) *checksum {
	branch := b.Last()
	if len(b.Preds) != 2 || branch.Op != ir.OpCondBr || b.Pred(0) == b.Pred(1) || b.Pred(0) != b && b.Pred(1) != b {
		return nil
	}
	c, length, xors := checksum{block: b}, 0, false
	if b.Pred(1) == b {
		c.back = 1
	}
	for v := b.First(); v != branch; v = v.Next() {
		length++
		if length > longestChecksum || !v.Type.IsInt() || !v.Type.IsWord() || v.Op != ir.OpPhi && !v.Op.IsPure() {
			return nil
		}
		if slices.ContainsFunc(v.AppendUsers(nil), func(user *ir.Value) bool { return user.Block != b }) {
			if c.result != nil {
				return nil
			}
			c.result = v
		}
		xors = xors || v.Op == ir.OpXor
	}
	if !xors || c.result == nil || !c.run() || !c.hasOneTable() {
		return nil
	}
	return &c
}

// run reports whether the loop ends after eight iterations in which all is linear.
func (c *checksum) run() bool {
	b := c.block
	c.known = map[*ir.Value][]parity{}
	for phi := range b.Phis() {
		if phi.Arg(c.back) == c.result {
			c.inputs = slices.Insert(c.inputs, 0, phi)
		} else if c.known[phi] = c.bitsOf(phi.Arg(1 - c.back)); c.known[phi] == nil {
			c.inputs = append(c.inputs, phi)
		}
	}
	if len(c.inputs) == 0 || len(c.inputs) > 2 || c.inputs[0].Arg(c.back) != c.result {
		return false
	}
	for i, phi := range c.inputs {
		c.known[phi] = make([]parity, phi.Type.Bits)
		for bit := range c.known[phi] {
			c.known[phi][bit].of[i] = 1 << bit
		}
	}
	for round := 1; ; round++ {
		for v := b.FirstNonPhi(); v != b.Last(); v = v.Next() {
			if c.known[v] = c.evaluate(v); c.known[v] == nil {
				return false
			}
		}
		cond, decided := number(c.bitsOf(b.Last().Arg(0)))
		if !decided || (b.Succ(1-int(cond)) == b) != (round < checksumRounds) {
			return false
		}
		if round == checksumRounds {
			return true
		}
		next := map[*ir.Value][]parity{}
		for phi := range b.Phis() {
			next[phi] = c.bitsOf(phi.Arg(c.back))
		}
		c.known = next
	}
}

func (c *checksum) bitsOf(x *ir.Value) []parity {
	if !x.IsWordConst() {
		return c.known[x]
	}
	word := make([]parity, x.Type.Bits)
	for i := range word {
		word[i].one = x.Imm>>i&1 != 0
	}
	return word
}

func number(word []parity) (n uint64, ok bool) {
	for i, bit := range word {
		if !bit.isConstant() {
			return 0, false
		}
		if bit.one {
			n |= 1 << i
		}
	}
	return n, word != nil
}

// evaluate returns nil unless each bit of v is a parity.
func (c *checksum) evaluate(v *ir.Value) []parity {
	var args [][]parity
	var constants []*ir.Value
	for _, x := range v.Args() {
		if args = append(args, c.bitsOf(x)); args[len(args)-1] == nil {
			return nil
		}
		if n, ok := number(args[len(args)-1]); ok {
			constants = append(constants, c.block.Func.Const(x.Type, n))
		}
	}
	if len(constants) == len(args) && len(args) > 0 {
		if folded := foldWith(c.block.Func, v, constants); folded != nil {
			return c.bitsOf(folded)
		}
		return nil
	}
	word := make([]parity, v.Type.Bits)
	for i := range word {
		var ok bool
		if word[i], ok = linearBit(v, args, i); !ok {
			return nil
		}
	}
	return word
}

// linearBit returns bit i of v, given the bits of its operands.
func linearBit(v *ir.Value, args [][]parity, i int) (bit parity, ok bool) {
	x, y := args[0], args[len(args)-1]
	at := func(i int, signed bool) parity {
		if i < 0 || i >= len(x) && !signed {
			return parity{}
		}
		return x[min(i, len(x)-1)]
	}
	n, isConstant := number(y)
	switch v.Op {
	case ir.OpXor:
		return x[i].xor(y[i]), true
	case ir.OpAnd:
		return both(x[i], y[i])
	case ir.OpSelect:
		bit, ok = both(x[0], args[1][i].xor(y[i]))
		return bit.xor(y[i]), ok
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpFreeze:
		return at(i, v.Op == ir.OpSExt), true
	case ir.OpLShr, ir.OpAShr:
		return at(i+int(n%64), v.Op == ir.OpAShr), isConstant
	case ir.OpShl:
		return at(i-int(n%64), false), isConstant
	case ir.OpMul:
		bit, ok = both(x[0], y[i])
		return bit, ok && onlyBit(x) == 0
	case ir.OpSub:
		return y[0], v.Arg(0).IsZero() && onlyBit(y) == 0
	case ir.OpICmp:
		tested, negated := onlyBit(x), v.Pred == ir.EQ
		if !v.Pred.IsEquality() {
			tested, negated = len(x)-1, v.Pred == ir.SGT
		}
		ok = v.Arg(1).IsZero() && (v.Pred.IsEquality() || v.Pred == ir.SLT) || v.Arg(1).IsInt(-1) && v.Pred == ir.SGT
		return at(tested, false).xor(parity{one: negated}), ok && tested >= 0
	}
	return bit, false
}

// both returns the and of two bits, which is linear if one is a constant.
func both(p, q parity) (parity, bool) {
	if q.isConstant() {
		p, q = q, p
	}
	if p.one {
		return q, p.isConstant()
	}
	return parity{}, p.isConstant()
}

// onlyBit returns the one bit of a word that may be set, or -1.
func onlyBit(word []parity) int {
	maySet := func(p parity) bool { return p != parity{} }
	if i := slices.IndexFunc(word, maySet); i >= 0 && !slices.ContainsFunc(word[i+1:], maySet) {
		return i
	}
	return -1
}

// column returns the bits of the result that a bit of an input flips.
func (c *checksum) column(input, bit int) (flipped uint64) {
	for i, p := range c.known[c.result] {
		flipped |= p.of[input] >> bit & 1 << i
	}
	return flipped
}

// hasOneTable finds the columns and their offsets. The state moves away from its byte that indexes the table.
func (c *checksum) hasOneTable() bool {
	t := c.result.Type
	if t.Bits < checksumRounds || !isPowerOfTwo(uint64(t.Bits)) ||
		slices.ContainsFunc(c.known[c.result], func(p parity) bool { return p.one }) {
		return false
	}
	if c.column(0, 0) == 1<<checksumRounds {
		c.offsets[0] = t.Bits - checksumRounds
	}
	for i := range c.columns {
		c.columns[i] = c.column(0, c.offsets[0]+i)
	}
	for input, phi := range c.inputs {
		for input > 0 && c.offsets[1] < phi.Type.Bits && c.column(1, c.offsets[1]) == 0 {
			c.offsets[1]++
		}
		for bit := range max(phi.Type.Bits, c.offsets[input]+checksumRounds) {
			var want uint64
			switch i := bit - c.offsets[input]; {
			case 0 <= i && i < checksumRounds:
				want = c.columns[i]
			case input == 0 && i < 0:
				want = 1 << (bit + checksumRounds)
			case input == 0:
				want = 1 << (bit - checksumRounds)
			}
			if c.column(input, bit) != want {
				return false
			}
		}
	}
	return c.columns[0] != 0
}

func (c *checksum) replace(o *optimizer, tables map[[checksumRounds]uint64]*ir.Global) {
	t, at := c.result.Type, ir.Before(c.block.Last())
	size := t.StoreSize()
	if table := tables[c.columns]; table == nil || table.Var.Size != size<<checksumRounds {
		entries, data := []uint64{0}, &ir.Data{}
		for _, column := range c.columns {
			for _, entry := range entries {
				entries = append(entries, entry^column)
			}
		}
		for i, entry := range entries {
			data.Bytes = binary.LittleEndian.AppendUint64(data.Bytes, entry)[:(i+1)*int(size)]
		}
		tables[c.columns] = o.newConstant("checksum.table", int64(len(data.Bytes)), ir.AlignOf(size), data)
	}
	index := at.Func.Zero(ir.I32)
	for i, phi := range c.inputs {
		lowered := at.BinaryInt(ir.OpLShr, phi, int64(c.offsets[i]))
		index = at.Binary(ir.OpXor, index, at.Resize(ir.OpZExt, lowered, ir.I32))
	}
	index = at.BinaryInt(ir.OpAnd, at.Emit(ir.OpFreeze, ir.I32, index), 1<<checksumRounds-1)
	table := at.Func.Address(tables[c.columns], 0)
	entry := at.PtrAdd(table, at.BinaryInt(ir.OpMul, index, size), ir.InBounds|ir.FlagNUW)
	result := at.Load(t, entry, ir.AlignOf(size))
	if t.Bits > checksumRounds {
		shift := [...]ir.Op{ir.OpLShr, ir.OpShl}[min(c.offsets[0], 1)]
		result = at.Binary(ir.OpXor, result, at.BinaryInt(shift, c.inputs[0], checksumRounds))
	}
	for u := range c.result.Uses() {
		if u.User().Block != c.block {
			u.Set(result)
		}
	}
	c.block.JumpTo(1 - c.block.Preds[c.back].Index)
}
