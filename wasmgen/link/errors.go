package link

import (
	"fmt"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// maxUsersKept is enough to show the pattern, and few enough to read.
const maxUsersKept = 3

// Demangle returns the name of a C++ or Rust symbol as its source spells it, and any other as it is.
func Demangle(name string) string {
	if small.Build {
		return name
	}
	const log2MaxLength = 10
	return demangle.Filter(name, demangle.NoClones, demangle.MaxLength(log2MaxLength))
}

// An UndefinedError lists the symbols that live code or data needs and nothing defines.
type UndefinedError struct {
	Symbols []Undefined
}

// Undefined is one undefined symbol.
type Undefined struct {
	Name      string
	Kind      wasm.SymbolKind
	Users     []User // the first few
	MoreUsers int    // how many are not in Users
}

// A User is a function or data that refers to a symbol.
type User struct {
	Name string
	Kind wasm.SymbolKind // FuncSymbol, DataSymbol, or SectionSymbol for a custom section
	File string
	// Inlined says that File is not the function's own, but that of code that was inlined into it.
	Inlined bool
}

func (u User) String() string {
	if IsMain(u.Name) {
		u.Name = mainNames[0]
	}
	if u.Inlined {
		return fmt.Sprintf("code in %s that is inlined into %s", u.File, Demangle(u.Name))
	}
	return fmt.Sprintf("%v %s in %s", u.Kind, Demangle(u.Name), u.File)
}

func (u Undefined) String() string {
	var b strings.Builder
	b.WriteString("undefined symbol " + Demangle(u.Name))
	for _, user := range u.Users {
		b.WriteString("\n\tneeded by " + user.String())
	}
	if u.MoreUsers > 0 {
		fmt.Fprintf(&b, "\n\tand by %d more", u.MoreUsers)
	}
	return b.String()
}

func (e *UndefinedError) Error() string { return e.Symbols[0].String() }

// A MissingExportError says that the entry point or a requested export is not defined.
type MissingExportError struct {
	Name  string
	Entry bool
}

func (e *MissingExportError) Error() string {
	if e.Entry {
		return fmt.Sprintf("the entry point %s is not defined", e.Name)
	}
	return fmt.Sprintf("cannot export %s: it is not defined", e.Name)
}

// A SymbolError says that a symbol cannot be used as an input uses it.
type SymbolError struct {
	Name, File string
	Problem    string // completes a sentence that starts with Name
}

func (e *SymbolError) Error() string { return e.File + ": " + Demangle(e.Name) + " " + e.Problem }

// A MemoryError says that the stack and the data do not fit in memory.
type MemoryError struct {
	Need, Limit uint64 // in bytes
	Stack       uint64 // the stack's part of Need
	Largest     User   // the largest data, if there is any
	LargestSize uint64
}

func (e *MemoryError) Error() string {
	text := fmt.Sprintf("memory too large: %d bytes are needed and the limit is %d; the stack takes %d",
		e.Need, e.Limit, e.Stack)
	if e.LargestSize > 0 {
		text += fmt.Sprintf(", and %v takes %d", e.Largest, e.LargestSize)
	}
	return text
}

// A Warning is about a reference that links, but is unlikely to work.
type Warning struct {
	Symbol  string
	User    User // the first with this problem
	Message string
}

func (w Warning) String() string { return w.Message }
