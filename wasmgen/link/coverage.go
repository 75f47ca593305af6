package link

// What llvm-cov expects of a module.

import (
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// profileNames is a section of data that llvm-cov finds as a whole segment, by the name of that.
const profileNames = "__llvm_prf_names"

// alignCustom pads the content of a custom section for the next input. The records of coverage maps are aligned.
func alignCustom(name string, content []byte) []byte {
	const recordAlign = 8
	if name != "__llvm_covfun" && name != "__llvm_covmap" {
		return content
	}
	return append(content, make([]byte, -len(content)&(recordAlign-1))...)
}

// appendProfileNames adds the run of profileNames, which lies after all others.
func (m *module) appendProfileNames(runs []run) []run {
	if len(m.memory.profileNames) == 0 {
		return runs
	}
	r := run{address: m.memory.profileNames[0].address}
	for _, s := range m.memory.profileNames {
		r.data = m.appendPatched(append(r.data, make([]byte, s.address-r.end())...), s.in, s.def.Data, s.def.Relocs,
			s.address)
	}
	return append(runs, r)
}

// appendDataNames appends the subsection that names that run.
func (m *module) appendDataNames(b []byte, runs []run) []byte {
	var names wasm.Vector
	if len(m.memory.profileNames) > 0 {
		names.Add(wasm.AppendName(appendIndex(nil, uint32(len(runs)-1)), profileNames))
	}
	return names.AppendSubsection(b, wasm.DataNames)
}
