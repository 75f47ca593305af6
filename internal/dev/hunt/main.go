// Hunt looks for code that LLVM's optimizer makes much faster than irwasm's does, and ranks it.
//
//	go run ./internal/dev/hunt                     instructions run by each kernel
//	go run ./internal/dev/hunt -programs           the same for the functions of the benchmark programs
//	go run ./internal/dev/hunt -time -in idioms    time in V8, against the front end's own build
//
// See docs/testing.md for the method.
package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/internal/dev/corpus"
)

//go:embed measure.mjs
var script string

// cliff is the ratio that nothing should reach.
const cliff = 2

// A mode is a way to measure.
type mode struct {
	name  string  // as measure.mjs knows it
	unit  string  // of a cost
	size  int     // the kernels' argument
	slack float64 // is added to both costs, so that next to nothing is not compared with nothing
}

var (
	counting  = mode{"count", "Instructions", 1 << 11, 200}
	profiling = mode{"profile", "Instructions", 0, 0}
	timing    = mode{"time", "Nanoseconds", 1 << 18, 2000}
)

// A hunt is the settings of one run.
type hunt struct {
	mode
	irwasm corpus.Command // builds
	in     *regexp.Regexp // files and programs
	names  string         // a pattern for kernels and functions
	simd   bool
	dir    string // for the modules
}

