package runtime

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// defaultImportModule is where C's undefined functions are imported from.
const defaultImportModule = "env"

// An importedFunc is a function that a module imports from outside WASI.
type importedFunc struct {
	module, name string
	sig          Signature
}

func (f importedFunc) fullName() string { return f.module + "." + f.name }

func hostImports(code wazero.CompiledModule) []importedFunc {
	var imports []importedFunc
	for _, def := range code.ImportedFunctions() {
		if module, name, _ := def.Import(); module != wasi.ModuleName {
			imports = append(imports, importedFunc{module, name, signatureOf(def)})
		}
	}
	return imports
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
	for _, def := range e.code.ImportedMemories() {
		module, name, _ := def.Import()
		lacking = append(lacking, module+"."+name+" (a memory)")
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
			if err := in.imports[i].call(in, f.sig, stack); err != nil {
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
		if fn == nil && f.module == defaultImportModule {
			fn = given[f.name]
		}
		if fn == nil {
			missing = append(missing, f.fullName()+f.sig.String())
			continue
		}
		var ok bool
		if bound[i], ok = newHostFunc(fn, f.sig); !ok {
			return nil, fmt.Errorf("import %s%v cannot be a %T", f.fullName(), f.sig, fn)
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
	takesContext, takesInstance, returnsError bool
}

func newHostFunc(fn any, sig Signature) (h hostFunc, fits bool) {
	h.fn = reflect.ValueOf(fn)
	if h.fn.Kind() != reflect.Func || h.fn.IsNil() {
		return h, false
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
	return h, slices.EqualFunc(params, sig.Params, stands) && slices.EqualFunc(results, sig.Results, stands)
}

// call calls the function with the parameters in stack, and leaves its results there.
func (h hostFunc) call(in *Instance, sig Signature, stack []uint64) (err error) {
	args := make([]reflect.Value, 0, h.fn.Type().NumIn())
	if h.takesContext {
		args = append(args, reflect.ValueOf(in.ctx))
	}
	if h.takesInstance {
		args = append(args, reflect.ValueOf(in))
	}
	for i, t := range sig.Params {
		args = append(args, decodeAs(stack[i], t, h.fn.Type().In(len(args))))
	}
	results := h.fn.Call(args)
	if h.returnsError {
		if failure := results[len(sig.Results)]; !failure.IsNil() {
			return failure.Interface().(error)
		}
	}
	for i, t := range sig.Results {
		if stack[i], err = encode(results[i], t); err != nil {
			return fmt.Errorf("result: %w", err)
		}
	}
	return nil
}
