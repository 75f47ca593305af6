//go:build !unix

package runtime

// A mappedMemory is never made here.
type mappedMemory struct{ heapMemory }

func mapMemory(_, _ uint64) *mappedMemory { return nil }
func (*mappedMemory) unmap() error        { return nil }
