package text

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// Is reports whether data starts like IR text.
func Is(data []byte) bool {
	l := lexer{src: decode(data)}
	l.seek(0)
	return l.startsEntity()
}

// Definitions returns the symbols that a module defines for others, without reading their definitions.
func Definitions(name string, data []byte) (symbols []string, err error) {
	defer normal.Catch(&err)
	p := skimmed(new(ir.Sources), name, data)
	for i := range p.definitions {
		d := &p.definitions[i]
		g := d.global
		if p.begin(d); g.Func != nil && !p.acceptWord("define") {
			continue
		}
		declared := p.qualifiers(g) && g.Var != nil
		if own := p.ownName(g).name; own != "" && !declared && !g.Linkage.IsLocal() &&
			g.Linkage != ir.AvailableExternally {
			symbols = append(symbols, strings.TrimPrefix(own, "\x01"))
		}
	}
	return append(symbols, p.module.AsmDefinitions()...), nil
}
