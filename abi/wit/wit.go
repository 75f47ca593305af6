// Package wit prints the exports of a module as a WIT world, with which the
// component tools can make a component of it.
package wit

import (
	"errors"
	"strconv"

	model "github.com/bytecodealliance/wasm-tools-go/wit"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
)

// Generate returns the package local:NAME, whose one world NAME has the exports of a
// module that was compiled with the option WIT. NAME is name in kebab case.
func Generate(module []byte, name string) ([]byte, error) {
	m, err := bindings.Read(module)
	if err != nil {
		return nil, err
	}
	if !m.Canonical {
		return nil, errors.New("the module has no adapters for the canonical ABI: compile it with the option WIT")
	}
	name = iface.KebabName(name, "module")
	pkg := &model.Package{Name: model.Ident{Namespace: "local", Package: escape(name)}}
	w := &world{
		World: model.World{Name: escape(name), Package: pkg},
		names: iface.WITNames{}, types: map[*iface.Type]model.Type{},
	}
	for _, f := range m.Exports {
		w.names.Reserve(f.WIT) // languages put a world's types and functions in one scope
	}
	for _, f := range m.Exports {
		if f.WIT != "" && f.WhyNotWIT() == "" {
			w.export(f)
		}
	}
	pkg.Worlds.Set(w.Name, &w.World)
	return []byte(pkg.WIT(nil, "")), nil
}

type world struct {
	model.World
	names iface.WITNames
	types map[*iface.Type]model.Type
}

// keywords holds the words that WIT reserves. The printer knows only some, and not in every place.
var keywords = map[string]bool{
	"as": true, "async": true, "bool": true, "borrow": true, "char": true, "constructor": true, "enum": true,
	"error-context": true, "export": true, "f32": true, "f64": true, "flags": true, "float32": true, "float64": true,
	"from": true, "func": true, "future": true, "import": true, "include": true, "interface": true, "list": true,
	"map": true, "option": true, "own": true, "package": true, "record": true, "resource": true, "result": true,
	"s16": true, "s32": true, "s64": true, "s8": true, "static": true, "stream": true, "string": true, "tuple": true,
	"type": true, "u16": true, "u32": true, "u64": true, "u8": true, "use": true, "variant": true,
	"with": true, "world": true,
}

func escape(name string) string {
	if keywords[name] {
		return "%" + name
	}
	return name
}

func identifier(names iface.WITNames, name, fallback string) string {
	return escape(names.Unique(iface.KebabName(name, fallback)))
}

func (w *world) export(f *iface.Func) {
	function, names := &model.Function{Name: escape(f.WIT), Kind: &model.Freestanding{}}, iface.WITNames{"self": 1}
	for i, p := range f.Params {
		function.Params = append(function.Params, model.Param{
			Name: identifier(names, p.Name, "arg"+strconv.Itoa(i+1)), Type: w.typeOf(p.Type),
		})
	}
	if f.Result.Type != nil {
		function.Results = []model.Param{{Type: w.typeOf(f.Result.Type)}}
	}
	w.Exports.Set(function.Name, function)
}

var numbers = map[iface.Kind]map[int64]model.Type{
	iface.Bool:     {1: model.Bool{}},
	iface.Signed:   {1: model.S8{}, 2: model.S16{}, 4: model.S32{}, 8: model.S64{}},
	iface.Unsigned: {1: model.U8{}, 2: model.U16{}, 4: model.U32{}, 8: model.U64{}},
	iface.Float:    {4: model.F32{}, 8: model.F64{}},
}

func (w *world) typeOf(t *iface.Type) model.Type {
	switch {
	case t.Kind == iface.String:
		return model.String{}
	case !t.IsAggregate():
		return numbers[t.Kind][t.Size]
	case w.types[t] != nil:
	case t.HasNames():
		w.types[t] = w.record(t)
	default:
		tuple := &model.Tuple{}
		for i := range t.Len() {
			tuple.Types = append(tuple.Types, w.typeOf(t.Field(i).Type))
		}
		w.types[t] = &model.TypeDef{Kind: tuple}
	}
	return w.types[t]
}

func (w *world) record(t *iface.Type) model.Type {
	record, names := &model.Record{}, iface.WITNames{}
	for _, f := range t.Fields {
		record.Fields = append(record.Fields, model.Field{
			Name: identifier(names, f.Name, "field"), Type: w.typeOf(f.Type),
		})
	}
	name := identifier(w.names, t.Name, "struct")
	definition := &model.TypeDef{Name: &name, Kind: record, Owner: &w.World}
	w.Imports.Set(name, definition)
	return definition
}
