package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/cmd/irwasm/internal/heap"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/runtime/libc"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type runner struct {
	opts   irwasm.Options
	config runtime.Config
	limits runtime.Limits
	invoke string
	check  bool
}

func runCommand() *cobra.Command {
	var r runner
	cmd := &cobra.Command{
		Use:   "run [flags] INPUT... [-- ARG...]",
		Short: "Build in memory, or take a .wasm, and run it",
		Long: `Build in memory, or take a .wasm, and run it in wazero.
The program can open no files but those under a --dir. Its exit status is passed on; a trap gives 134.`,
		Example: `  irwasm run hello.ll
  irwasm run --dir . --env LANG=C grep.wasm -- needle notes.txt
  irwasm run --invoke add math.ll -- 40 2`,
		RunE: working(r.run),
	}
	flags := cmd.Flags()
	flags.StringVar(&r.invoke, "invoke", "", "call the function `NAME` with the ARGs and print its result")
	flags.BoolVar(&r.check, "check", false, "interpret the IR, and report the first undefined behaviour (status 132)")
	flags.StringArrayVar(&r.config.Env, "env", nil, "set the environment variable `KEY=VALUE`")
	flags.StringArrayVar(&r.config.Dirs, "dir", nil,
		"let the program use the folder `HOST[:GUEST][:ro]`; with :ro, only to read")
	flags.IntVar(&r.limits.Threads, "max-threads", 0, "let the program start `N` threads at a time (default 128)")
	flags.DurationVar(&r.limits.Time, "timeout", 0, "stop the program after `DURATION`, such as 10s")
	compileFlags(cmd, &r.opts)
	linkFlags(cmd, &r.opts)
	traceFlags(cmd, &r.opts)
	return cmd
}

func (r *runner) run(cmd *cobra.Command, args []string) error {
	paths, programArgs := args, []string(nil)
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		paths, programArgs = args[:dash], args[dash:]
	}
	for _, setting := range r.config.Env {
		if key, _, ok := strings.Cut(setting, "="); !ok || key == "" {
			return usagef("--env takes KEY=VALUE, not %q", setting)
		}
	}
	if r.limits.Time < 0 {
		return usagef("--timeout cannot be negative")
	}
	if r.check {
		return r.interpret(cmd, paths, programArgs)
	}
	binary, err := r.module(cmd, paths)
	if err != nil && len(paths) > 1 && programArgs == nil && isMissing(paths[len(paths)-1]) {
		err = fmt.Errorf("%w\narguments for the program go after --", err)
	}
	if err != nil {
		return err
	}
	return r.runModule(cmd, binary, paths[0], programArgs)
}

func (r *runner) runModule(cmd *cobra.Command, binary []byte, name string, programArgs []string) error {
	r.limits.Memory = r.opts.MaxMemory
	r.limits.Unchecked = r.limits.Memory == 0 && r.limits.Time == 0 && !holdsOutput(binary)
	module, err := runtime.CompileCached(cmd.Context(), binary, r.limits)
	if err != nil {
		return err
	}
	heap.Limit(r.limits.Memory, len(binary))
	r.config.Args = []string{name}
	r.config.Stdin, r.config.Stdout, r.config.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	if r.limits.Time > 0 {
		cmd.SetErr(impatientWriter{cmd.ErrOrStderr()})
	}
	result, err := r.execute(cmd.Context(), module, binary, programArgs)
	if result != "" {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), result)
	}
	if trap := (*runtime.Trap)(nil); errors.As(err, &trap) && trap.Reason == runtime.StackOverflow {
		err = fmt.Errorf("%w\n%s", err, overflowAdvice(trap, r.limits))
	}
	return errors.Join(err, module.Close())
}

// execute runs the program, and returns the result of --invoke as text.
func (r *runner) execute(ctx context.Context, module *runtime.Module, binary []byte, args []string) (string, error) {
	if !r.limits.Unchecked {
		var release func()
		ctx, release = holdSignals(ctx)
		defer release()
	}
	if r.invoke != "" {
		return r.call(ctx, module, binary, args)
	}
	r.config.Args = append(r.config.Args, args...)
	err := module.Run(ctx, r.config)
	if !module.HasFunction(bindings.CommandEntry) {
		err = fmt.Errorf("%w\npass --invoke NAME to call one of its functions", err)
	}
	return "", err
}

// holdsOutput reports whether a program must be stopped in good order, to write what it has printed.
// Any other can run unchecked until a signal ends the process.
func holdsOutput(binary []byte) bool {
	outside, err := bindings.Read(binary)
	return err == nil && outside.Exported(libc.FlushExport, wasm.ExternFunc)
}

// An impatientWriter gives up after a second. The command must end in time even if
// the program has filled the pipe to which the message about its end goes.
type impatientWriter struct{ w io.Writer }

func (w impatientWriter) Write(p []byte) (int, error) {
	text, done := bytes.Clone(p), make(chan error, 1)
	go func() {
		_, err := w.w.Write(text)
		done <- err
	}()
	select {
	case err := <-done:
		return len(p), err
	case <-time.After(time.Second):
		return 0, os.ErrDeadlineExceeded
	}
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return path != "-" && errors.Is(err, fs.ErrNotExist)
}

// module returns the one input if that is a linked module, and otherwise builds one.
func (r *runner) module(cmd *cobra.Command, paths []string) ([]byte, error) {
	if len(paths) == 1 {
		if data, err := peek(cmd, paths[0]); err != nil || isLinkedModule(data) {
			return data, err
		}
	}
	if r.invoke != "" {
		r.opts.NoEntry, r.opts.Exports = true, append(r.opts.Exports, r.invoke)
	}
	result, err := perform(cmd, compileJob(paths), r.opts, paths)
	if err != nil {
		return nil, err
	}
	return result.Output, nil
}

// peek returns the content of an input, which can still be read afterwards.
// It leaves named pipes and IR files unread, and what is wrong with a file to the compiler.
func peek(cmd *cobra.Command, path string) ([]byte, error) {
	if path == "-" {
		data, err := readStdin(cmd)
		if !isLinkedModule(data) { // or else the program would find it on its own standard input
			cmd.SetIn(bytes.NewReader(data))
		}
		return data, err
	}
	var data []byte
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= math.MaxUint32 &&
		startsLikeWasm(path) {
		data, _ = os.ReadFile(path)
	}
	return withoutLauncher(data), nil
}

func startsLikeWasm(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(launcherStart))
	n, _ := file.Read(start)
	return wasm.IsWasm(start[:n]) || string(start) == launcherStart
}

func isLinkedModule(data []byte) bool {
	_, err := wasm.ReadObject("", data)
	return errors.Is(err, wasm.ErrLinked)
}
