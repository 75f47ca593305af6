package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// decode returns data as UTF-8 without a byte-order mark. If it is that already, the result shares its memory.
func decode(data []byte) string {
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	if bytes.IndexByte(data, '\n') < 0 { // with CR alone between the lines, the first comment would swallow the file
		data = bytes.ReplaceAll(data, []byte{'\r'}, []byte{'\n'})
	}
	return strings.TrimPrefix(unsafe.String(unsafe.SliceData(data), len(data)), "\uFEFF")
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

// utf16Order recognizes UTF-16 by its byte-order mark or, since IR starts with ASCII, by its zero bytes.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}),
		len(data) >= 4 && data[0] != 0 && data[1] == 0 && (data[3] == 0 || data[0] == ';'):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}),
		len(data) >= 4 && data[0] == 0 && data[1] != 0 && (data[2] == 0 || data[1] == ';'):
		return binary.BigEndian
	}
	return nil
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
