package runtime

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/irwasm/irwasm/abi/iface"
)

var intTypes = map[iface.Kind]map[int64]reflect.Type{
	iface.Signed: {
		1: reflect.TypeFor[int8](), 2: reflect.TypeFor[int16](), 4: reflect.TypeFor[int32](),
		8: reflect.TypeFor[int64](),
	},
	iface.Unsigned: {
		1: reflect.TypeFor[uint8](), 2: reflect.TypeFor[uint16](), 4: reflect.TypeFor[uint32](),
		8: reflect.TypeFor[uint64](),
	},
}

// naturalType returns the Go type of a t where the user asks for no other.
func naturalType(t *iface.Type) reflect.Type {
	switch {
	case t.Kind == iface.Bool:
		return reflect.TypeFor[bool]()
	case t.Kind == iface.String:
		return reflect.TypeFor[string]()
	case t.IsPointer():
		return reflect.TypeFor[uint32]()
	case t.Kind == iface.Float && t.Bits == 32:
		return reflect.TypeFor[float32]()
	case t.Kind == iface.Float:
		return reflect.TypeFor[float64]()
	case t.IsInt() && t.Bits > 64:
		return bigIntType
	case t.IsInt():
		return intTypes[t.Kind][t.Size]
	case isBytes(t):
		return reflect.TypeFor[[]byte]()
	case t.HasNames():
		return reflect.TypeFor[map[string]any]()
	}
	return reflect.TypeFor[[]any]()
}

func cannotStore(t *iface.Type, dst reflect.Value) error {
	return fmt.Errorf("cannot store %v in a %v", t, dst.Type())
}

// canHold reports why a Go type cannot hold the values of t, if it cannot. Only the types decide that.
func canHold(goType reflect.Type, t *iface.Type) error {
	return decode(reflect.New(goType).Elem(), t, make([]byte, t.Size), nil)
}

// decode sets dst to the t that image holds. Strings are read from memory.
func decode(dst reflect.Value, t *iface.Type, image, memory []byte) error {
	switch {
	case !dst.CanSet():
		return fmt.Errorf("%w: the field is not exported", cannotStore(t, dst))
	case dst.Kind() == reflect.Interface && dst.NumMethod() == 0:
		v := reflect.New(naturalType(t)).Elem()
		err := decode(v, t, image, memory)
		dst.Set(v)
		return err
	case t.IsAggregate():
		return decodeAggregate(dst, t, image, memory)
	case t.IsPointer() && dst.Kind() == reflect.String:
		address := loadWord(image)
		if address == 0 {
			dst.SetString("")
		} else if address >= uint64(len(memory)) {
			return fmt.Errorf("the string at %#x is outside the memory", address)
		} else {
			dst.SetString(cString(memory[address:]))
		}
	case t.Kind != iface.Float:
		return decodeInt(dst, t, image)
	case !dst.CanFloat():
		return cannotStore(t, dst)
	case t.Bits == 32:
		dst.SetFloat(float64(math.Float32frombits(uint32(loadWord(image)))))
	default:
		dst.SetFloat(math.Float64frombits(loadWord(image)))
	}
	return nil
}

func cString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}

// decodeInt lets any Go integer take up to 32 bits, since an i32 often holds less.
func decodeInt(dst reflect.Value, t *iface.Type, image []byte) error {
	signed, bits := t.Kind == iface.Signed, min(t.Bits, 64)
	fits := func() bool { return t.Bits <= max(dst.Type().Bits(), 32) }
	switch word := loadWord(image); {
	case dst.Type() == bigIntType:
		digits := slices.Clone(image)
		slices.Reverse(digits)
		n, limit := new(big.Int).SetBytes(digits), new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))
		if n.Mod(n, limit); signed && n.BitLen() == t.Bits {
			n.Sub(n, limit)
		}
		dst.Set(reflect.ValueOf(n))
	case dst.Kind() == reflect.Bool && t.Bits <= 32:
		dst.SetBool(extend(word, bits, false) != 0)
	case dst.CanInt() && fits():
		dst.SetInt(int64(extend(word, bits, signed)))
	case dst.CanUint() && fits():
		dst.SetUint(extend(word, bits, false))
	default:
		return cannotStore(t, dst)
	}
	return nil
}

func decodeAggregate(dst reflect.Value, t *iface.Type, image, memory []byte) error {
	member, kind := dst.Index, dst.Kind()
	switch {
	case isBytes(t) && kind == reflect.String:
		dst.SetString(cString(image))
		return nil
	case isBytes(t) && kind == reflect.Slice && dst.Type().Elem().Kind() == reflect.Uint8:
		dst.SetBytes(slices.Clone(image))
		return nil
	case isBytes(t) && kind == reflect.Array && dst.Type().Elem().Kind() == reflect.Uint8 && dst.Len() == len(image):
		copy(dst.Bytes(), image)
		return nil
	case kind == reflect.Map && dst.Type().Key() == reflect.TypeFor[string]() && t.HasNames():
		return decodeMap(dst, t, image, memory)
	case kind == reflect.Struct && dst.NumField() == t.Len():
		order := fieldOrder(t, dst.Type())
		member = func(i int) reflect.Value { return dst.Field(order[i]) }
	case kind == reflect.Slice:
		dst.Set(reflect.MakeSlice(dst.Type(), t.Len(), t.Len()))
	case kind != reflect.Array || dst.Len() != t.Len():
		return fmt.Errorf("%w: it has %d members", cannotStore(t, dst), t.Len())
	}
	for i := range t.Len() {
		if err := decodeField(member(i), t, i, image, memory); err != nil {
			return err
		}
	}
	return nil
}

func decodeMap(dst reflect.Value, t *iface.Type, image, memory []byte) error {
	dst.Set(reflect.MakeMapWithSize(dst.Type(), t.Len()))
	for i, f := range t.Fields {
		member := reflect.New(dst.Type().Elem()).Elem()
		if err := decodeField(member, t, i, image, memory); err != nil {
			return err
		}
		dst.SetMapIndex(reflect.ValueOf(f.Name), member)
	}
	return nil
}

func decodeField(dst reflect.Value, t *iface.Type, i int, image, memory []byte) error {
	f := t.Field(i)
	place := image[f.Offset:][:f.Size()]
	if f.Bits != 0 {
		narrow := *f.Type
		bits := make([]byte, narrow.Size)
		copyBits(bits, 0, place, f.Shift, f.Bits)
		narrow.Bits, f.Type, place = f.Bits, &narrow, bits
	}
	return inField(t, i, decode(dst, f.Type, place, memory))
}
