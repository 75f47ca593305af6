package bitcode

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// The attributes that have a value.
const (
	attrAlign           = 1
	attrAlignStack      = 25
	attrDereferenceable = 41
	attrPreallocated    = 65
	attrMemory          = 86
	attrRange           = 92
	attrCaptures        = 102
)

// attrNames has the other attributes that mean something to package normal.
var attrNames = map[uint64]string{
	2: "alwaysinline", 3: "byval", 4: "inlinehint", 5: "inreg", 6: "minsize", 8: "nest", 9: "noalias", 10: "nobuiltin",
	11: "nocapture", 12: "noduplicate", 14: "noinline", 17: "noreturn", 18: "nounwind", 19: "optsize", 20: "readnone",
	21: "readonly", 22: "returned", 23: "returns_twice", 24: "signext", 26: "ssp", 27: "sspreq", 28: "sspstrong",
	29: "sret", 34: "zeroext", 35: "builtin", 36: "cold",
	37: "optnone", 38: "inalloca", 39: "nonnull", 43: "convergent", 45: "argmemonly", 46: "swiftself", 47: "swifterror",
	48: "norecurse", 49: "inaccessiblememonly", 50: "inaccessiblemem_or_argmemonly", 52: "writeonly", 61: "willreturn",
	62: "nofree", attrPreallocated: "preallocated", 67: "null_pointer_is_valid", 68: "noundef",
	70: "mustprogress", 75: "swiftasync",
}

// The ways that an attribute is written.
const (
	formPlain       = 0
	formNumber      = 1
	formString      = 3
	formStringValue = 4
	formNoType      = 5
	formType        = 6
	formRange       = 7
	formRanges      = 8
)

// What a group of attributes is about. Parameters count from 1.
const (
	ofResult   = 0
	ofFunction = math.MaxUint32
)

// An attrGroup is the attributes of a function, its result or one parameter.
type attrGroup struct {
	of       uint32
	function normal.Group
	param    ir.ParamAttrs
	aligned  bool
	problem  error
}

// An attrList is all the attributes of a function or call.
type attrList struct {
	function normal.Group
	result   ir.ParamAttrs
	params   []*attrGroup // in order
	problem  error
}

func (r *reader) readAttrLists() {
	groups := map[uint64]*attrGroup{}
	for _, rec := range r.records(r.blocks[blockAttrGroups]) {
		number, g := rec.take(), &attrGroup{of: uint32(rec.take())}
		g.problem = attempt(func() {
			for len(rec.ops) > 0 {
				r.addAttr(g, &rec)
			}
		})
		groups[number] = g
	}
	r.attrLists = make([]attrList, 1) // the first is empty, and not written
	for c := r.open(r.blocks[blockAttrLists]); c.nextRecord(); {
		var list attrList
		for _, number := range c.ops {
			list.add(groups[number])
		}
		slices.SortStableFunc(list.params, func(a, b *attrGroup) int { return cmp.Compare(a.of, b.of) })
		if len(slices.CompactFunc(list.params, func(a, b *attrGroup) bool { return a.of == b.of })) < len(list.params) {
			panic(malformed("a parameter has two groups of attributes"))
		}
		r.attrLists = append(r.attrLists, list)
	}
}

func (list *attrList) add(g *attrGroup) {
	switch {
	case g == nil:
		panic(malformed("a group of attributes is missing"))
	case g.problem != nil:
		list.problem = g.problem
	case g.of == ofFunction:
		list.function.Add(&g.function)
	case g.of == ofResult:
		list.result = list.result.With(g.param)
	default:
		list.params = append(list.params, g)
	}
}

func (r *reader) addAttr(g *attrGroup, rec *record) {
	switch form := rec.take(); form {
	case formPlain, formNoType:
		r.addNamedAttr(g, rec.take())
	case formNumber:
		r.addNumberAttr(g, rec.take(), rec.take())
	case formType:
		kind, t := rec.take(), rec.take()
		if r.addNamedAttr(g, kind)&normal.Pointing != 0 {
			g.param.Pointee = r.typeAt(t)
		} else if kind == attrPreallocated {
			g.function.Preallocated = r.typeAt(t)
		}
	case formString, formStringValue:
		key, value := takeCString(rec), ""
		if form == formStringValue {
			value = takeCString(rec)
		}
		g.function.AddString(key, value)
	case formRange:
		kind := rec.take()
		if bounds := takeRange(rec, rec.take()); kind == attrRange {
			g.param.Range = bounds
		}
	case formRanges:
		rec.take()
		for n, bits := rec.take(), rec.take(); n > 0; n-- {
			takeRange(rec, bits)
		}
	default:
		r.unknown("form of attribute", form)
	}
}

