package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Enough to show the pattern, and few enough to read.
const (
	maxSymbolsShown = 20
	maxUsersKept    = 3
)

// An UndefinedError lists the symbols that live code or data needs and nothing defines.
type UndefinedError struct {
	Symbols []Undefined // all of them; the message shows the first few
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
}

func (u User) String() string {
	if slices.Contains(mainNames[:], u.Name) {
		u.Name = mainNames[0]
	}
	return fmt.Sprintf("%v %s in %s", u.Kind, u.Name, u.File)
}

func (u Undefined) String() string {
	var b strings.Builder
	b.WriteString("undefined symbol " + u.Name)
	for _, user := range u.Users {
		b.WriteString("\n\tneeded by " + user.String())
	}
	if u.MoreUsers > 0 {
		fmt.Fprintf(&b, "\n\tand by %d more", u.MoreUsers)
	}
	return b.String()
}

func (e *UndefinedError) Error() string { return listSome(e.Symbols, "undefined symbols") }

// A DuplicateError lists the symbols that have two strong definitions.
type DuplicateError struct {
	Symbols []Duplicate
}

// Duplicate is one symbol and two files that define it.
type Duplicate struct {
	Name          string
	First, Second string
}

func (d Duplicate) String() string {
	return fmt.Sprintf("duplicate symbol %s: defined in %s and in %s", d.Name, d.First, d.Second)
}

func (e *DuplicateError) Error() string { return listSome(e.Symbols, "duplicate symbols") }

func listSome[T fmt.Stringer](items []T, what string) string {
	var lines []string
	for _, item := range items[:min(len(items), maxSymbolsShown)] {
		lines = append(lines, item.String())
	}
	if more := len(items) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more %s", more, what))
	}
	return strings.Join(lines, "\n")
}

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

func (e *SymbolError) Error() string { return e.File + ": " + e.Name + " " + e.Problem }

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

// A LateIRError says that Link needs an archive member that is IR, when it is too late to compile it.
// The caller can start again, with Symbol among the IR's undefined symbols.
type LateIRError struct {
	Symbol string
	Member *IR
}

func (e *LateIRError) Error() string {
	return fmt.Sprintf("%s: generated code needs %s from this member, which is IR and has not been compiled",
		e.Member.Name, e.Symbol)
}

// A Warning is about a reference that links, but is unlikely to work.
type Warning struct {
	Symbol  string
	User    User // the first with this problem
	Message string
}

func (w Warning) String() string { return w.Message }
