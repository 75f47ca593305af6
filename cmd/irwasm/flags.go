package main

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/ldflags"
)

// compileFlags are the flags that every command has.
func compileFlags(cmd *cobra.Command, opts *irwasm.Options) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VarP(levelFlag{&opts.Level}, "optimize", "O", "optimization `LEVEL`: 0, 1, 2 or s")
	flags.IntVarP(&opts.Workers, "jobs", "j", 0, "work on `N` functions at once (default: all processors)")
	flags.Var(listFlag{&opts.Features}, "features", "turn wasm features on or off, as in +simd128,-bulk-memory")
	flags.BoolVar(&opts.Retarget, "retarget", false, "compile IR for a 64-bit target, keeping its layout")
	flags.BoolVar(&opts.SharedMemory, "shared-memory", false, "compile for threads: keep atomics, and share the memory")
	flags.BoolVar(&opts.SpillPointers, "spill-pointers", false,
		"keep pointers on the stack during calls, for a conservative collector")
	flags.BoolVar(&opts.Remarks, "remarks", false,
		"say which copies and extensions of arguments were removed, and why not")
}

func linkFlags(cmd *cobra.Command, opts *irwasm.Options) {
	flags := cmd.Flags()
	flags.BoolVarP(&opts.Debug, "debug", "g", false, "keep lines and variables, for backtraces and debuggers")
	flags.StringVar(&opts.Sysroot, "sysroot", "", "link the wasi-libc under `DIR` instead of the built-in C library")
	flags.BoolVar(&opts.NoLibc, "no-libc", false, "link no C library, only the helpers that generated code calls")
	flags.StringArrayVarP(&opts.LibraryDirs, "library-path", "L", nil, "search `DIR` for libraries")
	flags.StringArrayVarP(&opts.Libraries, "library", "l", nil, "link lib`NAME`.a")
	notePlaces(cmd, flags.Lookup("library"))
	flags.StringArrayVar(&opts.Exports, "export", nil, "export the symbol `NAME`")
	flags.BoolVar(&opts.ExportAll, "export-all", false, "export every external definition of the IR")
	flags.BoolVar(&opts.NoEntry, "no-entry", false, "make a library (a WASI reactor) instead of a command")
	flags.BoolVar(&opts.AllowUndefined, "allow-undefined", false, "import undefined functions from \"env\"")
	flags.BoolVar(&opts.ImportMemory, "import-memory", false, "import the memory as env.memory")
	flags.Var(sizeFlag{&opts.MaxMemory}, "max-memory", "limit the memory to `BYTES`")
	flags.Var(sizeFlag{&opts.StackSize}, "stack-size", "reserve `BYTES` for the stack (default 1MiB)")
	flags.BoolVar(&opts.Strip, "strip", false, "leave out function names and DWARF")
}

func traceFlags(cmd *cobra.Command, opts *irwasm.Options) {
	flags, trace := cmd.Flags(), &opts.Trace
	flags.StringSliceVar(&trace.Passes, "passes", nil, "run these `PASSES` instead of those of the level")
	flags.StringVar(&trace.PrintAfter, "print-after", "", "print each function after `PASS`")
	flags.BoolVar(&trace.VerifyEach, "verify-each", false, "check the IR after every pass")
	flags.BoolVar(&trace.TimePasses, "time-passes", false, "print the time that each stage and pass takes")
	flags.Func("rewrite-limit", "skip all but `N` runs of a pass on a function", func(text string) error {
		limit, err := strconv.Atoi(text)
		if trace.RewriteLimit = &limit; err != nil || limit < 0 {
			return errors.New("want a count")
		}
		return nil
	})
}

type levelFlag struct{ level *irwasm.Level }

func (levelFlag) String() string { return "2" }
func (levelFlag) Type() string   { return "LEVEL" }
func (f levelFlag) Set(text string) error {
	level, ok := ldflags.Levels[text]
	if *f.level = level; !ok {
		return errors.New("want 0, 1, 2 or s")
	}
	return nil
}

