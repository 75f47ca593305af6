// Package bind checks a bind file, which says what C's types do not, against a module. The result is a
// [Library]: for each function, where every argument comes from and what becomes of every result.
// The JavaScript and Go generators only spell that out.
//
// Users need only pass a [File] from package bindfile to the compiler, and the Library to a generator.
// The rest is for generators, and may change from one release to the next.
package bind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
)

// A Library is a linked module and the way to call it.
type Library struct {
	Module                      []byte
	Exports, Imports, Callbacks []*Call
	Handles                     []*Handle
	Constants                   []Constant
	Enums                       []*iface.Type

	prefixes []string
	hidden   map[string]bool // the exports that only the bindings call
	uses     []helperUse
	file     *File
}

// Short returns a name without the library's prefix.
func (l *Library) Short(name string) string {
	for _, prefix := range l.prefixes {
		if rest, ok := strings.CutPrefix(name, prefix); ok && rest != "" && (rest[0] < '0' || rest[0] > '9') {
			return rest
		}
	}
	return name
}

// Hides reports whether an export is there only for the rules to call.
func (l *Library) Hides(name string) bool { return l != nil && l.hidden[name] }

// A Constant has a value that is an int64, a float64 or a string.
type Constant struct {
	Name  string
	Value any
}

// A Call is an export, which the host calls, or an import or callback, which C calls.
type Call struct {
	*iface.Func
	// Args has a value for each of Params. Order has the same ones, each after those that it is made from.
	Args, Order []*Value
	Return      *Value // nil if there is none
	Status      *Status

	// Key, for a callback, finds its user data. Without one, its slot tells the host's functions apart.
	Key   *Expr
	Slots int
}

// Inputs returns what the function takes in the host's language.
func (c *Call) Inputs() []*Value {
	return slices.DeleteFunc(slices.Clone(c.Args), func(v *Value) bool { return v.Origin != Caller })
}

// Outputs returns what the function gives in the host's language.
func (c *Call) Outputs() []*Value {
	return slices.DeleteFunc(append([]*Value{c.Return}, c.Args...), func(v *Value) bool {
		return v == nil || !v.Returned
	})
}

// Twins returns the arguments before v that the caller may have made of the same memory, where one
// copy for each would lose what C writes.
func (c *Call) Twins(v *Value) []*Value {
	return slices.DeleteFunc(slices.Clone(c.Order[:slices.Index(c.Order, v)]), func(u *Value) bool {
		clash := u.Form == Reference && (u.Writable || v.Writable) || u.Form == Buffer && u.Writable && v.Writable
		return u.Origin != Caller || u.Form != v.Form || u.Kept != nil || !clash
	})
}

// A Status says which results mean success: those that stand in the Relation to one of the Codes.
type Status struct {
	Relation string  // as C spells it
	Codes    []int64 // converted to the type of the result
	Message  *Expr   // a string that explains a failure; may be nil
}

// Spell returns a code in decimal, for a result of type t.
func (s *Status) Spell(code int64, t *iface.Type) string {
	if t != nil && t.Kind == iface.Unsigned {
		return strconv.FormatUint(uint64(code), 10)
	}
	return strconv.FormatInt(code, 10)
}

// Failure returns what a host's function answers if it fails. It answers the one code otherwise.
func (s *Status) Failure() int64 {
	if s.Codes[0] == 0 {
		return 1
	}
	return 0
}

// Form is what a value is to the host.
type Form uint8

// The forms. All but the first two are pointers in C.
const (
	Plain     Form = iota // a Type, passed by value
	Flag                  // a boolean that C has as an integer Type
	Address               // of a Pointee
	Text                  // UTF-8, of a Length or up to a NUL
	Buffer                // numbers of a Type
	List                  // of Elem, each Size bytes after the last, of a Length or up to a null pointer
	Reference             // to a copy of a Type
	Object                // of the kind Handle
	Function              // the host's, which C reaches through Callback
)

// Origin says where an argument comes from. If C makes the call, all but Caller mean that the host does not see it.
type Origin uint8

