package main

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A job is one of the functions of package irwasm.
type job func(context.Context, irwasm.Options, ...irwasm.Input) (*irwasm.Result, error)

// perform does a job on the named inputs, and prints its warnings and remarks.
func perform(cmd *cobra.Command, do job, opts irwasm.Options, paths []string) (*irwasm.Result, error) {
	inputs, err := prepare(cmd, &opts, paths)
	if err != nil {
		return nil, err
	}
	stop := watch(cmd.ErrOrStderr(), &opts)
	result, err := do(cmd.Context(), opts, inputs...)
	if stop(); err == nil {
		printNotes(cmd, result)
	}
	return result, err
}

func buildCommand() *cobra.Command {
	var (
		opts         irwasm.Options
		output, emit string
		object       bool
		bindings     bindingFlags
	)
	cmd := &cobra.Command{
		Use:   "build [flags] INPUT...",
		Short: "Compile and link a module",
		Long:  "Compile and link a module. An input is LLVM IR, a wasm object or an archive; - is standard input.",
		Example: `  irwasm build hello.ll -o hello.wasm
  irwasm build -Os --strip --no-entry --export area shapes.ll
  irwasm build app.ll --sysroot /usr -lc++ -lc++abi`,
		RunE: working(func(cmd *cobra.Command, args []string) error {
			do, extension := job(irwasm.Compile), "."+emit
			switch {
			case emit != "wasm" && emit != "wat":
				return usagef("--emit takes wasm or wat, not %q", emit)
			case object && emit == "wat":
				return usagef("-c writes an object, so it cannot go with --emit wat")
			case (bindings.any() || opts.WIT) && (object || emit == "wat" || output != "" && isStream(output)):
				return usagef(
					"--js, --go and --wit write beside a module, so they cannot go with -c, --emit wat or a stream")
			case object:
				do, extension = irwasm.CompileObject, ".o"
			}
			if output == "" && len(args) > 0 {
				output = defaultOutput(args[0], extension)
			}
			if err := cmp.Or(checkNotInput(cmd, output, args), bindings.read(&opts)); err != nil {
				return err
			}
			if opts.Debug && !object && emit == "wasm" && !isStream(output) {
				opts.SourceMap = output + ".map"
			}
			result, err := perform(cmd, do, opts, args)
			if err == nil && emit == "wat" {
				result.Output, err = wasm.Print(result.Output)
			}
			if err != nil {
				return err
			}
			files, err := bindings.files(output, result, opts.WIT)
			if err != nil {
				return err
			}
			if opts.SourceMap != "" {
				files = append(files, outputFile{opts.SourceMap, result.SourceMap, isOurSourceMap})
			}
			files = append(files, outputFile{path: output, data: result.Output})
			return writeOutputs(cmd, files, slices.Concat(args, result.Files, []string{bindings.bindFile}))
		}),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "",
		"write to `FILE`, or - for standard output (default: named after the first input)")
	cmd.Flags().BoolVarP(&object, "compile", "c", false, "write a relocatable object instead of linking")
	cmd.Flags().StringVar(&emit, "emit", "wasm", "write the `FORMAT` wasm or wat")
	bindings.add(cmd)
	cmd.Flags().BoolVar(&opts.WIT, "wit", false,
		"also write a WIT world, NAME.wit, and add adapters for the canonical ABI")
	compileFlags(cmd, &opts)
	linkFlags(cmd, &opts)
	traceFlags(cmd, &opts)
	return cmd
}

// defaultOutput names a file in the current folder, as clang does.
func defaultOutput(input, extension string) string {
	if input == "-" {
		return "a" + extension
	}
	return strings.TrimSuffix(filepath.Base(input), filepath.Ext(input)) + extension
}

func optCommand() *cobra.Command {
	cmd := textCommand(irwasm.Optimize)
	cmd.Use, cmd.Short = "opt [flags] INPUT...", "Print optimized IR"
	cmd.Long = "Print optimized IR for LLVM 22. Every external symbol keeps its meaning.\n\nPasses: " +
		strings.Join(opt.PassNames(), ", ")
	cmd.Example = `  irwasm opt hello.ll
  irwasm opt --passes sroa,simplify hello.ll -o simpler.ll`
	return cmd
}

func abiCommand() *cobra.Command {
	cmd := textCommand(irwasm.DescribeABI)
	cmd.Use, cmd.Short = "abi [flags] INPUT...", "Show how each signature is passed"
	cmd.Example = `  irwasm abi shapes.ll
  irwasm abi --remarks shapes.ll`
	return cmd
}

// textCommand returns a command that prints what a job makes of IR.
func textCommand(do job) *cobra.Command {
	var (
		opts   irwasm.Options
		output string
	)
	cmd := &cobra.Command{RunE: working(func(cmd *cobra.Command, args []string) error {
		result, err := perform(cmd, do, opts, args)
		if err != nil {
			return err
		}
		file := outputFile{path: cmp.Or(output, "-"), data: result.Output}
		return writeOutputs(cmd, []outputFile{file}, slices.Concat(args, result.Files))
	})}
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write to `FILE`")
	compileFlags(cmd, &opts)
	traceFlags(cmd, &opts)
	return cmd
}