// A listFlag joins its repetitions with commas.
type listFlag struct{ list *string }

func (f listFlag) String() string { return *f.list }
func (listFlag) Type() string     { return "LIST" }
func (f listFlag) Set(text string) error {
	*f.list = strings.TrimPrefix(*f.list+","+text, ",")
	return nil
}

// A libraryFlag notes where among the inputs each library is named.
type libraryFlag struct {
	pflag.Value
	flags  *pflag.FlagSet
	places []int // how many inputs come before each
}

func notePlaces(cmd *cobra.Command, flag *pflag.Flag) {
	plain, help := flag.Value, cmd.HelpFunc()
	flag.Value = &libraryFlag{Value: plain, flags: cmd.Flags()}
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		flag.Value = plain // of whose type pflag knows that its default is not worth showing
		help(cmd, args)
	})
}

func (f *libraryFlag) Set(name string) error {
	f.places = append(f.places, f.flags.NArg())
	return f.Value.Set(name)
}

// placeLibraries moves the libraries that are named before an input from the options to their places.
func placeLibraries(cmd *cobra.Command, opts *irwasm.Options, inputs []irwasm.Input) []irwasm.Input {
	flag, count := cmd.Flags().Lookup("library"), len(inputs)
	if flag == nil {
		return inputs
	}
	for i, place := range flag.Value.(*libraryFlag).places {
		if place < count {
			inputs = slices.Insert(inputs, place+i, irwasm.Library(opts.Libraries[0]))
			opts.Libraries = opts.Libraries[1:]
		}
	}
	return inputs
}

type sizeFlag struct{ bytes *uint64 }

func (sizeFlag) String() string { return "" }
func (sizeFlag) Type() string   { return "BYTES" }
func (f sizeFlag) Set(text string) error {
	const bitsPerUnit, most = 10, 1 << 32
	digits, shift := text, 0
	for i, suffix := range []string{"KiB", "MiB", "GiB"} {
		if before, ok := strings.CutSuffix(text, suffix); ok {
			digits, shift = before, bitsPerUnit*(i+1)
		}
	}
	n, ok := parseInteger(digits)
	if !ok || n.Sign() <= 0 || n.Lsh(n, uint(shift)).Cmp(big.NewInt(most)) > 0 {
		return errors.New("want a size from 1 to 4GiB, such as 65536 or 8MiB")
	}
	*f.bytes = n.Uint64()
	return nil
}

// parseInteger reads a decimal number, even if it starts with 0, or a hexadecimal one after 0x.
func parseInteger(text string) (*big.Int, bool) {
	if strings.HasPrefix(strings.ToLower(strings.TrimLeft(text, "+-")), "0x") {
		return new(big.Int).SetString(text, 0)
	}
	return new(big.Int).SetString(text, 10)
}

// prepare checks the options and names the inputs. "-" is standard input.
func prepare(cmd *cobra.Command, opts *irwasm.Options, paths []string) ([]irwasm.Input, error) {
	opts.Trace.Log = cmd.ErrOrStderr()
	if err := opts.Check(); err != nil {
		return nil, usageError{err}
	}
	if len(paths) == 0 {
		return nil, usagef("%s needs an input file, or - for standard input", cmd.Name())
	}
	inputs := make([]irwasm.Input, len(paths))
	for i, path := range paths {
		if inputs[i] = irwasm.File(path); path == "-" {
			data, err := readStdin(cmd)
			if err != nil {
				return nil, err
			}
			inputs[i] = irwasm.Bytes("<stdin>", data)
		}
	}
	return placeLibraries(cmd, opts, inputs), nil
}

func readStdin(cmd *cobra.Command) ([]byte, error) {
	data, err := io.ReadAll(cmd.InOrStdin())
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return data, nil
}
