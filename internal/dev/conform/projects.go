package main

// The suite of projects that irwasm cc and irwasm cargo build.

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/irwasm/irwasm/internal/dev/corpus"
)

// projectUnits returns none for a quick run, since they take minutes and must be downloaded.
func projectUnits(c *corpus.Corpus, s *settings) (units []unit) {
	for _, p := range c.Projects() {
		if !s.quick {
			units = append(units, unit{programs: []corpus.Program{{Name: p.Name}}, project: &p})
		}
	}
	return units
}

func (w worker) testProject(p *corpus.Project) error {
	dir := w.out + ".project"
	log, err := p.Test(w.compiler[0], dir)
	if err = errors.Join(err, os.RemoveAll(dir)); err == nil {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return fmt.Errorf("projects %s: %w\n%s\nrepeat: go run ./internal/dev/conform -run '^%[1]s$' projects",
		p.Name, err, strings.Join(lines[max(0, len(lines)-maxErrorLines):], "\n"))
}
