package normal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// An AttrName is LLVM's name for a set of attributes.
type AttrName struct {
	Name string
	Set  ir.Attr
}

// ParamAttrNames are the attributes of parameters and results, in the order
// of printing. Of two that overlap, the larger comes first.
var ParamAttrNames = []AttrName{
	{"inreg", ir.InReg}, {"nest", ir.Nest}, {"noalias", ir.NoAlias}, {"noundef", ir.NoUndef}, {"nonnull", ir.NonNull},
	{"readnone", ir.NoRead | ir.NoWrite}, {"readonly", ir.NoWrite}, {"writeonly", ir.NoRead},
	{"returned", ir.Returned}, {"signext", ir.SignExt}, {"zeroext", ir.ZeroExt},
	{"byval", ir.ByVal}, {"inalloca", ir.InAlloca}, {"preallocated", ir.Preallocated}, {"sret", ir.SRet},
	{"alignstack(16)", ir.AlignedSlot},
}

// FuncAttrNames are the attributes of functions and calls, but for memory(...).
var FuncAttrNames = []AttrName{
	{"alwaysinline", ir.AlwaysInline}, {"builtin", ir.Builtin}, {"cold", ir.Cold}, {"inlinehint", ir.InlineHint},
	{"minsize", ir.MinSize}, {"mustprogress", ir.MustProgress}, {"nobuiltin", ir.NoBuiltin},
	{"noduplicate", ir.NoDuplicate}, {"nofree", ir.NoFree}, {"noinline", ir.NoInline}, {"norecurse", ir.NoRecurse},
	{"noreturn", ir.NoReturn}, {"nounwind", ir.NoUnwind}, {"null_pointer_is_valid", ir.NullIsValid},
	{"optnone", ir.OptNone}, {"optsize", ir.OptSize}, {"returns_twice", ir.ReturnsTwice}, {"ssp", ir.StackProtect},
	{"sspreq", ir.StackProtectReq}, {"sspstrong", ir.StackProtectStrong}, {"willreturn", ir.WillReturn},
}

// StringAttrNames are the function attributes that LLVM writes in quotes.
var StringAttrNames = []AttrName{
	{"no-builtins", ir.NoBuiltinCalls}, {"no-prototype", ir.NoPrototype}, {"thunk", ir.Thunk},
}

// Pointing are the attributes that name the type behind a pointer.
const Pointing = ir.ArgumentMemoryKind | ir.SRet

const (
	noReads  = ir.NoArgRead | ir.NoHiddenRead | ir.NoOtherRead
	noWrites = ir.NoArgWrite | ir.NoHiddenWrite | ir.NoOtherWrite
	noArg    = ir.NoArgRead | ir.NoArgWrite
	noHidden = ir.NoHiddenRead | ir.NoHiddenWrite
	noOther  = ir.NoOtherRead | ir.NoOtherWrite
)

var (
	paramAttrs = byName(ParamAttrNames, AttrName{"nocapture", ir.NoCapture})
	funcAttrs  = byName(FuncAttrNames, AttrName{"convergent", ir.NoDuplicate},
		AttrName{"readnone", ir.NoMemory}, AttrName{"readonly", noWrites}, AttrName{"writeonly", noReads},
		AttrName{"argmemonly", noHidden | noOther}, AttrName{"inaccessiblememonly", noArg | noOther},
		AttrName{"inaccessiblemem_or_argmemonly", noOther})
	stringAttrs = byName(StringAttrNames)
)

// byName indexes names, and others that are read but never printed.
func byName(names []AttrName, others ...AttrName) map[string]ir.Attr {
	index := map[string]ir.Attr{}
	for _, a := range slices.Concat(names, others) {
		index[a.Name] = a.Set
	}
	return index
}

