package llir

import (
	"reflect"
	"strings"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir/internal/normal"
)

// isNil is also true of a nil pointer in an interface.
func isNil(x any) bool {
	v := reflect.ValueOf(x)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// require gives up if x is nil.
func (c *converter) require(x any, what string) {
	if isNil(x) {
		c.b.Fail("%s is nil", what)
	}
}

// unwrap returns the value or type of llir's that x is or embeds. Front ends
// often embed one in a struct of their own, which adds what their language knows of it.
func unwrap[T any](c *converter, x T, what string) T {
	for range normal.MaxNesting {
		c.require(x, what)
		outer := reflect.ValueOf(x)
		if isLLIR(outer) {
			return x
		}
		inner, ok := embedded[T](reflect.Indirect(outer))
		if !ok || !printsAlike(x, inner) {
			break
		}
		x = inner
	}
	c.leaveToText("%s has the Go type %T, which does not stand for one of llir's", what, x)
	return x
}

// printsAlike reports whether a wrapper leaves the text of what it embeds as it is.
func printsAlike(outer, inner any) (alike bool) {
	defer func() { _ = recover() }() // what cannot be printed is like nothing
	switch inner := inner.(type) {
	case types.Type:
		return outer.(types.Type).String() == inner.String()
	case value.Value:
		// Asking for a type that is not cached would change the value.
		wrapper, canAsk := outer.(value.Value), cachedType(inner) != nil || !isLLIR(reflect.ValueOf(inner))
		return canAsk && wrapper.Ident() == inner.Ident() && wrapper.Type().String() == inner.Type().String()
	}
	return false
}

// isLLIR reports whether v is a pointer to one of llir's types, as all its values and types are.
func isLLIR(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && strings.HasPrefix(v.Type().Elem().PkgPath(), "github.com/llir/llvm/")
}

func embedded[T any](outer reflect.Value) (inner T, ok bool) {
	if outer.Kind() != reflect.Struct {
		return inner, false
	}
	for i := range outer.NumField() {
		if field := outer.Type().Field(i); field.Anonymous && field.IsExported() &&
			field.Type.Implements(reflect.TypeFor[T]()) {
			inner, _ = outer.Field(i).Interface().(T) // fails only for nil
			return inner, true
		}
	}
	return inner, false
}

// isIdentical compares two types of any Go type, which == may refuse to do.
func isIdentical(a, b types.Type) bool { return reflect.ValueOf(a).Kind() == reflect.Pointer && a == b }

// cachedType returns the field Typ that most of llir's values have, or nil.
func cachedType(v value.Value) types.Type {
	if fields := reflect.Indirect(reflect.ValueOf(v)); fields.Kind() == reflect.Struct {
		if field := fields.FieldByName("Typ"); field.IsValid() && !field.IsNil() {
			return field.Interface().(types.Type)
		}
	}
	return nil
}

// byValue returns an attribute as a value. A pointer to one, such as &ir.Byval{}, is an attribute too.
func (c *converter) byValue(attr any) any {
	c.require(attr, "an attribute")
	return reflect.Indirect(reflect.ValueOf(attr)).Interface()
}
