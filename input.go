package irwasm

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/files"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/bitcode"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An Input is IR text, bitcode, a wasm object or an archive. Its content tells which.
// [File], [Bytes] and [IR] make one, which any number of compilations may share.
type Input struct {
	name   string
	data   []byte
	isFile bool
	reader ir.Reader
}

// File is the input at path.
func File(path string) Input { return Input{name: path, isFile: true} }

// Bytes is an input in memory, which must not change during the compilation.
// Its name appears in messages.
func Bytes(name string, data []byte) Input { return Input{name: name, data: data} }

// IR is a module that was built in Go. Package [github.com/irwasm/irwasm/ir/llir]
// gives the reader of one built with llir/llvm.
func IR(reader ir.Reader) Input { return Input{name: "module", reader: reader} }

// maxInputSize is what a position in IR and an offset in an object can reach.
const maxInputSize = 1<<32 - 1

func (c *compilation) readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxInputSize {
		return nil, fmt.Errorf("%s: an input must be smaller than 4 GiB", path)
	}
	data, err := files.Read(c.pool.Context, path)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
			return nil, &Diagnostic{
				File: path, Message: "this is a directory: name the files in it, " +
					"or pass it to -L to search it for libraries",
			}
		}
		err = fmt.Errorf("%s: %w", path, pathErr.Err)
	}
	return data, err
}

// read sorts the inputs into objects, archives and one module of IR.
func (c *compilation) read(inputs []Input) (err error) {
	if len(inputs) == 0 {
		return errors.New("there are no inputs")
	}
	var modules []*ir.Module
	for _, in := range inputs {
		if in.isFile {
			data, err := c.readFile(in.name)
			if err != nil {
				return err
			}
			in = Bytes(in.name, data)
		}
		c.inputs = append(c.inputs, in)
		m, err := c.readInput(in)
		if err != nil {
			return err
		}
		if m != nil {
			if modules = append(modules, m); len(modules) == 1 {
				c.irName, c.irAt = in.name, len(c.objects)
			}
		}
	}
	if len(modules) == 0 {
		c.module = ir.NewModule(c.sources)
		return nil
	}
	c.module, err = ir.Merge(modules)
	return err
}

// readInput returns the module of an input that is IR, and keeps any other.
func (c *compilation) readInput(in Input) (*ir.Module, error) {
	switch {
	case in.reader != nil:
		return in.reader(c.sources, c.Retarget)
	case wasm.IsArchive(in.data):
		library, err := link.NewLibrary(in.name, in.data, memberReader{c})
		c.libraries = append(c.libraries, library)
		return nil, err
	case wasm.IsWasm(in.data):
		object, err := wasm.ReadObject(in.name, in.data)
		c.objects = append(c.objects, object)
		return nil, err
	}
	return c.readIR(in.name, in.data)
}

func (c *compilation) readIR(name string, data []byte) (*ir.Module, error) {
	if bitcode.Is(data) {
		return bitcode.Parse(c.sources, name, data, bitcode.Options{Pool: c.pool, Retarget: c.Retarget})
	}
	if format := nativeFormat(data); format != "" {
		return nil, &Diagnostic{
			File: name, Message: "this is a native object or executable (" + format + "): " + nativeAdvice,
		}
	}
	return text.Parse(c.sources, name, data, text.Options{Pool: c.pool, Retarget: c.Retarget})
}

const nativeAdvice = "compile its source to IR for wasm32 (clang --target=wasm32-wasi -c -emit-llvm, " +
	"rustc --target wasm32-unknown-unknown --emit=llvm-bc)"

// nativeFormats has the magic numbers of machine code. A COFF object starts with its machine:
// x86, x86-64, Arm or Arm64.
var nativeFormats = []struct {
	name     string
	prefixes []string
}{
	{"ELF", []string{"\x7fELF"}},
	{"Mach-O", []string{"\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe", "\xfe\xed\xfa", "\xca\xfe\xba\xbe"}},
	{"COFF", []string{"\x4c\x01", "\x64\x86", "\xc4\x01", "\x64\xaa", "\x00\x00\xff\xff", "MZ"}},
}

// nativeFormat names the kind of machine code that data is, or returns "".
func nativeFormat(data []byte) string {
	for _, format := range nativeFormats {
		if slices.ContainsFunc(format.prefixes, func(prefix string) bool {
			return bytes.HasPrefix(data, []byte(prefix))
		}) {
			return format.name
		}
	}
	return ""
}

// A memberReader reads the members of archives that are no wasm objects.
// Like other linkers, it passes over those that are no kind of code.
type memberReader struct{ c *compilation }

func (r memberReader) Definitions(name string, data []byte) ([]string, error) {
	switch format := nativeFormat(data); {
	case bitcode.Is(data):
		return bitcode.Definitions(name, data)
	case text.Is(data):
		return text.Definitions(name, data)
	case format != "":
		archive := name[:strings.LastIndexByte(name, '(')]
		r.c.warn(0, archive+": ignoring its native objects ("+format+"): "+nativeAdvice)
	}
	return nil, nil
}

func (r memberReader) Read(name string, data []byte) (*link.IR, error) {
	m, err := r.c.readIR(name, data)
	if err != nil {
		return nil, err
	}
	return symbolsOf(name, m), nil
}

func (c *compilation) requireOnlyIR() error {
	if len(c.objects) > 0 || len(c.libraries) > 0 {
		return errors.New("objects and archives can only be linked: here every input must be LLVM IR")
	}
	return nil
}
