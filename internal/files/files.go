// Package files reads the inputs of a compilation.
package files

import (
	"context"
	"os"
)

type mappingKey struct{}

// WithMapping lets Read map large files into memory for the rest of the process.
// That saves copying megabytes of archive members that are never loaded, but only
// a command can afford to hold mappings for ever.
func WithMapping(ctx context.Context) context.Context {
	return context.WithValue(ctx, mappingKey{}, true)
}

// Read returns the content of a file, which must not be changed.
func Read(ctx context.Context, path string) ([]byte, error) {
	if ctx.Value(mappingKey{}) != nil {
		if data := mapLarge(path); data != nil {
			return data, nil
		}
	}
	return os.ReadFile(path)
}
