package llir

import (
	"reflect"
	"slices"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// locals are what belongs to the function that is being read. Outside one, they are empty.
type locals struct {
	function *ll.Func
	// values has an entry for each parameter and instruction from the start. It is nil
	// until the definition or a use is read, and stays so for an instruction without a result.
	values map[any]*ir.Value
	void   map[any]bool // the instructions without a result
	blocks map[*ll.Block]*ir.Block
	names  map[string]bool
}

func (c *converter) body(f *ir.Function, source *ll.Func) {
	if len(source.Params) != len(f.Sig.Params()) {
		c.b.Fail("its signature has %d parameters, but Params has %d", len(f.Sig.Params()), len(source.Params))
	}
	if i := slices.Index(source.Blocks, nil); i >= 0 {
		c.b.Fail("block %d is nil", i)
	}
	size := 0
	for _, block := range source.Blocks {
		size += len(block.Insts) + 1
	}
	c.locals = locals{
		source, make(map[any]*ir.Value, size), map[any]bool{}, map[*ll.Block]*ir.Block{}, map[string]bool{},
	}
	c.b.BeginBody(f, size, len(source.Blocks))
	for i, param := range source.Params {
		c.introduce(param)
		c.define(param, f.Params[i])
	}
	for i, block := range source.Blocks {
		c.introduceBlock(i, block)
	}
	for _, block := range source.Blocks {
		c.block(block)
	}
	c.b.EndBody()
}

// introduceBlock makes a block and its instructions known. Their positions follow one another.
func (c *converter) introduceBlock(index int, source *ll.Block) {
	f := c.b.Func
	here := place{global: c.placeOf(f.Pos).global, block: source, blockIndex: index}
	c.at(here)
	if c.locals.blocks[source] != nil {
		c.b.Fail("it is in the function twice")
	}
	c.claimName(source.LocalName)
	block := f.Entry()
	if index > 0 {
		block = f.NewBlock()
	}
	block.Name, block.Pos, c.locals.blocks[source] = source.LocalName, c.b.Pos, block
	if isNil(source.Term) {
		c.b.Fail("the block has no terminator, such as br or ret")
	}
	for i := range len(source.Insts) + 1 {
		here.instruction, here.index = statement(source, i), i
		if isNil(here.instruction) {
			c.b.FailAt(block.Pos, "instruction %d is nil", i)
		}
		c.at(here)
		c.introduce(here.instruction)
	}
}

// statement returns the i-th instruction of a block, counting the terminator.
func statement(block *ll.Block, i int) any {
	if i == len(block.Insts) {
		return block.Term
	}
	return block.Insts[i]
}

func (c *converter) introduce(local any) {
	if !isLLIR(reflect.ValueOf(local)) {
		c.leaveToText("unsupported instruction of the Go type %T", local)
	}
	if _, isValue := local.(value.Value); !isValue { // a store or branch may be shared
		return
	}
	if _, known := c.locals.values[local]; known {
		c.b.Fail("%s is in the function twice", summary(local))
	}
	c.locals.values[local] = nil
	c.claimName(localName(local))
}

func (c *converter) claimName(name string) {
	if name == "" {
		return
	}
	if c.locals.names[name] {
		c.b.Fail("the function has two values or blocks named %%%s", name)
	}
	c.locals.names[name] = true
}

func (c *converter) block(source *ll.Block) {
	block := c.locals.blocks[source]
	c.b.Enter(block)
	for i, inst := range source.Insts {
		c.b.Pos = block.Pos + 1 + ir.Pos(i)
		c.define(inst, c.instruction(inst))
	}
	c.b.Pos = block.Pos + 1 + ir.Pos(len(source.Insts))
	c.define(source.Term, c.terminator(source.Term))
}

// define records that local is v, which is nil or void if there is no result.
func (c *converter) define(local any, v *ir.Value) {
	early, isValue := c.locals.values[local]
	if !isValue {
		return
	}
	if v == nil || v.Type == ir.Void {
		c.locals.void[local] = true
		if early != nil {
			c.b.FailAt(early.Pos, "the operand %s has no result", summary(local))
		}
		return
	}
	if early != nil {
		if early.Type != v.Type {
			c.b.FailAt(early.Pos, "the operand %s has type %s, but is used as %s", summary(local), v.Type, early.Type)
		}
		c.b.Resolve(early, v)
	}
	c.locals.values[local] = v
	// An instruction that is read as its operand does not rename it.
	if name := localName(local); name != "" && (v.Pos == c.b.Pos || v.Op == ir.OpParam && c.b.Pos == c.b.Func.Pos) &&
		!normal.IsForward(v) {
		c.b.Func.SetName(v, name)
	}
}

// value converts an operand.
func (c *converter) value(source value.Value) *ir.Value { return c.valueOfType(source, nil) }

// valueOfType converts an operand that must have type t, unless that is nil.
func (c *converter) valueOfType(source value.Value, t *ir.Type) (v *ir.Value) {
	source = unwrap(c, source, "an operand")
	if k, ok := source.(constant.Constant); ok {
		v = c.constant(k)
	} else if arg, ok := source.(*ll.Arg); ok {
		c.descend()
		v = c.valueOfType(arg.Value, t)
		c.depth--
	} else {
		v = c.local(source, t)
	}
	if t != nil && !normal.HasType(v, t) {
		c.b.Fail("an operand has type %s, but %s is expected", v.Type, t)
	}
	return v
}

func (c *converter) values(list ...value.Value) []*ir.Value {
	converted := make([]*ir.Value, len(list))
	for i, v := range list {
		converted[i] = c.value(v)
	}
	return converted
}

func (c *converter) local(source value.Value, t *ir.Type) *ir.Value {
	v, known := c.locals.values[source]
	switch _, isBlock := source.(*ll.Block); {
	case v != nil:
		return v
	case isBlock:
		c.b.Fail("the operand %s is a block, not a value", summary(source))
	case !known:
		c.b.Fail("the operand %s is not in this function", summary(source))
	case c.locals.void[source]:
		c.b.Fail("the operand %s has no result", summary(source))
	case t == nil:
		t = c.valueType(c.typeOf(source))
	}
	v = c.b.Forward(t)
	c.locals.values[source] = v
	return v
}

// target converts an operand that names a block.
func (c *converter) target(v value.Value) *ir.Block {
	source := c.sourceBlock(v)
	block := c.locals.blocks[source]
	if block == nil {
		c.b.Fail("it names %s, which is no block of this function", summary(source))
	}
	return block
}

func (c *converter) targets(list []value.Value) []*ir.Block {
	blocks := make([]*ir.Block, len(list))
	for i, v := range list {
		blocks[i] = c.target(v)
	}
	return blocks
}

// unwindTarget returns nil for the caller.
func (c *converter) unwindTarget(v value.Value) *ir.Block {
	if isNil(v) {
		return nil
	}
	return c.target(v)
}

func (c *converter) sourceBlock(v value.Value) *ll.Block {
	block, ok := unwrap(c, v, "a block that it names").(*ll.Block)
	if !ok {
		c.b.Fail("expected a block, found %s", summary(v))
	}
	return block
}

// blockNumber numbers the blocks of f from 1, for blockaddress. Any other block gives 0.
func (c *converter) blockNumber(f *ll.Func, block *ll.Block) int {
	if c.blockNumbers[f] == nil {
		c.blockNumbers[f] = map[*ll.Block]int{}
		for i, b := range f.Blocks {
			c.blockNumbers[f][b] = i + 1
		}
	}
	return c.blockNumbers[f][block]
}
