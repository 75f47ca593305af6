package rewrite

import "github.com/irwasm/irwasm/wasmgen/wasm"

// origins holds the source lines of all functions, for instructions to take along wherever they move.
type origins struct {
	lines  []wasm.Line
	before []origin // by function index: the origin before that of its first line
}

// An origin is one more than an index into origins.lines, or 0 if the line is unknown.
type origin uint32

func newOrigins(funcs []*Func) origins {
	o := origins{before: make([]origin, len(funcs))}
	for i, f := range funcs {
		o.before[i], o.lines = origin(len(o.lines)), append(o.lines, f.Lines...)
	}
	return o
}

// appendLine says that the code from offset on has an origin.
func (o *origins) appendLine(lines []wasm.Line, from origin, offset int) []wasm.Line {
	var l wasm.Line
	switch {
	case from != 0:
		l = o.lines[from-1]
	case len(lines) == 0:
		return lines
	default:
		l.File = lines[len(lines)-1].File
	}
	l.Offset = uint32(offset)
	return wasm.AppendLine(lines, l)
}
