package js

import (
	"embed"
	"strings"
	"sync"

	"github.com/irwasm/irwasm/internal/lazy"
)

//go:embed *.js
var supportFiles embed.FS

var (
	// A declaration is its comments, a line that starts with "export", and the indented or closing lines after that.
	declarationText = lazy.Regexp(
		`(?m)^((?:(?://|/\*\*).*\n)*)export ((?:async )?\w+ (\w+).*\n(?:\n*[ }].*\n)*)`)
	typeCommentText = lazy.Regexp(`(?m)^ */\*\*(?:[^*]|\*[^/])*\*/\n|/\*\*(?:[^*]|\*[^/])*\*/ `)
	// referenceText finds the names that code calls, constructs or looks into, but not in comments, nor its members.
	referenceText = lazy.Regexp(`//.*|\.\.\.|\.\w+|(\w+)(?:\(|\.\w+)|(?:instanceof|extends) (\w+)`)
	wordText      = lazy.Regexp(`\w+`)
)

// A declaration is a top-level function, class or constant of the support code.
type declaration struct {
	name, text string
	needs      []string
}

type library struct {
	all    []*declaration // in the order of the sources
	byName map[string]*declaration
}

var support = sync.OnceValue(func() library {
	lib := library{byName: map[string]*declaration{}}
	source := ""
	for _, name := range []string{"support", "wasi", "files", "calls", "lives", "threads"} { // a class follows its base
		text, _ := supportFiles.ReadFile(name + ".js") // it is embedded
		source += strings.ReplaceAll(string(text), "\r", "")
	}
	for _, match := range declarationText().FindAllStringSubmatch(source, -1) {
		d := &declaration{name: match[3], text: typeCommentText().ReplaceAllString(match[1]+match[2], "")}
		for _, reference := range referenceText().FindAllStringSubmatch(d.text, -1) {
			d.needs = append(d.needs, reference[1]+reference[2])
		}
		lib.all, lib.byName[d.name] = append(lib.all, d), d
	}
	return lib
})

// isWASI reports whether the support code has a function of WASI. Only those have an underscore.
func isWASI(name string) bool { return strings.Contains(name, "_") && support().byName[name] != nil }

// use returns name, and includes its declaration with all that this needs.
func (g *generator) use(name string) string {
	if d := support().byName[name]; d != nil && !g.used[name] {
		g.used[name] = true
		for _, need := range d.needs {
			g.use(need)
		}
	}
	return name
}

func (g *generator) supportText() string {
	var b strings.Builder
	for _, d := range support().all {
		if g.used[d.name] {
			b.WriteString("\n" + d.text)
		}
	}
	return b.String()
}
