package main

import (
	"fmt"
	"regexp"
	"strings"
)

// privatePrefix starts the names that only the library itself uses.
const privatePrefix = "__libc_"

var (
	globalDirective = regexp.MustCompile(`(?m)^\t\.globl\t\S+`)
	floatSelect     = regexp.MustCompile(`(?m)^\tf(32|64)\.select\b.*\n`)
	// The groups: label and signature, parameters, locals, instructions.
	functionText = regexp.MustCompile(
		`(?m)^(\S+:.*\n\t\.functype\t\S+ \((.*)\) -> .*\n)(?:\t\.local\s+(.*)\n)?((?s:.*?)\tend_function)`)
)

// weakenPublicSymbols lets a program define its own strlen, say, and still use
// the rest of the member that holds ours. Unlike the weak attribute, it leaves
// clang free to inline within a file.
func weakenPublicSymbols(assembly string) string {
	return globalDirective.ReplaceAllStringFunc(assembly, func(directive string) string {
		if strings.Contains(directive, "\t"+privatePrefix) {
			return directive
		}
		return strings.Replace(directive, ".globl", ".weak", 1)
	})
}

// avoidFloatSelects turns each select of floats into a select of their bits.
// On amd64, wazero 1.12 can pick the wrong float if the first was spilled.
func avoidFloatSelects(assembly string) string {
	return functionText.ReplaceAllStringFunc(assembly, func(function string) string {
		parts := functionText.FindStringSubmatch(function)
		header, parameters, locals, body := parts[1], typeList(parts[2]), typeList(parts[3]), parts[4]
		if !floatSelect.MatchString(body) {
			return function
		}
		condition := len(parameters) + len(locals)
		second := map[string]int{"32": condition + 1, "64": condition + 2}
		locals = append(locals, "i32", "i32", "i64")
		body = floatSelect.ReplaceAllStringFunc(body, func(instruction string) string {
			width := floatSelect.FindStringSubmatch(instruction)[1]
			return fmt.Sprintf(selectBits, width, condition, second[width])
		})
		return header + "\t.local\t" + strings.Join(locals, ", ") + "\n" + body
	})
}

// selectBits takes the width and the locals for the condition and the second operand.
const selectBits = `	local.set %[2]d
	i%[1]s.reinterpret_f%[1]s
	local.set %[3]d
	i%[1]s.reinterpret_f%[1]s
	local.get %[3]d
	local.get %[2]d
	i%[1]s.select
	f%[1]s.reinterpret_i%[1]s
`

func typeList(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}
