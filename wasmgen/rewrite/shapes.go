package rewrite

import (
	"strings"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A shape is what an instruction does to the operand stack, unless that depends on a type or a label.
type shape struct {
	known        bool // decode accepts the instruction
	plain        bool // so do the optimizations: it has no exceptions, references, tables, segments, vectors or atomics
	pure         bool // it has no effect and cannot trap
	leaves       bool // control never reaches the next instruction
	pops, pushes uint8
	floating     wasm.ValType // the type of the result, if it is a float or a vector
}

const (
	lastVectorOp = wasm.F64x2ConvertLowI32x4U
	lastAtomicOp = wasm.AtomicCmpXchg + 6
)

// shapes is indexed by opcode.
var shapes = func() (table [lastAtomicOp + 1]shape) {
	plain := true
	set := func(s shape, ranges ...wasm.Opcode) {
		for s.known, s.plain = true, plain; len(ranges) > 0; ranges = ranges[2:] {
			for op := ranges[0]; op <= ranges[1]; op++ {
				table[op] = s
			}
		}
	}
	// Each pair is the first and the last of a range. Later lines make exceptions to earlier ones.
	set(shape{}, wasm.Nop, wasm.Else, wasm.End, wasm.End, wasm.Call, wasm.CallIndirect)
	set(shape{leaves: true}, wasm.Unreachable, wasm.Unreachable, wasm.Br, wasm.Return, wasm.ReturnCall,
		wasm.ReturnCallIndirect)
	set(shape{pops: 1}, wasm.If, wasm.If, wasm.BrIf, wasm.BrIf, wasm.Drop, wasm.Drop, wasm.LocalSet, wasm.GlobalSet)
	set(shape{pure: true, pushes: 1}, wasm.LocalGet, wasm.LocalGet, wasm.GlobalGet, wasm.GlobalGet,
		wasm.MemorySize, wasm.MemorySize, wasm.I32Const, wasm.F64Const)
	set(shape{pure: true, pops: 2, pushes: 1}, wasm.I32Eq, wasm.F64Copysign)
	set(shape{pure: true, pops: 1, pushes: 1}, wasm.I32Eqz, wasm.I32Eqz, wasm.I64Eqz, wasm.I64Eqz,
		wasm.I32Clz, wasm.I32Popcnt, wasm.I64Clz, wasm.I64Popcnt, wasm.F32Abs, wasm.F32Sqrt, wasm.F64Abs, wasm.F64Sqrt,
		wasm.I32WrapI64, wasm.I64Extend32S, wasm.I32TruncSatF32S, wasm.I64TruncSatF64U)
	set(shape{pops: 1, pushes: 1}, wasm.LocalTee, wasm.LocalTee, wasm.I32Load, wasm.I64Load32U,
		wasm.MemoryGrow, wasm.MemoryGrow,
		wasm.I32TruncF32S, wasm.I32TruncF64U, wasm.I64TruncF32S, wasm.I64TruncF64U)
	set(shape{pops: 2, pushes: 1}, wasm.I32DivS, wasm.I32RemU, wasm.I64DivS, wasm.I64RemU)
	set(shape{pops: 2}, wasm.I32Store, wasm.I64Store32)
	set(shape{pops: 3, pushes: 1}, wasm.Select, wasm.Select)
	set(shape{pops: 3}, wasm.MemoryCopy, wasm.MemoryFill)

	plain = false
	set(shape{}, wasm.TryTable, wasm.TryTable, wasm.DataDrop, wasm.DataDrop, wasm.ElemDrop, wasm.ElemDrop)
	set(shape{leaves: true}, wasm.Throw, wasm.Throw, wasm.ThrowRef, wasm.ThrowRef)
	set(shape{pushes: 1}, wasm.RefNull, wasm.RefFunc, wasm.TableSize, wasm.TableSize)
	set(shape{pops: 1, pushes: 1}, wasm.RefIsNull, wasm.RefIsNull, wasm.TableGet, wasm.TableGet)
	set(shape{pops: 2}, wasm.TableSet, wasm.TableSet)
	set(shape{pops: 2, pushes: 1}, wasm.TableGrow, wasm.TableGrow)
	set(shape{pops: 3, pushes: 1}, wasm.SelectTyped, wasm.SelectTyped)
	set(shape{pops: 3}, wasm.MemoryInit, wasm.MemoryInit, wasm.TableInit, wasm.TableInit,
		wasm.TableCopy, wasm.TableCopy, wasm.TableFill, wasm.TableFill)
	set(shape{}, wasm.AtomicFence, wasm.AtomicFence)
	set(shape{pops: 1, pushes: 1}, wasm.AtomicLoad, wasm.AtomicStore-1)
	set(shape{pops: 2}, wasm.AtomicStore, wasm.AtomicAdd-1)
	set(shape{pops: 2, pushes: 1}, wasm.AtomicNotify, wasm.AtomicNotify, wasm.AtomicAdd, wasm.AtomicCmpXchg-1)
	set(shape{pops: 3, pushes: 1}, wasm.AtomicWait32, wasm.AtomicWait64, wasm.AtomicCmpXchg, lastAtomicOp)

	for op := wasm.F32Load; op <= wasm.F64ReinterpretI64; op++ {
		if table[op].pushes > 0 && (op < wasm.F32Eq || op > wasm.F64Ge) {
			table[op].floating = floatNamed(op.String())
		}
	}
	for op := wasm.V128Load; op <= lastVectorOp; op++ {
		table[op] = vectorShape(op)
	}
	return table
}()

// floatNamed returns the type of float that the name of an instruction starts with, or 0.
func floatNamed(name string) wasm.ValType {
	switch name[:3] {
	case "f32":
		return wasm.F32
	case "f64":
		return wasm.F64
	}
	return 0
}

// vectorShape goes by the name, which is more regular than the number.
func vectorShape(op wasm.Opcode) shape {
	lanes, operation, isOp := strings.Cut(op.String(), ".")
	s := shape{known: isOp, pops: 1, pushes: 1, floating: wasm.V128}
	switch verb, _, _ := strings.Cut(operation, "_"); verb {
	case "const":
		s.pops = 0
	case "extract":
		s.floating = floatNamed(lanes)
	case "any", "all", "bitmask":
		s.floating = 0
	case "splat", "not", "abs", "neg", "popcnt", "sqrt", "ceil", "floor", "trunc", "nearest",
		"extend", "extadd", "convert", "demote", "promote":
	case "bitselect":
		s.pops = 3
	default:
		if strings.HasPrefix(verb, "store") {
			s.pops, s.pushes, s.floating = 2, 0, 0
		} else if op.Imm() != wasm.ImmMemArg {
			s.pops = 2
		}
	}
	return s
}

func opensBlock(op wasm.Opcode) bool { return op >= wasm.Block && op <= wasm.If || op == wasm.TryTable }
