package ir

import "github.com/irwasm/irwasm/ir/feature"

// A Target is all that the compiler assumes of the machine. A reader fills in what its input
// states. The options and the link then have their say, before any pass runs.
type Target struct {
	Triple string
	Layout *Layout
	// Features are those that code may use.
	Features feature.Set
	// SharedMemory says that several threads may run the code.
	SharedMemory bool
	// OneThread says that there were atomics or thread-local variables, which are plain ones now.
	OneThread bool
	// References says that there may be references, wasm globals or tables. If not, nothing looks for them.
	References bool
	// UnusedLowBytes is how many of the first bytes of memory are known to hold nothing. A sum with
	// a smaller constant can only wrap into them, so the constant may become the offset of an access,
	// which does not wrap. It is 0 for an object, since another linker may lay out memory as it likes.
	UnusedLowBytes uint32
}

// HostSymbol is three bytes that each module with a wide layout defines. They tell the C library the form
// of a va_list (0 for a pointer, 1 for x86-64's, 2 for AArch64's), and the sizes of long and long double.
const HostSymbol = "__irwasm_host"

// EvenSymbol is defined by each module of C++ for a processor. It asks the linker to give every
// function an even address, since x86 and others take an odd pointer to a member for a virtual one.
const EvenSymbol = "__irwasm_even_functions"

// IsMark reports whether a symbol only says what its module was made for, and so is no export.
func IsMark(name string) bool { return name == HostSymbol || name == EvenSymbol }

// LinkedUnusedLowBytes is the UnusedLowBytes of a program that irwasm links.
const LinkedUnusedLowBytes = 1024

// StatedFeatures returns the features that the definitions of m state, or need for a musttail call.
// As in LLVM, what one function of a file may use, all may. If none states any, they are the default ones.
func (m *Module) StatedFeatures() feature.Set {
	var (
		stated, needed feature.Set
		last           *Function
	)
	definitions := m.Definitions()
	for _, f := range definitions {
		if (f.CPU != "" || f.Features != "") && (last == nil || f.CPU != last.CPU || f.Features != last.Features) {
			stated, last = stated|feature.Stated(f.CPU, f.Features), f
		}
		if f.MakesMustTailCall() {
			needed = feature.TailCall
		}
	}
	if last == nil && len(definitions) > 0 {
		stated = feature.Default
	}
	return stated | needed
}

// IsPerThread reports whether the address of g, which may be nil, differs among threads. No data can hold it then.
func (t *Target) IsPerThread(g *Global) bool {
	for g != nil && g.Alias != nil {
		g = g.Alias.Global
	}
	return t.SharedMemory && g != nil && g.Var != nil && g.Var.ThreadLocal
}
