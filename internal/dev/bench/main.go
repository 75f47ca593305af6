// Bench measures irwasm against LLVM 22 on the benchmark programs, and prints Markdown tables.
//
//	go run ./internal/dev/bench                          the main tables and their summary
//	go run ./internal/dev/bench -measures size,wazero -n 1 -programs zlib,rays
//	go run ./internal/dev/bench -shapes                  how compile time grows
//	go run ./internal/dev/bench -builds                  irwasm cc and cargo against clang and cargo
//	go run ./internal/dev/bench -small                   small programs, from IR to output
//
// See docs/testing.md for the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/dev/corpus"
)

// A bench is the settings of one run.
type bench struct {
	irwasm       corpus.Command // builds a stripped module
	level        corpus.Level
	repetitions  int
	simd, others bool
	chart        string // a file to draw in
	dir          string // for scratch files
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var b bench
	var (
		irwasm   = flag.String("irwasm", "", "the irwasm `command` (default: built from this checkout)")
		flags    = flag.String("flags", "", "more `arguments` for irwasm build")
		level    = flag.String("level", "2", "optimization `level`: 0, 1, 2 or s")
		programs = flag.String("programs", "", "comma-separated `names` of programs or shapes (default: all)")
		wanted   = flag.String("measures", "",
			"comma-separated `names` among compile, memory, wazero, v8 and size (default: all)")
		shapes   = flag.Bool("shapes", false, "compile generated shapes at two sizes, instead of the programs")
		builds   = flag.Bool("builds", false, "measure whole builds from source, instead")
		rebuilds = flag.Bool("rebuilds", false, "measure debug builds after an edit, and links of objects, instead")
		small    = flag.Bool("small", false, "measure only the small programs, in this process")
	)
	flag.IntVar(&b.repetitions, "n", 5, "take the best of `count` timings")
	flag.BoolVar(&b.others, "others", false, "measure IR from rustc, Zig and clang -O2, instead")
	flag.BoolVar(&b.simd, "simd", false, "measure the programs with array loops, with -msimd128, instead")
	flag.StringVar(&b.chart, "chart", "", "also draw the ratios in the SVG `file`")
	flag.Parse()
	if flag.NArg() > 0 || b.repetitions < 1 {
		return errors.New("want only flags, and -n of at least 1; see -help")
	}
	if b.level, err = corpus.ParseLevel(*level); err != nil {
		return err
	}
	everything := !*builds && !*rebuilds && !*shapes &&
		!b.simd && !b.others && b.level == corpus.O2 && *programs == "" && *wanted == ""
	if *small || everything {
		t, err := smallPrograms(b.repetitions)
		if err != nil {
			return err
		}
		if fmt.Println(t); *small {
			return nil
		}
	}
	if b.dir, err = os.MkdirTemp("", "bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if b.irwasm, err = corpus.Irwasm(*irwasm, b.dir); err != nil {
		return err
	}
	b.irwasm = b.irwasm.With("build", "--strip").With(strings.Fields(*flags)...)
	if *shapes {
		b.irwasm = b.irwasm.With(string(b.level))
		return b.shapes(*programs)
	}
	c, err := corpus.Open()
	if err != nil {
		return err
	}
	if *builds {
		return b.builds(c, *programs, *wanted)
	}
	if *rebuilds {
		return b.rebuilds(c)
	}
	if everything {
		return b.everything(c)
	}
	return b.programs(c, *programs, *wanted)
}

// choose returns the items with the comma-separated names, or all if there are none.
func choose[T any](all []T, names string, nameOf func(T) string) ([]T, error) {
	if names == "" {
		return all, nil
	}
	var known []string
	for _, item := range all {
		known = append(known, nameOf(item))
	}
	var chosen []T
	for name := range strings.SplitSeq(names, ",") {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
