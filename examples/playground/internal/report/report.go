// Package report compiles one source into all that the playground shows of it.
package report

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/pipeline"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/runtime/js"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A Note is a message about a line, or about none if that is 0.
type Note = ir.Error

// A Report is the outcome. If it has Errors, the rest does not count.
type Report struct {
	IR, ABI, WAT string
	Module       []byte
	Bindings     string // JavaScript that loads Module
	IsCommand    bool

	Errors, Warnings, Remarks []*Note
}

const sourceName = "playground.ll"

var levels = map[string]opt.Level{"-O0": opt.O0, "-O1": opt.O1, "-O2": opt.O2, "-Os": opt.Os}

// Compile makes a command of a source that has an entry point, and of any other a library that exports all it can.
// All parts of the report come from one compilation, and so agree.
func Compile(source, level string, retarget bool) *Report {
	r := &Report{}
	config := pipeline.Config{Level: levels[level], Retarget: retarget, Remarks: true, Inspect: true}
	if err := r.fill([]byte(source), config); err != nil {
		r.Errors = notes(err)
	}
	for _, note := range slices.Concat(r.Errors, r.Warnings) {
		if note.Message = forPage(note.Message); note.File != sourceName {
			note.Line = 0
		}
	}
	return r
}

// forPage gives advice that the page can follow, in place of that for the command line.
func forPage(message string) string {
	if strings.HasPrefix(message, "undefined symbol") {
		return message + "\nThe playground links only the small built-in C library, so define it here."
	}
	return strings.NewReplacer("pass --retarget", "turn on Retarget", "--retarget", "Retarget").Replace(message)
}

func (r *Report) fill(source []byte, config pipeline.Config) error {
	m, err := text.Parse(new(ir.Sources), sourceName, source, text.Options{Retarget: config.Retarget})
	if err != nil {
		return err
	}
	r.IsCommand = slices.ContainsFunc([]string{"main", "__main_void", "__main_argc_argv", "_start"},
		func(name string) bool {
			return m.Lookup(name) != nil && !m.Lookup(name).IsDeclaration()
		})
	config.NoEntry, config.ExportAll, config.AllowUndefined = !r.IsCommand, !r.IsCommand, !r.IsCommand

	out, err := pipeline.Run(context.Background(), pipeline.Module, config,
		[]pipeline.Input{{Name: sourceName, Data: source}})
	if err != nil {
		return err
	}
	wat, err := wasm.Print(out.Bytes)
	if err != nil {
		return err
	}
	bindings, err := js.Generate(out.Bytes, "playground.wasm")
	if err != nil {
		return err
	}
	r.IR, r.ABI, r.WAT, r.Bindings = string(out.Text), string(out.Table), string(wat), string(bindings.Script)
	r.Module, r.Warnings, r.Remarks = out.Bytes, out.Warnings, out.Remarks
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
