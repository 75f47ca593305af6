package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode returns data as UTF-8 without a byte-order mark.
func decode(data []byte) string {
	if len(data) > 0 && data[0] >= utf8.RuneSelf { // spares a copy of the rest, which have no mark
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it cannot fail
	}
	// With CR alone between the lines, the first comment would swallow the file.
	if bytes.IndexByte(data, '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte{'\r'}, []byte{'\n'})
	}
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// describeCharacter names what text starts with, which may be invisible.
func describeCharacter(text string) string {
	switch r, size := utf8.DecodeRuneInString(text); {
	case r == '\x1b':
		return "a terminal's color code; save the IR without colors"
	case r == '\u00a0':
		return "a no-break space (U+00A0); replace it by a plain one"
	case size > 1:
		return fmt.Sprintf("%#U, which may stand only in quotes or a comment", r)
	}
	return fmt.Sprintf("the byte 0x%02x", text[0])
}

// lookalikes are the beginnings of files that are mistaken for IR text.
var lookalikes = []struct {
	what     string
	prefixes []string
}{
	{"LLVM bitcode", []string{"BC\xc0\xde", "\xde\xc0\x17\x0b"}},
	{"a WebAssembly module", []string{"\x00asm", "(module"}},
	{"an archive", []string{"!<arch>", "!<thin>"}},
	{"Zig source (zig -femit-llvm-ir makes IR)", []string{"const std", "export fn "}},
	{"Rust source (rustc --emit=llvm-ir makes IR)", []string{"fn ", "pub ", "use ", "#![", "#["}},
	{"C or C++ source (clang --target=wasm32-wasi -S -emit-llvm makes IR)", strings.Split(
		"#include,#define,#if,#pragma,//,int ,void ,char ,long ,float ,double ,unsigned ,"+
			"static ,extern ,const ,struct ,typedef ,"+
			"enum ,class ,template,namespace ,using ", ",")},
}

// guessFormat says what src looks like, or returns "".
func guessFormat(src string) string {
	for _, format := range lookalikes {
		for _, prefix := range format.prefixes {
			if strings.HasPrefix(src, prefix) {
				return format.what
			}
		}
	}
	return ""
}
