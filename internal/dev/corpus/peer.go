package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/irwasm/irwasm/internal/dev/engines"
)

// A Level is an optimization level, spelled as its flag.
type Level string

// The optimization levels.
const (
	O0 Level = "-O0"
	O1 Level = "-O1"
	O2 Level = "-O2"
	Os Level = "-Os"
)

// ParseLevel returns the level called 0, 1, 2 or s.
func ParseLevel(name string) (Level, error) {
	switch level := Level("-O" + name); level {
	case O0, O1, O2, Os:
		return level, nil
	}
	return "", fmt.Errorf("unknown level %q: want 0, 1, 2 or s", name)
}

// ErrTooSlow reports that LLVM's build of a program does not end quickly, so its result is unknown.
var ErrTooSlow = errors.New("the reference build does not end quickly")

// csmithTimeout tells Csmith's programs apart: nearly all end within milliseconds or never.
const csmithTimeout = time.Second

// tooSlow is cached in place of the output of a program that timed out.
const tooSlow = "\x00too slow"

// PeerCommands returns the commands with which LLVM turns the program's IR into the
// stripped module out. They write their other files in the current directory.
func (p Program) PeerCommands(level Level, ir, out string) []Command {
	var commands []Command
	if level != O0 {
		opt := Command{"opt-22", "-passes=internalize,default<" + string(level[1:]) + ">",
			"-internalize-public-api-list=main,__main_void,__main_argc_argv,__original_main,__stack_chk_*",
			ir, "-o", "peer.bc"}
		if level == Os {
			opt = opt.With("-force-attribute=optsize") // as clang -Os does; most passes look only at this
		}
		commands, ir = append(commands, opt), "peer.bc"
	}
	codegen := level
	if level == Os {
		codegen = O2 // llc has no -Os
	}
	commands = append(commands,
		Command{"llc-22", string(codegen), "-filetype=obj", ir, "-o", "peer.o"},
		p.PeerLink("peer.o", out))
	if level == Os {
		// A stripped module no longer says which features it uses; these are clang's defaults.
		commands = append(commands, Command{"wasm-opt", "-Os", out, "-o", out,
			"--enable-bulk-memory", "--enable-multivalue", "--enable-mutable-globals",
			"--enable-nontrapping-float-to-int", "--enable-reference-types", "--enable-sign-ext"})
	}
	return commands
}

// PeerLink returns the command with which wasm-ld turns the program's object into the stripped module out.
func (p Program) PeerLink(object, out string) Command {
	const lib = sysroot + "/lib/wasm32-wasi"
	return Command{"wasm-ld-22", "-s", "--compress-relocations", "--stack-first", "-z", "stack-size=1048576", "-o", out,
		"-L" + lib, lib + "/crt1-command.o", object}.With(p.libraries...).With("-lc", Builtins)
}

// Peer returns the path of the module that [Program.PeerCommands] makes, building it unless it is cached.
func (p Program) Peer(level Level) (string, error) {
	ir, err := p.IR()
	if err != nil {
		return "", err
	}
	packages := []string{
		"llvm-22", "lld-22", "wasi-libc", "libclang-rt-22-dev-wasm32", "libc++-22-dev-wasm32",
		"libc++abi-22-dev-wasm32",
	}
	versions, err := p.corpus.versions(packages)
	if err == nil && level == Os {
		var binaryen string
		binaryen, err = p.corpus.output(Command{"wasm-opt", "--version"})
		versions += binaryen
	}
	if err != nil {
		return "", err
	}
	out := p.Name + string(level) + ".wasm"
	commands := p.PeerCommands(level, ir, out)
	return p.corpus.cached(out, []any{versions, commands}, func(scratch string) error {
		return RunAll(scratch, commands)
	})
}

// peerOutput returns what LLVM's build prints. It runs in V8, because
// LLVM does not avoid the instruction sequences that wazero gets wrong.
func (p Program) peerOutput(level Level, timeout time.Duration) (string, error) {
	peer, err := p.Peer(level)
	if err != nil {
		return "", err
	}
	name := p.Name + ".txt"
	path, err := p.corpus.cached(name, []any{peer, timeout}, func(scratch string) error {
		module, err := os.ReadFile(peer)
		if err != nil {
			return err
		}
		result, err := engines.NodeBaseline.Run(module, timeout)
		switch {
		case errors.Is(err, engines.ErrTimeout):
			result.Stdout = tooSlow
		case err != nil:
			return err
		case result.Status != 0:
			return fmt.Errorf("%s exits with status %d", peer, result.Status)
		}
		return os.WriteFile(filepath.Join(scratch, name), []byte(result.Stdout), 0o666)
	})
	if err != nil {
		return "", err
	}
	output, err := os.ReadFile(path)
	if string(output) == tooSlow {
		return "", ErrTooSlow
	}
	return string(output), err
}

// Check runs a build of the program, and returns an error unless it behaves as expected.
func (p Program) Check(engine engines.Engine, module []byte, timeout time.Duration) (engines.Result, error) {
	result, err := engine.Run(module, timeout)
	if err != nil {
		return result, fmt.Errorf("in %s: %w", engine, err)
	}
	if result.Status != 0 {
		return result, fmt.Errorf("in %s: exit status %d", engine, result.Status)
	}
	if p.Expected == nil {
		return result, nil
	}
	want, err := p.Expected()
	if err == nil && result.Stdout != want {
		err = fmt.Errorf("in %s: printed %.300q, want %.300q", engine, result.Stdout, want)
	}
	return result, err
}
