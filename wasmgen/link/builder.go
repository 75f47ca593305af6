package link

import "github.com/irwasm/irwasm/wasmgen/wasm"

// A builder writes the body of one of the linker's own functions. Its relocations
// are bound as they are made, so the function needs no scan.
type builder struct{ *function }

// newFunc starts a function without locals.
func (m *module) newFunc(name string, sig *signature) builder {
	f := &function{sig: sig, in: m.own, def: &wasm.Func{Body: []byte{0}}, name: name}
	m.own.funcs = append(m.own.funcs, f)
	return builder{f}
}

// op adds an instruction whose immediates are unsigned.
func (b builder) op(op wasm.Opcode, immediates ...uint32) {
	b.def.Body = op.Append(b.def.Body)
	for _, v := range immediates {
		b.def.Body = wasm.AppendUleb(b.def.Body, uint64(v))
	}
}

func (b builder) i32(v uint32) {
	b.op(wasm.I32Const)
	b.def.Body = wasm.AppendSleb(b.def.Body, int64(int32(v)))
}

func (b builder) call(f *function) {
	f.uses++
	b.refer(wasm.Call, wasm.RelocFuncIndexLEB, target{callee: f})
}

func (b builder) global(op wasm.Opcode, g *entity) {
	g.uses++
	b.refer(op, wasm.RelocGlobalIndexLEB, target{entity: g})
}

func (b builder) refer(op wasm.Opcode, typ wasm.RelocType, t target) {
	b.op(op)
	b.def.Relocs = append(b.def.Relocs, wasm.Reloc{
		Type: typ, Offset: uint32(len(b.def.Body)), Index: uint32(len(b.in.targets)),
	})
	b.def.Body = wasm.AppendPaddedUleb(b.def.Body, 0)
	b.in.targets = append(b.in.targets, t)
}

func (b builder) finish() *function {
	b.op(wasm.End)
	return b.function
}
