package normal

// The calling conventions that mean something in wasm become plain IR. All others are only names.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Swift's attributes of parameters. They last only until the module is finished.
const (
	swiftError ir.Attr = 1 << (63 - iota)
	swiftSelf
	swiftAsync
	swiftAttrs = swiftError | swiftSelf | swiftAsync
)

var swiftAttrNames = map[string]ir.Attr{"swifterror": swiftError, "swiftself": swiftSelf, "swiftasync": swiftAsync}

// swiftConventions has the parameters that every function of a convention takes, and what the convention is then.
var swiftConventions = map[string]struct {
	implied []ir.Attr
	becomes string
}{
	"swiftcc":     {[]ir.Attr{swiftError, swiftSelf}, ""},
	"swifttailcc": {[]ir.Attr{swiftError, swiftSelf, swiftAsync}, "tailcc"},
}

// Convention returns the name that ir has for a calling convention.
func (b *Builder) Convention(name string) string {
	switch name {
	case "ccc", "cc0":
		return ""
	case "cc8":
		return "fastcc"
	case "cc18":
		return "tailcc"
	case "swiftcc", "cc16":
		b.hasSwift.Store(true)
		return "swiftcc"
	case "swifttailcc", "cc20":
		b.hasSwift.Store(true)
		return "swifttailcc"
	}
	return name
}

// padSwiftSignatures appends the parameters that a function or call of Swift leaves out, as LLVM does.
// Swift calls a function without a context through a pointer with one, and wasm checks signatures.
//
//	define swiftcc i32 @f(i32 %x)   =>   define i32 @f(i32 %x, ptr %error, ptr %self)
func (m *Module) padSwiftSignatures() {
	for _, g := range m.Globals {
		f := g.Func
		if f == nil {
			continue
		}
		own := m.padded(&ir.CallSite{Sig: f.Sig, Attrs: f.Attrs, Conv: f.Conv}, f.Pos)
		for f.IsDefined() && len(f.Params) < len(own.Sig.Params()) {
			f.Params = append(f.Params, f.NewParam(ir.Ptr))
		}
		f.Conv = own.Conv
		f.SetSignature(own.Sig, own.Attrs, f.Params)
		for _, block := range f.Blocks {
			for v := range block.Values() {
				if !v.IsCall() {
					continue
				}
				site := m.padded(v.Aux.(*ir.CallSite), v.Pos)
				for v.Aux = site; v.NumArgs() <= len(site.Sig.Params()); {
					v.AddArg(f.Undef(ir.Ptr))
				}
			}
		}
	}
}

func (m *Module) padded(site *ir.CallSite, pos ir.Pos) *ir.CallSite {
	var stated ir.Attr
	for _, p := range site.Attrs.Params {
		stated |= p.Set & swiftAttrs
	}
	convention, isSwift := swiftConventions[site.Conv]
	if !isSwift && stated == 0 {
		return site
	}
	plain := *site
	plain.Attrs = site.Attrs.Clone(0)
	for i := range plain.Attrs.Params {
		plain.Attrs.Params[i].Set &^= swiftAttrs
	}
	if !isSwift {
		return &plain
	}
	if site.Sig.Variadic {
		m.FailAt(pos, "unsupported variadic function with the calling convention %s", site.Conv)
	}
	params := slices.Clone(site.Sig.Params())
	for _, attr := range convention.implied {
		if stated&attr == 0 {
			params = append(params, ir.Ptr)
		}
	}
	plain.Sig, plain.Conv = ir.Func(site.Sig.Result(), params, false), convention.becomes
	return &plain
}

// guaranteeTailCalls makes musttail of each call that tailcc promises to take no stack:
// it is marked tail, has the convention of its caller, and is followed only by the return of its result.
func (b *Builder) guaranteeTailCalls() {
	f := b.Func
	if f.Conv != "tailcc" && f.Conv != "swifttailcc" {
		return
	}
	for _, block := range f.Blocks {
		call := block.Last().Prev()
		for call != nil && call.Op == ir.OpLifetimeEnd {
			call = call.Prev()
		}
		if call == nil || call.Op != ir.OpCall || !mayJump(f, call.Aux.(*ir.CallSite)) || !returnsAtOnce(block, call) {
			continue
		}
		block.KeepSuccs()
		for call.Next() != nil {
			call.Next().Remove()
		}
		at := ir.AtEnd(block)
		if at.Pos = call.Pos; call.Type == ir.Void {
			at.Ret()
		} else {
			at.Ret(call)
		}
		site := call.Aux.(*ir.CallSite)
		call.Aux = b.Site(site.Sig, site.Attrs, f.Conv, ir.TailMust)
	}
}

// mayJump leaves out calls that pass memory of the caller's frame. It must not look at the callee, which may be unread.
func mayJump(f *ir.Function, site *ir.CallSite) bool {
	inMemory := func(p ir.ParamAttrs) bool { return p.Has(ir.ArgumentMemoryKind) }
	return site.Tail == ir.TailMay && site.Conv == f.Conv && site.Sig.Result() == f.Sig.Result() &&
		!site.Sig.Variadic && !slices.ContainsFunc(site.Attrs.Params, inMemory)
}

// returnsAtOnce reports whether the end of block returns result, perhaps by way of a few blocks that do nothing else.
func returnsAtOnce(block *ir.Block, result *ir.Value) bool {
	const mostBlocks = 8
	for range mostBlocks {
		end := block.Last()
		if end.Op != ir.OpBr {
			return end.Op == ir.OpRet && (end.NumArgs() == 0 || end.Arg(0) == result)
		}
		edge, passed := block.Succs[0], result
		block = edge.Block
		for v := block.First(); v != block.Last(); v = v.Next() {
			if v.Op == ir.OpPhi && v.Arg(edge.Index) == passed {
				result = v
			} else if v.Op != ir.OpPhi && v.Op != ir.OpLifetimeEnd {
				return false
			}
		}
	}
	return false
}
