package ir

// References are values of the host, which wasm can hold in locals, globals and tables, but never in memory.
// They have no bits. The one constant is null, which is [Function.Zero].
//
// Until the optimizer starts, and within its passes, a reference may pass through an alloca that is only
// loaded and stored whole. Such a slot must become SSA values; no other memory can hold one.

import "fmt"

// referenceSize is the room that a reference takes in a slot.
const referenceSize = 4

// The types of references.
var (
	ExternRef = basic(Type{Kind: KindRef, size: referenceSize, name: "ptr addrspace(10)"})
	FuncRef   = basic(Type{Kind: KindRef, size: referenceSize, name: "ptr addrspace(20)"})
)

// IsRef reports whether t is ExternRef or FuncRef.
func (t *Type) IsRef() bool { return t.Kind == KindRef }

// RefInMemory is the message for a reference that would have to be in memory.
const RefInMemory = "a reference cannot be kept in memory, so not in a variadic argument, " +
	"in a variable whose address is taken, or across the suspension of a coroutine"

// A Cell describes a variable that is a wasm global or table. It is in no memory and has no address:
// its OpGlobal is only ever the operand that names it, to an operation for which [Op.NumCells] counts it.
type Cell struct {
	Type  *Type // of the global, or of the table's elements; nil for a variable in memory
	Table bool  // it starts empty
}

// IsCell reports whether g is a wasm global or table. It may be nil.
func (g *Global) IsCell() bool { return g != nil && g.Var != nil && g.Var.Cell.Type != nil }

// NumCells returns how many of the first operands of op name a wasm global or table. They must stay constants.
func (op Op) NumCells() int {
	switch op {
	case OpTableCopy:
		return 2
	case OpGlobalGet, OpGlobalSet, OpTableGet, OpTableSet, OpTableSize, OpTableGrow, OpTableFill:
		return 1
	}
	return 0
}

// cellFor returns what v needs its first operand to be.
func cellFor(v *Value) Cell {
	switch v.Op {
	case OpGlobalGet, OpTableGet:
		return Cell{v.Type, v.Op == OpTableGet}
	case OpGlobalSet, OpTableGrow:
		return Cell{v.Arg(1).Type, v.Op == OpTableGrow}
	case OpTableSet, OpTableFill:
		return Cell{v.Arg(2).Type, true}
	}
	if g := v.Arg(0).Global(); g.IsCell() && g.Var.Cell.Table {
		return g.Var.Cell
	}
	return Cell{ExternRef, true}
}

// String names what c describes, for a message.
func (c Cell) String() string {
	switch {
	case c.Type == nil:
		return "a variable in memory"
	case c.Table:
		return "a table of " + c.Type.String()
	}
	return "a wasm global of type " + c.Type.String()
}

// verifyCells checks the uses of wasm globals and tables, which the verifier of one function may not look at.
func (m *Module) verifyCells() (err error) {
	for _, g := range m.Globals {
		if g.Func == nil {
			g.References(func(target *Global) {
				if target.IsCell() {
					err = m.Sources.Errorf(g.Pos, "%s", noAddress(target))
				}
			})
		} else if pos, problem := cellProblem(g.Func); problem != "" {
			err = m.Sources.Errorf(pos, "%s (in @%s)", problem, g.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func noAddress(g *Global) string {
	return fmt.Sprintf("@%s is %s, and has no address", g.Name, g.Var.Cell)
}

func cellProblem(f *Function) (Pos, string) {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			for i := range v.Op.NumCells() {
				switch g := v.Arg(i).Global(); {
				case v.Arg(i).Op != OpGlobal || v.Arg(i).Imm != 0 || g.Var == nil:
					return v.Pos, fmt.Sprintf("operand %d of %s must be the name of %s", i+1, v.Op, cellFor(v))
				case g.Var.Cell != cellFor(v):
					return v.Pos, fmt.Sprintf("@%s is used as %s, but is %s", g.Name, cellFor(v), g.Var.Cell)
				}
			}
		}
	}
	for address := range f.Addresses() {
		for u := range address.Uses() {
			if g := address.Global(); g.IsCell() && u.Index() >= u.User().Op.NumCells() {
				return max(u.User().Pos, f.Pos), noAddress(g)
			}
		}
	}
	return 0, ""
}
