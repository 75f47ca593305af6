//go:build js

// Compiler is irwasm for the playground's worker. It gives JavaScript the
// function irwasmCompile(source, level, retarget), and stays to serve it.
package main

import (
	"syscall/js"

	"github.com/irwasm/irwasm/examples/playground/internal/report"
)

func main() {
	js.Global().Set("irwasmCompile", js.FuncOf(func(_ js.Value, args []js.Value) any {
		r := report.Compile(args[0].String(), args[1].String(), args[2].Bool())
		module := js.Global().Get("Uint8Array").New(len(r.Module))
		js.CopyBytesToJS(module, r.Module)
		return map[string]any{
			"ir": r.IR, "abi": r.ABI, "wat": r.WAT, "bindings": r.Bindings, "module": module, "isCommand": r.IsCommand,
			"errors": toJS(r.Errors), "warnings": toJS(r.Warnings), "remarks": toJS(r.Remarks),
		}
	}))
	select {}
}

func toJS(notes []*report.Note) []any {
	list := make([]any, len(notes))
	for i, n := range notes {
		list[i] = map[string]any{"line": n.Line, "column": n.Column, "message": n.Message}
	}
	return list
}
