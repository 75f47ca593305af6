package irwasm

import (
	"github.com/irwasm/irwasm/internal/pipeline"
	"github.com/irwasm/irwasm/ir"
)

// An Input is IR text, bitcode, a wasm object or an archive. Its content tells which.
// [File], [Bytes], [IR] and [Library] make one, which any number of compilations may share.
// Where two inputs could serve, the earlier one does.
type Input struct{ source pipeline.Input }

// File is the input at path.
func File(path string) Input { return Input{pipeline.Input{Kind: pipeline.InFile, Name: path}} }

// Bytes is an input in memory, which must not change during the compilation.
// Its name appears in messages.
func Bytes(name string, data []byte) Input { return Input{pipeline.Input{Name: name, Data: data}} }

// IR is a module that was built in Go. Package [github.com/irwasm/irwasm/ir/llir]
// gives the reader of one built with llir/llvm.
func IR(reader ir.Reader) Input {
	return Input{pipeline.Input{Kind: pipeline.InReader, Name: "module", Reader: reader}}
}

// Library is the first libNAME.a, or for ":FILE" the first FILE, in [Options.LibraryDirs] and the sysroot.
// Unlike those of [Options.Libraries], which come after all inputs, it has a place among them.
func Library(name string) Input { return Input{pipeline.Input{Kind: pipeline.InLibrary, Name: name}} }

// Whole returns the input with all its members to be linked, needed or not, if it is an archive.
func (in Input) Whole() Input {
	in.source.Whole = true
	return in
}

// Lazy returns the input to be linked only if it is needed, as a member of an archive is.
func (in Input) Lazy() Input {
	in.source.Lazy = true
	return in
}
