// Package bitcode reads the binary form of LLVM IR, as LLVM 14 to 22 and Zig write it.
//
// The reader outlines the file, which passes over most of it, makes the tables of types,
// attributes and constants, and then reads and verifies the globals in parallel.
// It builds what package text builds for the same module, in the same order.
package bitcode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// Options control [Parse].
type Options struct {
	Pool parallel.Pool
	// Retarget compiles IR for a 64-bit target with 32-bit pointers instead of refusing it.
	Retarget bool
}

// Is reports whether data starts like bitcode.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(magic)) || isWrapped(data)
}

// Seal returns bitcode in a wrapper that this package reads and LLVM does not know.
// An archiver passes over that, where it would fail on bitcode that is newer than itself.
func Seal(data []byte) []byte {
	header := make([]byte, wrapperSize, wrapperSize+len(data))
	copy(header, sealMagic)
	binary.LittleEndian.PutUint32(header[wrappedOffsetAt:], wrapperSize)
	binary.LittleEndian.PutUint32(header[wrappedSizeAt:], uint32(len(data)))
	return append(header, data...)
}

// Definitions returns the symbols that a module defines for others, without reading their definitions.
func Definitions(name string, data []byte) (symbols []string, err error) {
	m := normal.NewModule(nil)
	for index, count := 0, 1; index < count; index++ {
		var o outline
		if err := attempt(func() { count = o.read(data, index) }); err != nil {
			return nil, inFile(name, err)
		}
		for i := range o.globals {
			g := &o.globals[i]
			linkage, known := linkages[g.op(anyLinkage)]
			if known && !linkage.IsLocal() && linkage != ir.AvailableExternally && g.isDefinition() && g.name != "" {
				symbols = append(symbols, strings.TrimPrefix(g.name, "\x01"))
			}
		}
		m.AddAsm(o.asm, 0)
	}
	return append(symbols, m.AsmDefinitions()...), nil
}

// Parse reads and verifies a module, and registers it in sources under name.
// A fault in the input is an [*ir.Error], the same for any number of workers.
// Sources refers to data, which must not change afterwards.
func Parse(sources *ir.Sources, name string, data []byte, opts Options) (m *ir.Module, err error) {
	module := normal.NewModule(sources)
	for index, count := 0, 1; index < count; index++ {
		im := newImage()
		err := attempt(func() { count = im.read(data, index) })
		if err == nil {
			err = (&file{image: im, name: name, module: module, pool: opts.Pool}).parse(index == 0, opts)
		}
		if err != nil {
			return nil, inFile(name, err)
		}
	}
	err = attempt(func() { m = module.Finish() })
	return m, inFile(name, err)
}

// parse adds one module of the input to f.module.
func (f *file) parse(isFirst bool, opts Options) (err error) {
	sources := f.module.Sources
	f.base, err = sources.AddBinary(f.name, offsetOf(8*uint64(len(f.data))), f.describe)
	if err != nil {
		return err
	}
	sources.SetDebug(f.base, f.image)
	f.blockNumbers = sync.OnceValues(f.numberBlocks)
	r := f.newReader()
	if err := attempt(func() { r.readTables(isFirst, opts.Retarget) }); err != nil {
		return err
	}

	workers := make([]*reader, opts.Pool.Size())
	workers[0] = r
	err = opts.Pool.Each(len(f.definitions), func(worker, i int) error {
		if workers[worker] == nil {
			workers[worker] = f.newReader()
		}
		if pass, g := "read", workers[worker].symbols[f.definitions[i]].global; g != nil {
			defer parallel.Blame(&pass, g.Name)
		}
		return workers[worker].define(f.definitions[i])
	})
	for i := range f.globals {
		if g := &f.globals[i]; err == nil && g.code == moduleVariable && g.isReserved() {
			err = r.define(i)
		}
	}
	if err != nil {
		return err
	}
	return attempt(r.customSections)
}

// inFile names the file in an error that has no position.
func inFile(name string, err error) error {
	var placed *ir.Error
	if err == nil || errors.As(err, &placed) && placed.File != "" {
		return err
	}
	return &ir.Error{File: name, Message: err.Error()}
}

// An image is what is known of the input apart from the IR made of it. It outlasts reading,
// to explain positions and to read debug metadata.
type image struct {
	outline
	types     []typeEntry
	constants []constant // numbered as values, after the globals
	kinds     attachmentKinds
	metadata  func() (*metadata, error)
	details   sync.Map // the index of a function to its *details
}

func newImage() *image {
	im := new(image)
	im.metadata = sync.OnceValues(func() (m *metadata, err error) {
		err = attempt(func() { m = im.indexMetadata(im.blocks[blockMetadata], nil) })
		return m, err
	})
	return im
}

// A file is what all the workers know of the input. Once they start, only what is atomic or has a lock changes.
type file struct {
	*image
	name   string
	module *normal.Module
	pool   parallel.Pool
	base   ir.Pos

	symbols     []symbol // for each of globals
	definitions []int    // which of them the module has, in its order
	groups      []*ir.Comdat
	attrLists   []attrList
	bundleTags  []string

	blockNumbers func() (map[uint64]map[uint64]int, error)
	expanded     atomic.Int64
	tbaa         accessTags
}

// A symbol is a global of the module, or else perhaps an intrinsic.
type symbol struct {
	global    *ir.Global
	intrinsic *normal.Intrinsic
}

// A reader is one worker.
type reader struct {
	*file
	record // the instruction that is being read
	b      *normal.Builder

	depth  int // of constants
	locals locals
	sites  map[siteKey]*ir.CallSite
	tags   map[uint64]*ir.AccessTag

	// Stacks and buffers that are reused, so that reading an instruction allocates nothing.
	cursor cursor
	values []*ir.Value
	arms   []normal.Arm
	path   []int64
	attrs  ir.Attrs
	call   normal.Call
	option uint64 // the number of the first metadata argument of a call
	names  strings.Builder
}

func (f *file) newReader() *reader {
	r := &reader{file: f, b: f.module.NewBuilder(), sites: map[siteKey]*ir.CallSite{}, tags: map[uint64]*ir.AccessTag{}}
	r.call.Option = r.optionText
	return r
}

// offsetOf turns a position in bits into one for [ir.Sources]. No writer makes an instruction shorter than four bits.
func offsetOf(bit uint64) int { return int(bit / 4) }

func (f *file) posOf(bit uint64) ir.Pos { return f.base + ir.Pos(offsetOf(bit)) }

// readTables reads all that definitions refer to.
func (r *reader) readTables(isFirst, retarget bool) {
	r.module.AddAsm(r.asm, 0)
	if isFirst {
		r.module.SourceName = r.sourceName
		r.module.SetTarget(normal.Target{Triple: r.triple, Layout: r.layout}, retarget)
	}
	r.readTypes()
	r.readAttrLists()
	r.kinds = r.readAttachmentKinds()
	for _, tag := range r.records(r.blocks[blockBundleTags]) {
		r.bundleTags = append(r.bundleTags, stringOf(tag.ops))
	}
	r.constants = appendConstants(nil, r.open(r.blocks[blockConstants]))
	r.declareGlobals()
}
