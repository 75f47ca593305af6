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
	"atoi":   {"ir", terminates | ir.NoArgWrite},
	"strspn": {"irr", readsArgs}, "strcspn": {"irr", readsArgs},
	"strcpy": {"pWr", onlyArgs}, "strncpy": {"pWri", onlyArgs}, "strcat": {"pUr", onlyArgs},
	"malloc": {"ni", usesHeap}, "calloc": {"nii", usesHeap}, "realloc": {"nui", usesHeap},
	"strdup": {"nr", usesHeap}, "free": {"vu", terminates | noOther},
	"puts": {"ir", ir.NoUnwind}, "printf": {"ir.", ir.NoUnwind}, "putchar": {"ii", ir.NoUnwind},
	"fputs": {"irp", ir.NoUnwind}, "fprintf": {"ipr.", ir.NoUnwind}, "fputc": {"iip", ir.NoUnwind},
	"sprintf": {"iur.", ir.NoUnwind}, "snprintf": {"iuir.", ir.NoUnwind},
	"isdigit": {"ii", pureFunction},

	"abs": {"ii", pureFunction}, "labs": {"ii", pureFunction}, "llabs": {"ll", pureFunction},
	"fabs": {"dd", pureFunction}, "fabsf": {"ff", pureFunction},
	"floor": {"dd", pureFunction}, "floorf": {"ff", pureFunction},
	"ceil": {"dd", pureFunction}, "ceilf": {"ff", pureFunction},
	"trunc": {"dd", pureFunction}, "truncf": {"ff", pureFunction},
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
// standards imply, and simplifies the calls of the printf family.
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
			o.annotate(f, l)
		}
	}
	o.simplifyFormats()
	return nil
}

func (o *optimizer) annotate(f *ir.Function, l libraryFunction) {
	o.library[f] = true
	f.Attrs = f.Attrs.Clone(len(f.Sig.Params()))
	f.Attrs.Func |= l.attrs
	f.Attrs.Result.Set |= letterAttrs[l.signature[0]]
	for i := range f.Sig.Params() {
		f.Attrs.Params[i].Set |= letterAttrs[l.signature[i+1]]
	}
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

// newConstant adds private read-only data to the module.
func (o *optimizer) newConstant(name string, size int64, align ir.Align, data *ir.Data) *ir.Global {
	v := o.m.NewVariable(name, size, align)
	v.Linkage, v.UnnamedAddr, v.Constant, v.Init = ir.Private, true, true, data
	return &v.Global
}

// standard returns a function of the library, which it declares if it must, or nil.
func (o *optimizer) standard(name string) *ir.Function {
	g := o.m.Lookup(name)
	if g == nil && o.Provided != nil && o.Provided(name) {
		g = &o.m.NewFunction(name, library[name].typ()).Global
		o.annotate(g.Func, library[name])
	}
	if g == nil || !o.library[g.Func] {
		return nil
	}
	return g.Func
}