// A row is the costs of a kernel or function: ours, and with LLVM's help.
type row struct {
	Name    string
	Costs   [2]float64
	Differs bool // the results do
	ratio   float64
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "hunt:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	h := hunt{mode: counting}
	var (
		irwasm   = flag.String("irwasm", "", "the irwasm `command` (default: built from this checkout)")
		flags    = flag.String("flags", "", "more `arguments` for irwasm build")
		in       = flag.String("in", "", "only the files or programs whose names match `regexp`")
		top      = flag.Int("top", 30, "print the worst `count` rows")
		timed    = flag.Bool("time", false, "time the kernels in V8, against the front end's own build")
		programs = flag.Bool("programs", false, "count in the benchmark programs, instead of the kernels")
	)
	flag.StringVar(&h.names, "run", "", "only the kernels or functions whose names match `regexp`")
	flag.BoolVar(&h.simd, "simd", false, "build the kernels with simd128 on both sides")
	flag.StringVar(&h.dir, "keep", "", "leave the modules, and links to their IR, in `folder`")
	flag.Parse()
	if flag.NArg() > 0 || *timed && *programs {
		return errors.New("want only flags, and not both -time and -programs; see -help")
	}
	if h.in, err = regexp.Compile(*in); err != nil {
		return err
	}
	if h.dir == "" {
		if h.dir, err = os.MkdirTemp("", "hunt-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(h.dir)) }()
	} else if err := os.MkdirAll(h.dir, 0o777); err != nil {
		return err
	}
	if h.irwasm, err = corpus.Irwasm(*irwasm, h.dir); err != nil {
		return err
	}
	h.irwasm = h.irwasm.With("build").With(strings.Fields(*flags)...)
	c, err := corpus.Open()
	if err != nil {
		return err
	}
	measure := h.kernels
	if *timed {
		h.mode = timing
	} else if *programs {
		h.mode, measure = profiling, h.programs
	}
	rows, err := measure(c)
	if err != nil {
		return err
	}
	return h.report(os.Stdout, rows, *top)
}

func (h *hunt) kernels(c *corpus.Corpus) (rows []row, err error) {
	for _, k := range c.Kernels() {
		if !h.in.MatchString(k.Name) {
			continue
		}
		k.SIMD = h.simd
		built, err := k.Build()
		if err != nil {
			return nil, err
		}
		linkArgs, err := built.LinkArgs()
		if err != nil {
			return nil, err
		}
		theirs := built.Optimized
		if h.mode == timing {
			theirs = built.Stock
		}
		more, err := h.compare(k.Name, built.Plain, theirs, linkArgs)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

func (h *hunt) programs(c *corpus.Corpus) (rows []row, err error) {
	others := c.OptimizedBenchmarks()
	for _, p := range c.Benchmarks() {
		twin := slices.IndexFunc(others, func(o corpus.Program) bool { return o.Name == p.Name+"-opt" })
		if twin < 0 || !h.in.MatchString(p.Name) {
			continue
		}
		plain, err := p.IR()
		if err != nil {
			return nil, err
		}
		optimized, err := others[twin].IR()
		if err != nil {
			return nil, err
		}
		more, err := h.compare(p.Name, plain, optimized, p.LinkArgs())
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

// compare measures the builds of two inputs.
func (h *hunt) compare(name, ours, theirs string, linkArgs []string) (rows []row, err error) {
	tier := "--liftoff"
	if h.mode == timing {
		tier = "--no-liftoff"
	}
	node := corpus.Command{"node", tier, "--no-warnings", "--stack-size=4096", "--input-type=module", "--eval", script,
		h.name, strconv.Itoa(h.size), h.names}
	for i, input := range []string{ours, theirs} {
		module, err := h.module(filepath.Join(h.dir, name+[]string{".ours", ".llvm"}[i]), input, linkArgs)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		node = node.With(module)
	}
	out, err := node.Run("")
	if err == nil {
		err = json.Unmarshal([]byte(out), &rows)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i := range rows {
		r := &rows[i]
		r.Name, r.ratio = strings.TrimSpace(name+" "+r.Name), (r.Costs[0]+h.slack)/(r.Costs[1]+h.slack)
	}
	return rows, nil
}

// module returns the path of the module to measure for an input. The names of the files that it writes begin with stem.
func (h *hunt) module(stem, input string, linkArgs []string) (string, error) {
	if filepath.Ext(input) == ".wasm" {
		return input, nil
	}
	link, path := stem+filepath.Ext(input), stem+".wasm"
	if err := errors.Join(os.RemoveAll(link), os.Symlink(input, link)); err != nil {
		return "", err
	}
	if _, err := h.irwasm.With(input, "-o", path).With(linkArgs...).Run(""); err != nil || h.mode == timing {
		return path, err
	}
	module, err := os.ReadFile(path)
	if err == nil {
		module, err = withCounters(module)
	}
	if err != nil {
		return "", err
	}
	path = stem + ".counting.wasm"
	return path, os.WriteFile(path, module, 0o666)
}

// report prints the worst rows and a summary. It returns an error if a result differs or there is a cliff.
func (h *hunt) report(w io.Writer, rows []row, top int) error {
	if len(rows) == 0 {
		return errors.New("nothing matches")
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.ratio, a.ratio) })
	table := fmt.Sprintf("| %-40s | %12s | %12s | %7s |\n|%s|%s:|%[6]s:|--------:|\n",
		"Code", h.unit, "With LLVM", "Ratio", strings.Repeat("-", 42), strings.Repeat("-", 13))
	var (
		logs   float64
		cliffs int
		faults []error
	)
	for i, r := range rows {
		if i < top {
			table += fmt.Sprintf("| %-40.100s | %12.0f | %12.0f | %7.2f |\n", r.Name, r.Costs[0], r.Costs[1], r.ratio)
		}
		if logs += math.Log(r.ratio); r.ratio >= cliff {
			cliffs++
		}
		if r.Differs {
			faults = append(faults, fmt.Errorf("the results of %s differ", r.Name))
		}
	}
	if cliffs > 0 {
		faults = append(faults, fmt.Errorf("%d cost %d times as much or more", cliffs, cliff))
	}
	mean := math.Exp(logs / float64(len(rows)))
	_, err := fmt.Fprintf(w, "%s\n%d measured; geometric mean %.3f\n", table, len(rows), mean)
	return errors.Join(append(faults, err)...)
}
