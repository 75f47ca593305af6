// Package driver runs the user's clang or cargo so that it stops after the front end, and leaves the rest to irwasm.
package driver

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
)

// A Driver runs other programs, which get its streams.
type Driver struct {
	Self           string // the absolute path of the irwasm command, which they run as their linker
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Failure says that a program has failed, and has itself said why.
type Failure struct{ Status int }

func (Failure) Error() string { return "the front end has failed" }

// run starts a program with more of an environment, and passes on an end of ctx as an interrupt.
func (d Driver) run(ctx context.Context, env []string, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = d.Stdin, d.Stdout, d.Stderr, append(os.Environ(), env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	err := cmd.Run()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.Exited() {
		return Failure{exit.ExitCode()}
	}
	return err
}
