package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/irwasm/irwasm/internal/lower/atomic"
	"github.com/irwasm/irwasm/internal/lower/profile"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/bitcode"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An Input is what irwasm.Input stands for. Its Name is for messages, unless the kind says more.
type Input struct {
	Kind   InputKind
	Name   string
	Data   []byte
	Reader ir.Reader
	// Whole loads all members of an archive. Lazy takes any other file for an archive that holds it.
	Whole, Lazy bool
}

// An InputKind says where an input is.
type InputKind uint8

// The kinds of input.
const (
	InData    InputKind = iota
	InFile              // Name is its path
	InLibrary           // in a file libNAME.a that is to be searched for
	InReader
)

// A unit is an input that has been read. It is at most one of a module, an object and an archive.
type unit struct {
	name    string
	module  *ir.Module
	object  *wasm.Object
	archive *lto.Archive
	whole   bool // all members of the archive are to be loaded
}

// maxInputSize is what a position in IR and an offset in an object can reach.
const maxInputSize = 1<<32 - 1

func (c *compilation) readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxInputSize {
		return nil, fmt.Errorf("%s: an input must be smaller than 4 GiB", path)
	}
	c.out.Files = append(c.out.Files, path)
	data, err := os.ReadFile(path)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
			return nil, &ir.Error{
				File: path, Message: "this is a directory: name the files in it, " +
					"or pass it to -L to search it for libraries",
			}
		}
		err = fmt.Errorf("%s: %w", path, pathErr.Err)
	}
	return data, err
}

func (c *compilation) readThinArchive(path string, data []byte) (*lto.Archive, error) {
	archive, err := wasm.ReadArchive(path, data)
	if err != nil {
		return nil, err
	}
	for i := range archive.Members {
		m, file := &archive.Members[i], archive.Members[i].Name
		if !filepath.IsAbs(file) {
			dir, _ := filepath.Split(path)
			file = dir + file // Join would undo a .. that follows a link
		}
		if m.Data, err = c.readFile(file); err != nil {
			return nil, fmt.Errorf("%s: a member of this thin archive is missing: %w", path, err)
		}
	}
	return lto.NewArchive(path, archive, memberReader{c})
}

func (c *compilation) read() error {
	if len(c.inputs) == 0 {
		return errors.New("there are no inputs")
	}
	c.mapAhead()
	for _, in := range c.inputs {
		if in.Kind == InLibrary && c.job != Module {
			continue // like every option that concerns linking
		}
		u, err := c.readInput(in)
		if err != nil {
			return err
		}
		u.whole = in.Whole
		c.units = append(c.units, u)
		if u.module == nil && c.job != Module {
			return errors.New("objects and archives can only be linked: here every input must be LLVM IR")
		}
	}
	return nil
}

func (c *compilation) readInput(in Input) (u unit, err error) {
	u.name = in.Name
	switch {
	case in.Kind == InLibrary:
		return c.readLibrary(in.Name)
	case in.Kind == InFile:
		if u.archive, err = c.mapArchive(in.Name); u.archive != nil || err != nil {
			return u, err
		}
		if in.Data, err = c.readFile(in.Name); err == nil && c.Linker.Plain && wasm.IsThinArchive(in.Data) {
			u.archive, err = c.readThinArchive(in.Name, in.Data)
		} else if err == nil {
			in.Kind = InData
			return c.readInput(in)
		}
	case in.Kind == InReader:
		u.module, err = c.targeted(in.Reader(c.sources, c.Retarget))
	case wasm.IsArchive(in.Data):
		u.archive, err = lto.ReadArchive(in.Name, in.Data, memberReader{c})
	case in.Lazy:
		members := []wasm.Member{{Name: filepath.Base(in.Name), Data: in.Data}}
		u.archive, err = lto.NewArchive(in.Name, &wasm.Archive{Members: members}, memberReader{c})
	case wasm.IsWasm(in.Data):
		u.object, err = wasm.ReadObject(in.Name, in.Data)
	default:
		u.module, err = c.readIR(in.Name, in.Data)
	}
	return u, err
}

func (c *compilation) readIR(name string, data []byte) (*ir.Module, error) {
	if !small.Build && bitcode.Is(data) {
		return c.targeted(bitcode.Parse(c.sources, name, data, bitcode.Options{Pool: c.pool, Retarget: c.Retarget}))
	}
	if format := nativeFormat(data); format != "" {
		return nil, &ir.Error{
			File: name, Message: "this is a native object or executable (" + format + "): " + nativeAdvice,
		}
	}
	return c.targeted(text.Parse(c.sources, name, data, text.Options{Pool: c.pool, Retarget: c.Retarget}))
}

// targeted settles the features of a module that has been read, where the options have
// the last word. It lowers the atomics unless the memory is shared, and adds the symbols of profile counters.
func (c *compilation) targeted(m *ir.Module, err error) (*ir.Module, error) {
	if err != nil {
		return nil, err
	}
	const compiledWithout = feature.Atomics | feature.RelaxedSIMD | feature.FP16
	if m.Features = c.withOptions(m.Features &^ compiledWithout); !c.SharedMemory {
		atomic.MakePlain(m)
	} else if err := atomic.Share(m); err != nil {
		return nil, err
	}
	return m, profile.Count(m)
}

func (c *compilation) withOptions(features feature.Set) feature.Set {
	features, _ = features.Apply(c.Features) // the list has been checked
	return features
}
