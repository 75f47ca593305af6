package wasm32

// This file holds what wasm signatures cannot tell about the C library, and
// checks printf and scanf formats, in which a long has 32 bits on wasm32.

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/ir"
)

type formatKind uint8

const (
	noFormat formatKind = iota
	printFormat
	scanFormat
)

// A variadicFunction takes its format, if any, as the last of its fixed parameters.
type variadicFunction struct {
	fixed  int
	format formatKind
}

func variadicLibraryFunction(name string) (variadicFunction, bool) {
	switch name {
	case "printf":
		return variadicFunction{1, printFormat}, true
	case "fprintf", "sprintf", "dprintf", "asprintf":
		return variadicFunction{2, printFormat}, true
	case "snprintf":
		return variadicFunction{3, printFormat}, true
	case "scanf":
		return variadicFunction{1, scanFormat}, true
	case "fscanf", "sscanf":
		return variadicFunction{2, scanFormat}, true
	case "wprintf", "wscanf":
		return variadicFunction{fixed: 1}, true
	case "open", "fcntl", "ioctl", "fwprintf", "fwscanf", "swscanf":
		return variadicFunction{fixed: 2}, true
	case "openat", "swprintf":
		return variadicFunction{fixed: 3}, true
	}
	return variadicFunction{}, false
}

// isFixedLibraryFunction reports whether a function that front ends may declare with "..." is not variadic.
func isFixedLibraryFunction(name string) bool {
	switch name {
	case "abs", "atof", "atoi", "atol", "atoll", "calloc", "exit", "fflush", "fputc", "fputs", "free", "getenv",
		"malloc", "memcmp", "memcpy", "memmove", "memset", "putchar", "puts", "realloc", "srand", "strcat", "strchr",
		"strcmp", "strcpy", "strdup", "strlen", "strncat", "strncmp", "strncpy", "strndup", "strstr", "time":
		return true
	}
	return false
}

// Presume returns what a declaration will be bound to if it is the C library's, where the linker could not
// adapt its calls: a wasm signature does not show what is variadic. Otherwise it returns no definition.
func Presume(f *ir.Function) Outside {
	words := func(n int) *ir.Type { return ir.Func(ir.I32, slices.Repeat([]*ir.Type{ir.I32}, n), false) }
	library, _ := variadicLibraryFunction(f.Name)
	switch {
	case f.AsksForImport():
	case library.format != noFormat && !f.Sig.Variadic && len(f.Sig.Params()) >= library.fixed:
		return Outside{words(library.fixed + 1), true}
	case f.Sig.Variadic && isFixedLibraryFunction(f.Name):
		f.Attrs = f.Attrs.Clone(0)
		f.Attrs.Func |= ir.NoPrototype
	}
	return Outside{}
}

// conversionSyntax matches one conversion: its flags, width and precision; its length; and its letter or set.
var conversionSyntax = lazy.Regexp(`%([-+ #'0-9.*$m]*)(hh|ll|[hljztLq]?)(\[\^?.[^\]]*\]|.)`)

type conversion struct{ options, length, letter string }

func (c conversion) String() string { return "%" + c.options + c.length + c.letter }

// checkFormats warns of the first wrong conversion of each call, if f is printf, scanf or their kin.
func checkFormats(f *ir.Function, calls []*ir.Value, warn func(pos ir.Pos, text string)) {
	library, _ := variadicLibraryFunction(f.Name)
	if library.format == noFormat {
		return
	}
	for _, call := range calls {
		if call.NumArgs() <= library.fixed+1 {
			continue
		}
		if problem := formatProblem(call.Call(), library); problem != "" {
			warn(call.Pos, fmt.Sprintf("in this call of @%s, %s", f.Name, problem))
		}
	}
}

