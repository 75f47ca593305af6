package main

import (
	"errors"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/runtime"
)

func printError(cmd *cobra.Command, err error) {
	var (
		diagnostic *irwasm.Diagnostic
		fault      *parallel.Fault
	)
	switch {
	case errors.As(err, &fault):
		cmd.PrintErrf("irwasm: %v\nThis is a bug in irwasm. Set IRWASM_STACK=1 to see where it arose.\n", err)
		if os.Getenv("IRWASM_STACK") != "" {
			cmd.PrintErr(string(fault.Stack))
		}
	case errors.As(err, &diagnostic) && diagnostic.File != "":
		if cmd.PrintErrln(err); err.Error() == diagnostic.Error() {
			cmd.PrintErr(excerpt(diagnostic))
		}
	default:
		cmd.PrintErrln("irwasm:", err)
	}
}

func overflowAdvice(trap *runtime.Trap, limits runtime.Limits) string {
	if len(trap.Frames) == 0 && limits.Memory > 0 {
		return "the engine's own call stack ran out: unless this is endless recursion, raise --max-memory"
	}
	if len(trap.Frames) == 0 {
		return "the engine's own call stack ran out, which --stack-size does not change: look for endless recursion"
	}
	return "unless this is endless recursion, build with a larger --stack-size (the default is 1MiB)"
}

func printNotes(cmd *cobra.Command, result *irwasm.Result) {
	show := func(kind string, notes []*irwasm.Diagnostic) {
		for _, note := range notes {
			labelled := *note
			labelled.Message = kind + ": " + note.Message
			cmd.PrintErrln(labelled.Error())
		}
	}
	show("warning", result.Warnings)
	show("remark", result.Remarks)
}

// excerptMargin is how many characters of a long line are shown on each side of the column.
const excerptMargin = 60

// excerpt returns the line of a diagnostic, with a caret under its column.
func excerpt(d *irwasm.Diagnostic) string {
	if d.Line == 0 || strings.TrimSpace(d.SourceLine) == "" {
		return ""
	}
	line := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, d.SourceLine))
	column := min(d.Column-1, len(line))
	if end := column + excerptMargin; end < len(line) {
		line = append(line[:end], '…')
	}
	if start := column - excerptMargin; start > 0 {
		line, column = append([]rune{'…'}, line[start:]...), excerptMargin+1
	}
	return "  " + string(line) + "\n  " + strings.Repeat(" ", column) + "^\n"
}
