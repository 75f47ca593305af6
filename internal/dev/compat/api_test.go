package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/irwasm/irwasm"

// public holds the packages that docs/compatibility.md promises to keep.
var public = []string{
	module, module + "/abi/bind/bindfile", module + "/abi/wit", module + "/ir/llir", module + "/runtime/gobind",
	module + "/runtime", module + "/runtime/js", module + "/runtime/libc", module + "/runtime/wasmtest",
}

// opaque holds the types that users only pass along. Through them lies all of the compiler.
var opaque = []string{"ir.Module", "ir.Sources", "abi/bind.File", "abi/bind.Library"}

func TestAPIIsStable(t *testing.T) {
	l := lister{seen: map[*types.TypeName]bool{}}
	for _, pkg := range load(t, public) {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				l.object(object)
			}
		}
	}
	for _, line := range l.lines {
		if strings.Contains(line, "internal/") {
			t.Errorf("users cannot name an internal type: %s", line)
		}
	}
	CheckListing(t, "testdata/api.txt", l.lines)
}

// load reads the export data that the go command has cached.
func load(t *testing.T, paths []string) (packages []*types.Package) {
	list := exec.Command("go",
		append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}, paths...)...)
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[path] = file
	}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(files[path])
	})
	for _, path := range paths {
		pkg, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

// A lister writes a line for each thing that a program may depend on, so that
// a compatible change only adds lines. It follows signatures into other packages.
type lister struct {
	lines []string
	seen  map[*types.TypeName]bool
}

func qualifier(pkg *types.Package) string {
	return strings.TrimPrefix(strings.TrimPrefix(pkg.Path(), module+"/"), "github.com/irwasm/")
}

func (l *lister) addf(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *lister) object(object types.Object) {
	name := qualifier(object.Pkg()) + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		l.addf("%s: const %s = %s", name, l.spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		l.addf("%s: var %s", name, l.spell(object.Type()))
	case *types.Func:
		l.addf("%s: %s", name, l.spell(object.Type()))
	case *types.TypeName:
		if !l.seen[object] {
			l.seen[object] = true
			l.typeName(name, object)
		}
	}
}

func (l *lister) typeName(name string, object *types.TypeName) {
	t := object.Type()
	fields, isStruct := t.Underlying().(*types.Struct)
	switch {
	case object.IsAlias():
		l.addf("%s: type = %s", name, l.spell(types.Unalias(t)))
		return
	case slices.Contains(opaque, name):
		l.addf("%s: type", name)
		return
	case isStruct:
		l.addf("%s: type struct", name)
		for field := range fields.Fields() {
			if field.Exported() {
				l.addf("%s.%s: field %s", name, field.Name(), l.spell(field.Type()))
			}
		}
	default: // an interface is one line, since another method breaks those who implement it
		l.addf("%s: type %s", name, l.spell(t.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if f := method.Obj(); f.Exported() {
			l.addf("%s.%s: method %s", name, f.Name(), l.spell(f.Type()))
			if types.NewMethodSet(t).Lookup(f.Pkg(), f.Name()) != nil {
				l.addf("%s.%s: needs no pointer", name, f.Name())
			}
		}
	}
}

// spell writes a type without the names of parameters, and lists the module's types in it.
func (l *lister) spell(t types.Type) string {
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		if pkg := t.Obj().Pkg(); pkg != nil && strings.HasPrefix(pkg.Path(), module) {
			l.object(t.Obj())
		}
	case *types.Signature:
		params := l.spellAll(t.Params())
		if last := len(params) - 1; t.Variadic() {
			params[last] = "..." + strings.TrimPrefix(params[last], "[]")
		}
		return "func(" + strings.Join(params, ", ") + ") (" + strings.Join(l.spellAll(t.Results()), ", ") + ")"
	case *types.Map:
		return "map[" + l.spell(t.Key()) + "]" + l.spell(t.Elem())
	case interface{ Elem() types.Type }:
		l.spell(t.Elem())
	}
	return types.TypeString(t, qualifier)
}

func (l *lister) spellAll(tuple *types.Tuple) (list []string) {
	for v := range tuple.Variables() {
		list = append(list, l.spell(v.Type()))
	}
	return list
}
