// Package normal turns the constructs of LLVM IR into the normal form of package ir.
// Every reader goes through it, so that all accept the same IR and give it the same meaning.
//
// A reader makes one [Module] and a [Builder] for each of its goroutines. Their
// methods check what they need of their operands and leave the rest to the
// verifier. Bad input makes them panic with an error that [Catch] recovers.
package normal

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/irwasm/irwasm/ir"
)

// A Module is a module that is being read.
type Module struct {
	*ir.Module

	droppedAtomics atomic.Bool
	hasReferences  atomic.Bool
	hasSwift       atomic.Bool
	asm            []statement  // at module level
	host           *host        // nil unless the module is retargeted
	tooWide        *ir.Function // what retargeted code calls rather than lose bits

	mu        sync.Mutex
	sites     siteTable
	inlineAsm []inlineAsm
	unnamed   []*ir.Global
	twins     [][2]*ir.Global // see joinTwins
}

// NewModule returns an empty module.
func NewModule(sources *ir.Sources) *Module {
	return &Module{Module: ir.NewModule(sources), sites: siteTable{}}
}

type failure struct{ err error }

// Catch is deferred, and stores the error of a failure in *err.
func Catch(err *error) {
	switch value := recover().(type) {
	case nil:
	case failure:
		*err = value.err
	default:
		panic(value)
	}
}

// Check gives up reading if there is an error.
func Check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// FailAt gives up reading with a message about pos.
func (m *Module) FailAt(pos ir.Pos, format string, args ...any) {
	Check(m.Sources.Errorf(pos, format, args...))
}

// A Target is what an input says of the machine it is for. Either string may be empty.
type Target struct {
	Triple, Layout       string
	TriplePos, LayoutPos ir.Pos
}

// DefaultTriple is the target of an input that names none.
const DefaultTriple = "wasm32-unknown-unknown"

const retargetAdvice = "compile the source for wasm32 (clang --target=wasm32-wasi, " +
	"rustc --target wasm32-unknown-unknown, " +
	"zig -target wasm32-wasi), or pass --retarget to compile this IR with the layout that it has"

// SetTarget sets the triple and the layout. It comes before any type is made.
func (m *Module) SetTarget(target Target, retarget bool) {
	m.Triple = target.Triple
	wide := is64Bit(target.Triple) || retarget && target.Triple == "" && target.Layout == ""
	if wide && !retarget && target.Layout == "" {
		m.FailAt(target.TriplePos, "the target %s is 64-bit: %s", target.Triple, retargetAdvice)
	}
	if wide && target.Layout == "" {
		target.Layout = usualWideLayout
	}
	if target.Layout != "" {
		layout, err := ir.ParseLayout(target.Layout)
		switch {
		case errors.Is(err, ir.ErrPointerSize) && !retarget:
			m.FailAt(target.LayoutPos, "%v: %s", err, retargetAdvice)
		case errors.Is(err, ir.ErrPointerSize):
			m.Triple = DefaultTriple
			m.beginHost(hostOf(target.Triple))
		case err != nil:
			m.FailAt(target.LayoutPos, "%v", err)
		case wide:
			m.FailAt(target.LayoutPos, "the target %s is 64-bit, but its layout has 32-bit pointers", target.Triple)
		}
		m.Layout = layout
	}
}

// usualWideLayout is what x86-64 and AArch64 have in common, which is all that matters here.
const usualWideLayout = "e-i64:64-i128:128"

func is64Bit(triple string) bool {
	arch, _, _ := strings.Cut(triple, "-")
	if strings.HasSuffix(arch, "_32") || strings.HasSuffix(triple, "x32") || strings.HasSuffix(triple, "ilp32") {
		return false
	}
	return strings.Contains(arch, "64") || arch == "s390x" || arch == "sparcv9" || strings.HasPrefix(arch, "bpf")
}

// A Kind is a kind of global.
type Kind uint8

// The kinds of global.
const (
	Function Kind = iota
	Variable
	Alias
)

