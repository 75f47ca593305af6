package rewrite

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// zeroImmediates has the length of each kind of immediates that needs no relocation.
var zeroImmediates = map[wasm.Imm]int{
	wasm.ImmNone: 0, wasm.ImmMemArg: 2, wasm.ImmMemArgLane: 3, wasm.ImmLane: 1, wasm.ImmShuffle: 16, wasm.ImmV128: 16,
	wasm.ImmI32: 1, wasm.ImmI64: 1, wasm.ImmF32: 4, wasm.ImmF64: 8, wasm.ImmMemory: 1, wasm.ImmTwoMemories: 2,
}

// TestShapes has wazero validate each instruction on numbers with the operands and the result that its shape states.
// The same body must survive decoding and encoding.
func TestShapes(t *testing.T) {
	r := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer func() { _ = r.Close(t.Context()) }()
	for op := wasm.I32Load; op <= lastVectorOp; op++ {
		s := shapes[op]
		size, isSimple := zeroImmediates[op.Imm()]
		if !s.known || !isSimple || op == wasm.RefIsNull {
			continue
		}
		body := []byte{0}
		for param := range s.pops {
			body = append(body, byte(wasm.LocalGet), param)
		}
		body = wasm.End.Append(append(op.Append(body), make([]byte, size)...))
		types := candidateTypes(s)
		at := slices.IndexFunc(types, func(typ wasm.FuncType) bool {
			_, err := r.CompileModule(t.Context(), moduleOf(typ, body))
			return err == nil
		})
		if at < 0 {
			t.Errorf("%v is not valid with the shape %+v", op, s)
			continue
		}
		f := &Func{Type: &types[at], Def: &wasm.Func{Body: body}}
		w := &rewriter{optimizer: &optimizer{}}
		if !w.decode(f) {
			t.Errorf("%v is not decoded", op)
		} else if w.encode(f); !bytes.Equal(f.Def.Body, body) {
			t.Errorf("%v turns from %x into %x", op, body, f.Def.Body)
		}
	}
}

func candidateTypes(s shape) []wasm.FuncType {
	types := []wasm.FuncType{{}}
	if s.floating != 0 {
		types[0].Results = []wasm.ValType{s.floating}
	} else if s.pushes > 0 {
		types = []wasm.FuncType{{Results: []wasm.ValType{wasm.I32}}, {Results: []wasm.ValType{wasm.I64}}}
	}
	for range s.pops {
		var longer []wasm.FuncType
		for _, param := range []wasm.ValType{wasm.V128, wasm.I32, wasm.I64, wasm.F32, wasm.F64} {
			for _, t := range types {
				longer = append(longer, wasm.FuncType{Params: append(slices.Clip(t.Params), param), Results: t.Results})
			}
		}
		types = longer
	}
	return types
}

// moduleOf returns a module with a memory and one function.
func moduleOf(t wasm.FuncType, body []byte) []byte {
	b := []byte(wasm.Header)
	b = wasm.AppendSized(append(b, byte(wasm.TypeSection)), t.Append([]byte{1}))
	b = wasm.AppendSized(append(b, byte(wasm.FunctionSection)), []byte{1, 0})
	b = wasm.AppendSized(append(b, byte(wasm.MemorySection)), []byte{1, 0, 1})
	return wasm.AppendSized(append(b, byte(wasm.CodeSection)), wasm.AppendSized([]byte{1}, body))
}
