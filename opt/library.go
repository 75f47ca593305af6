package opt

import (
	"bytes"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// A libraryFunction is what the C and C++ standards guarantee of a function.
type libraryFunction struct {
	// signature has a letter for the result and each parameter:
	//	v void, i i32, l i64, d double, f float, p any pointer, . variadic
	//	r, w, u: a pointer that is not captured and is only read, only written, or both
	//	R: only read, and perhaps the base of the result; W, U: as w and u, and returned
	//	n: a fresh allocation
	signature string
	attrs     ir.Attr
}

const (
	terminates   = ir.NoUnwind | ir.WillReturn
	noOther      = ir.NoOtherRead | ir.NoOtherWrite
	onlyArgs     = terminates | noOther | ir.NoHiddenRead | ir.NoHiddenWrite | ir.NoFree
	readsArgs    = onlyArgs | ir.NoArgWrite
	usesHeap     = terminates | ir.NoOtherRead // it may set errno
	pureFunction = terminates | ir.NoMemory | ir.NoFree
)

var library = map[string]libraryFunction{
	"memcpy": {"pWri", onlyArgs}, "memmove": {"pWri", onlyArgs}, "memset": {"pWii", onlyArgs},
	"memcmp": {"irri", readsArgs}, "bcmp": {"irri", readsArgs}, "memchr": {"pRii", readsArgs},
	"strlen": {"ir", readsArgs}, "strnlen": {"iri", readsArgs},
	"strcmp": {"irr", readsArgs}, "strncmp": {"irri", readsArgs},
	"strchr": {"pRi", readsArgs}, "strrchr": {"pRi", readsArgs}, "strstr": {"pRr", readsArgs},
	"strspn": {"irr", readsArgs}, "strcspn": {"irr", readsArgs},
	"strcpy": {"pWr", onlyArgs}, "strncpy": {"pWri", onlyArgs}, "strcat": {"pUr", onlyArgs},
	"malloc": {"ni", usesHeap}, "calloc": {"nii", usesHeap}, "realloc": {"nui", usesHeap},
	"strdup": {"nr", usesHeap}, "free": {"vu", terminates | noOther},
	"puts": {"ir", ir.NoUnwind}, "printf": {"ir.", ir.NoUnwind}, "putchar": {"ii", ir.NoUnwind},
	"sprintf": {"iur.", ir.NoUnwind}, "snprintf": {"iuir.", ir.NoUnwind},
	"abs": {"ii", pureFunction}, "labs": {"ii", pureFunction}, "llabs": {"ll", pureFunction},
	"fabs": {"dd", pureFunction}, "fabsf": {"ff", pureFunction},
	"floor": {"dd", pureFunction}, "floorf": {"ff", pureFunction},
	"ceil": {"dd", pureFunction}, "ceilf": {"ff", pureFunction},
	"trunc": {"dd", pureFunction}, "truncf": {"ff", pureFunction},
}

// libraryOps lists the library functions that are one operation.
var libraryOps = map[string]ir.Op{
	"memcpy": ir.OpMemCopy, "memmove": ir.OpMemMove, "memset": ir.OpMemSet,
	"abs": ir.OpAbs, "labs": ir.OpAbs, "llabs": ir.OpAbs, "fabs": ir.OpFAbs, "fabsf": ir.OpFAbs,
	"floor": ir.OpFloor, "floorf": ir.OpFloor, "ceil": ir.OpCeil, "ceilf": ir.OpCeil,
	"trunc": ir.OpFTrunc, "truncf": ir.OpFTrunc,
}

var (
	letterTypes = map[byte]*ir.Type{'v': ir.Void, 'i': ir.I32, 'l': ir.I64, 'd': ir.F64, 'f': ir.F32}
	letterAttrs = map[byte]ir.Attr{
		'r': ir.NoCapture | ir.NoWrite, 'w': ir.NoCapture | ir.NoRead, 'u': ir.NoCapture,
		'R': ir.CapturedByRetOnly | ir.NoWrite, 'W': ir.CapturedByRetOnly | ir.NoRead | ir.Returned,
		'U': ir.CapturedByRetOnly | ir.Returned, 'n': ir.NoAlias,
	}
)

func (l libraryFunction) typ() *ir.Type {
	letters, variadic := strings.CutSuffix(l.signature, ".")
	types := make([]*ir.Type, len(letters))
	for i := range types {
		if types[i] = letterTypes[letters[i]]; types[i] == nil {
			types[i] = ir.Ptr
		}
	}
	return ir.Func(types[0], types[1:], variadic)
}

// annotateLibrary gives declarations of library functions the attributes that the
// standards imply, and turns the simplest calls of printf into puts and putchar.
// It leaves alone a module that is built with -fno-builtin.
func annotateLibrary(o *optimizer) error {
	for _, f := range o.m.Definitions() {
		_, listed := library[f.Name]
		if f.Attrs.Has(ir.NoBuiltinCalls) || o.Provided == nil && listed && f.DefinesSymbol() {
			return nil
		}
	}
	o.library = map[*ir.Function]bool{}
	for _, g := range o.m.Globals {
		l, listed := library[g.Name]
		if f := g.Func; listed && f != nil && o.isLibrary(f) && f.Sig == l.typ() {
			o.library[f] = true
			f.Attrs = f.Attrs.Clone(len(f.Sig.Params()))
			f.Attrs.Func |= l.attrs
			f.Attrs.Result.Set |= letterAttrs[l.signature[0]]
			for i := range f.Sig.Params() {
				f.Attrs.Params[i].Set |= letterAttrs[l.signature[i+1]]
			}
		}
	}
	if g := o.m.Lookup("printf"); g != nil && o.library[g.Func] && o.Provided != nil {
		for _, v := range o.m.FindCallers(o.Pool).Of(g.Func) {
			o.simplifyPrintf(v.Call())
		}
	}
	return nil
}

func (o *optimizer) isLibrary(f *ir.Function) bool {
	return !f.IsDefined() && f.Linkage != ir.ExternWeak && !f.AsksForImport() && !f.Attrs.Has(ir.NoBuiltin) &&
		(o.Provided == nil || o.Provided(f.Name))
}

// cString returns the constant string that p points at.
func cString(p *ir.Value) (text []byte, ok bool) {
	if p.Op != ir.OpGlobal || constantData(p.Global()) == nil || int64(p.Imm) < 0 {
		return nil, false
	}
	stored := p.Global().Var.Init.Bytes
	text, _, _ = bytes.Cut(stored[min(p.Imm, uint64(len(stored))):], []byte{0})
	return text, constantBytes(p.Global(), int64(p.Imm), int64(len(text))+1) != nil
}

func (o *optimizer) simplifyPrintf(call ir.Call) {
	format, ok := cString(call.Arg(0))
	if !ok || call.Value.IsUsed() || call.Value.Op != ir.OpCall || call.Has(ir.NoBuiltin) {
		return
	}
	b, last := ir.Before(call.Value), call.Arg(call.NumArgs()-1)
	replace := func(name string, arg func() *ir.Value) {
		g := o.m.Lookup(name)
		if g == nil && o.Provided(name) {
			g = &o.m.NewFunction(name, library[name].typ()).Global
			o.library[g.Func] = true
		}
		if g != nil && o.library[g.Func] {
			b.CallFunc(g.Func, arg())
			call.Value.Remove()
		}
	}
	line, isLine := bytes.CutSuffix(format, []byte("\n"))
	switch {
	case string(format) == "%s\n" && call.NumArgs() == 2 && last.Type == ir.Ptr:
		replace("puts", func() *ir.Value { return last })
	case string(format) == "%c" && call.NumArgs() == 2 && last.Type == ir.I32:
		replace("putchar", func() *ir.Value { return last })
	case bytes.IndexByte(format, '%') >= 0:
	case len(format) == 1:
		replace("putchar", func() *ir.Value { return b.Func.Const(ir.I32, uint64(format[0])) })
	case isLine:
		replace("puts", func() *ir.Value {
			return b.Func.Address(o.newConstant("line", int64(len(line))+1, 0, &ir.Data{Bytes: bytes.Clone(line)}), 0)
		})
	}
}

// newConstant adds private read-only data to the module.
func (o *optimizer) newConstant(name string, size int64, align ir.Align, data *ir.Data) *ir.Global {
	v := o.m.NewVariable(name, size, align)
	v.Linkage, v.UnnamedAddr, v.Constant, v.Init = ir.Private, true, true, data
	return &v.Global
}

func (s *simplifier) simplifyLibraryCall(call ir.Call) *ir.Value {
	v, name := call.Value, call.Callee.Name
	if !s.library[call.Callee] || v.Op != ir.OpCall || call.Has(ir.NoBuiltin) {
		return nil
	}
	switch op := libraryOps[name]; {
	case op == ir.OpMemSet:
		s.b.Emit(op, ir.Void, call.Arg(0), s.b.Cast(ir.OpTrunc, call.Arg(1), ir.I8), call.Arg(2))
		return call.Arg(0)
	case op == ir.OpMemCopy || op == ir.OpMemMove:
		s.b.Emit(op, ir.Void, call.Arg(0), call.Arg(1), call.Arg(2))
		return call.Arg(0)
	case op != ir.OpInvalid:
		return s.b.Emit(op, v.Type, call.Arg(0))
	case name == "free" && call.Arg(0).IsZero():
		return s.gone()
	case name == "memcmp" || name == "bcmp":
		return s.simplifyMemcmp(call)
	}
	return s.simplifyStringCall(call)
}

func (s *simplifier) simplifyStringCall(call ir.Call) *ir.Value {
	first, firstKnown := cString(call.Arg(0))
	last, lastKnown := cString(call.Arg(call.NumArgs() - 1))
	switch name := call.Callee.Name; {
	case name == "strlen" && firstKnown:
		return s.f.Int(ir.I32, int64(len(first)))
	case name == "strcmp" && firstKnown && lastKnown:
		return s.f.Int(ir.I32, int64(bytes.Compare(first, last)))
	case name == "strcpy" && lastKnown:
		s.b.MemCopy(call.Arg(0), 0, call.Arg(1), 0, int64(len(last))+1)
		return call.Arg(0)
	}
	return nil
}

// simplifyMemcmp compares a word at once where only equality matters.
func (s *simplifier) simplifyMemcmp(call ir.Call) *ir.Value {
	size := call.Arg(2)
	if size.IsZero() {
		return size
	}
	if !size.IsWordConst() || size.Imm > 8 || !isPowerOfTwo(size.Imm) {
		return nil
	}
	for u := range call.Value.Uses() {
		if test := u.User(); test.Op != ir.OpICmp || !test.Pred.IsEquality() || !test.Arg(1).IsZero() {
			return nil
		}
	}
	t := ir.Int(8 * int(size.Imm))
	return s.b.Cast(ir.OpZExt, s.b.ICmp(ir.NE, s.b.Load(t, call.Arg(0), 0), s.b.Load(t, call.Arg(1), 0)), ir.I32)
}
