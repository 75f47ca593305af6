package legalize

// Which library functions legalizing will call, told before any pass has run.

import (
	"maps"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Helpers is a set of families of the functions that compute with the types that wasm lacks.
type Helpers uint8

const (
	divisions Helpers = 1 << iota
	softFloats
)

// LibraryCall returns the library function that computes v as it is written, or "",
// and the helpers that v, or what the optimizer makes of it, may call as well.
func LibraryCall(v *ir.Value) (name string, others Helpers) {
	op := v.Op
	if v.NumArgs() == 0 || op == ir.OpLoad || op == ir.OpStore || op == ir.OpPtrAdd || v.IsCall() {
		return "", 0
	}
	from, to := v.Arg(0).Type.Lane(), v.Type.Lane()
	isWide := from.IsInt() && from.Bits > limbBits || to.IsInt() && to.Bits > limbBits
	if !from.IsFloat() && !to.IsFloat() {
		if !isWide || divisionHelpers[op] == "" {
			return "", 0
		}
		return pick(from == ir.I128 && !v.Arg(1).IsConstant(), divisionHelpers[op], ""), divisions
	}
	if isWide || isSoft(from) || isSoft(to) || op == ir.OpPowi {
		others = softFloats
	}
	return floatCall(op, from, to), others
}

func isSoft(t *ir.Type) bool { return isShortFloat(t) || t == ir.F128 }

// floatCall names the function for an operation whose first operand and result have the given types, if one will do.
func floatCall(op ir.Op, from, to *ir.Type) string {
	switch {
	case isAlwaysCalled(op) && isShortFloat(from):
		return pick(op == ir.OpFMA, "", mathName(op, ir.F32))
	case isAlwaysCalled(op), from == ir.F128 && isCalledForQuad(op):
		return mathName(op, from)
	case isShortFloat(from) || isShortFloat(to):
		return ""
	case op == ir.OpPowi:
		return powiHelper(from)
	case (op == ir.OpFPExt || op == ir.OpFPTrunc) && (from == ir.F128 || to == ir.F128):
		return resizeHelper(op, from, to)
	case (op == ir.OpSIToFP || op == ir.OpUIToFP) && helperModes[from] != "" && (from == ir.I128 || to == ir.F128):
		return floatHelper(isSigned(op), from, to)
	case (op == ir.OpFPToSI || op == ir.OpFPToUI) && helperModes[to] != "" && (from == ir.F128 || to == ir.I128):
		return fixHelper(isSigned(op), from, to)
	}
	return ""
}

func isAlwaysCalled(op ir.Op) bool {
	return op == ir.OpFRem || op == ir.OpFMA || ir.OpSin <= op && op <= ir.OpPow || op == ir.OpLdexp || op == ir.OpFrexp
}

func isCalledForQuad(op ir.Op) bool {
	return ir.OpFAdd <= op && op <= ir.OpFDiv || ir.OpSqrt <= op && op <= ir.OpRound
}

func powiHelper(t *ir.Type) string { return "__powi" + formats[t].mode + "2" }

func resizeHelper(op ir.Op, from, to *ir.Type) string {
	return pick(op == ir.OpFPExt, "__extend", "__trunc") + formats[from].mode + formats[to].mode + "2"
}

func floatHelper(signed bool, from, to *ir.Type) string {
	return "__float" + pick(signed, "", "un") + helperModes[from] + formats[to].mode
}

func fixHelper(signed bool, from, to *ir.Type) string {
	return "__fix" + pick(signed, "", "uns") + formats[from].mode + helperModes[to]
}

// Names lists the functions. Some do not exist, and are never called.
func (h Helpers) Names() (names []string) {
	if h&divisions != 0 {
		names = slices.Collect(maps.Values(divisionHelpers))
	}
	if h&softFloats != 0 {
		names = append(names, softFloatNames()...)
	}
	slices.Sort(names)
	return names
}

func softFloatNames() []string {
	names := slices.AppendSeq([]string{"__unordtf2"}, maps.Values(quadComparisons))
	for op := range ir.NumOps {
		if isCalledForQuad(op) {
			names = append(names, mathName(op, ir.F128))
		}
	}
	for t := range formats {
		names = append(names, powiHelper(t))
		for to := range formats {
			names = append(names, resizeHelper(pick(t.Bits < to.Bits, ir.OpFPExt, ir.OpFPTrunc), t, to))
		}
		for n := range helperModes {
			names = append(names,
				fixHelper(true, t, n), fixHelper(false, t, n), floatHelper(true, n, t), floatHelper(false, n, t))
		}
	}
	return names
}
