package main

import (
	"fmt"

	"github.com/irwasm/irwasm/internal/corpus"
)

// A recipe returns the commands that make the module out. Build is `irwasm build` with its flags.
type recipe func(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error)

func wholeProgram(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error) {
	ir, err := p.IR()
	return []corpus.Command{build.With(ir).With(p.LinkArgs()...).With("-o", out)}, err
}

func linkedByPeer(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error) {
	ir, err := p.IR()
	return []corpus.Command{build.With("-c", ir, "-o", out+".o"), p.PeerLink(out+".o", out)}, err
}

func fileByFile(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error) {
	units, err := p.Units()
	var commands []corpus.Command
	link := build
	for i, unit := range units {
		object := fmt.Sprintf("%s.%d.o", out, i)
		commands, link = append(commands, build.With("-c", unit, "-o", object)), link.With(object)
	}
	return append(commands, link.With(p.LinkArgs()...).With("-o", out)), err
}
