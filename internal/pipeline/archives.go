package pipeline

// Large archives are mapped, and split into their members while the IR is being read.

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/internal/mapped"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A mapping is a file that may be an archive that is worth mapping.
type mapping struct {
	path  string
	once  sync.Once
	taken bool // by an input

	file    *mapped.File
	archive *wasm.Archive
	err     error
}

func (m *mapping) open() {
	m.once.Do(func() {
		if m.file = mapped.Open(m.path); m.file != nil {
			m.err = parallel.Guard(m.split)
			m.file.Evict()
		}
	})
}

func (m *mapping) split() (err error) {
	data := m.file.Data
	if fault := mapped.Touch(func() {
		if int64(len(data)) <= maxInputSize && wasm.IsArchive(data) && !wasm.IsThinArchive(data) {
			m.archive, err = wasm.ReadArchive(m.path, data)
		}
	}); fault != nil {
		return fmt.Errorf("%s: %w", m.path, fault)
	}
	return err
}

func (m *mapping) close() {
	if m.once.Do(func() {}); m.file != nil {
		m.file.Close()
	}
}

func isArchiveName(path string) bool {
	return strings.HasSuffix(path, ".a") || strings.HasSuffix(path, ".rlib")
}

// mapAhead starts on the archives that the link is going to read. Faults wait until it does.
func (c *compilation) mapAhead() {
	if c.job != Module || c.pool.Size() == 1 {
		return
	}
	for _, in := range slices.Concat(c.inputs, c.impliedLibraries()) {
		path := in.Name
		if in.Kind == InLibrary {
			path, _ = c.findLibrary(in.Name)
		}
		if (in.Kind == InLibrary || in.Kind == InFile) && isArchiveName(path) {
			c.mappings = append(c.mappings, &mapping{path: path})
		}
	}
	if ahead := c.mappings; len(ahead) > 0 {
		go func() {
			for _, m := range ahead {
				m.open()
			}
		}()
	}
}

// mapArchive returns neither result unless the file is an archive that is worth mapping.
func (c *compilation) mapArchive(path string) (*lto.Archive, error) {
	if !isArchiveName(path) {
		return nil, nil
	}
	i := slices.IndexFunc(c.mappings, func(m *mapping) bool { return !m.taken && m.path == path })
	if i < 0 {
		i, c.mappings = len(c.mappings), append(c.mappings, &mapping{path: path})
	}
	m := c.mappings[i]
	m.taken = true
	if m.open(); m.archive == nil {
		return nil, m.err
	}
	c.out.Files = append(c.out.Files, path)
	return lto.NewArchive(path, m.archive, memberReader{c})
}

// evictArchives comes once the members that are needed have been copied.
func (c *compilation) evictArchives() {
	for _, m := range c.mappings {
		if m.taken && m.file != nil {
			m.file.Evict()
		}
	}
}
