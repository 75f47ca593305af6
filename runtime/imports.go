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

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime/internal/meter"
	"github.com/irwasm/irwasm/runtime/internal/wasi"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An importedFunc is a function that a module imports from outside WASI.
type importedFunc struct {
	module, name string
	sig          wasm.FuncType
	desc         *iface.Func // nil if Go has no counterpart
}

func (f importedFunc) fullName() string { return f.module + "." + f.name }

// defineImports gives the engine a host function for each import.
func (m *Module) defineImports(ctx context.Context, outside *bindings.Module) error {
	builders := map[string]wazero.HostModuleBuilder{}
	define := func(module, name string, sig wasm.FuncType, call func(*Instance, []uint64) error) {
		if builders[module] == nil {
			builders[module] = m.engine.NewHostModuleBuilder(module)
		}
		builders[module].NewFunctionBuilder().
			WithGoFunction(forward(call), valueTypes(sig.Params), valueTypes(sig.Results)).Export(name)
	}
	define(meter.TickModule, meter.TickName, wasm.FuncType{}, (*Instance).tick)
	if m.metered.Memory.Shared {
		define(meter.TickModule, meter.Wait32.Name, meter.Wait32.Type, (*Instance).wait32)
		define(meter.TickModule, meter.Wait64.Name, meter.Wait64.Type, (*Instance).wait64)
		define(meter.TickModule, meter.Notify.Name, meter.Notify.Type, (*Instance).notify)
	}
	described := map[[2]string]*iface.Func{}
	for _, f := range outside.Imports {
		described[[2]string{f.Module, f.Name}] = f
	}
	for _, e := range outside.Outline.Imports {
		f, i := importedFunc{e.Module, e.Name, e.Type, described[[2]string{e.Module, e.Name}]}, len(m.imports)
		switch system, known := wasi.Funcs[e.Name]; {
		case e.Kind != wasm.ExternFunc:
		case e.Module == wasm.SpawnModule && e.Name == wasm.SpawnName && spawnType.Equal(f.sig):
			define(f.module, f.name, f.sig, (*Instance).spawn)
			m.spawns = true
		case e.Module != iface.WASIModule:
			m.imports = append(m.imports, f)
			define(f.module, f.name, f.sig, func(in *Instance, stack []uint64) error {
				if err := in.imports[i].call(in, stack); err != nil {
					return &importError{f.fullName(), err}
				}
				return in.ctx.Err()
			})
		case known && system.Type.Equal(f.sig):
			define(f.module, f.name, f.sig, func(in *Instance, stack []uint64) error {
				return in.system.Call(in.ctx, system, in.Memory(), stack)
			})
		default:
			m.lacking = append(m.lacking, f.fullName()+f.sig.String())
		}
	}
	for _, builder := range builders {
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}

// forward returns a host function for all instances, which hands each call to the one that made it.
func forward(call func(*Instance, []uint64) error) api.GoFunc {
	return func(ctx context.Context, stack []uint64) {
		in := ctx.Value(instanceKey{}).(*Instance)
		err := call(in, stack)
		if in.ended != nil { // in a call that the import made
			err = in.ended
		}
		if err != nil {
			panic(unwinding{err}) // wazero unwinds the program and returns this
		}
	}
}

func valueTypes(types []wasm.ValType) (converted []api.ValueType) {
	for _, t := range types {
		converted = append(converted, api.ValueType(t))
	}
	return converted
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
		return h, errors.New("a funcref or a v128 has no counterpart in Go")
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