// ParamAttr returns what a named attribute of a parameter or result says, if anything.
func (b *Builder) ParamAttr(name string) ir.Attr {
	if name == "noundef" { // most of all attributes
		return ir.NoUndef
	}
	if strings.HasPrefix(name, "swift") {
		b.hasSwift.Store(true)
		return swiftAttrNames[name]
	}
	return paramAttrs[name]
}

// SlotAttr spells alignstack on a parameter.
func SlotAttr(bytes uint64) ir.Attr {
	if bytes < 16 {
		return 0
	}
	return ir.AlignedSlot
}

// FuncAttr returns what a named attribute of a function or call says, if anything.
func FuncAttr(name string) ir.Attr { return funcAttrs[name] }

// MemoryAttr spells memory(...). Errno counts as other memory.
func MemoryAttr(arg, hidden, other ir.Access) ir.Attr {
	denied := func(a ir.Access) (set ir.Attr) {
		if a&ir.Reads == 0 {
			set |= noReads
		}
		if a&ir.Writes == 0 {
			set |= noWrites
		}
		return set
	}
	return denied(arg)&noArg | denied(hidden)&noHidden | denied(other)&noOther
}

// CaptureAttr spells captures(...), given whether anything is captured by the result and by other means.
func CaptureAttr(byResult, otherwise bool) ir.Attr {
	switch {
	case otherwise:
		return 0
	case byResult:
		return ir.CapturedByRetOnly
	}
	return ir.NoCapture
}

// A Group is the function attributes of a function or call.
type Group struct {
	Set          ir.Attr
	Preallocated *ir.Type // on a call of llvm.call.preallocated.arg

	ImportModule, ImportName, ExportName, CPU, Features string
	Hooks                                               ir.Hooks
}

// AddString adds an attribute that LLVM writes "key"="value".
func (g *Group) AddString(key, value string) {
	switch key {
	case "wasm-import-module":
		g.ImportModule = value
	case "wasm-import-name":
		g.ImportName = value
	case "wasm-export-name":
		g.ExportName = value
	case "target-cpu":
		g.CPU = value
	case "target-features":
		g.Features = value
	case "instrument-function-entry":
		g.Hooks.Entry = value
	case "instrument-function-exit":
		g.Hooks.Exit = value
	case "instrument-function-entry-inlined":
		g.Hooks.InlinedEntry = value
	case "instrument-function-exit-inlined":
		g.Hooks.InlinedExit = value
	case "null-pointer-is-valid":
		if value == "true" {
			g.Set |= ir.NullIsValid
		}
	default:
		if g.Set |= stringAttrs[key]; strings.HasPrefix(key, "no-builtin-") {
			g.Set |= ir.NoBuiltinCalls
		}
	}
}

// Add adds the attributes of another group.
func (g *Group) Add(other *Group) {
	g.Set |= other.Set
	g.Preallocated = cmp.Or(other.Preallocated, g.Preallocated)
	add := func(to *string, from string) { *to = cmp.Or(from, *to) }
	add(&g.ImportModule, other.ImportModule)
	add(&g.ImportName, other.ImportName)
	add(&g.ExportName, other.ExportName)
	add(&g.CPU, other.CPU)
	add(&g.Hooks.Entry, other.Hooks.Entry)
	add(&g.Hooks.Exit, other.Hooks.Exit)
	add(&g.Hooks.InlinedEntry, other.Hooks.InlinedEntry)
	add(&g.Hooks.InlinedExit, other.Hooks.InlinedExit)
	add(&g.Features, other.Features)
}

// CompleteParam derives the size and alignment that go with a.Pointee, and drops
// attributes that mean nothing for a t. It is told whether an alignment was stated.
func (b *Builder) CompleteParam(a *ir.ParamAttrs, t *ir.Type, aligned bool) {
	if a.Pointee != nil && a.Pointee.Sized() {
		if a.Size = b.sizeOf(a.Pointee, "a parameter"); a.Size > maxAlloca {
			b.Fail("a parameter of type %s is too large: the limit is 2 GiB", a.Pointee)
		}
		if a.Has(ir.ByVal) && !aligned {
			a.Align = b.alignOf(a.Pointee)
		}
	}
	Restrict(a, t)
}