// The origins.
const (
	Caller Origin = iota
	Zero          // the callee stores it
	Room          // zeroed memory for the callee to fill: Length elements, or an Object of Size bytes
	Fixed         // From, which is evaluated before the call
	Count         // the number of elements of From.Value
	Key           // a number that is new for each call, and serves as the user data of its callbacks
)

// A Value is an argument, a result or a field.
type Value struct {
	Name     string // may be empty
	Form     Form
	Type     *iface.Type
	Pointee  string // as C spells it
	Elem     *Value
	Size     int64
	Handle   *Handle
	Callback *Call

	Origin Origin
	From   *Expr
	// Slot says that C gets the address of the value, and may store another.
	Slot bool
	// Returned says that the value is among the results in the host's language.
	Returned bool
	// Optional says that the pointer may be null. That of a result always may.
	Optional bool
	// Writable says that what is lent must be copied back.
	Writable bool
	// Length counts the elements. Used counts those of a Room that were filled. Either may be nil.
	Length, Used *Expr
	// Data is the argument that carries a Function's Key, or nil.
	Data *Value

	// Free is what the host calls once it is done with the value. Without one, an Object from C is Borrowed.
	Free *Helper
	// A result is Borrowed from its owner. An argument is Consumed by its new owner, or else
	// just Kept for as long as that lives. Each is nil if it does not hold.
	Borrowed, Consumed, Kept *Owner
	// Survives says that the value is the host's to free after a call that has failed.
	Survives bool
	// Invalidates says that the call ends all else that is borrowed from the Object's owner.
	Invalidates bool
}

// MustMatch reports whether the caller's v must be checked against a Length that does not come from it.
func (v *Value) MustMatch() bool {
	return v.Origin == Caller && v.Length != nil &&
		(v.Length.Op != Read || v.Length.Value.Origin != Count || v.Length.Value.From.Value != v)
}

// IsFreed reports whether the call frees v, whatever its status.
func (v *Value) IsFreed() bool { return v.Consumed != nil && v.Consumed.Value == nil }

// EndsOnFailure reports whether C may have freed v, which has or would have been the host's, if the call fails.
func (v *Value) EndsOnFailure() bool {
	return (v.Consumed != nil || v.Free != nil && v.Origin != Room) && !v.Survives
}

// ElementSize returns the size of each thing that Length counts.
func (v *Value) ElementSize() int64 {
	if v.Form == Buffer {
		return v.Type.Size
	}
	return max(v.Size, 1)
}

// An Owner is an Object of the same call, or with a nil Value the library itself.
type Owner struct{ *Value }

// A Handle is a kind of object that stays in the module's memory.
type Handle struct {
	Name   string
	Fields []*Field
	// Self is how the expressions of the fields name the object.
	Self *Value

	free      *Helper
	table     *Node    // nil unless the file names it
	undecided []string // the values that lack a rule on who owns them
}

// A Field is a member of an object that the host can read.
type Field struct {
	*Value
	At iface.Field
	// Settable holds for a number, and for what is Kept, whose Length is then stored too.
	Settable bool
	// Reserves is the Room for which this field is the Length. Setting the field allocates it.
	// C moves the pointer past what it writes, and reading the Room gives that much.
	Reserves *Field
}

// A Helper is an export that the bindings call on their own. It takes integers and pointers.
type Helper struct{ *iface.Func }

// Op is the operation of an [Expr].
type Op uint8

// The operations.
const (
	Number Op = iota
	String    // the address of a copy of Text
	Read      // Value as C has it; for a Slot, what that holds
	Place     // the address that C gets for Value, which is a Slot
	Load      // the field At of what Args[0] points to; for an array, its address
	Invoke    // Helper with Args
)

// An Expr gives an integer or an address.
type Expr struct {
	Op     Op
	Number int64
	Text   string
	Value  *Value
	At     iface.Field
	Helper *Helper
	Args   []*Expr
}

// reads returns the values that e mentions.
func (e *Expr) reads() (values []*Value) {
	if e == nil {
		return nil
	}
	for _, arg := range e.Args {
		values = append(values, arg.reads()...)
	}
	if e.Op == Read || e.Op == Place {
		values = append(values, e.Value)
	}
	return values
}
