package runtime

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
)

// encode writes the Go value v into the image of a t, which holds zeros.
// What pointers point to goes to s. Without one, a pointer must be an address.
func encode(image []byte, t *iface.Type, v reflect.Value, s *scratch) error {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case t.IsPointer() && !v.CanInt() && !v.CanUint():
		address, err := s.lend(t, v)
		storeWord(image, uint64(address), t.Bits)
		return err
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		return errors.New("cannot pass nil")
	case t.IsAggregate():
		return encodeAggregate(image, t, reflect.Indirect(v), s)
	case t.Kind == iface.Float:
		return encodeFloat(image, t, v)
	}
	return encodeInt(image, t, v)
}

func cannotPass(v reflect.Value, t *iface.Type) error {
	return fmt.Errorf("cannot pass a %v as %v", v.Type(), t)
}

func encodeFloat(image []byte, t *iface.Type, v reflect.Value) error {
	switch {
	case !v.CanInt() && !v.CanUint() && !v.CanFloat():
		return cannotPass(v, t)
	case t.Bits == 32:
		storeWord(image, uint64(math.Float32bits(float32(v.Convert(reflect.TypeFor[float32]()).Float()))), t.Bits)
	default:
		storeWord(image, math.Float64bits(v.Convert(reflect.TypeFor[float64]()).Float()), t.Bits)
	}
	return nil
}

var bigIntType = reflect.TypeFor[*big.Int]()

// encodeInt takes an integer that fits t as a signed or as an unsigned number.
func encodeInt(image []byte, t *iface.Type, v reflect.Value) error {
	var n big.Int
	switch {
	case v.CanInt():
		n.SetInt64(v.Int())
	case v.CanUint():
		n.SetUint64(v.Uint())
	case v.Kind() == reflect.Bool:
		if v.Bool() {
			n.SetInt64(1)
		}
	case v.Type() == bigIntType && v.CanInterface():
		n.Set(v.Interface().(*big.Int))
	default:
		return cannotPass(v, t)
	}
	bits, negative := &n, n.Sign() < 0
	if negative {
		bits = new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))
		bits.Add(bits, &n)
	}
	if bits.Sign() < 0 || bits.BitLen() > t.Bits || negative && bits.BitLen() < t.Bits {
		return fmt.Errorf("%s does not fit in %v", n.String(), t)
	}
	slices.Reverse(bits.FillBytes(image))
	return nil
}

func encodeAggregate(image []byte, t *iface.Type, v reflect.Value, s *scratch) error {
	var member func(i int) reflect.Value
	isList := v.Kind() == reflect.Slice || v.Kind() == reflect.Array
	switch {
	case isBytes(t) && isList && v.Type().Elem().Kind() == reflect.Uint8 && int64(v.Len()) == t.Size:
		for i := range image {
			image[i] = byte(v.Index(i).Uint())
		}
		return nil
	case isBytes(t) && v.Kind() == reflect.String:
		if copy(image, v.String()) < v.Len() {
			return fmt.Errorf("a string of %d bytes does not fit in %d", v.Len(), t.Size)
		}
		return nil
	case v.Kind() == reflect.Map && v.Type().Key() == reflect.TypeFor[string]() && t.HasNames():
		return encodeMap(image, t, v, s)
	case t.Kind == iface.Union:
		return fmt.Errorf("%w: a union takes its %d bytes, or a map with one member", cannotPass(v, t), t.Size)
	case v.Kind() == reflect.Struct && v.NumField() == t.Len():
		order := fieldOrder(t, v.Type())
		member = func(i int) reflect.Value { return v.Field(order[i]) }
	case isList && v.Len() == t.Len():
		member = v.Index
	default:
		return fmt.Errorf("%w, which has %d members", cannotPass(v, t), t.Len())
	}
	for i := range t.Len() {
		if err := encodeField(image, t, i, member(i), s); err != nil {
			return err
		}
	}
	return nil
}

