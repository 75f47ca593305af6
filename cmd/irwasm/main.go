// Command irwasm compiles LLVM IR to WebAssembly, and runs it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm/cmd/irwasm/internal/heap"
	"github.com/irwasm/irwasm/internal/driver"
	"github.com/irwasm/irwasm/runtime"
)

// The exit statuses, besides those that `run` passes on.
const (
	statusBadInput  = 1
	statusBadUsage  = 2
	statusTimeout   = 124 // as timeout(1)
	statusUnchecked = 125 // as git bisect, for what cannot be tested
	statusUndefined = 132 // as an illegal instruction, with which a sanitizer traps
	statusSignal    = 128 // plus its number, where a process cannot end by one
	statusTrap      = 134 // as a native abort
)

func main() {
	os.Exit(execute(impliedCommand(os.Args[0], os.Args[1:]), os.Stdin, os.Stdout, os.Stderr))
}

// A failure is an error that arose after the command line was accepted.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// working marks the errors of a command as failures, unless they are about its usage.
func working(do func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := do(cmd, args)
		if err == nil || errors.As(err, new(usageError)) {
			return err
		}
		return failure{err}
	}
}

type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "irwasm",
		Short: "Compile LLVM IR to WebAssembly, and run it",
		Example: `  irwasm run hello.ll
  irwasm build hello.ll -o hello.wasm
  irwasm opt -O2 hello.ll`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.AddCommand(buildCommand(), runCommand(), optCommand(), abiCommand())
	root.PersistentPreRun = func(cmd *cobra.Command, args []string) {
		if !cmd.DisableFlagParsing { // the others know better which arguments are inputs
			heap.Prepare(args)
		}
	}
	root.AddCommand(dropInCommands()...)
	return root
}

func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(context.Background())
	var (
		exit     *runtime.ExitError
		frontEnd driver.Failure
	)
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		return exit.Status
	case errors.As(err, &frontEnd):
		return frontEnd.Status
	case !errors.As(err, new(failure)):
		cmd.PrintErrf("irwasm: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return statusBadUsage
	}
	printError(cmd, err)
	switch {
	case errors.As(err, new(*runtime.Trap)):
		return statusTrap
	case errors.Is(err, context.DeadlineExceeded):
		return statusTimeout
	}
	return statusBadInput
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
