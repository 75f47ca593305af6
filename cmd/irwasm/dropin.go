package main

// The commands that stand in for other tools. Packages ldflags and driver read their arguments.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/cmd/irwasm/internal/heap"
	"github.com/irwasm/irwasm/internal/driver"
	"github.com/irwasm/irwasm/internal/ldflags"
	"github.com/irwasm/irwasm/ir/bitcode"
)

func dropInCommands() []*cobra.Command {
	command := func(use, short, example string, run func(*cobra.Command, []string) error) *cobra.Command {
		return &cobra.Command{
			Long: short + ". It takes that tool's arguments; docs/drop-in.md says which.",
			Use:  use, Short: short, Example: "  " + example, RunE: working(run),
			DisableFlagParsing: true, DisableFlagsInUseLine: true, Hidden: short == "",
		}
	}
	return []*cobra.Command{
		command("cc ARG...", "Stand in for clang",
			`make CC="irwasm cc"`, driving(clang(false))),
		command("c++ ARG...", "Stand in for clang++",
			`CC="irwasm cc" CXX="irwasm c++" cmake -B build`, driving(clang(true))),
		command("cargo ARG...", "Stand in for cargo",
			"irwasm cargo build --release --target wasm32-unknown-unknown", driving(forwarding(driver.Driver.Cargo))),
		command("ld ARG...", "Stand in for wasm-ld",
			"irwasm ld --no-entry --export area shapes.o -o shapes.wasm", translating(ldflags.LD)),
		command("llc ARG...", "Stand in for llc",
			"irwasm llc -filetype=obj shapes.ll", translating(ldflags.LLC)),
		command(rustcWrapper, "", "", driving(forwarding(driver.Driver.Rustc))),
		command(launchCommand, "", "", launch),
	}
}

const rustcWrapper = "rustc-wrapper"

// impliedCommand puts a command before the arguments of a tool that runs irwasm as if it were another.
func impliedCommand(program string, args []string) []string {
	first := ""
	if len(args) > 0 {
		first = args[0]
	}
	switch {
	case strings.HasSuffix(strings.TrimSuffix(program, ".exe"), "wasm-ld"),
		first == "-flavor", first == "-m", strings.HasPrefix(first, "@"):
		return slices.Insert(args, 0, "ld")
	case driver.UnderCargo() && (strings.ContainsRune(first, filepath.Separator) || strings.Contains(first, "rustc")):
		return slices.Insert(args, 0, rustcWrapper)
	}
	return args
}

func translating(read func([]string) (*ldflags.Job, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		job, err := read(args)
		switch {
		case err != nil:
			return usageError{err}
		case job.Help:
			return cmd.Help()
		case job.Version: // build systems tell linkers apart by such words
			fmt.Fprintln(cmd.OutOrStdout(), "irwasm", version(),
				"(compatible with LLD and LLVM version 22.0.0, and with GNU linkers)")
		}
		if len(job.Inputs)+len(job.Paths) == 0 || slices.Contains(args, "--version") {
			return nil
		}
		heap.Prepare(job.Paths)
		return doJob(cmd, job)
	}
}

func doJob(cmd *cobra.Command, job *ldflags.Job) error {
	if len(job.Inputs) == 0 {
		data, err := readStdin(cmd)
		if err != nil {
			return err
		}
		job.Inputs = []irwasm.Input{irwasm.Bytes("<stdin>", data)}
	}
	compile := irwasm.Compile
	if job.Options.Trace.Log = cmd.ErrOrStderr(); job.Object {
		compile = irwasm.CompileObject
	}
	result, err := compile(cmd.Context(), job.Options, job.Inputs...)
	if err != nil {
		return err
	}
	if printNotes(cmd, result); job.FatalWarnings && len(result.Warnings) > 0 {
		return errors.New("there are warnings, and --fatal-warnings is given")
	}
	if job.ListFiles {
		fmt.Fprintln(cmd.OutOrStdout(), strings.Join(result.Files, "\n"))
	}
	file := outputFile{path: job.Output, data: job.Finish(result.Output)}
	if job.Runnable && !job.Object && filepath.Ext(job.Output) != ".wasm" {
		if file.data, err = withLauncher(file.data); err != nil {
			return err
		}
	}
	if err := writeOutputs(cmd, []outputFile{file}, result.Files); err != nil || job.Object || isStream(job.Output) {
		return err
	}
	// configure takes a link for failed unless those who may read its output may run it.
	info, err := os.Stat(job.Output)
	if err != nil {
		return err
	}
	return os.Chmod(job.Output, info.Mode()|info.Mode()&0o444>>2)
}

type drive func(*cobra.Command, driver.Driver, []string) error

func driving(run drive) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		return run(cmd, driver.Driver{
			Self: self, Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
		}, args)
	}
}

func forwarding(run func(driver.Driver, context.Context, []string) error) drive {
	return func(cmd *cobra.Command, d driver.Driver, args []string) error {
		ctx, release := holdSignals(cmd.Context())
		defer release()
		return run(d, ctx, args)
	}
}

func clang(cxx bool) drive {
	return func(cmd *cobra.Command, d driver.Driver, args []string) error {
		ctx, release := holdSignals(cmd.Context())
		pending, err := d.Clang(ctx, cxx, args)
		if release(); err != nil {
			return err
		}
		if pending.Link != nil {
			return translating(ldflags.LD)(cmd, pending.Link)
		}
		if pending.Level != "" {
			heap.Prepare(pending.Files)
		}
		for _, path := range slices.DeleteFunc(pending.Files, isStream) {
			if failed := finishObject(cmd, pending, path); failed != nil {
				err = errors.Join(err, failed, os.Remove(path)) // or make would take it for done
			}
		}
		return err
	}
}

func finishObject(cmd *cobra.Command, pending driver.Pending, path string) error {
	data, err := os.ReadFile(path)
	if err != nil || !bitcode.Is(data) {
		return err
	}
	if pending.Level == "" {
		return writeOutputs(cmd, []outputFile{{path: path, data: bitcode.Seal(data)}}, nil)
	}
	opts := irwasm.Options{Level: ldflags.Levels[pending.Level], Debug: pending.Debug, SharedMemory: pending.Threads}
	result, err := irwasm.CompileObject(cmd.Context(), opts, irwasm.Bytes(path, data))
	if err != nil {
		return err
	}
	printNotes(cmd, result)
	return writeOutputs(cmd, []outputFile{{path: path, data: result.Output}}, nil)
}
