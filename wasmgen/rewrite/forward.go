package rewrite

// Bypassing forwarders. Calls of a function that only hands all its parameters to another
// go to the end of the chain. Only Program.Symbols changes, so this serves callers of any kind.
//
//	free: local.get 0; call dlfree         call free  =>  call dlfree
//
// A forwarder keeps its own address. One that drops or adds arguments is left to inline.go.

import "github.com/irwasm/irwasm/wasmgen/wasm"

func (o *optimizer) bypassForwarders() {
	next := make([]*Func, len(o.Funcs))
	for _, f := range o.Funcs {
		if f.Def != nil && !f.Indexed && o.mayVanish(f, true) {
			next[f.index] = o.forwardsTo(f)
		}
	}
	// Walking a chain takes it apart, so a cycle ends where it began and no link is followed twice.
	final := make([]*Func, len(o.Funcs))
	var chain []*Func
	for _, f := range o.Funcs {
		for chain = chain[:0]; next[f.index] != nil; {
			chain = append(chain, f)
			f, next[f.index] = next[f.index], nil
		}
		if final[f.index] != nil {
			f = final[f.index]
		}
		for _, forwarder := range chain {
			final[forwarder.index] = f
		}
	}
	for i := range o.Symbols {
		if s := &o.Symbols[i]; s.Callee != nil && final[s.Callee.index] != nil {
			s.Callee = final[s.Callee.index]
		}
	}
}

// forwardsTo returns the function of the same type that f calls with its own parameters, if f does no more.
func (o *optimizer) forwardsTo(f *Func) *Func {
	if len(f.Def.Relocs) != 1 {
		return nil
	}
	site := f.Def.Relocs[0]
	callee := o.calleeAt(f, site)
	if callee == nil || !callee.Type.Equal(*f.Type) {
		return nil
	}
	r := wasm.NewCodeReader(f.Def.Body)
	if r.Unsigned() != 0 { // it has locals
		return nil
	}
	for i := range f.Type.Params {
		if r.Opcode() != wasm.LocalGet || r.Unsigned() != uint32(i) {
			return nil
		}
	}
	if op := r.Opcode(); op != wasm.Call && op != wasm.ReturnCall || r.Offset() != site.Offset {
		return nil
	}
	if r.Bytes(wasm.PaddedSize); r.Opcode() != wasm.End {
		return nil
	}
	return callee
}
