package llir

import (
	"fmt"
	"reflect"
	"strings"

	ll "github.com/llir/llvm/ir"

	"github.com/irwasm/irwasm/ir"
)

// A place is what a position stands for. It is put into words only for a message.
type place struct {
	global      string     // as a message names it; empty for the module as a whole
	function    *ll.Func   // set only at a function itself
	variable    *ll.Global // likewise
	block       *ll.Block  // or nil
	blockIndex  int
	instruction any // or nil
	index       int
}

// countPlaces returns how many places m has at most.
func countPlaces(m *ll.Module) int {
	n := 1 + len(m.Globals) + len(m.Aliases) + len(m.Funcs)
	for _, f := range m.Funcs {
		if f == nil {
			continue
		}
		for _, block := range f.Blocks {
			if block != nil {
				n += 1 + len(block.Insts) + 1
			}
		}
	}
	return n
}

// at makes p the current position.
func (c *converter) at(p place) {
	c.b.Pos = c.base + ir.Pos(len(c.places))
	c.places = append(c.places, p)
}

func (c *converter) placeOf(pos ir.Pos) place { return c.places[pos-c.base] }

// describe gives, say, "function @f, block %entry, instruction 2 (%sum = add)".
// What has no name goes by its index in the slice that holds it.
func (c *converter) describe(offset int) string {
	p := c.places[offset]
	switch {
	case p.global == "":
		return "top level"
	case p.block == nil:
		return p.global
	}
	where := fmt.Sprintf("%s, block %d", p.global, p.blockIndex)
	if p.block.LocalName != "" {
		where = p.global + ", block %" + p.block.LocalName
	}
	if p.instruction == nil {
		return where
	}
	return fmt.Sprintf("%s, instruction %d (%s)", where, p.index, summary(p.instruction))
}

// summary names an instruction, parameter or block in a message.
func summary(local any) string {
	name := localName(local)
	switch local.(type) {
	case *ll.Param, *ll.Block:
		if name != "" {
			return "%" + name
		}
		return "an unnamed " + kindOf(local)
	}
	if name != "" {
		return "%" + name + " = " + kindOf(local)
	}
	return kindOf(local)
}

// kindOf derives an opcode from the name of its Go type.
func kindOf(x any) string {
	name := reflect.Indirect(reflect.ValueOf(x)).Type().Name()
	for _, prefix := range []string{"Inst", "TermCond", "Term"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return strings.ToLower(name)
}

func localName(local any) string {
	if named, ok := local.(interface {
		IsUnnamed() bool
		Name() string
	}); ok && !named.IsUnnamed() {
		return named.Name()
	}
	return ""
}
