package bitcode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

const (
	magic        = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b"
	sealMagic    = "\x00irw" // a wrapper of the same form

	wrappedOffsetAt, wrappedSizeAt, wrapperSize = 8, 12, 20

	// The versions of LLVM whose bitcode is read. A later one may give old records new meanings.
	oldestLLVM, newestLLVM = 14, 22
)

// The records of the module block.
const (
	moduleVersion    = 1
	moduleTriple     = 2
	moduleLayout     = 3
	moduleAsm        = 4
	moduleSection    = 5
	moduleVariable   = 7
	moduleFunction   = 8
	moduleComdat     = 12
	moduleAlias      = 14
	moduleSourceName = 16
	moduleIFunc      = 18
)

// An outline says what a file defines and where its blocks are. Making one passes over the contents of those.
type outline struct {
	stream
	producer string
	strings  string // the names of globals and comdats
	named    uint64 // the length of those that have been taken

	sourceName, triple, layout string
	asm                        string // at module level
	sections                   []string
	comdats                    []record
	globals                    []global // numbered as values, from 0
	defined                    []int    // which of them are functions with bodies, in the order of those
	bodies                     int      // how many of those have been found
	blocks                     [numBlockKinds]block
}

// A global is the record of a function, variable, alias or ifunc, after its name.
type global struct {
	record
	name string
	body block
}

// The operands of a function's record.
const (
	functionType = iota
	functionConvention
	functionIsDeclaration
	_ // linkage
	functionAttrs
	_ // alignment
	functionSection
	functionVisibility
	functionCollector
	functionUnnamedAddr
	functionPrologue
	_ // DLL storage
	functionComdat
	functionPrefix
	functionPersonality
)

// The operands of a variable's record.
const (
	variableType = iota
	variableFlags
	variableInitializer
	_ // linkage
	variableAlign
	variableSection
	variableVisibility
	variableThreadLocal
	variableUnnamedAddr
	variableExternallyInitialized
	_ // DLL storage
	variableComdat
)

// The operands of an alias's record.
const (
	aliasTarget      = 2
	aliasVisibility  = 4
	aliasUnnamedAddr = 7
)

// anyLinkage is where all kinds of global have theirs.
const anyLinkage = 3

const appendingLinkage = 2

// linkages has some twice, because Zig writes the older numbers.
var linkages = map[uint64]ir.Linkage{
	0: ir.External, 3: ir.Internal, 7: ir.ExternWeak, 8: ir.Common, 9: ir.Private, 12: ir.AvailableExternally,
	16: ir.Weak, 17: ir.WeakODR, 18: ir.LinkOnce, 19: ir.LinkOnceODR,
	1: ir.Weak, 10: ir.WeakODR, 4: ir.LinkOnce, 11: ir.LinkOnceODR,
}

func (g *global) isDefinition() bool {
	switch g.code {
	case moduleFunction:
		return g.op(functionIsDeclaration) == 0
	case moduleVariable:
		return g.op(variableInitializer) != 0
	}
	return true
}

// isReserved reports whether g is an intrinsic or one of LLVM's own arrays.
func (g *global) isReserved() bool { return g.code != moduleAlias && normal.IsReserved(g.name) }

// unwrap returns the bitcode inside the header that some targets put before it.
func unwrap(data []byte) []byte {
	if isWrapped(data) && len(data) >= wrapperSize {
		offset, size := uint64(binary.LittleEndian.Uint32(data[wrappedOffsetAt:])),
			uint64(binary.LittleEndian.Uint32(data[wrappedSizeAt:]))
		if offset+size > uint64(len(data)) {
			panic(malformed("the file is shorter than its wrapper says"))
		}
		data = data[offset : offset+size]
	}
	if !bytes.HasPrefix(data, []byte(magic)) || len(data) < 8 {
		panic(malformed("the file is cut short, or does not start as bitcode does"))
	}
	return data
}

// read outlines the module at an index, and returns how many the file has. There are two
// if -fsplit-lto-unit has set the vtables apart, as it does for -flto=thin -fwhole-program-vtables.
func (o *outline) read(data []byte, index int) (count int) {
	const topLevelWidth, shortestBlock = 2, 96
	o.data = unwrap(data)
	var module, names block
	// Archivers and linkers pad the file with zeros or a few other bytes.
	c := o.open(block{width: topLevelWidth, start: 8 * uint64(len(magic)), end: 8 * uint64(len(o.data))})
	for c.at+shortestBlock <= c.end && c.next() {
		switch b := c.inner; {
		case !c.isBlock:
			panic(malformed("a record stands outside any block"))
		case b.kind == blockIdentification:
			o.identify(b)
		case b.kind == blockInfo:
			o.readBlockInfo(b)
		case b.kind == blockStrings:
			names = b
		case b.kind == blockModule && count == 2:
			refuse("the file holds more than two modules: take them apart with llvm-modextract")
		case b.kind == blockModule:
			if count++; count == index+1 {
				module = b
			}
		}
	}
	for c := o.open(names); c.nextRecord(); {
		o.strings = string(c.blob)
	}
	if module == (block{}) {
		panic(malformed("the file is cut short, or holds no module"))
	}
	o.readModule(module)
	return count
}

