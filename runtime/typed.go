package runtime

// Exports as Go functions.

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm/abi/iface"
)

// Func returns an export as a function of type F, whose results are an error, or a value and an error:
//
//	shift, err := runtime.Func[func(Point, int32) (Point, error)](instance, "shift")
//
// It converts and fails as [Instance.CallInto] does. A call allocates nothing if there is no time limit,
// and F takes up to four numbers of one type and gives at most one, each the int32, int64, float32
// or float64 that the export itself has.
func Func[F any](in *Instance, name string) (F, error) {
	var typed F
	err := in.bind(&typed, name)
	return typed, err
}

// bind sets the function that target points to.
func (in *Instance) bind(target any, name string) error {
	f, err := in.module.function(name)
	if err != nil {
		return err
	}
	dst := reflect.ValueOf(target).Elem()
	goType := dst.Type()
	if err := canCall(goType, f); err != nil {
		return fmt.Errorf("%s cannot be called as a %v: %w", name, goType, err)
	}
	if needsNoConversion(goType, f) {
		c := &directCall{in: in, name: name, export: in.export(f.Symbol())}
		if bindNumbers[int32](target, c) || bindNumbers[int64](target, c) ||
			bindNumbers[float32](target, c) || bindNumbers[float64](target, c) {
			return nil
		}
	}
	dst.Set(reflect.MakeFunc(goType, func(values []reflect.Value) []reflect.Value {
		args := make([]any, len(values))
		for i, v := range values {
			args[i] = v.Interface()
		}
		if goType.NumOut() == 1 {
			_, err := in.Call(name, args...)
			return []reflect.Value{reflect.ValueOf(&err).Elem()}
		}
		result := reflect.New(goType.Out(0))
		err := in.CallInto(result.Interface(), name, args...)
		return []reflect.Value{result.Elem(), reflect.ValueOf(&err).Elem()}
	}))
	return nil
}

// canCall checks what the types alone decide. Whether an argument fits also depends on its value.
func canCall(goType reflect.Type, f *iface.Func) error {
	if goType.Kind() != reflect.Func || goType.IsVariadic() {
		return errors.New("that is no function with a fixed number of parameters")
	}
	switch results := goType.NumOut(); {
	case results == 0 || results > 2 || goType.Out(results-1) != reflect.TypeFor[error]():
		return errors.New("the results must be an error, or a value and an error")
	case goType.NumIn() != len(f.Params):
		return fmt.Errorf("it has %d parameters", len(f.Params))
	case results == 1:
		return nil
	case f.Result.Type == nil:
		return errors.New("it has no result")
	}
	return canHold(goType.Out(0), f.Result.Type)
}

// needsNoConversion reports whether each value that Go passes or takes has the bits of one wasm value.
func needsNoConversion(goType reflect.Type, f *iface.Func) bool {
	same := func(goType reflect.Type, v iface.Value) bool {
		return v.IsScalar() && v.Type.Bits == 8*int(goType.Size()) &&
			(v.Type.Kind == iface.Float) == reflect.Zero(goType).CanFloat()
	}
	for i, p := range f.Params {
		if !same(goType.In(i), p) {
			return false
		}
	}
	return f.Result.Type == nil || goType.NumOut() == 2 && same(goType.Out(0), f.Result)
}

type number interface {
	int32 | int64 | float32 | float64
}

// A directCall passes numbers without reflection.
type directCall struct {
	in     *Instance
	name   string
	export *export
	// A call from an import may share these: they are read on entry and written on return.
	words [4]uint64
}

// bindNumbers sets target if it points to a function of Ps.
func bindNumbers[P number](target any, c *directCall) bool {
	switch f := target.(type) {
	case *func() error:
		*f = func() error { return perform[P](c) }
	case *func(P) error:
		*f = func(w P) error { return perform(c, w) }
	case *func(P, P) error:
		*f = func(w, x P) error { return perform(c, w, x) }
	case *func(P, P, P) error:
		*f = func(w, x, y P) error { return perform(c, w, x, y) }
	case *func(P, P, P, P) error:
		*f = func(w, x, y, z P) error { return perform(c, w, x, y, z) }
	default:
		return bindResult[P, int32](f, c) || bindResult[P, int64](f, c) ||
			bindResult[P, float32](f, c) || bindResult[P, float64](f, c)
	}
	return true
}

func bindResult[P, R number](target any, c *directCall) bool {
	switch f := target.(type) {
	case *func() (R, error):
		*f = func() (R, error) { return resultOf[R](c, perform[P](c)) }
	case *func(P) (R, error):
		*f = func(w P) (R, error) { return resultOf[R](c, perform(c, w)) }
	case *func(P, P) (R, error):
		*f = func(w, x P) (R, error) { return resultOf[R](c, perform(c, w, x)) }
	case *func(P, P, P) (R, error):
		*f = func(w, x, y P) (R, error) { return resultOf[R](c, perform(c, w, x, y)) }
	case *func(P, P, P, P) (R, error):
		*f = func(w, x, y, z P) (R, error) { return resultOf[R](c, perform(c, w, x, y, z)) }
	default:
		return false
	}
	return true
}

func perform[P number](c *directCall, args ...P) error {
	if c.in.ended != nil {
		return c.in.refusal(c.name)
	}
	for i, arg := range args {
		switch arg := any(arg).(type) {
		case int32:
			c.words[i] = api.EncodeI32(arg)
		case int64:
			c.words[i] = api.EncodeI64(arg)
		case float32:
			c.words[i] = api.EncodeF32(arg)
		case float64:
			c.words[i] = api.EncodeF64(arg)
		}
	}
	s := c.in.newScratch()
	err := c.in.call(c.export, c.words[:])
	if err != nil {
		s.release()
	}
	return err
}

func resultOf[R number](c *directCall, err error) (result R, _ error) {
	if err != nil {
		return 0, err
	}
	switch any(result).(type) {
	case float32:
		return R(api.DecodeF32(c.words[0])), nil
	case float64:
		return R(api.DecodeF64(c.words[0])), nil
	}
	return R(c.words[0]), nil
}
