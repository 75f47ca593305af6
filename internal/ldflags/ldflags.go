// Package ldflags turns the command lines of wasm-ld and llc into options.
//
// Each flag is in a table, with what it sets. One that only tunes or reports on the other tool's
// work sets nothing. Any other that is not in the table is an error, since it may change the result.
package ldflags

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir/feature"
)

// A Job is what a command line asks for.
type Job struct {
	Options irwasm.Options
	Inputs  []irwasm.Input
	Paths   []string // of the inputs that are files; for llc, "-" is standard input and has no entry in Inputs
	Output  string   // "-" is standard output
	Object  bool     // the output is a relocatable object

	FatalWarnings, ListFiles, Runnable bool
	// Version and Help ask for that text. There is more to do only if there are Inputs.
	Version, Help bool

	buildID func(module []byte) []byte
}

// A form says how a flag takes its value.
type form uint8

const (
	bare     form = iota // --flag
	valued               // --flag=value, --flag value
	optional             // --flag, --flag=value
	joined               // -Fvalue, -F value
)

// A flag has names, separated by spaces, each of which may follow one dash or two.
type flag struct {
	names string
	form  form
	set   func(value string) error
}

// parse calls input for each argument that is neither a flag nor the value of one.
func parse(flags []flag, args []string, input func(path string)) error {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !strings.HasPrefix(arg, "-") || arg == "-" {
			input(arg)
			continue
		}
		f, value, hasValue := find(flags, strings.TrimPrefix(arg[1:], "-"), arg[1] != '-')
		switch {
		case f == nil:
			return fmt.Errorf("the flag %s is unsupported", arg)
		case !hasValue && (f.form == valued || f.form == joined):
			if i++; i == len(args) {
				return fmt.Errorf("the flag %s needs a value", arg)
			}
			value, arg = args[i], arg+" "+args[i]
		}
		if err := f.set(value); err != nil {
			return fmt.Errorf("%s: %w", arg, err)
		}
	}
	return nil
}

// find prefers a whole name to the longest one that a value is joined to. A letter is that only after one dash.
func find(flags []flag, text string, oneDash bool) (found *flag, value string, hasValue bool) {
	name, after, hasEquals := strings.Cut(text, "=")
	longest := 0
	for i := range flags {
		f := &flags[i]
		for own := range strings.SplitSeq(f.names, " ") {
			switch {
			case own == text, own == name && (f.form == valued || f.form == optional):
				return f, after, hasEquals
			case f.form == joined && len(own) > longest && strings.HasPrefix(text, own) && (oneDash || len(own) > 1):
				found, longest = f, len(own)
			}
		}
	}
	return found, text[longest:], true
}

func ignore(string) error { return nil }

func refuse(reason string) func(string) error {
	return func(string) error { return errors.New(reason) }
}

func do(action func()) func(string) error {
	return func(string) error {
		action()
		return nil
	}
}

func with(action func(value string)) func(string) error {
	return func(value string) error {
		action(value)
		return nil
	}
}

func assign[T any](to *T, value T) func(string) error { return do(func() { *to = value }) }

func keep(to *string) func(string) error { return with(func(value string) { *to = value }) }

func collect(to *[]string) func(string) error {
	return with(func(value string) { *to = append(*to, value) })
}

// number reads a decimal value, even if it starts with 0, or a hexadecimal one after 0x.
func number[T uint32 | uint64 | int](to *T) func(string) error {
	return func(value string) error {
		base := 10
		if strings.HasPrefix(value, "0x") {
			base = 0
		}
		n, err := strconv.ParseUint(value, base, 63)
		if *to = T(n); err != nil || uint64(*to) != n {
			return fmt.Errorf("%q is not a number that fits", value)
		}
		return nil
	}
}

// oneOf accepts only some values, which all mean what irwasm does anyway.
func oneOf(values ...string) func(string) error {
	return func(value string) error {
		if slices.Contains(values, value) {
			return nil
		}
		return fmt.Errorf("the value can only be %s", strings.Join(values, " or "))
	}
}

// Levels gives the meaning of what may follow -O.
var Levels = map[string]irwasm.Level{
	"0": irwasm.O0, "1": irwasm.O1, "2": irwasm.O2, "3": irwasm.O2, "s": irwasm.Os, "z": irwasm.Os,
}

func level(to *irwasm.Level) func(string) error {
	return func(value string) error {
		var ok bool
		if *to, ok = Levels[strings.TrimPrefix(value, "=")]; !ok {
			return errors.New("the level can only be 0, 1, 2, 3, s or z")
		}
		return nil
	}
}

// A machine is what the flags of LLVM's code generator say of the features.
type machine struct{ cpu, attributes []string }

// features returns them as a list for Options.Features.
func (m *machine) features() string {
	return strings.Join(slices.Concat(m.cpu, m.attributes), ",")
}

// flags returns those that llc takes, and wasm-ld after -mllvm.
func (m *machine) flags() []flag {
	return []flag{
		{"mcpu", valued, func(name string) error {
			set, known := feature.OfCPU(name)
			if !known && name != "generic" && name != "" {
				return errors.New("the processor is unknown")
			}
			if m.cpu = nil; known {
				m.cpu = append([]string{"mvp"}, set.Names()...)
			}
			return nil
		}},
		{"mattr", valued, collect(&m.attributes)},
		{"relocation-model", valued, oneOf("static")},
		{"exception-model", valued, oneOf("wasm", "default", "none")},
		{"thread-model code-model frame-pointer rotation-max-header-size inline-threshold", valued, ignore},
		// Exceptions and setjmp need no flags, and each function and variable can be dropped alone.
		{"wasm-enable-eh wasm-enable-sjlj wasm-use-legacy-eh function-sections data-sections", optional, ignore},
		{"disable-lsr combiner-global-alias-analysis fast-isel verify-machineinstrs disable-verify", optional, ignore},
	}
}
