package pipeline

// Telling what a file, or a member of an archive, holds if it is no wasm object.

import (
	"bytes"
	"strings"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/bitcode"
	"github.com/irwasm/irwasm/ir/text"
)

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
		for _, prefix := range format.prefixes {
			if bytes.HasPrefix(data, []byte(prefix)) {
				return format.name
			}
		}
	}
	return ""
}

// A memberReader reads the members of archives that are no wasm objects.
// Like other linkers, it passes over those that are no kind of code.
type memberReader struct{ c *compilation }

func (memberReader) IsIR(data []byte) bool { return !small.Build && bitcode.Is(data) || text.Is(data) }

func (r memberReader) Definitions(name string, data []byte) ([]string, error) {
	switch format := nativeFormat(data); {
	case !small.Build && bitcode.Is(data):
		return bitcode.Definitions(name, data)
	case text.Is(data):
		return text.Definitions(name, data)
	case format != "":
		archive := name[:strings.LastIndexByte(name, '(')]
		r.c.warn(0, archive+": ignoring its native objects ("+format+"): "+nativeAdvice)
	}
	return nil, nil
}

func (r memberReader) Read(name string, data []byte) (*ir.Module, error) {
	m, err := r.c.readIR(name, data)
	if err != nil {
		return nil, err
	}
	return m, wasm32.AddMainEntry(m)
}
