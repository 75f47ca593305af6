package link

import "slices"

// mainNames are the names that a program's main function may have by now, each before those that may call it.
var mainNames = [...]string{"main", "__main_argc_argv", "__main_void", "__original_main"}

// findMain chooses the function that holds the program's main.
func (m *module) findMain() {
	if m.config.Strip {
		return
	}
	best := len(mainNames)
	for _, f := range m.funcs {
		if rank := slices.Index(mainNames[:best], f.user().Name); rank >= 0 {
			m.main, best = f, rank
		}
	}
}

// displayName is what backtraces and debuggers call f.
func (m *module) displayName(f *function) string {
	if f == m.main {
		return mainNames[0]
	}
	if m.config.Demangle {
		return Demangle(f.user().Name)
	}
	return f.user().Name
}

// IsMain reports whether a symbol is one by which start-up code calls main.
func IsMain(name string) bool { return slices.Contains(mainNames[:], name) }

// MainNames lists the symbols for which [IsMain] holds.
func MainNames() []string { return mainNames[:] }
