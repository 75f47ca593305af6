package ir

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// VerifyGlobals checks all of m but its functions, and how those use wasm globals and tables.
// With [VerifyFunction] for each of those, it is [Verify].
func VerifyGlobals(m *Module) error {
	for i, g := range m.Globals {
		if problem := m.globalProblem(g, i); problem != "" {
			return m.Sources.Errorf(g.Pos, "@%s %s", g.Name, problem)
		}
	}
	for _, list := range [][]Structor{m.Constructors, m.Destructors} {
		for _, s := range list {
			if !m.holds(s.Func) || s.Key != nil && !m.holds(s.Key) {
				return m.Sources.Errorf(0, "a constructor or destructor is not in the module")
			}
			if s.Func.Var != nil {
				return m.Sources.Errorf(s.Func.Pos, "@%s is a variable, but is listed as a constructor or destructor",
					s.Func.Name)
			}
		}
	}
	if m.References {
		if err := m.verifyCells(); err != nil {
			return err
		}
	}
	return m.verifyAliasChains()
}

func (m *Module) holds(g *Global) bool {
	return g != nil && uint(g.Index) < uint(len(m.Globals)) && m.Globals[g.Index] == g
}

func (m *Module) globalProblem(g *Global, index int) string {
	switch {
	case g.Index != index || m.byName[g.Name] != g:
		return "is listed under a wrong index or name"
	case g.Linkage == ExternWeak && !g.IsDeclaration():
		return "is extern_weak, but has a definition"
	case g.Linkage == Common && g.Var == nil:
		return "is common, but no variable"
	case g.Alias != nil && !m.holds(g.Alias.Global):
		return "is an alias of something that is not in the module"
	case g.Var == nil:
		return ""
	case g.Var.Size < 0 || g.Var.Size > math.MaxUint32:
		return "does not fit in a 32-bit memory"
	case g.Var.Init == nil:
		return ""
	case g.Var.Init.End() > g.Var.Size:
		return "is smaller than its initializer"
	}
	var end int64
	for _, r := range g.Var.Init.Relocs {
		if r.At < end || r.At+Ptr.StoreSize() > g.Var.Size || !m.holds(r.Global) {
			return fmt.Sprintf("has a wrong relocation at offset %d", r.At)
		}
		end = r.At + Ptr.StoreSize()
	}
	return ""
}

func (m *Module) verifyAliasChains() error {
	reachedFrom := map[*Global]*Global{}
	for _, start := range m.Globals {
		g := start
		for ; g.Alias != nil && reachedFrom[g] == nil; g = g.Alias.Global {
			reachedFrom[g] = start
		}
		if g.Alias != nil && reachedFrom[g] == start {
			return m.Sources.Errorf(g.Pos, "@%s is an alias of itself", g.Name)
		}
	}
	return nil
}

func signatureProblem(f *Function) string {
	sig, attrs := f.Sig, f.Attrs
	if f.IsDefined() && IsDeclaredIntrinsic(f.Name) {
		return "an intrinsic cannot be defined"
	}
	if sig == nil || sig.Kind != KindFunc || attrs == nil {
		return "the function has no type or no attributes"
	}
	if (sig.Result() == Token || slices.Contains(sig.Params(), Token)) && !IsDeclaredIntrinsic(f.Name) {
		return "only intrinsics can take or give a token"
	}
	return attrsProblem(attrs, sig.Result(), len(sig.Params()), func(i int) *Type { return sig.Params()[i] })
}

// attrsProblem checks the attributes of a function or call with n parameters.
func attrsProblem(attrs *Attrs, result *Type, n int, param func(int) *Type) string {
	if attrs.Result.Has(ArgumentMemoryKind | SRet | Nest | Returned) {
		return "the result has an attribute that only parameters can have"
	}
	if problem := paramProblem(&attrs.Result, result); problem != "" {
		return "the result " + problem
	}
	returned := false
	for i := range attrs.Params {
		p, problem := &attrs.Params[i], ""
		switch {
		case p.Set&^NoUndef == 0:
			continue
		case i >= n:
			problem = "has attributes, but does not exist"
		case p.Has(InAlloca) && i != n-1:
			problem = "is inalloca, but not the last"
		case p.Has(Returned) && returned:
			problem = "is the second one marked returned"
		case p.Has(Returned) && !CanCast(OpBitcast, param(i), result) && param(i) != result:
			problem = fmt.Sprintf("is marked returned, but has type %s where the result has %s", param(i), result)
		default:
			problem = paramProblem(p, param(i))
		}
		if problem != "" {
			return fmt.Sprintf("parameter %d %s", i+1, problem)
		}
		returned = returned || p.Has(Returned)
	}
	return ""
}

func paramProblem(p *ParamAttrs, t *Type) string {
	switch {
	case p.Has(SignExt) && p.Has(ZeroExt):
		return "is both signext and zeroext"
	case p.Has(SignExt|ZeroExt) && !t.IsInt():
		return "is signext or zeroext, but has type " + t.String()
	case bits.OnesCount64(uint64(p.Set&(ArgumentMemoryKind|SRet|Nest))) > 1:
		return "has more than one of byval, inalloca, preallocated, sret and nest"
	case !p.Has(ArgumentMemoryKind | SRet):
		return ""
	case t != Ptr:
		return "is byval, inalloca, preallocated or sret, but has type " + t.String()
	case p.Pointee == nil || !p.Pointee.Sized():
		return "is byval, inalloca, preallocated or sret of a type that has no size"
	}
	return ""
}
