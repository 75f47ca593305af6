package debuginfo

// The tree of inlined calls and blocks that a function's code lies in.

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// maxNesting bounds the depth of calls and of scopes. Deeper code counts as part of what is around it.
const maxNesting = 256

// A Worker describes one function after another.
type Worker struct {
	*Survey
	nodes map[ref]*ir.DebugNode // the scopes and files

	f        *ir.Function
	root     *body
	bodies   []*body
	resolved map[siteKey]site
	inlined  map[site]*body
	scopes   map[scopeKey]*scope
	top      *scope
	matcher
}

// A body is the function's own, or one that the optimizer has inlined.
type body struct {
	call     site // zero for the function's own
	depth    int
	original *original // once a row has shown it
	rows     []bodyRow
}

// A site is a position of an input, in one body.
type site struct {
	*body
	pos    ir.Pos
	merged bool // the code there stands for that of other places too
}

type siteKey struct {
	outer *body
	pos   ir.Pos
}

// A bodyRow is some code, and the number of the instruction that a body is at meanwhile, or -1.
type bodyRow struct {
	dwarf.Range
	number int32
}

type scopeKey struct {
	*body
	ref
	inlinedAt ir.DebugRef
	plain     *original // if there is no metadata
}

// A scope is a function, an inlined call or a block.
type scope struct {
	parent     *scope
	depth      int
	subprogram ref
	name       string            // of a function without metadata
	call       ir.SourceLocation // of an inlined one
	ranges     []dwarf.Range
	children   []*scope
	variables  []located
}

// NewWorker returns a Worker. Several may run at once.
func (s *Survey) NewWorker() *Worker { return &Worker{Survey: s, nodes: map[ref]*ir.DebugNode{}} }

// Begin starts on a function whose instructions are final.
func (w *Worker) Begin(f *ir.Function) {
	w.f, w.root, w.top = f, &body{original: w.byPos[f.Pos]}, &scope{name: f.Name}
	w.bodies = append(w.bodies[:0], w.root)
	w.resolved, w.inlined, w.scopes = map[siteKey]site{}, map[site]*body{}, map[scopeKey]*scope{}
	if own := w.root.original; own != nil && w.node(own.subprogram).Kind == ir.DebugSubprogram {
		w.top.subprogram = own.subprogram
	}
	w.numberValues()
}

func (w *Worker) node(r ref) *ir.DebugNode {
	n := w.nodes[r]
	if n == nil {
		n = new(ir.DebugNode)
		*n, w.nodes[r] = r.node(), n
	}
	return n
}

// resolve follows the trail of a position in the code of a body.
func (w *Worker) resolve(pos ir.Pos, outer *body) site {
	from, call := w.trail.Step(pos)
	if from == 0 {
		return site{body: outer, pos: pos}
	}
	if call == 0 {
		s := w.resolve(from, outer)
		s.merged = true
		return s
	}
	at, known := w.resolved[siteKey{outer, call}]
	if !known {
		at = w.resolve(call, outer)
		w.resolved[siteKey{outer, call}] = at
	}
	if at.depth >= maxNesting {
		at.merged = true
		return at
	}
	b := w.inlined[at]
	if b == nil {
		b = &body{call: at, depth: at.depth + 1}
		w.inlined[at], w.bodies = b, append(w.bodies, b)
	}
	return w.resolve(from, b)
}

// location returns the !dbg of the instruction at pos, if it has one.
func (w *Worker) location(pos ir.Pos) (r ref, n ir.DebugNode) {
	if reader, offset := w.sources.DebugAt(pos); reader != nil {
		r = ref{reader, reader.Location(offset)}
		if n = r.node(); n.Kind == ir.DebugLocation {
			return r, n
		}
	}
	return ref{}, ir.DebugNode{}
}

func (w *Worker) lineOf(r ref, n *ir.DebugNode) ir.SourceLocation {
	file := w.node(r.to(w.node(r.to(n.Scope)).File))
	if file.Kind != ir.DebugFile || n.Line <= 0 {
		return ir.SourceLocation{}
	}
	return ir.SourceLocation{Directory: file.Directory, File: file.Name, Line: n.Line, Column: n.Column}
}

// Locate returns where the instruction at pos came from. The line is 0 if that is unknown.
func (w *Worker) Locate(pos ir.Pos) ir.SourceLocation { return w.lineAt(w.described(pos)) }

