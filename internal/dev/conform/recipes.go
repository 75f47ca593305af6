package main

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/internal/dev/corpus"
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

// compiledByPeer gives the linker's rewrites code that irwasm did not write. Some need --strip.
func compiledByPeer(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error) {
	ir, err := p.IR()
	return []corpus.Command{
		{"opt-22", "-O1", ir, "-o", out + ".bc"},
		{"llc-22", "-O1", "-filetype=obj", out + ".bc", "-o", out + ".o"},
		build.With("--strip", out+".o").With(p.LinkArgs()...).With("-o", out),
	}, err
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

// finishedByPeer has LLVM compile what `irwasm opt` prints. It exploits any flag or attribute that is claimed wrongly.
func finishedByPeer(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error) {
	ir, err := p.IR()
	optimize := build.With(ir, "-o", out+".ll")
	optimize[slices.Index(optimize, "build")] = "opt"
	return []corpus.Command{
		optimize,
		{"opt-22", "-O2", out + ".ll", "-o", out + ".bc"},
		{"llc-22", "-O2", "-filetype=obj", out + ".bc", "-o", out + ".o"},
		p.PeerLink(out+".o", out),
	}, err
}

// withDWARF has LLVM verify the debug information that irwasm makes, and that which it takes from an object of LLVM's.
func withDWARF(p corpus.Program, build corpus.Command, out string) ([]corpus.Command, error) {
	ir, err := p.IR()
	verify := corpus.Command{"llvm-dwarfdump-22", "--verify", out}
	return []corpus.Command{
		{"llc-22", "-O0", "-filetype=obj", ir, "-o", out + ".o"},
		build.With("-g", out+".o").With(p.LinkArgs()...).With("-o", out), verify,
		build.With("-g", ir).With(p.LinkArgs()...).With("-o", out), verify,
	}, err
}
