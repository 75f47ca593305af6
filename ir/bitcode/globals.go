package bitcode

import (
	"errors"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

var selectionKinds = []string{"any", "exactmatch", "largest", "nodeduplicate", "samesize"}

// declareGlobals adds the globals to the module in the order that text has them.
func (r *reader) declareGlobals() {
	for _, rec := range r.comdats {
		name := strings.TrimPrefix(r.takeName(&rec), "\x01")
		r.groups = append(r.groups, &ir.Comdat{
			Name: name, Selection: *element(selectionKinds, rec.take()-1, "kind of comdat"),
		})
	}
	r.symbols = make([]symbol, len(r.globals))
	seen := make(map[string]struct{}, len(r.globals))
	for _, code := range [...]uint64{moduleVariable, moduleAlias, moduleIFunc, moduleFunction} {
		for i := range r.globals {
			g := &r.globals[i]
			if g.code != code {
				continue
			}
			before := len(seen)
			if seen[g.name] = struct{}{}; len(seen) == before && g.name != "" {
				panic(malformedf("@%s is defined twice", g.name))
			}
			r.declare(i)
		}
	}
}

func (r *reader) declare(i int) {
	g, kind := &r.globals[i], normal.Variable
	switch g.code {
	case moduleFunction:
		kind = normal.Function
	case moduleAlias:
		kind = normal.Alias
	case moduleIFunc:
		refuse("unsupported ifunc @%s: wasm has no dynamic loader to resolve it", g.name)
	}
	switch {
	case !g.isReserved():
		r.symbols[i].global, r.definitions = r.module.Declare(kind, g.name, r.posOf(g.pos)), append(r.definitions, i)
	case kind == normal.Function && g.isDefinition():
		refuse("the intrinsic @%s cannot be defined", g.name)
	case kind == normal.Function:
		r.symbols[i].intrinsic = normal.FindIntrinsic(g.name)
	}
}

// define reads all of one global.
func (r *reader) define(i int) error {
	from, g := &r.globals[i], r.symbols[i].global
	r.depth, r.values, r.locals.constants = 0, r.values[:0], r.locals.constants[:0]
	r.b.BeginConstants()
	r.b.Pos = r.posOf(from.pos)
	err := attempt(func() {
		switch {
		case g == nil:
			r.reservedArray(from)
		case g.Func != nil:
			r.function(g.Func, i)
		case g.Var != nil:
			r.variable(g.Var, from)
		default:
			r.qualify(g, from, aliasVisibility, aliasUnnamedAddr)
			*g.Alias = r.b.Address(r.constant(from.op(aliasTarget)))
		}
	})
	if cause := malformed(""); errors.As(err, &cause) {
		return r.module.Sources.Errorf(r.b.Pos, "%v", cause)
	}
	return inFile(r.name, err)
}

// qualify sets what all kinds of global have, given which operands hold it.
func (r *reader) qualify(g *ir.Global, from *global, visibility, unnamedAddr int) {
	const hidden, unnamed, unnamedHere = 1, 1, 2
	number, known := from.op(anyLinkage), false
	if g.Linkage, known = linkages[number]; number == appendingLinkage {
		r.b.Fail("unsupported linkage: only LLVM's own arrays can be appending")
	} else if !known {
		r.unknown("linkage", number)
	}
	if !from.isDefinition() && g.Linkage != ir.External && g.Linkage != ir.ExternWeak {
		r.b.Fail("the declaration of @%s cannot be %s", g.Name, normal.Linkages[g.Linkage])
	}
	g.Hidden = from.op(visibility) == hidden && !g.Linkage.IsLocal()
	g.UnnamedAddr = from.op(unnamedAddr) == unnamed || from.op(unnamedAddr) == unnamedHere && g.Linkage.IsLocal()
}

// place sets the section and the comdat, which count from 1.
func (r *reader) place(g *ir.Global, section, comdat uint64) {
	if section != 0 {
		g.Section = *element(r.sections, section-1, "section")
	}
	if comdat != 0 {
		g.Comdat = *element(r.groups, comdat-1, "comdat")
	}
}

// alignment converts one more than the logarithm to bytes. Zero means that none is stated.
func alignment(n uint64) int64 {
	const largest = 33
	if n > largest {
		panic(malformed("an alignment is too large"))
	}
	return 1 << n >> 1
}

func (r *reader) variable(v *ir.Variable, from *global) {
	const constant, spaceShift = 1, 2
	r.qualify(&v.Global, from, variableVisibility, variableUnnamedAddr)
	r.place(&v.Global, from.op(variableSection), from.op(variableComdat))
	v.Constant = from.op(variableFlags)&constant != 0
	v.ThreadLocal, v.Volatile = from.op(variableThreadLocal) != 0, from.op(variableExternallyInitialized) != 0
	t := r.typeAt(from.op(variableType))
	if r.b.SetType(v, t, count(from.op(variableFlags)>>spaceShift), from.isDefinition()); from.isDefinition() {
		r.initializer(v.Init, 0, t, from.op(variableInitializer)-1)
	}
	if bytes := alignment(from.op(variableAlign)); bytes != 0 {
		v.Align = r.b.Alignment(bytes, t)
	}
}

func (r *reader) reservedArray(from *global) {
	if from.op(anyLinkage) == appendingLinkage && from.isDefinition() {
		r.b.ReservedArray(from.name, r.constant(from.op(variableInitializer)-1))
	}
}

func (r *reader) function(f *ir.Function, i int) {
	from := &r.globals[i]
	r.qualify(&f.Global, from, functionVisibility, functionUnnamedAddr)
	r.place(&f.Global, from.op(functionSection), from.op(functionComdat))
	switch {
	case from.op(functionCollector) != 0:
		r.b.Fail("unsupported garbage collector (gc) on a function")
	case from.op(functionPrefix) != 0:
		r.b.Fail("unsupported prefix on a function")
	case from.op(functionPrologue) != 0:
		r.b.Fail("unsupported prologue on a function")
	case from.op(functionPersonality) != 0:
		f.Personality = r.constant(from.op(functionPersonality) - 1).Global()
	}
	sig, list := r.signature(from.op(functionType)), r.attrList(from.op(functionAttrs))
	if len(sig.Params()) != len(r.paramTypes(from.op(functionType))) {
		r.b.Fail("unsupported type metadata")
	}
	r.spend(costOfOperand * len(sig.Params()))
	r.b.Describe(f, sig, r.applyAttrs(list, sig, nil), r.convention(from.op(functionConvention)), &list.function)
	if from.isDefinition() {
		r.body(f, i)
	} else {
		normal.Check(ir.VerifyFunction(r.module.Module, f))
	}
}
