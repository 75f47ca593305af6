package normal

// Empty asm, which C uses on any target to hide a value or memory from the optimizer, is a barrier.
// An output is the input that is tied to it, and otherwise whatever a register holds.
//
//	%y = call i32 asm "", "=r,0"(i32 %x)   =>   barrier %x, and %y is %x

import (
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

func (b *Builder) emptyAsm(constraints string, result *ir.Type, args []*ir.Value) *ir.Value {
	list, rest := strings.Split(constraints, ","), args
	var outputs []int                                     // the constraints that are parts of the result
	own, tied := map[int]*ir.Value{}, map[int]*ir.Value{} // by constraint: its argument, and the input tied to it
	for i, constraint := range list {
		if strings.HasPrefix(constraint, "=") && !strings.Contains(constraint, "*") {
			outputs = append(outputs, i)
		} else if !strings.HasPrefix(constraint, "~") && len(rest) > 0 {
			own[i], rest = rest[0], rest[1:]
			first, _, _ := strings.Cut(strings.TrimPrefix(constraint, "%"), "|")
			if to, err := strconv.Atoi(first); err == nil {
				if tied[to] = own[i]; own[to] != nil && strings.HasPrefix(list[to], "=") { // an output in memory
					b.Store(own[to], own[i], 0)
				}
			}
		}
	}
	b.Emit(ir.OpBarrier, ir.Void, args...)
	switch {
	case result == ir.Void:
		return nil
	case len(outputs) == 1:
		return b.asmOutput(tied[outputs[0]], result)
	}
	v := b.Func.Zero(result)
	for i, output := range outputs {
		b.checkPart(result, int64(i))
		v = b.Insert(v, b.asmOutput(tied[output], result.Part(int64(i))), int64(i))
	}
	return v
}

// asmOutput returns the t that a register holds after it was given input, which may be nil.
func (b *Builder) asmOutput(input *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case input == nil:
		return b.Func.Zero(t)
	case input.Type == t:
		return input
	case !input.Type.IsScalar() || !t.IsScalar():
		return b.Convert(ir.OpBitcast, input, t)
	}
	return b.Reinterpret(b.Resize(ir.OpZExt, b.Reinterpret(input, ir.Int(input.Type.Bits)), ir.Int(t.Bits)), t)
}
