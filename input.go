package irwasm

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An Input is IR, a wasm object or an archive. Its content tells which.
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

// IR is the module that reader makes.
func IR(reader ir.Reader) Input { return Input{name: "module", reader: reader} }

func readFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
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
func (c *compilation) readInput(in Input) (m *ir.Module, err error) {
	if in.isFile {
		if in.data, err = readFile(in.name); err != nil {
			return nil, err
		}
	}
	switch {
	case in.reader != nil:
		return in.reader(c.sources, c.Retarget)
	case wasm.IsArchive(in.data):
		library, err := link.NewLibrary(in.name, in.data, c.readMember)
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
	return text.Parse(c.sources, name, data, text.Options{Pool: c.pool, Retarget: c.Retarget})
}

// readMember reads a member of an archive that is no wasm object. Like other
// linkers, it passes over members that are no kind of code.
func (c *compilation) readMember(name string, data []byte) (*link.IR, error) {
	if !strings.HasSuffix(name, ".ll)") {
		return nil, nil
	}
	m, err := c.readIR(name, data)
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