// stringAt returns the text that p points at when the program starts, or "".
func stringAt(p *ir.Value) string {
	if p.Op != ir.OpGlobal {
		return ""
	}
	v := p.Global().Var
	if v == nil || v.Init == nil || p.Imm >= uint64(len(v.Init.Bytes)) {
		return ""
	}
	text, _, _ := bytes.Cut(v.Init.Bytes[p.Imm:], []byte{0})
	return string(text)
}

func formatProblem(call ir.Call, library variadicFunction) string {
	next := library.fixed
	for _, match := range conversionSyntax().FindAllStringSubmatch(stringAt(call.Arg(next-1)), -1) {
		c, stars := conversion{match[1], match[2], match[3]}, strings.Count(match[1], "*")
		if c.letter == "%" || library.format == scanFormat && stars > 0 {
			continue
		}
		if next += stars; next >= call.NumArgs() || strings.Contains(c.options, "$") {
			break
		}
		arg := call.Arg(next)
		next++
		if library.format == scanFormat {
			if t := scannedType(arg); t != nil && c.scans() != nil && c.scans() != t {
				return fmt.Sprintf("%s stores %s on wasm32, but argument %d points to %s%s", c,
					c.scans(), next, t, c.advice(t, conversion.scans))
			}
			continue
		}
		t := promoted(arg.Type)
		if t == ir.F32 && c.prints() == ir.F64 {
			if next <= len(call.Sig.Params()) {
				continue // adapting the call promotes it
			}
			return fmt.Sprintf("%s prints double, but argument %d is float; extend it with fpext", c, next)
		}
		if c.prints() != nil && c.prints() != t {
			return fmt.Sprintf("%s prints %s on wasm32, but argument %d is %s%s", c, c.prints(),
				next, arg.Type, c.advice(t, conversion.prints))
		}
	}
	return ""
}

// promoted returns the type of the vararg slot that a scalar fills.
func promoted(t *ir.Type) *ir.Type {
	switch {
	case t.IsWord() && t.Bits <= 32:
		return ir.I32
	case t.IsWord():
		return ir.I64
	}
	return t
}

// scans returns the type of the number that the conversion stores in scanf, or nil.
func (c conversion) scans() *ir.Type {
	switch {
	case strings.Contains("diouxX", c.letter):
		switch c.length {
		case "hh":
			return ir.I8
		case "h":
			return ir.I16
		case "ll", "j", "q", "L":
			return ir.I64
		}
		return ir.I32
	case !strings.Contains("aAeEfFgG", c.letter):
		return nil
	case c.length == "L":
		return ir.F128
	case c.length == "l":
		return ir.F64
	}
	return ir.F32
}

// prints returns the type of the slot that the conversion reads in printf, or nil.
func (c conversion) prints() *ir.Type {
	switch t := c.scans(); {
	case strings.Contains("cspn", c.letter):
		return ir.I32
	case t == ir.F32:
		return ir.F64
	case t != nil:
		return promoted(t)
	}
	return nil
}

// advice names the conversion nearest to c that takes a t.
func (c conversion) advice(t *ir.Type, takes func(conversion) *ir.Type) string {
	for _, c.letter = range []string{c.letter, "d", "f"} {
		for _, c.length = range []string{"", "l", "ll", "h", "hh", "L"} {
			if takes(c) == t {
				return "; write " + c.String()
			}
		}
	}
	return ""
}

// scannedType returns the type of the variable at p, if it is a number that this function loads whole.
func scannedType(p *ir.Value) *ir.Type {
	var size int64
	switch {
	case p.Op == ir.OpAlloca:
		size = int64(p.Imm)
	case p.Op == ir.OpGlobal && p.Imm == 0 && p.Global().Var != nil:
		size = p.Global().Var.Size
	}
	budget := maxUsesToInspect
	for u := range p.Uses() {
		if v := u.User(); v.Op == ir.OpLoad && (v.Type.IsInt() || v.Type.IsFloat()) && v.Type.StoreSize() == size {
			return v.Type
		}
		if budget--; budget == 0 {
			break
		}
	}
	return nil
}