func encodeMap(image []byte, t *iface.Type, v reflect.Value, s *scratch) error {
	found, want := 0, t.Len()
	if t.Kind == iface.Union {
		want = 1
	}
	for i, f := range t.Fields {
		member := v.MapIndex(reflect.ValueOf(f.Name))
		if member.IsValid() {
			found++
			if err := encodeField(image, t, i, member, s); err != nil {
				return err
			}
		} else if t.Kind != iface.Union {
			return inField(t, i, errors.New("the map lacks it"))
		}
	}
	if found != want || v.Len() != want {
		return fmt.Errorf("the map must have %d of the members of %v, and nothing else", want, t)
	}
	return nil
}

func encodeField(image []byte, t *iface.Type, i int, v reflect.Value, s *scratch) error {
	f := t.Field(i)
	place := image[f.Offset:][:f.Size()]
	if f.Bits == 0 {
		return inField(t, i, encode(place, f.Type, v, s))
	}
	narrow := iface.NewScalar(f.Type.Kind, f.Bits)
	bits := make([]byte, narrow.Size)
	err := encode(bits, narrow, v, s)
	copyBits(place, f.Shift, bits, 0, f.Bits)
	return inField(t, i, err)
}

// inField says where an error is, if there is one.
func inField(t *iface.Type, i int, err error) error {
	switch {
	case err == nil:
		return nil
	case t.HasNames():
		return fmt.Errorf("member %s: %w", t.Fields[i].Name, err)
	}
	return fmt.Errorf("member %d: %w", i, err)
}

// isBytes reports whether Go sees a t as plain bytes.
func isBytes(t *iface.Type) bool {
	return t.Kind == iface.Union || t.Kind == iface.Array && t.Elem.IsInt() && t.Elem.Bits == 8
}

// fieldOrder returns the Go field for each member of t: the one of its name if all have one,
// whatever the case and underscores, and otherwise the one in its place.
func fieldOrder(t *iface.Type, goType reflect.Type) []int {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	places, byName := make([]int, t.Len()), map[string]int{}
	for i := range places {
		places[i], byName[plain(goType.Field(i).Name)] = i, i
	}
	if !t.HasNames() {
		return places
	}
	order := make([]int, len(places))
	for i, f := range t.Fields {
		at, found := byName[plain(f.Name)]
		if !found {
			return places
		}
		order[i] = at
		delete(byName, plain(f.Name))
	}
	return order
}

// lend returns the address of a copy of the string or slice v, which stands for a pointer of type t.
func (s *scratch) lend(t *iface.Type, v reflect.Value) (uint32, error) {
	switch {
	case !v.IsValid() || v.Kind() == reflect.Slice && v.IsNil():
		return 0, nil
	case s == nil:
		return 0, fmt.Errorf("%w: only an address outlives the import", cannotPass(v, t))
	case v.Kind() == reflect.String && t.Elem == nil:
		return s.place(append([]byte(v.String()), 0), 1)
	case v.Kind() != reflect.Slice || !v.CanInterface() || !holds(v.Type().Elem(), t.Elem):
		return 0, cannotPass(v, t)
	}
	size := uintptr(v.Len()) * v.Type().Elem().Size()
	if address, shared, err := s.findLoan(v.Pointer(), size, !t.Const); shared || err != nil {
		return address, err
	}
	data, err := binary.Append(make([]byte, 0, size+1), binary.LittleEndian, v.Interface())
	if err != nil {
		return 0, err
	}
	address, err := s.place(append(data, 0), stackAlignment) // the NUL ends a string
	if err == nil {
		s.loans = append(s.loans, loan{v, size, address, !t.Const})
	}
	return address, err
}

// holds reports whether a slice of elem has the layout of an array of want, which may be unknown.
func holds(elem reflect.Type, want *iface.Type) bool {
	zero := reflect.Zero(elem)
	if !zero.CanInt() && !zero.CanUint() && !zero.CanFloat() || binary.Size(zero.Interface()) < 0 {
		return false
	}
	return want == nil || elem.Kind() == reflect.Uint8 ||
		int64(elem.Size()) == want.Size && zero.CanFloat() == (want.Kind == iface.Float)
}