// addNamedAttr returns what it has added to a parameter.
func (r *reader) addNamedAttr(g *attrGroup, kind uint64) (set ir.Attr) {
	if g.of == ofFunction {
		g.function.Set |= normal.FuncAttr(attrNames[kind])
	} else {
		set = r.b.ParamAttr(attrNames[kind])
	}
	g.param.Set |= set
	return set
}

func (r *reader) addNumberAttr(g *attrGroup, kind, n uint64) {
	switch kind {
	case attrAlign:
		g.param.Align, g.aligned = r.b.Alignment(count(n), ir.I8), true
	case attrAlignStack:
		g.param.Set |= normal.SlotAttr(n)
	case attrDereferenceable:
		g.param.Dereferenceable = count(n)
	case attrMemory:
		g.function.Set |= memoryAttr(n)
	case attrCaptures:
		const resultBits = 4
		g.param.Set |= normal.CaptureAttr(n&(1<<resultBits-1) != 0, n>>resultBits != 0)
	}
}

// memoryAttr decodes two bits for each kind of memory. Until LLVM 21 the third kind was all other
// memory, and the last. Since then it is errno, and other memory and two kinds for targets follow.
func memoryAttr(n uint64) ir.Attr {
	accesses := [...]ir.Access{0, ir.Reads, ir.Writes, ir.ReadsWrites}
	access := func(kind int) ir.Access { return accesses[n>>(2*kind)&3] }
	hidden, other := access(1), access(3)
	for _, ofTarget := range [...]ir.Access{access(4), access(5)} {
		if ofTarget != other { // otherwise it only follows the default
			hidden |= ofTarget
		}
	}
	return normal.MemoryAttr(access(0), hidden, access(2)|other)
}

func takeCString(rec *record) string {
	s := stringOf(rec.takeMany(uint64(slices.Index(rec.ops, 0))))
	rec.take()
	return s
}

// takeRange takes two integers of a width. Of wide ones it says nothing.
func takeRange(rec *record, bits uint64) ir.Range {
	if bits > 64 {
		words := rec.take()
		rec.takeMany(words&math.MaxUint32 + words>>32)
		return ir.Range{}
	}
	mask := ^uint64(0) >> (64 - bits)
	return ir.Range{Lo: signed(rec.take()) & mask, Hi: signed(rec.take()) & mask}
}

func (r *reader) attrList(i uint64) *attrList {
	list := element(r.attrLists, i, "list of attributes")
	if list.problem != nil {
		r.b.Fail("%v", list.problem)
	}
	return list
}

// applyAttrs returns the attributes of a function of type sig, or of a call that passes extra
// arguments too. They are valid until the next call.
func (r *reader) applyAttrs(list *attrList, sig *ir.Type, extra []*ir.Value) *ir.Attrs {
	a, params := &r.attrs, sig.Params()
	a.Func, a.Result, a.Params = list.function.Set, list.result, a.Params[:0]
	normal.Restrict(&a.Result, sig.Result())
	for _, g := range list.params {
		i := int(g.of - 1)
		if uint(i) >= uint(len(params)+len(extra)) {
			break
		}
		for len(a.Params) < i {
			a.Params = append(a.Params, ir.ParamAttrs{})
		}
		if a.Params = append(a.Params, g.param); i < len(params) {
			r.b.CompleteParam(&a.Params[i], params[i], g.aligned)
		} else {
			r.b.CompleteParam(&a.Params[i], extra[i-len(params)].Type, g.aligned)
		}
	}
	return a
}

// conventionNames has the calling conventions of the supported targets that have a name in text.
var conventionNames = map[uint64]string{
	0: "ccc", 8: "fastcc", 9: "coldcc", 10: "ghccc", 13: "anyregcc", 14: "preserve_mostcc", 15: "preserve_allcc",
	16: "swiftcc", 17: "cxx_fast_tlscc", 18: "tailcc", 19: "cfguard_checkcc", 20: "swifttailcc", 21: "preserve_nonecc",
	64: "x86_stdcallcc", 65: "x86_fastcallcc", 66: "arm_apcscc", 67: "arm_aapcscc", 68: "arm_aapcs_vfpcc",
	70: "x86_thiscallcc", 78: "x86_64_sysvcc", 79: "win64cc", 80: "x86_vectorcallcc", 92: "x86_regcallcc",
}

// convention takes the number of a calling convention from the low bits of n.
func (r *reader) convention(n uint64) string {
	const highest = 1023
	name, known := conventionNames[n&highest]
	if !known {
		name = "cc" + strconv.FormatUint(n&highest, 10)
	}
	return r.b.Convention(name)
}
