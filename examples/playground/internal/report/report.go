// Package report compiles one source into all that the playground shows of it.
package report

import (
	"context"
	"errors"
	"slices"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/runtime/js"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A Note is a message about a line, or about none if that is 0.
type Note = irwasm.Diagnostic

// A Report is the outcome. If it has Errors, the rest does not count.
type Report struct {
	IR, ABI, WAT string
	Module       []byte
	Bindings     string // JavaScript that loads Module
	IsCommand    bool

	Errors, Warnings, Remarks []*Note
}

const sourceName = "playground.ll"

var levels = map[string]irwasm.Level{"-O0": irwasm.O0, "-O1": irwasm.O1, "-O2": irwasm.O2, "-Os": irwasm.Os}

// Compile makes a command of a source that has an entry point, and of any other a library that exports all it can.
func Compile(source, level string, retarget bool) *Report {
	r := &Report{}
	if err := r.fill([]byte(source), irwasm.Options{Level: levels[level], Retarget: retarget, Remarks: true}); err !=
		nil {
		r.Errors = notes(err)
	}
	return r
}

func (r *Report) fill(source []byte, opts irwasm.Options) error {
	m, err := text.Parse(new(ir.Sources), sourceName, source, text.Options{Retarget: opts.Retarget})
	if err != nil {
		return err
	}
	r.IsCommand = slices.ContainsFunc([]string{"main", "__main_void", "__main_argc_argv", "_start"},
		func(name string) bool {
			return m.Lookup(name) != nil && !m.Lookup(name).IsDeclaration()
		})
	opts.NoEntry, opts.ExportAll, opts.AllowUndefined = !r.IsCommand, !r.IsCommand, !r.IsCommand

	ctx, input := context.Background(), irwasm.Bytes(sourceName, source)
	linked, err := irwasm.Compile(ctx, opts, input)
	if err != nil {
		return err
	}
	optimized, err := irwasm.Optimize(ctx, opts, input)
	if err != nil {
		return err
	}
	table, err := irwasm.DescribeABI(ctx, opts, input)
	if err != nil {
		return err
	}
	wat, err := wasm.Print(linked.Output)
	if err != nil {
		return err
	}
	bindings, err := js.Generate(linked.Output, "playground.wasm")
	if err != nil {
		return err
	}
	r.IR, r.ABI, r.WAT, r.Bindings = string(optimized.Output), string(table.Output), string(wat),
		string(bindings.Script)
	r.Module, r.Warnings, r.Remarks = linked.Output, linked.Warnings, linked.Remarks
	return nil
}

// notes returns each diagnostic in err, or else err itself.
func notes(err error) []*Note {
	var list []*Note
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		for _, part := range joined.Unwrap() {
			list = append(list, notes(part)...)
		}
		return list
	}
	note := &Note{Message: err.Error()}
	errors.As(err, &note)
	return []*Note{note}
}