// Declare adds a global that the reader describes later. Its name is as LLVM has
// it, and differs from all others unless it is empty.
func (m *Module) Declare(kind Kind, name string, pos ir.Pos) *ir.Global {
	name = strings.TrimPrefix(name, "\x01")
	twin := m.Lookup(name)
	unnamed := name == ""
	if unnamed {
		name = ".unnamed." + strconv.Itoa(len(m.Globals))
	}
	var g *ir.Global
	switch kind {
	case Function:
		g = &m.NewFunction(name, nil).Global
	case Variable:
		g = &m.NewVariable(name, 0, 0).Global
	case Alias:
		g = m.NewAlias(name, ir.Address{})
	}
	if unnamed {
		m.unnamed = append(m.unnamed, g)
	}
	if g.Pos = pos; twin != nil {
		m.twins = append(m.twins, [2]*ir.Global{twin, g})
	}
	return g
}

// NameType records the name of a struct type. The first name counts.
func (m *Module) NameType(t *ir.Type, name string) {
	if m.TypeNames == nil {
		m.TypeNames = map[*ir.Type]string{}
	}
	if t.Kind == ir.KindStruct && m.TypeNames[t] == "" {
		m.TypeNames[t] = name
	}
}

// Finish verifies the globals, once all are read, and returns the module.
func (m *Module) Finish() *ir.Module {
	for _, g := range m.unnamed { // no other input can refer to these
		if !g.IsDeclaration() && !g.Linkage.IsLocal() {
			g.Linkage, g.Hidden = ir.Internal, false
		}
	}
	m.joinTwins()
	if m.hasSwift.Load() {
		m.padSwiftSignatures()
	}
	m.assemble()
	m.markForeignCXX()
	if m.References = m.hasReferences.Load(); m.References {
		m.accessCells()
	}
	Check(ir.VerifyGlobals(m.Module))
	m.Features, m.OneThread = m.StatedFeatures(), m.droppedAtomics.Load()
	for _, g := range m.Globals {
		if v := g.Var; v != nil {
			m.takeStructors(v)
		}
	}
	return m.Module
}

// joinTwins makes one symbol of @x and @"\01x", and of the @x in each module of a file that has two.
func (m *Module) joinTwins() {
	targets, names := map[*ir.Global]ir.Address{}, make([]string, len(m.twins))
	for i, pair := range m.twins {
		kept, dropped := pair[0], pair[1]
		if names[i] = kept.Name; kept.Linkage.IsLocal() || dropped.Linkage.IsLocal() {
			if kept.Linkage.IsLocal() {
				m.Rename(kept, dropped.Name)
				m.Rename(dropped, names[i])
			}
			continue
		}
		if dropped.DefinesSymbol() || kept.IsDeclaration() && !dropped.IsDeclaration() {
			kept, dropped = dropped, kept
		}
		if dropped.DefinesSymbol() {
			m.FailAt(kept.Pos, "@%s is defined twice", names[i])
		}
		kept.Retained, kept.NoStrip = kept.Retained || dropped.Retained, kept.NoStrip || dropped.NoStrip
		targets[dropped] = ir.Address{Global: kept}
	}
	if len(targets) == 0 {
		return
	}
	m.Redirect(targets)
	m.RemoveGlobals(func(g *ir.Global) bool { return targets[g].Global != nil })
	for i, pair := range m.twins {
		if targets[pair[0]].Global != nil {
			m.Rename(pair[1], names[i])
		}
	}
}

// Linkages spells each [ir.Linkage].
var Linkages = [...]string{
	ir.External: "external", ir.Internal: "internal", ir.Private: "private",
	ir.AvailableExternally: "available_externally",
	ir.LinkOnce:            "linkonce", ir.LinkOnceODR: "linkonce_odr", ir.Weak: "weak", ir.WeakODR: "weak_odr",
	ir.Common: "common", ir.ExternWeak: "extern_weak",
}
