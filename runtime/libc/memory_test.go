package libc_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm/internal/bulkmemory"
)

// Each operand in turn ends where the memory does, so reading too far traps.
func TestMemcmpAtEveryPosition(t *testing.T) {
	t.Parallel()
	m := library(t, "memcmp")
	end := uint64(m.module.Memory().Size())
	for n := range 42 {
		for at := range n + 1 {
			a := bytes.Repeat([]byte{0x80}, n)
			b, want := slices.Clone(a), int32(0)
			if at < n {
				clear(b[at:]) // later bytes differ the other way
				b[at], want = 0xf1, 0x80-0xf1
			}
			x, y := m.write(end-uint64(n), a), m.write(slotA, b)
			if got, back := int32(m.call("memcmp", x, y, uint64(n))),
				int32(m.call("memcmp", y, x, uint64(n))); got != want || back != -want {
				t.Fatalf("%d bytes that differ at %d give %d and %d, want %d", n, at, got, back, want)
			}
		}
	}
}

func TestBulkMemory(t *testing.T) {
	t.Parallel()
	const size, nowhere = 1000, 0xfffffff0
	for kind, archive := range map[string][]byte{"fast": bulkmemory.Fast(), "compact": bulkmemory.Compact()} {
		module := link(t, exporting("memcpy memmove memset"), []string{save(t, "bulk.a", archive)})
		m, r := instantiateWith(t, api.CoreFeaturesV2, module, wazero.NewModuleConfig()), newRandom()
		want := make([]byte, size)
		for range 5000 {
			for i := range want {
				want[i] = byte(i * 7)
			}
			m.write(slotA, want)
			name, n := pick(r, "memcpy", "memmove", "memset"), r.Uint64N(pick[uint64](r, 40, 400))
			to, from := r.Uint64N(40), r.Uint64N(40)
			if name == "memcpy" {
				from += size / 2
			}
			if copy(want[to:][:n], want[from:]); name == "memset" {
				copy(want[to:], bytes.Repeat([]byte{byte(slotA + from)}, int(n)))
			}
			if m.call(name, slotA+to, slotA+from, n) != slotA+to || m.read(slotA, size) != string(want) {
				t.Fatalf("the %s %s(%d, %d, %d) goes wrong", kind, name, to, from, n)
			}
			m.call(name, nowhere, nowhere, 0)
		}
	}
}
