package runtime

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
)

// Call calls the exported function name. Arguments and the result are converted as the
// module's own description of the function says; a module from another tool has only numbers.
//
//	C or IR        takes                                        gives
//	integer        an integer that fits it, signed or           int8 to uint64, or *big.Int
//	               unsigned; a bool; a *big.Int
//	bool, i1       a bool, 0 or 1                               bool
//	float, double  a float or an integer                        float32, float64
//	const char *   a string, or what a pointer takes            string
//	pointer        an address; nil; a string; a slice of        uint32
//	               fixed-size numbers
//	struct         a struct, a slice, or a map of the members   map[string]any, or []any
//	array          an array or a slice                          []any, or []byte
//	externref      any uint64, which comes back unchanged;      uint64
//	               0 is null
//	union          its bytes, or a map of one member            []byte
//
// Signedness, const char * and the names of members come from debug metadata. Without it an
// integer is signed unless it is zeroext. A struct is passed by value, as for byval and inalloca,
// and an sret parameter is the result. Its members pair with Go's fields by name if all can,
// and otherwise by place. Strings and slices are copied for the length of the call, and
// what the function writes to a slice is copied back. The result is nil if there is none,
// and a []any if there are several.
//
// The error is a [*Trap] if the program trapped, an [*ExitError] if it called
// exit, and wraps the cause if the context was done, time ran out or an import
// failed. An instance ends when it exits, is interrupted or overflows its stack,
// and the calls around one that an import made then end with the same error.
// After any other failure its stack is unwound, and the rest is as the failure left it.
func (in *Instance) Call(name string, args ...any) (any, error) {
	var result any
	if err := in.CallInto(&result, name, args...); err != nil {
		return nil, err
	}
	return result, nil
}

// CallInto is [Instance.Call] with a result of the caller's type, to which result points:
// a struct with exported fields for a struct, a string for any pointer, an int for an integer.
// Any integer type takes up to 32 bits, and keeps as many as it holds; more need a type that is as wide.
func (in *Instance) CallInto(result any, name string, args ...any) error {
	f, err := in.module.function(name)
	dst := reflect.ValueOf(result)
	switch {
	case err != nil:
		return err
	case dst.Kind() != reflect.Pointer || dst.IsNil():
		return fmt.Errorf("calling %s: the result needs a pointer to store through, not a %T", name, result)
	case in.ended != nil:
		return in.refusal(name)
	}
	s := in.newScratch()
	defer s.release()
	words, resultAddress, err := s.arguments(f, args)
	if err == nil && dst.Elem().Type() != reflect.TypeFor[any]() {
		if err = errors.New("it has no result"); f.Result.Type != nil {
			err = canHold(dst.Elem().Type(), f.Result.Type)
		}
	}
	if err != nil {
		return fmt.Errorf("calling %s: %w", name, err)
	}
	words = append(words, make([]uint64, max(len(in.module.exports[f.Symbol()].Results)-len(words), 0))...)
	if err := in.call(in.export(f.Symbol()), words); err != nil {
		return err
	}
	if err := s.copyBack(); err != nil || f.Result.Type == nil {
		return err
	}
	if f.Result.IsIndirect() {
		words = []uint64{resultAddress}
	}
	image, _, err := in.receive(f.Result, words)
	if err == nil {
		err = decode(dst.Elem(), f.Result.Type, image, in.Memory())
	}
	if err != nil {
		return fmt.Errorf("the result of %s: %w", name, err)
	}
	return nil
}

// function returns the export of that name, if Go may call it.
func (m *Module) function(name string) (*iface.Func, error) {
	f := m.functions[name]
	switch {
	case f == nil && !m.HasFunction(name):
		return nil, fmt.Errorf("the module exports no function %q", name)
	case name == bindings.ReactorEntry:
		return nil, fmt.Errorf("%s has already run", name)
	case f == nil:
		return nil, fmt.Errorf("calling %s%v: a funcref or a v128 has no counterpart in Go", name, m.exports[name])
	}
	return f, nil
}

// refusal is the error of a call to an instance that has ended.
func (in *Instance) refusal(name string) error {
	if in.ctx.Err() != nil {
		return context.Cause(in.ctx)
	}
	return fmt.Errorf("calling %s: %w", name, errEnded)
}

// arguments returns the wasm parameters of a call, and where an indirect result will be.
func (s *scratch) arguments(f *iface.Func, args []any) (words []uint64, resultAddress uint64, err error) {
	if len(args) != len(f.Params) {
		return nil, 0, fmt.Errorf("got %d arguments, want %d", len(args), len(f.Params))
	}
	resultAt := 0
	for i, p := range f.Params {
		image := make([]byte, p.Type.Size)
		if err = encode(image, p.Type, reflect.ValueOf(args[i]), s); err == nil {
			words, err = s.appendValue(words, p, image)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("argument %s: %w", paramName(f, i), err)
		}
		if i < f.ResultAt {
			resultAt = len(words)
		}
	}
	if !f.Result.IsIndirect() {
		return words, 0, nil
	}
	address, err := s.place(make([]byte, f.Result.Type.Size), f.Result.Align)
	return slices.Insert(words, resultAt, uint64(address)), uint64(address), err
}

func (s *scratch) appendValue(words []uint64, v iface.Value, image []byte) ([]uint64, error) {
	if !v.IsIndirect() {
		return appendParts(words, v, image), nil
	}
	address, err := s.place(image, v.Align)
	return append(words, uint64(address)), err
}

func paramName(f *iface.Func, i int) string {
	if name := f.Params[i].Name; name != "" {
		return fmt.Sprintf("%d (%s)", i+1, name)
	}
	return strconv.Itoa(i + 1)
}
