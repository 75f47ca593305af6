package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/internal/dev/corpus"
)

// maxErrorLines keeps a backtrace from drowning the other failures.
const maxErrorLines = 12

var (
	errRefused = errors.New("irwasm names what it does not support")
	refusal    = regexp.MustCompile(`unsupported|undefined symbol|__a_pointer_holds_more_than_32_bits`)
)

// A worker performs one check at a time.
type worker struct {
	*settings
	compiler corpus.Command
	out      string // where it builds modules
}

// perform returns nil if the check passes, and otherwise the whole report of its failure.
func (w worker) perform(c check) error {
	if c.unit.project != nil {
		return w.testProject(c.unit.project)
	}
	title := fmt.Sprintf("%s %s %s", c.suite.name, c.program.Name, c.level)
	_, err := c.program.IR()
	if err == nil && c.program.Expected != nil {
		_, err = c.program.Expected()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	args := corpus.Command{"build", string(c.level)}.With(strings.Fields(w.flags)...)

	_, err = w.try(c, args)
	if err != nil && c.suite.rule == mayRefuse && refusal.MatchString(err.Error()) {
		return errRefused
	}
	bisectable := err != nil
	if err == nil && c.suite.rule == sameBytes {
		err = w.compareWorkers(c, args)
	}
	if err == nil {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	lines = append(lines[:min(len(lines), maxErrorLines)], w.reproduction(c, args)...)
	if w.bisect && bisectable {
		lines = append(lines, "bisect: "+bisect(func(limit int) (string, error) {
			return w.try(c, args.With("-j", "1", "--rewrite-limit", strconv.Itoa(limit)))
		}))
	}
	return fmt.Errorf("%s: %s", title, strings.Join(lines, "\n"))
}

// build returns the module that irwasm makes, and what irwasm printed.
func (w worker) build(c check, args corpus.Command) (module []byte, log string, err error) {
	commands, err := c.suite.recipe(c.program, w.compiler.With(args...), w.out)
	for i := 0; i < len(commands) && err == nil; i++ {
		var printed string
		printed, err = commands[i].Run("")
		log += printed
	}
	if err != nil {
		return nil, log, err
	}
	if module, err = os.ReadFile(w.out); err != nil {
		return nil, log, err
	}
	return module, log, os.Remove(w.out) // lest it pass for a later build's
}

// try builds the program and runs it in each engine. It returns what irwasm printed.
func (w worker) try(c check, args corpus.Command) (log string, err error) {
	module, log, err := w.build(c, args)
	if err != nil {
		return log, err
	}
	for _, engine := range c.suite.engines {
		_, failure := c.program.Check(engine, module, w.timeout)
		err = errors.Join(err, failure)
	}
	return log, err
}

func (w worker) compareWorkers(c check, args corpus.Command) error {
	serial, _, serialErr := w.build(c, args.With("-j", "1"))
	parallel, _, parallelErr := w.build(c, args.With("-j", "2"))
	if err := cmp.Or(serialErr, parallelErr); err != nil || bytes.Equal(serial, parallel) {
		return err
	}
	return errors.New("-j 1 and -j 2 give different bytes")
}

// reproduction returns the commands that build the module and that repeat the check.
func (w worker) reproduction(c check, args corpus.Command) []string {
	irwasm := corpus.Command{"go", "run", "./cmd/irwasm"}
	again := corpus.Command{"go", "run", "./internal/dev/conform"}
	if w.irwasm != "" {
		irwasm, again = w.compiler, again.With("-irwasm="+w.irwasm)
	}
	if w.flags != "" {
		again = again.With("-flags=" + w.flags)
	}
	var names []string
	for _, engine := range w.engines {
		names = append(names, string(engine))
	}
	if names != nil {
		again = again.With("-engines=" + strings.Join(names, ","))
	}
	again = again.With(c.unit.flags...).
		With("-levels="+strings.TrimPrefix(string(c.level), "-O"),
			"-run=^"+regexp.QuoteMeta(c.program.Name)+"$", c.suite.name)
	var lines []string
	// An error of the recipe is the one that is being reported.
	commands, _ := c.suite.recipe(c.program, irwasm.With(args...), c.program.Name+".wasm")
	for _, command := range commands {
		lines = append(lines, "build:  "+command.String())
	}
	return append(lines, "repeat: "+again.String())
}
