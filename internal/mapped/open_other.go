//go:build !unix

package mapped

// Open returns nil, since files are not mapped here.
func Open(string) (data []byte, release func()) { return nil, nil }
