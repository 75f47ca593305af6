//go:build !unix

package mapped

// Open returns nil, since files are not mapped here.
func Open(string) *File { return nil }

// Evict is never called.
func (*File) Evict() {}

// Close is never called.
func (*File) Close() {}