// Restrict drops the attributes that LLVM does not allow on a t.
func Restrict(a *ir.ParamAttrs, t *ir.Type) {
	if t != ir.Ptr {
		a.Set &^= ir.NoAlias | ir.NonNull | ir.NoRead | ir.NoWrite | ir.NoCapture | ir.CapturedByRetOnly
		a.Align, a.Dereferenceable = 0, 0
	}
	if t == ir.Void {
		a.Set &^= ir.NoUndef
	}
	if !t.IsInt() || !t.IsWord() || a.Range.Lo == a.Range.Hi {
		a.Range = ir.Range{}
	}
}

// A siteTable holds call sites by hash.
type siteTable map[uint64][]*ir.CallSite

func (table siteTable) find(hash uint64, s *ir.CallSite) *ir.CallSite {
	for _, known := range table[hash] {
		a := known.Attrs
		if known.Sig == s.Sig && known.Conv == s.Conv && known.Tail == s.Tail &&
			a.Func == s.Attrs.Func && a.Result == s.Attrs.Result && slices.Equal(a.Params, s.Attrs.Params) {
			return known
		}
	}
	return nil
}

func hashParam(hash uint64, a *ir.ParamAttrs) uint64 {
	if a.Pointee != nil {
		hash = mix(hash, a.Pointee.Hash())
	}
	return mix(mix(hash, uint64(a.Set)+uint64(a.Align)<<32+uint64(a.Dereferenceable)<<40), a.Range.Lo<<32+a.Range.Hi)
}

// Site returns the module's one call site with these properties. It does not keep attrs.
// Which calls share a site must not depend on which goroutine reads them.
func (b *Builder) Site(sig *ir.Type, attrs *ir.Attrs, conv string, tail ir.Tail) *ir.CallSite {
	trimmed := *attrs
	for n := len(trimmed.Params); n > 0 && trimmed.Params[n-1] == (ir.ParamAttrs{}); n-- {
		trimmed.Params = trimmed.Params[:n-1]
	}
	hash := hashParam(mix(mix(uint64(tail), sig.Hash()), uint64(attrs.Func)), &attrs.Result)
	for i := range trimmed.Params {
		hash = hashParam(hash, &trimmed.Params[i])
	}
	wanted := ir.CallSite{Sig: sig, Attrs: &trimmed, Conv: conv, Tail: tail}
	site := b.seenSites.find(hash, &wanted)
	if site != nil {
		return site
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if site = b.sites.find(hash, &wanted); site == nil {
		site = &ir.CallSite{Sig: sig, Attrs: ir.NoAttrs, Conv: conv, Tail: tail}
		if attrs.Func != 0 || attrs.Result != (ir.ParamAttrs{}) || len(trimmed.Params) > 0 {
			site.Attrs = &ir.Attrs{Func: attrs.Func, Result: attrs.Result, Params: slices.Clone(trimmed.Params)}
		}
		b.sites[hash] = append(b.sites[hash], site)
	}
	b.seenSites[hash] = append(b.seenSites[hash], site)
	return site
}

// Describe gives f its type and attributes. It does not keep attrs, whose Func it takes from group.
func (b *Builder) Describe(f *ir.Function, sig *ir.Type, attrs *ir.Attrs, conv string, group *Group) {
	if group.Hooks != (ir.Hooks{}) {
		hooks := group.Hooks
		f.Hooks = &hooks
	}
	attrs.Func = group.Set &^ ir.Builtin
	f.Sig, f.Attrs, f.Conv = sig, b.Site(sig, attrs, conv, ir.TailNone).Attrs, conv
	f.ImportModule, f.ImportName, f.ExportName = group.ImportModule, group.ImportName, group.ExportName
	f.CPU, f.Features = group.CPU, group.Features
}
