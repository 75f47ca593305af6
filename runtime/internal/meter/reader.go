package meter

import (
	"errors"
	"fmt"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A reader reads a section or a function. The first fault sticks.
type reader struct {
	wasm.CodeReader
	data []byte
	err  error
}

func newReader(data []byte) *reader { return &reader{CodeReader: wasm.NewCodeReader(data), data: data} }

func (r *reader) failf(format string, args ...any) {
	if r.ok() {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *reader) ok() bool   { return r.err == nil && r.OK() }
func (r *reader) more() bool { return r.ok() && int(r.Offset()) < len(r.data) }

// finish returns the fault, if there was one or if something is left.
func (r *reader) finish() error {
	switch {
	case r.err != nil:
		return r.err
	case !r.OK():
		return errors.New("malformed, or of an unsupported feature")
	case r.more():
		return errors.New("it goes on after its end")
	}
	return nil
}

func (r *reader) byte() byte                { return r.Bytes(1)[0] }
func (r *reader) sized() []byte             { return r.Bytes(r.Count()) }
func (r *reader) rest() []byte              { return r.Bytes(len(r.data) - int(r.Offset())) }
func (r *reader) since(start uint32) []byte { return r.data[start:r.Offset()] }

// each reads a vector, and returns its length.
func (r *reader) each(entry func()) int {
	n := r.Count()
	for i := 0; i < n && r.ok(); i++ {
		entry()
	}
	return n
}

// index reads an index that must be below limit.
func (r *reader) index(what string, limit int) uint32 {
	index := r.Unsigned()
	if uint64(index) >= uint64(limit) {
		r.failf("there is no %s %d", what, index)
		return 0
	}
	return index
}

// valType refuses the types of more than one byte, such as (ref $t).
func (r *reader) valType() byte {
	t := r.byte()
	if !isValType(t) {
		r.failf("unsupported value type %#02x", t)
	}
	return t
}

func isValType(t byte) bool {
	switch wasm.ValType(t) {
	case wasm.I32, wasm.I64, wasm.F32, wasm.F64, wasm.V128, wasm.FuncRef, wasm.ExternRef, wasm.ExnRef:
		return true
	}
	return false
}

func (r *reader) limits() wasm.Limits {
	flags := r.byte()
	l := wasm.Limits{Min: r.Unsigned(), HasMax: flags == 1 || flags == 3, Shared: flags == 3}
	if l.HasMax {
		l.Max = r.Unsigned()
	} else if flags != 0 {
		r.failf("a memory must have 32 bits, and a maximum if it is shared")
	}
	return l
}
