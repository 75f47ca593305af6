package wasmgen_test

import (
	"math"
	"math/big"

	"github.com/irwasm/irwasm/ir"
)

// An evaluator runs the IR that randomProgram makes. It removes each promise
// that it finds broken, so that afterwards no value of those runs is poison.
type evaluator struct {
	memory  []byte
	globals map[*ir.Global]uint64
}

func newEvaluator() *evaluator {
	return &evaluator{memory: make([]byte, 1024), globals: map[*ir.Global]uint64{}}
}

func (e *evaluator) allocate(size int64) uint64 {
	e.memory = append(e.memory, make([]byte, size)...)
	return uint64(int64(len(e.memory)) - size)
}

func (e *evaluator) run(f *ir.Function, args ...uint64) uint64 {
	values := make([]uint64, f.NumValues())
	get := func(v *ir.Value) uint64 {
		switch v.Op {
		case ir.OpConst:
			return v.Imm
		case ir.OpParam:
			return args[v.Imm]
		case ir.OpGlobal:
			if g := v.Global(); g.Var != nil && e.globals[g] == 0 {
				e.globals[g] = e.allocate(g.Var.Size)
			}
			return e.globals[v.Global()] + v.Imm
		}
		return values[v.ID]
	}
	for edge := (ir.Edge{Block: f.Entry()}); ; {
		b := edge.Block
		var incoming []uint64
		for phi := range b.Phis() {
			incoming = append(incoming, get(phi.Arg(edge.Index)))
		}
		for v := range b.Values() {
			if v.Op == ir.OpPhi {
				values[v.ID], incoming = incoming[0], incoming[1:]
				continue
			}
			var x [3]uint64
			for i, arg := range v.Args() {
				x[i] = get(arg)
			}
			switch {
			case v.Op == ir.OpRet:
				return x[0]
			case v == b.Last():
				edge = b.Succs[successor(v, x[0])]
			default:
				values[v.ID] = e.execute(v, x) & v.Type.Mask()
			}
		}
	}
}

func successor(v *ir.Value, x uint64) int {
	switch v.Op {
	case ir.OpCondBr:
		return int(1 - x)
	case ir.OpSwitch:
		for _, c := range v.Cases() {
			if c.Value == x {
				return c.Succ
			}
		}
	}
	return 0
}

func (e *evaluator) execute(v *ir.Value, x [3]uint64) (result uint64) {
	switch v.Op {
	case ir.OpAlloca:
		return e.allocate(int64(v.Imm))
	case ir.OpPtrAdd:
		if int32(x[1]) < 0 {
			v.Flags &^= ir.FlagNUW
		}
		return x[0] + x[1]
	case ir.OpLoad:
		for i := range uint64(v.Type.StoreSize()) {
			result |= uint64(e.memory[x[0]+i]) << (8 * i)
		}
	case ir.OpStore:
		for i := range uint64(v.Arg(1).Type.StoreSize()) {
			e.memory[x[0]+i] = byte(x[1] >> (8 * i))
		}
	case ir.OpMemMove:
		copy(e.memory[x[0]:][:x[2]], e.memory[x[1]:])
	case ir.OpMemSet:
		for i := range x[2] {
			e.memory[x[0]+i] = byte(x[1])
		}
	case ir.OpCall:
		return e.run(v.Call().Callee, x[1:]...)
	case ir.OpSelect:
		return x[2-x[0]]
	case ir.OpFCmp, ir.OpFAdd, ir.OpFSub, ir.OpFPToSI, ir.OpSIToFP, ir.OpUIToFP:
		return floatResult(v, x)
	default:
		return integerResult(v, x[0], x[1])
	}
	return result
}

func holds[T int64 | uint64 | float64](pred ir.Pred, x, y T) uint64 {
	outcome := ir.PredUnordered
	switch {
	case x == y:
		outcome = ir.PredEqual
	case x < y:
		outcome = ir.PredLess
	case x > y:
		outcome = ir.PredGreater
	}
	return uint64(min(pred&outcome, 1))
}

func floatResult(v *ir.Value, x [3]uint64) uint64 {
	a, b := math.Float64frombits(x[0]), math.Float64frombits(x[1])
	switch v.Op {
	case ir.OpFCmp:
		return holds(v.Pred, a, b)
	case ir.OpFPToSI:
		return uint64(int64(a))
	case ir.OpSIToFP:
		return math.Float64bits(float64(v.Arg(0).Type.Signed(x[0])))
	case ir.OpUIToFP:
		return math.Float64bits(float64(x[0]))
	case ir.OpFSub:
		return math.Float64bits(a - b)
	}
	return math.Float64bits(a + b)
}

func integerResult(v *ir.Value, x, y uint64) uint64 {
	t := v.Arg(0).Type
	sx, sy := t.Signed(x), t.Signed(y)
	switch v.Op {
	case ir.OpICmp:
		if v.Pred.IsSigned() {
			return holds(v.Pred, sx, sy)
		}
		return holds(v.Pred, x, y)
	case ir.OpZExt:
		if sx < 0 {
			v.DropAssumptions()
		}
		return x
	case ir.OpSExt:
		return uint64(sx)
	case ir.OpAbs:
		return uint64(max(sx, -sx))
	case ir.OpSDiv, ir.OpSRem, ir.OpAShr, ir.OpSMin, ir.OpSMax:
		return exactResult(v.Op, big.NewInt(sx), big.NewInt(sy), y).Uint64()
	}
	unsigned := exactValue(v.Op, new(big.Int).SetUint64(x), new(big.Int).SetUint64(y), y)
	result := low64(unsigned).Uint64() & v.Type.Mask()
	if unsigned.Cmp(new(big.Int).SetUint64(result)) != 0 {
		v.Flags &^= ir.FlagNUW
	}
	if v.Has(ir.FlagNSW) && exactValue(v.Op, big.NewInt(sx), big.NewInt(sy),
		y).Cmp(big.NewInt(v.Type.Signed(result))) != 0 {
		v.Flags &^= ir.FlagNSW
	}
	return result
}

func low64(n *big.Int) *big.Int { return new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)) }

func exactResult(op ir.Op, x, y *big.Int, shift uint64) *big.Int {
	return low64(exactValue(op, x, y, shift))
}

var exactOps = map[ir.Op]func(z, x, y *big.Int) *big.Int{
	ir.OpAdd: (*big.Int).Add, ir.OpSub: (*big.Int).Sub, ir.OpMul: (*big.Int).Mul,
	ir.OpUDiv: (*big.Int).Quo, ir.OpSDiv: (*big.Int).Quo, ir.OpURem: (*big.Int).Rem, ir.OpSRem: (*big.Int).Rem,
	ir.OpAnd: (*big.Int).And, ir.OpOr: (*big.Int).Or, ir.OpXor: (*big.Int).Xor,
}

// exactValue computes with unbounded integers.
func exactValue(op ir.Op, x, y *big.Int, shift uint64) *big.Int {
	switch op {
	case ir.OpTrunc, ir.OpFreeze:
		return x
	case ir.OpShl:
		return new(big.Int).Lsh(x, uint(shift))
	case ir.OpLShr, ir.OpAShr:
		return new(big.Int).Rsh(x, uint(shift))
	case ir.OpSMin, ir.OpUMin, ir.OpSMax, ir.OpUMax:
		if (x.Cmp(y) < 0) == (op == ir.OpSMin || op == ir.OpUMin) {
			return x
		}
		return y
	}
	return exactOps[op](new(big.Int), x, y)
}
