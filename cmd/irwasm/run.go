package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type runner struct {
	opts   irwasm.Options
	config runtime.Config
	limits runtime.Limits
	invoke string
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
	flags.StringArrayVar(&r.config.Env, "env", nil, "set the environment variable `KEY=VALUE`")
	flags.StringArrayVar(&r.config.Dirs, "dir", nil, "let the program use the folder `HOST[:GUEST]`")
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
	binary, err := r.module(cmd, paths)
	if err != nil {
		return err
	}
	r.limits.Memory = r.opts.MaxMemory
	module, err := runtime.Compile(cmd.Context(), binary, r.limits)
	if err != nil {
		return err
	}
	r.config.Stdin, r.config.Stdout, r.config.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	if r.config.Args = paths[:1:1]; r.invoke != "" {
		err = r.call(cmd, module, programArgs)
	} else {
		r.config.Args = append(r.config.Args, programArgs...)
		err = module.Run(cmd.Context(), r.config)
	}
	if trap := (*runtime.Trap)(nil); errors.As(err, &trap) && trap.Reason == runtime.StackOverflow {
		err = fmt.Errorf("%w\nif the recursion is meant to be this deep, build with a larger --stack-size", err)
	}
	return errors.Join(err, module.Close())
}

// module returns the one input if that is a linked module, and otherwise builds one.
func (r *runner) module(cmd *cobra.Command, paths []string) ([]byte, error) {
	if len(paths) == 1 {
		if data := readLinkedModule(paths[0]); data != nil {
			return data, nil
		}
	}
	if r.invoke != "" {
		r.opts.NoEntry, r.opts.Exports = true, append(r.opts.Exports, r.invoke)
	}
	result, err := perform(cmd, irwasm.Compile, r.opts, paths)
	if err != nil {
		return nil, err
	}
	return result.Output, nil
}

// readLinkedModule returns nil for anything else. It leaves pipes unread, and errors to the compiler.
func readLinkedModule(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil || !wasm.IsWasm(data) {
		return nil
	}
	if _, err := wasm.ReadObject(path, data); err == nil {
		return nil
	}
	return data
}

func (r *runner) call(cmd *cobra.Command, module *runtime.Module, args []string) error {
	signature, ok := module.Signature(r.invoke)
	switch {
	case !ok:
		return fmt.Errorf("the module exports no function %q", r.invoke)
	case len(args) != len(signature.Params):
		return usagef("%s%v takes %d arguments after --, not %d", r.invoke, signature, len(signature.Params), len(args))
	}
	values := make([]any, len(args))
	for i, text := range args {
		if values[i], ok = parseNumber(text, signature.Params[i]); !ok {
			return usagef("argument %d of %s is %q, which is no %v", i+1, r.invoke, text, signature.Params[i])
		}
	}
	instance, err := module.Instantiate(cmd.Context(), r.config)
	if err != nil {
		return err
	}
	result, err := instance.Call(r.invoke, values...)
	if err != nil || result == nil {
		return err
	}
	results, several := result.([]any)
	if !several {
		results = []any{result}
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), results...)
	return err
}

// parseNumber takes integers both signed and unsigned.
func parseNumber(text string, t runtime.Type) (value any, ok bool) {
	bits := 64
	if t == runtime.I32 || t == runtime.F32 {
		bits = 32
	}
	if t == runtime.F32 || t == runtime.F64 {
		x, err := strconv.ParseFloat(text, bits)
		return x, err == nil
	}
	if n, err := strconv.ParseInt(text, 0, bits); err == nil {
		return n, true
	}
	n, err := strconv.ParseUint(text, 0, bits)
	return n, err == nil
}
