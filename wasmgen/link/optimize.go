package link

// Optimization of the code that came in objects, which no compiler has seen as a whole.
// Calls go past forwarders (forward.go). Then the bodies are rewritten, callees first (rewrite.go):
// each is decoded (decode.go), takes in the callees that are worth it (inline.go, splice.go),
// is simplified (peephole.go, blocks.go), is made safe for wazero (wazero.go)
// and is encoded again (encode.go). The time is linear.
//
// A generated body is decoded only if it calls something to inline. A body with an instruction
// that decode does not know stays as it is. Counts of uses only guide choices:
// a function goes when nothing reaches it any more.

import "slices"

// An optimizer holds the state of one run.
type optimizer struct {
	*module
	kept      []bool      // by function index: used other than by calls
	templates []*template // by function index; nil for a function that is not to be inlined
}

func (m *module) optimize() error {
	m.indexFuncs()
	count := len(m.imports) + len(m.funcs)
	o := &optimizer{module: m, kept: make([]bool, count), templates: make([]*template, count)}
	for _, e := range m.exports {
		if e.fn != nil {
			o.kept[e.fn.index] = true
		}
	}
	var roots []*function
	for _, f := range m.funcs {
		if o.kept[f.index] || f.indexed || f.slot != 0 || f == m.zeroMemory {
			o.kept[f.index], roots = true, append(roots, f)
		}
	}
	o.bypassForwarders()
	if err := o.rewriteAll(o.prune(roots)); err != nil {
		return err
	}
	o.prune(roots)
	return nil
}

// prune removes the functions that roots do not reach, counts the uses
// of the rest, and returns those with callees before their callers.
func (o *optimizer) prune(roots []*function) []*function {
	unreached := make([]bool, len(o.kept))
	for _, f := range o.funcs {
		unreached[f.index] = true
	}
	order := calleesFirst(roots, unreached)
	o.funcs = slices.DeleteFunc(o.funcs, func(f *function) bool { return unreached[f.index] })
	for _, f := range slices.Concat(o.imports, order) {
		f.uses = min(f.slot, 1)
	}
	for _, f := range order {
		for _, r := range f.def.Relocs {
			if callee := f.calleeAt(r); callee != nil {
				callee.uses++
			}
		}
	}
	return order
}

// mayVanish reports whether backtraces can do without f. Those of a module with names lose only
// the forwarders in libraries. What became of generated functions was for the optimizer to say.
func (o *optimizer) mayVanish(f *function, forwards bool) bool {
	return !f.in.generated && (o.config.Strip || forwards && f.in.lazy)
}
