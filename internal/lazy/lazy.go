// Package lazy puts off work that would otherwise slow every start of a program.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a valid pattern when it is first called.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
