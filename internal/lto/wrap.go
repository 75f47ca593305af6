package lto

// Wrapping. The names keep their definitions, and references are turned aside only in the link, so that those which
// code generation adds go the same way. Until then, the IR takes a wrapped definition for one that may be replaced.

const (
	wrapPrefix = "__wrap_"
	realPrefix = "__real_"
)

func wrappings(names []string) map[string]string {
	wrapped := make(map[string]string, 2*len(names))
	for _, name := range names {
		wrapped[name], wrapped[realPrefix+name] = wrapPrefix+name, name
	}
	return wrapped
}

// wrapNames lists the definitions that wrapping may lead to.
func (t *Table) wrapNames() (names []string) {
	for _, name := range t.Wrap {
		names = append(names, name, wrapPrefix+name)
	}
	return names
}

// referent returns the name that a reference to name stands for.
func (t *Table) referent(name string) string {
	if other, ok := t.wrapped[name]; ok {
		return other
	}
	return name
}

// turnAside returns the symbol that a reference to sym is linked to.
func (t *Table) turnAside(sym *symbol) *symbol {
	name, ok := t.wrapped[sym.Name]
	if !ok {
		return sym
	}
	other := t.intern(name)
	other.Required = other.Required || sym.Required || sym.rank != undefined
	return other
}
