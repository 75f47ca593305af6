package runtime

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An importedFunc is a function that a module imports from outside WASI.
type importedFunc struct {
	module, name string
	sig          wasm.FuncType
	desc         *iface.Func // nil if Go has no counterpart
}

func (f importedFunc) fullName() string { return f.module + "." + f.name }

func hostImports(code wazero.CompiledModule) []importedFunc {
	var imports []importedFunc
	for _, def := range code.ImportedFunctions() {
		if module, name, _ := def.Import(); module != wasi.ModuleName {
			imports = append(imports, importedFunc{module: module, name: name, sig: signatureOf(def)})
		}
	}
	return imports
}

func describeImports(imports []importedFunc, described []*iface.Func) {
	byName := map[[2]string]*iface.Func{}
	for _, f := range described {
		byName[[2]string{f.Module, f.Name}] = f
	}
	for i, f := range imports {
		imports[i].desc = byName[[2]string{f.module, f.name}]
	}
}

// lackingImports names the imports that neither WASI nor a Go function can supply.
func lackingImports(e *engine) []string {
	var lacking []string
	inWASI := e.runtime.Module(wasi.ModuleName).ExportedFunctionDefinitions()
	for _, def := range e.code.ImportedFunctions() {
		if module, name, _ := def.Import(); module == wasi.ModuleName && inWASI[name] == nil {
			lacking = append(lacking, module+"."+name+signatureOf(def).String())
		}
	}
	return lacking
}

// defineImports gives r a host function for each import. All instances share
// these, so each forwards to the Go function of the instance that calls it.
func defineImports(ctx context.Context, r wazero.Runtime, imports []importedFunc) error {
	builders := map[string]wazero.HostModuleBuilder{}
	for i, f := range imports {
		if builders[f.module] == nil {
			builders[f.module] = r.NewHostModuleBuilder(f.module)
		}
		forward := api.GoModuleFunc(func(ctx context.Context, caller api.Module, stack []uint64) {
			in := ctx.Value(instanceKey{}).(*Instance)
			in.wasm = caller // a start section runs before instantiation has returned it
			if err := in.imports[i].call(in, stack); err != nil {
				panic(&importError{f.fullName(), err}) // wazero unwinds the program and returns this
			}
		})
		params, results := convertTypes[api.ValueType](f.sig.Params), convertTypes[api.ValueType](f.sig.Results)
		builders[f.module].NewFunctionBuilder().WithGoModuleFunction(forward, params, results).Export(f.name)
	}
	for _, builder := range builders {
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}

// bindImports finds the Go function for each of the module's imports.
func (m *Module) bindImports(given map[string]any) ([]hostFunc, error) {
	missing := slices.Clone(m.lacking)
	bound := make([]hostFunc, len(m.imports))
	for i, f := range m.imports {
		fn := given[f.fullName()]
		if fn == nil && f.module == wasm.DefaultImportModule {
			fn = given[f.name]
		}
		if fn == nil {
			missing = append(missing, f.fullName()+f.sig.String())
			continue
		}
		var err error
		if bound[i], err = newHostFunc(fn, f); err != nil {
			return nil, fmt.Errorf("import %s%v cannot be a %T: %w", f.fullName(), f.sig, fn, err)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("missing imports: %s", strings.Join(missing, "; "))
	}
	return bound, nil
}

// A hostFunc is a Go function that fits the signature of an import.
type hostFunc struct {
	fn                                        reflect.Value
	desc                                      *iface.Func
	takesContext, takesInstance, returnsError bool
	// spreads says that each of several wasm results is a result in Go.
	spreads bool
}

func newHostFunc(fn any, f importedFunc) (hostFunc, error) {
	h := hostFunc{fn: reflect.ValueOf(fn), desc: f.desc, spreads: len(f.sig.Results) > 1}
	if h.fn.Kind() != reflect.Func || h.fn.IsNil() || h.fn.Type().IsVariadic() {
		return h, errors.New("want a function that is not variadic")
	}
	if f.desc == nil {
		return h, errors.New("a reference or a v128 has no counterpart in Go")
	}
	var params, results []reflect.Type
	for i := range h.fn.Type().NumIn() {
		params = append(params, h.fn.Type().In(i))
	}
	for i := range h.fn.Type().NumOut() {
		results = append(results, h.fn.Type().Out(i))
	}
	if len(params) > 0 && params[0] == reflect.TypeFor[context.Context]() {
		h.takesContext, params = true, params[1:]
	}
	if len(params) > 0 && params[0] == reflect.TypeFor[*Instance]() {
		h.takesInstance, params = true, params[1:]
	}
	if last := len(results) - 1; last >= 0 && results[last] == reflect.TypeFor[error]() {
		h.returnsError, results = true, results[:last]
	}
	return h, h.check(params, results)
}

func (h hostFunc) check(params, results []reflect.Type) error {
	var want []*iface.Type
	if t := h.desc.Result.Type; h.spreads {
		for _, f := range t.Fields {
			want = append(want, f.Type)
		}
	} else if t != nil {
		want = append(want, t)
	}
	if len(params) != len(h.desc.Params) || len(results) != len(want) {
		return fmt.Errorf("want %d parameters and %d results", len(h.desc.Params), len(want))
	}
	for i, p := range h.desc.Params {
		if err := canHold(params[i], p.Type); err != nil {
			return fmt.Errorf("parameter %s: %w", paramName(h.desc, i), err)
		}
	}
	for i, t := range want {
		if err := canHold(results[i], t); err != nil {
			return fmt.Errorf("result: %w", err)
		}
	}
	return nil
}

// call calls the function with the parameters in stack, and leaves its results there.
func (h hostFunc) call(in *Instance, stack []uint64) error {
	args, resultAddress, err := h.arguments(in, stack)
	if err != nil {
		return err
	}
	results := h.fn.Call(args)
	if last := len(results) - 1; h.returnsError {
		if !results[last].IsNil() {
			return results[last].Interface().(error)
		}
		results = results[:last]
	}
	if len(results) == 0 {
		return nil
	}
	value, result := results[0], h.desc.Result
	if h.spreads {
		all := make([]any, len(results))
		for i, v := range results {
			all[i] = v.Interface()
		}
		value = reflect.ValueOf(all)
	}
	image := make([]byte, result.Type.Size)
	if err := encode(image, result.Type, value, nil); err != nil {
		return fmt.Errorf("result: %w", err)
	}
	if !result.IsIndirect() {
		appendParts(stack[:0], result, image)
		return nil
	}
	place, err := in.bytesAt(resultAddress, result.Type.Size)
	copy(place, image)
	return err
}

// arguments returns what to call the Go function with, and where an indirect result goes.
func (h hostFunc) arguments(in *Instance, words []uint64) (args []reflect.Value, resultAddress uint32, err error) {
	if h.takesContext {
		args = append(args, reflect.ValueOf(in.ctx))
	}
	if h.takesInstance {
		args = append(args, reflect.ValueOf(in))
	}
	for i := 0; ; i++ {
		if h.desc.Result.IsIndirect() && i == h.desc.ResultAt {
			resultAddress, words = uint32(words[0]), words[1:]
		}
		if i == len(h.desc.Params) {
			return args, resultAddress, nil
		}
		var image []byte
		p, arg := h.desc.Params[i], reflect.New(h.fn.Type().In(len(args))).Elem()
		if image, words, err = in.receive(p, words); err == nil {
			err = decode(arg, p.Type, image, in.Memory())
		}
		if err != nil {
			return nil, 0, fmt.Errorf("parameter %s: %w", paramName(h.desc, i), err)
		}
		args = append(args, arg)
	}
}
