package llir

// Printing numbers a module's values and fills its caches, so what is printed is a copy.

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// printCopy returns the text of m, unless it is too broken to have one.
func printCopy(m *ll.Module) (text []byte, ok bool) {
	defer func() { _ = recover() }() // llir panics on what is half built
	c := &copier{copies: map[object]reflect.Value{}, parts: map[any][]any{}}
	c.detach(reflect.ValueOf(&m).Elem())
	for _, node := range m.MetadataDefs {
		delete(c.parts, node) // it is printed as its number
	}
	states := map[any]state{}
	for node := range c.parts {
		if c.containsItself(node, states) {
			return nil, false
		}
	}
	return []byte(m.String()), true
}

type copier struct {
	copies map[object]reflect.Value
	parts  map[any][]any // of each copy that is printed in full wherever it is used
	parent any           // the copy that is being filled, if it is one of those
}

// isSpelledOut reports whether printing a use of node prints its parts.
func isSpelledOut(node any) bool {
	switch node := node.(type) {
	case types.Type:
		return node.Name() == ""
	case value.Named:
		return false
	case constant.Constant, metadata.Field:
		return true
	}
	return false
}

type state uint8

const (
	open state = 1 + iota
	finite
)

// containsItself finds what would make llir's printer overflow the stack, from which Go does not recover.
func (c *copier) containsItself(node any, states map[any]state) bool {
	if states[node] == 0 {
		states[node] = open
		if !slices.ContainsFunc(c.parts[node], func(part any) bool { return c.containsItself(part, states) }) {
			states[node] = finite
		}
	}
	return states[node] == open
}

type object struct {
	address unsafe.Pointer
	pointer reflect.Type
}

// detach makes all that the addressable v refers to a copy. That includes the
// private fields of a front end's own nodes, which may hold their operands.
func (c *copier) detach(v reflect.Value) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && !isStandard(v.Type().Elem()) {
			v.Set(c.copyOf(v))
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(c.detached(v.Elem()))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			c.detach(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if v.Len() == 0 || v.Type().Elem().Kind() < reflect.Array { // numbers are only read
			return
		}
		if v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			c.detach(v.Index(i))
		}
	case reflect.Map:
		c.detachMap(v)
	}
}

func (c *copier) detached(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	c.detach(own)
	return own
}

func (c *copier) copyOf(p reflect.Value) reflect.Value {
	key := object{p.UnsafePointer(), p.Type()}
	if _, seen := c.copies[key]; !seen {
		own := reflect.New(p.Type().Elem())
		c.copies[key] = own
		own.Elem().Set(p.Elem())
		c.noteEmbedded(p.Elem(), own.Elem())
		parent := c.parent
		if c.parent = nil; isLLIR(own) && isSpelledOut(own.Interface()) {
			c.parent = own.Interface()
		}
		c.detach(own.Elem())
		c.parent = parent
		if k, isFloat := own.Interface().(*constant.Float); isFloat {
			roundToNearest(k)
		}
	}
	if c.parent != nil {
		c.parts[c.parent] = append(c.parts[c.parent], c.copies[key].Interface())
	}
	return c.copies[key]
}

// noteEmbedded keeps a node that a struct holds by value the same node for those who point at it.
func (c *copier) noteEmbedded(original, own reflect.Value) {
	for i := 0; own.Kind() == reflect.Struct && !isLLIR(own.Addr()) && i < own.NumField(); i++ {
		if field := own.Field(i); field.Kind() == reflect.Struct && own.Type().Field(i).Anonymous {
			at := reflect.NewAt(field.Type(), field.Addr().UnsafePointer())
			c.copies[object{original.Field(i).Addr().UnsafePointer(), at.Type()}] = at
		}
	}
}

func (c *copier) detachMap(v reflect.Value) {
	key := object{v.UnsafePointer(), v.Type()}
	if _, seen := c.copies[key]; !seen && !v.IsNil() {
		c.copies[key] = reflect.MakeMap(v.Type())
		for entry := v.MapRange(); entry.Next(); {
			c.copies[key].SetMapIndex(c.detached(entry.Key()), c.detached(entry.Value()))
		}
	}
	if !v.IsNil() {
		v.Set(c.copies[key])
	}
}

// isStandard reports whether t is of Go's own library, whose objects hold no nodes and may be in use.
func isStandard(t reflect.Type) bool {
	first, _, _ := strings.Cut(t.PkgPath(), "/")
	return standardPackages[first]
}

var standardPackages = map[string]bool{
	"bufio": true, "bytes": true, "context": true, "go": true, "internal": true, "io": true, "log": true,
	"math": true, "net": true, "os": true, "reflect": true, "regexp": true, "runtime": true, "strings": true,
	"sync": true, "testing": true, "text": true, "time": true,
}

// roundToNearest leaves no bits for llir's printer to cut off.
func roundToNearest(k *constant.Float) {
	if k.X == nil || k.NaN {
		return
	}
	switch k.Typ.Kind {
	case types.FloatKindFloat:
		x, _ := k.X.Float32()
		k.X = big.NewFloat(float64(x))
	case types.FloatKindDouble:
		x, _ := k.X.Float64()
		k.X = big.NewFloat(x)
	case types.FloatKindHalf:
		const fractionBits, leastExponent = 10, -14
		x, _ := k.X.Float64()
		unit := math.Ldexp(1, max(math.Ilogb(x), leastExponent)-fractionBits)
		if !math.IsInf(x, 0) {
			k.X = big.NewFloat(math.RoundToEven(x/unit) * unit)
		}
	}
}
