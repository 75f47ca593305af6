package link

// Bypassing forwarders. Calls of a function that only hands all its parameters to another
// go to the end of the chain. Only targets change, so this serves callers of any kind.
//
//	free: local.get 0; call dlfree         call free  =>  call dlfree
//
// A forwarder keeps its own address. One that drops or adds arguments is left to inline.go.

import "github.com/irwasm/irwasm/wasmgen/wasm"

func (o *optimizer) bypassForwarders() {
	next := make([]*function, len(o.kept))
	for _, f := range o.funcs {
		if !f.indexed && o.mayVanish(f, true) {
			next[f.index] = f.forwardsTo()
		}
	}
	// Walking a chain takes it apart, so a cycle ends where it began and no link is followed twice.
	final := make([]*function, len(o.kept))
	var chain []*function
	for _, f := range o.funcs {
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
	for _, in := range append([]*input{o.own}, o.inputs...) {
		for i := range in.targets {
			if t := &in.targets[i]; t.callee != nil && final[t.callee.index] != nil {
				t.callee = final[t.callee.index]
			}
		}
	}
}

// forwardsTo returns the function of the same type that f calls with its own parameters, if f does no more.
func (f *function) forwardsTo() *function {
	if len(f.def.Relocs) != 1 {
		return nil
	}
	site := f.def.Relocs[0]
	callee := f.calleeAt(site)
	if callee == nil || callee.sig != f.sig {
		return nil
	}
	r := wasm.NewCodeReader(f.def.Body)
	if r.Unsigned() != 0 { // it has locals
		return nil
	}
	for i := range f.sig.Params {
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