// refuse gives up on a file that may well be valid.
func refuse(format string, args ...any) { normal.Check(fmt.Errorf(format, args...)) }

func (o *outline) identify(b block) {
	const producerRecord, epochRecord = 1, 2
	var epoch uint64
	for c := o.open(b); c.nextRecord(); {
		switch c.code {
		case producerRecord:
			o.producer = stringOf(c.ops)
		case epochRecord:
			epoch = c.take()
		}
	}
	version, fromLLVM := strings.CutPrefix(o.producer, "LLVM")
	major, _, _ := strings.Cut(version, ".")
	n, err := strconv.Atoi(major)
	switch fromLLVM = fromLLVM && err == nil; {
	case epoch != 0 || fromLLVM && n > newestLLVM:
		refuse("this bitcode is from %q, newer than the LLVM %d to %d that irwasm reads: "+
			"use a front end of those versions, "+
			"or try its IR text (clang -S -emit-llvm, rustc --emit=llvm-ir, llvm-dis)", o.producer,
			oldestLLVM, newestLLVM)
	case fromLLVM && n < oldestLLVM:
		refuse("this bitcode is from %q, older than the LLVM %d to %d that irwasm reads: "+
			"turn it into IR text with llvm-dis",
			o.producer, oldestLLVM, newestLLVM)
	}
}

func (o *outline) readModule(b block) {
	const version = 2 // names are in the table of strings, and operands are relative
	for c := o.open(b); c.next(); {
		if c.isBlock {
			o.addBlock(c.inner)
			continue
		}
		switch c.code {
		case moduleVersion:
			if n := c.take(); n != version {
				refuse("this bitcode has format %d, which LLVM %d to %d do not write: "+
					"turn it into IR text with llvm-dis", n, oldestLLVM, newestLLVM)
			}
		case moduleTriple:
			o.triple = stringOf(c.ops)
		case moduleLayout:
			o.layout = stringOf(c.ops)
		case moduleAsm:
			o.asm = stringOf(c.ops)
		case moduleSourceName:
			o.sourceName = stringOf(c.ops)
		case moduleSection:
			o.sections = append(o.sections, stringOf(c.ops))
		case moduleComdat:
			o.comdats = append(o.comdats, c.hold())
		case moduleVariable, moduleFunction, moduleAlias, moduleIFunc:
			name := o.takeName(&c.record)
			o.addGlobal(global{record: c.hold(), name: name})
		}
	}
	if o.bodies < len(o.defined) {
		panic(malformedf("the body of @%s is missing", o.globals[o.defined[o.bodies]].name))
	}
}

func (o *outline) takeName(r *record) string {
	offset, size := r.take(), r.take()
	if total := uint64(len(o.strings)); offset > total || size > total-offset {
		panic(malformed("the table of names is missing or cut short"))
	}
	const mostSharing = 16 // a global shares its name with a comdat, and with little else
	if o.named += size; o.named > mostSharing*uint64(len(o.strings)) {
		panic(malformed("too many names overlap"))
	}
	return o.strings[offset : offset+size]
}

func (o *outline) addGlobal(g global) {
	if len(g.ops) <= anyLinkage || o.blocks[blockConstants] != (block{}) {
		panic(malformedf("the record of @%s is too short or comes too late", g.name))
	}
	if g.code == moduleFunction && g.isDefinition() {
		o.defined = append(o.defined, len(o.globals))
	}
	o.globals = append(o.globals, g)
}

func (o *outline) addBlock(b block) {
	switch b.kind {
	case blockInfo:
		o.readBlockInfo(b)
	case blockFunction:
		o.globals[*element(o.defined, uint64(o.bodies), "defined function")].body = b
		o.bodies++
	case blockAttrLists, blockAttrGroups, blockConstants, blockMetadata, blockTypes, blockBundleTags,
		blockMetadataKinds:
		setOnce(&o.blocks[b.kind], b)
	}
}

func setOnce(place *block, b block) {
	if *place != (block{}) {
		panic(malformedf("there are two blocks of kind %d", b.kind))
	}
	*place = b
}

func isWrapped(data []byte) bool {
	return bytes.HasPrefix(data, []byte(wrapperMagic)) || bytes.HasPrefix(data, []byte(sealMagic))
}