// LocateFunction returns where the current function is defined.
func (w *Worker) LocateFunction() ir.SourceLocation {
	at, ok := w.sources.LocateText(w.f.Pos)
	if !ok {
		at, _ = w.sources.LocateFunction(w.f.Pos)
	}
	return at
}

// described returns the site of pos. Code from a function that has no source counts as the call of it.
func (w *Worker) described(pos ir.Pos) site {
	s := w.resolve(pos, w.root)
	for s.body != w.root {
		if _, isText := w.sources.LocateText(s.pos); isText {
			break
		}
		if f := w.originalAt(s.pos); f != nil && f.subprogram.id != 0 {
			break
		}
		s = s.call
	}
	return s
}

func (w *Worker) lineAt(s site) ir.SourceLocation {
	if at, ok := w.sources.LocateText(s.pos); ok {
		return at
	}
	r, n := w.location(s.pos)
	return w.lineOf(r, &n)
}

// scopeAt returns the innermost scope of a site.
func (w *Worker) scopeAt(s site) *scope {
	if r, n := w.location(s.pos); r.id != 0 {
		return w.scopeOf(scopeKey{body: s.body, ref: r.to(n.Scope), inlinedAt: n.InlinedAt}, 0)
	}
	if f := w.originalAt(s.pos); f != nil && f.subprogram.id != 0 {
		return w.scopeOf(scopeKey{body: s.body, ref: f.subprogram}, 0)
	} else if f != nil {
		return w.scopeOf(scopeKey{body: s.body, plain: f}, 0)
	} else if s.body != w.root {
		return w.scopeAt(s.call)
	}
	return w.top
}

func (w *Worker) scopeOf(key scopeKey, steps int) *scope {
	if s := w.scopes[key]; s != nil || steps > maxNesting {
		if s == nil {
			return w.top // the metadata has a cycle
		}
		return s
	}
	s, n := &scope{}, w.node(key.ref)
	switch {
	case n.Kind == ir.DebugBlock, n.Kind == ir.DebugBlockFile:
		s.parent = w.scopeOf(scopeKey{body: key.body, ref: key.to(n.Scope), inlinedAt: key.inlinedAt}, steps+1)
	case key.inlinedAt != 0:
		at := w.node(key.to(key.inlinedAt))
		s.parent = w.scopeOf(scopeKey{body: key.body, ref: key.to(at.Scope), inlinedAt: at.InlinedAt}, steps+1)
		s.subprogram, s.call = key.ref, w.lineOf(key.ref, at)
	// An entry point that the compiler has made has the position of the function that it calls.
	case key.body == w.root, key.call == site{body: w.root, pos: w.f.Pos} && w.originalOf(key) == w.root.original:
		w.scopes[key] = w.top
		return w.top
	default:
		s.parent, s.subprogram, s.call = w.scopeAt(key.call), key.ref, w.lineAt(key.call)
		if key.plain != nil {
			s.name = key.plain.name
		}
	}
	isScope := n.Kind == ir.DebugBlock || n.Kind == ir.DebugSubprogram || key.plain != nil
	if s.depth = s.parent.depth + 1; !isScope || s.depth > maxNesting {
		s = s.parent
	} else {
		s.parent.children = append(s.parent.children, s)
	}
	w.scopes[key] = s
	return s
}

// originalOf returns the function that a key of no block names, if that is plain or the current one.
func (w *Worker) originalOf(key scopeKey) *original {
	if own := w.root.original; own != nil && key.id != 0 && key.ref == own.subprogram {
		return own
	}
	return key.plain
}

// cover adds the code of a row to its scopes and bodies.
func (w *Worker) cover(code dwarf.Range, pos ir.Pos) {
	at := w.described(pos)
	for s := w.scopeAt(at); s != w.top; s = s.parent {
		s.ranges = appendRange(s.ranges, code)
	}
	for merged := false; at.body != nil; at = at.call {
		f, row := w.originalAt(at.pos), bodyRow{code, -1}
		if at.original == nil {
			at.original = f
		}
		if merged = merged || at.merged; f == nil || f != at.original {
			continue
		} else if !merged {
			row.number = f.numberAt(at.pos)
		}
		at.rows = append(at.rows, row)
	}
}

func appendRange(list []dwarf.Range, r dwarf.Range) []dwarf.Range {
	if n := len(list); n > 0 && list[n-1].To == r.From {
		list[n-1].To = r.To
		return list
	}
	return append(list, r)
}
