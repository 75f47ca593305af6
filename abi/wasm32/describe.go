package wasm32

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/irwasm/irwasm/internal/remarks"
	"github.com/irwasm/irwasm/ir"
)

// A Table says how the functions of a module are passed their arguments and results.
type Table struct{ functions []functionTable }

type functionTable struct {
	name, wasmType string
	defined        bool
	fate           string // what the compilation made of it, if that is known and worth a word
	rows           []row
}

type row struct {
	value, irType, wasmTypes, passing string

	index int    // of the parameter, or theResult
	block string // the size and alignment of a byval
}

// Describe tabulates the Basic C ABI of each function of a module that has not
// been lowered. The table does not refer to m.
func Describe(m *ir.Module) *Table {
	both, t := classifiersOf(m), &Table{}
	calls := directCalls(m, lacksPrototype)
	for _, g := range m.Globals {
		if f := g.Func; f != nil {
			c, sig := both.of(f.Attrs), f.Sig
			if lacksPrototype(f) {
				sig = prototypeFrom(f, calls[f.Index])
			}
			t.functions = append(t.functions, c.describe(f, c.classify(sig, false)))
		}
	}
	return t
}

func (c convention) describe(f *ir.Function, s *signature) functionTable {
	t := functionTable{name: f.Name, defined: f.IsDefined(), wasmType: wasmType(s.lowered.Params(), s.result.parts)}
	for i, param := range s.source.Params() {
		r := c.describeValue(param, f.Attrs.Param(i), s.params[i], "caller")
		if r.index, r.value = i, fmt.Sprint("parameter ", i+1); f.IsDefined() && f.NameOf(f.Params[i]) != "" {
			r.value = "%" + f.NameOf(f.Params[i])
		}
		if s.params[i].inMemory {
			r.passing = fmt.Sprintf("caller stores it at offset %d of the overflow block", s.params[i].offset)
		}
		t.rows = append(t.rows, r)
	}
	if s.overflows() {
		t.rows = append(t.rows, row{
			value: "overflow", irType: "-", wasmTypes: "i32", index: len(t.rows),
			passing: fmt.Sprintf("address of a block of %d bytes in the caller's frame", s.overflowSize),
		})
	}
	if s.source.Variadic {
		t.rows = append(t.rows, row{
			value: "varargs", irType: "...", wasmTypes: "i32", index: len(t.rows),
			passing: "caller fills a buffer in its frame and passes the address",
		})
	}
	if result := s.source.Result(); result != ir.Void {
		r := c.describeValue(result, f.Attrs.Result, s.result, "callee")
		if r.index, r.value = theResult, "result"; s.result.inMemory {
			r.wasmTypes, r.passing = "i32",
				fmt.Sprintf("callee stores %d bytes at an address that is passed first", result.StoreSize())
		}
		t.rows = append(t.rows, r)
	}
	return t
}

func (c convention) describeValue(t *ir.Type, attrs ir.ParamAttrs, way passage, sender string) row {
	r := row{irType: t.String(), wasmTypes: wasmNames(way.parts), passing: "direct"}
	block := fmt.Sprintf("%d bytes, aligned to %d", attrs.Size, attrs.Align.Bytes())
	switch {
	case attrs.Has(ir.ByVal):
		r.irType, r.passing, r.block = r.irType+" byval", "caller copies "+block+", into its frame", block
	case attrs.Has(ir.InAlloca):
		r.irType, r.passing = r.irType+" inalloca", "caller builds "+block+", in place; no copy"
	case attrs.Has(ir.Preallocated):
		r.irType, r.passing = r.irType+" preallocated", "caller builds "+block+", in place; no copy"
	case attrs.Has(ir.SRet):
		r.irType, r.passing = r.irType+" sret", fmt.Sprintf("callee stores its result of %d bytes there", attrs.Size)
	case isExtended(t, attrs) && attrs.Has(ir.SignExt):
		r.irType, r.passing = r.irType+" signext", fmt.Sprintf("%s sign-extends to %d bits", sender, c.extendedBits(t))
	case isExtended(t, attrs):
		r.irType, r.passing = r.irType+" zeroext", fmt.Sprintf("%s zero-extends to %d bits", sender, c.extendedBits(t))
	case len(way.parts) == 0:
		r.wasmTypes, r.passing = "-", "empty, so not passed"
	case len(way.parts) > 1:
		r.passing = fmt.Sprintf("split into %d values", len(way.parts))
	case t.IsInt() && t != way.parts[0]:
		r.passing = "not extended: the upper bits are unspecified"
	}
	if attrs.Has(ir.Returned) && !attrs.Has(ir.ArgumentMemoryKind) {
		r.passing += "; also the result"
	}
	return r
}

