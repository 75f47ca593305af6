package unwind

// This file calls std::terminate for an exception that nothing catches.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// startNames are the functions that only the host or start-up code calls.
var startNames = []string{"_start", "__main_void", "__main_argc_argv"}

func (l *lowering) isEntry(g *ir.Global) bool {
	return g.Func != nil && g.Func.ExportName != "" ||
		!g.Linkage.IsLocal() && (slices.Contains(startNames, g.Name) || l.program.IsExported(g.Name))
}

// terminateAtOnce replaces the runtime's one throw instruction, in a program that catches nothing.
func (l *lowering) terminateAtOnce() {
	f := l.function(raiseName, ir.Func(ir.Void, []*ir.Type{ir.Ptr}, false)).Func
	if f != nil && !f.IsDefined() {
		at := ir.AtEnd(f.NewBlock())
		l.terminate(&at, f.Params[0])
	}
}

func (l *lowering) terminate(at *ir.Builder, exception *ir.Value) {
	l.call(at, uncaughtName, ir.Void, ir.NoReturn, exception)
	at.Emit(ir.OpUnreachable, ir.Void)
}

// guardEntries puts a handler around main, the constructors and the exports.
func (l *lowering) guardEntries() {
	for _, g := range l.m.Globals { // not those that are added meanwhile
		if !l.isEntry(g) {
			continue
		}
		if guard := l.guard(g); guard != nil {
			name := g.Name
			l.m.Rename(g, name+".body")
			l.m.Rename(&guard.Global, name)
			guard.Linkage, guard.Hidden, guard.Retained, guard.NoStrip = g.Linkage, g.Hidden, g.Retained, g.NoStrip
			g.Linkage = ir.Internal
			if g.Func != nil {
				guard.ExportName, g.Func.ExportName = g.Func.ExportName, ""
			}
		}
	}
	for i, c := range l.m.Constructors {
		if guard := l.guard(c.Func); guard != nil {
			l.m.Constructors[i].Func = &guard.Global
		}
	}
}

// guard defines a function that calls g and lets no exception out. It returns nil if g cannot throw.
func (l *lowering) guard(g *ir.Global) *ir.Function {
	for g.Alias != nil {
		g = g.Alias.Global
	}
	if g.Func == nil || g.IsDeclaration() || g.Func.Attrs.Has(ir.NoUnwind) {
		return nil
	}
	f := l.m.NewFunction(g.Name+".guard", g.Func.Sig)
	f.Linkage, f.Pos = ir.Internal, g.Pos
	at := ir.AtEnd(f.NewBlock())
	at.Pos = g.Pos
	call := at.CallFunc(g.Func, f.Params...)
	if call.Type == ir.Void {
		at.Ret()
	} else {
		at.Ret(call)
	}
	pad, at := l.newPad(f)
	l.terminate(&at, l.inFlight(&at))
	call.CallToInvoke(pad.Block)
	f.SortBlocks()
	return f
}
