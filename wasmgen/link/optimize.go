package link

// Optimization of the code that came in objects, which no compiler has seen as a whole.
// Calls go past forwarders (forward.go). Then each body, callees first, is decoded (decode.go),
// takes in the callees that are worth it (inline.go), is simplified (peephole.go, blocks.go)
// and is encoded again (encode.go). The time is linear.
//
// A generated body is decoded only if it calls something to inline, and so is a long one when the
// goal is speed. A body with an instruction that decode does not know stays as it is.
// Counts of uses only guide choices: a function goes when nothing reaches it any more.

import "slices"

// An optimizer holds the state of one run, and the buffers that all bodies share.
type optimizer struct {
	*module
	kept      []bool      // by function index: used other than by calls
	templates []*template // by function index; nil for a function that is not to be inlined

	code    code
	spare   []instr // what the next pass over code writes to
	open    []uint32
	blocks  blockPass
	numbers []uint32
}

func (m *module) optimize() {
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
	for _, f := range o.prune(roots) {
		o.rewrite(f)
	}
	o.prune(roots)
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

// maxPolishedForSpeed is the bytes beyond which a body is too long to become a template for speed.
// The peepholes alone gain only size, and take several times as long as the rest of a link.
const maxPolishedForSpeed = 128

func (o *optimizer) rewrite(f *function) {
	var inlines, needsGuards bool
	for _, r := range f.def.Relocs {
		if callee := f.calleeAt(r); callee != nil && o.templates[callee.index] != nil {
			inlines, needsGuards = true, needsGuards || o.templates[callee.index].needsGuards
		}
	}
	polish := !f.in.generated && (o.config.Goal == Size || len(f.def.Body) <= maxPolishedForSpeed)
	if !polish && !inlines || f == o.zeroMemory || !o.decode(f) {
		return
	}
	if inlines {
		o.pass(o.inlineCalls)
	}
	o.pass(o.code.simplifyValues)
	if !f.in.generated {
		o.pass(o.simplifyBlocks)
		o.templates[f.index] = o.newTemplate()
	}
	if needsGuards {
		o.pass(o.code.guardComparisons)
	}
	o.encode()
}

// pass replaces the instructions of the body with what run appends to an empty list.
func (o *optimizer) pass(run func(out []instr) []instr) {
	o.code.instrs, o.spare = run(slices.Grow(o.spare[:0], len(o.code.instrs))), o.code.instrs
}
