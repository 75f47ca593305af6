package main

// run --check.

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/internal/check"
	"github.com/irwasm/irwasm/internal/pipeline"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
	"github.com/irwasm/irwasm/runtime"
)

// stopKinds has the label and the exit status of each reason for which the interpreter stops.
var stopKinds = [...]struct {
	label  string
	status int
}{
	interp.Undefined:   {"undefined behaviour", statusUndefined},
	interp.Trapped:     {"trap", statusTrap},
	interp.Uncaught:    {"trap", statusTrap},
	interp.Endless:     {"stopped", statusTimeout},
	interp.Unsupported: {"cannot check", statusUnchecked},
	interp.Exhausted:   {"cannot check", statusUnchecked},
}

// mostCallers is how many the report of a stop names.
const mostCallers = 12

// interpret does what --check asks for.
func (r *runner) interpret(cmd *cobra.Command, paths, args []string) error {
	m, err := r.readIR(cmd, paths)
	if err != nil {
		return err
	}
	ctx, cancel := cmd.Context(), func() {}
	if r.limits.Time > 0 {
		ctx, cancel = context.WithTimeout(ctx, r.limits.Time)
	}
	defer cancel()
	process, err := check.Start(ctx, m, check.Config{
		Args: append(paths[:1:1], args...), Env: r.config.Env,
		Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
	})
	if err == nil && r.invoke != "" {
		err = r.interpretCall(ctx, cmd, process, m.Lookup(r.invoke), args)
	} else if err == nil {
		err = process.Run(ctx)
	}
	var stop *interp.Stop
	switch {
	case errors.Is(err, check.ErrNoMain):
		return fmt.Errorf("%w\npass --invoke NAME to call one of its functions", err)
	case !errors.As(err, &stop):
		return err
	case stop.Reason == interp.Exited:
		return &runtime.ExitError{Status: stop.Status}
	case stop.Reason == interp.Exhausted && ctx.Err() != nil:
		stop.Reason, stop.Message = interp.Endless, fmt.Sprintf("the program is still running after %v", r.limits.Time)
	}
	printStop(cmd, m.Sources, stop)
	return &runtime.ExitError{Status: stopKinds[stop.Reason].status}
}

func (r *runner) readIR(cmd *cobra.Command, paths []string) (*ir.Module, error) {
	if len(paths) == 0 {
		return nil, usagef("run needs an input file, or - for standard input")
	}
	for _, name := range []string{"dir", "sysroot", "library", "passes", "optimize"} {
		if cmd.Flags().Changed(name) {
			return nil, usagef("--check interprets the IR as it is, with its own C library, and so takes no --%s", name)
		}
	}
	inputs := make([]pipeline.Input, len(paths))
	for i, path := range paths {
		if inputs[i] = (pipeline.Input{Kind: pipeline.InFile, Name: path}); path == "-" {
			data, err := readStdin(cmd)
			if err != nil {
				return nil, err
			}
			inputs[i] = pipeline.Input{Kind: pipeline.InData, Name: "<stdin>", Data: data}
		}
	}
	out, err := pipeline.Run(cmd.Context(), pipeline.Merged,
		pipeline.Config{Workers: r.opts.Workers, Retarget: r.opts.Retarget}, inputs)
	if err != nil {
		return nil, err
	}
	return out.IR, nil
}

func (r *runner) interpretCall(ctx context.Context, cmd *cobra.Command, p *check.Process, g *ir.Global,
	args []string) error {
	if g == nil || g.Func == nil || g.IsDeclaration() {
		return fmt.Errorf("the program defines no function %q", r.invoke)
	}
	f, values := g.Func, make([]interp.Value, len(args))
	if len(args) != len(f.Params) {
		return usagef("%s takes %d arguments after --, not %d", r.invoke, len(f.Params), len(args))
	}
	for i, text := range args {
		bits, ok := parseNumber(text, f.Params[i].Type)
		if values[i] = interp.Word(bits); !ok {
			return usagef("argument %d of %s is %q, but --check can only pass a number that fits %v",
				i+1, r.invoke, text, f.Params[i].Type)
		}
	}
	bits, err := p.Call(ctx, f, values...)
	switch t := f.Sig.Result(); {
	case err != nil:
	case t == ir.F32 || t == ir.F64:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strconv.FormatFloat(arith.Float(t, bits), 'g', -1, t.Bits))
	case t == ir.I1 || t.IsWord() && t.Bits < 32 && f.Attrs.Result.Has(ir.ZeroExt):
		_, err = fmt.Fprintln(cmd.OutOrStdout(), bits)
	case t.IsWord():
		_, err = fmt.Fprintln(cmd.OutOrStdout(), t.Signed(bits))
	}
	return err
}

func parseNumber(text string, t *ir.Type) (bits uint64, ok bool) {
	if t == ir.F32 || t == ir.F64 {
		x, err := strconv.ParseFloat(text, t.Bits)
		return arith.FloatBits(t, x), err == nil
	}
	n, ok := parseInteger(text)
	if !ok || !t.IsWord() || !fitsBits(n, t.Bits) {
		return 0, false
	}
	return arith.Wrap(n, t.Bits).Word, true
}

func printStop(cmd *cobra.Command, sources *ir.Sources, stop *interp.Stop) {
	say := func(pos ir.Pos, label, text string) {
		if at, ok := sources.Locate(pos); ok {
			text += fmt.Sprintf(" (%s:%d)", at.File, at.Line)
		}
		d := sources.Errorf(pos, "%s: %s", label, text)
		if d.File == "" {
			cmd.PrintErr("irwasm: ")
		}
		if cmd.PrintErrln(d); label != "note" {
			cmd.PrintErr(excerpt(d))
		}
	}
	var at ir.Pos
	callers := stop.Stack
	if len(callers) > 0 {
		at, callers = callers[0].Pos, callers[1:]
	}
	say(at, stopKinds[stop.Reason].label, stop.Message)
	if stop.Origin != 0 && stop.Origin != at {
		say(stop.Origin, "note", "it was made here")
	}
	for _, call := range callers[:min(len(callers), mostCallers)] {
		say(call.Pos, "note", "called from @"+call.Block.Func.Name)
	}
	if more := len(callers) - mostCallers; more > 0 {
		cmd.PrintErrf("and %d more calls\n", more)
	}
}
