package support

import (
	"context"

	"github.com/tetratelabs/wazero/api"
)

// Raw gives unchecked access to the library's memory, for where no rule fits.
type Raw struct{ m *machine }

func (r Raw) do(action func()) (err error) {
	if err = r.m.enter(context.Background()); err == nil {
		defer r.m.leave(&err)
		action()
	}
	return err
}

// Allocate returns zeroed memory.
func (r Raw) Allocate(size int) (at Address, err error) {
	err = r.do(func() { at = Address(r.m.take(int64(size))) })
	return at, err
}

// NewString returns a copy of text that ends with a NUL.
func (r Raw) NewString(text string) (at Address, err error) {
	err = r.do(func() {
		at = Address(r.m.take(int64(len(text)) + 1))
		r.m.memory.WriteString(uint32(at), text)
	})
	return at, err
}

// Free frees what Allocate or NewString has returned.
func (r Raw) Free(at Address) error { return r.do(func() { r.m.release(uint32(at)) }) }

// ReadString reads up to a NUL.
func (r Raw) ReadString(at Address) (text string, err error) {
	err = r.do(func() { text = r.m.readText(uint32(at)) })
	return text, err
}

// AddressOf returns where the object of a handle lies.
func (r Raw) AddressOf(handle interface{ state() *life }) (at Address, err error) {
	err = r.do(func() { at = Address(r.m.hold(handle.state(), "the handle").address) })
	return at, err
}

// Memory returns the library's memory.
func (r Raw) Memory() api.Memory { return r.m.memory }