// Settle makes the table agree with the remarks on m, which has now been lowered.
func (t *Table) Settle(m *ir.Module, log *remarks.Log) {
	for i := range t.functions {
		f := &t.functions[i]
		switch g := m.Lookup(f.name); {
		case !f.defined:
		case g == nil || g.IsDeclaration():
			f.fate = ", inlined or unused"
		case g.Func != nil && loweredType(g.Func.Sig) != f.wasmType:
			f.fate = ", optimized to " + loweredType(g.Func.Sig)
		}
		for k := range f.rows {
			f.rows[k].settle(log.Tally(f.name, f.rows[k].index))
		}
	}
}

func (r *row) settle(t remarks.Tally) {
	switch {
	case t.ExtensionDropped:
		r.passing = "not extended: no receiver needs it"
	case r.block == "" || t.Copies == t.Calls:
	case t.Copies == 0:
		r.passing = r.block + "; no call here copies it"
	default:
		r.passing = fmt.Sprintf("%s; copied at %d of the %d calls here", r.block, t.Copies, t.Calls)
	}
}

func loweredType(sig *ir.Type) string {
	switch result := sig.Result(); {
	case result == ir.Void:
		return wasmType(sig.Params(), nil)
	case result.IsAggregate():
		return wasmType(sig.Params(), result.Fields)
	}
	return wasmType(sig.Params(), []*ir.Type{sig.Result()})
}

func wasmType(params, results []*ir.Type) string {
	if len(results) == 0 {
		return "(" + wasmNames(params) + ")"
	}
	return "(" + wasmNames(params) + ") -> " + wasmNames(results)
}

// longRun is the number of equal types from which a list is easier to read with a count.
const longRun = 5

func wasmNames(parts []*ir.Type) string {
	var names []string
	for len(parts) > 0 {
		name, run := wasmName(parts[0]), 1
		for run < len(parts) && sameWasmValue(parts[run], parts[0]) {
			run++
		}
		if run < longRun {
			run = 1
		} else {
			name = fmt.Sprintf("%d x %s", run, name)
		}
		names, parts = append(names, name), parts[run:]
	}
	return strings.Join(names, ", ")
}

// Write prints the table. For a defined function, frameSize returns the bytes
// of shadow stack that it takes, if that is known.
func (t *Table) Write(w io.Writer, frameSize func(name string) (int64, bool)) error {
	var text bytes.Buffer
	for i, f := range t.functions {
		if i > 0 {
			text.WriteByte('\n')
		}
		fmt.Fprintf(&text, "@%s: %s%s", f.name, f.wasmType, f.fate)
		if !f.defined {
			text.WriteString(", declared")
		} else if size, known := frameSize(f.name); known {
			fmt.Fprintf(&text, ", frame of %d bytes", size)
		}
		text.WriteByte('\n')
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, r := range f.rows {
			fmt.Fprintf(columns, "  %s\t%s\t%s\t%s\n", r.value, r.irType, r.wasmTypes, r.passing)
		}
		if err := columns.Flush(); err != nil {
			return err
		}
	}
	_, err := text.WriteTo(w)
	return err
}
