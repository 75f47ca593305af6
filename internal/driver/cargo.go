package driver

// cargo gets irwasm as its linker, and as a wrapper of rustc. Through the wrapper, flags can depend on the
// crate's target and level, and those of the user stay wherever they are set. The linker is part
// of cargo's fingerprints, so a change between cargo and irwasm cargo builds everything again.

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// innerWrapper is set for all that cargo runs. It holds the user's own wrapper of rustc, if any, after a "+".
const innerWrapper = "IRWASM_RUSTC_WRAPPER"

// rustTargets are those that make one module for one thread.
var rustTargets = []string{"wasm32-unknown-unknown", "wasm32-wasip1", "wasm32v1-none"}

// Cargo runs cargo.
func (d Driver) Cargo(ctx context.Context, args []string) error {
	cargo, err := exec.LookPath("cargo")
	if err != nil {
		return errors.New("cannot find cargo: install Rust, and run `rustup target add wasm32-unknown-unknown`")
	}
	env := []string{"RUSTC_WRAPPER=" + d.Self}
	if !UnderCargo() {
		env = append(env, innerWrapper+"=+"+os.Getenv("RUSTC_WRAPPER"))
	}
	for _, target := range rustTargets {
		env = append(env, "CARGO_TARGET_"+strings.ToUpper(strings.ReplaceAll(target, "-", "_"))+"_LINKER="+d.Self)
	}
	return d.run(ctx, env, cargo, args...)
}

// UnderCargo reports whether this process descends from [Driver.Cargo], and so may be asked to run rustc.
func UnderCargo() bool { return os.Getenv(innerWrapper) != "" }

// Rustc runs a command that cargo has given to its wrapper.
func (d Driver) Rustc(ctx context.Context, command []string) error {
	flags, err := rustcFlags(command[1:])
	if err != nil {
		return err
	}
	// A debug build keeps rustc's linker too, which can link any bitcode that it meets.
	if i := slices.Index(command, "linker="+d.Self); flags == nil && i > 0 && command[i-1] == "-C" {
		command = slices.Delete(command, i-1, i+1)
	}
	if inner := strings.TrimPrefix(os.Getenv(innerWrapper), "+"); inner != "" {
		command = slices.Insert(command, 0, inner)
	}
	return d.run(ctx, nil, command[0], append(command[1:], flags...)...)
}

// rustcFlags returns what to add to the arguments of rustc. A debug build keeps its objects, also
// those of dependencies that it optimizes: to link it again must not mean to compile it again.
func rustcFlags(args []string) ([]string, error) {
	var all []string
	for _, arg := range args {
		path, isFile := strings.CutPrefix(arg, "@")
		if !isFile {
			all = append(all, arg)
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		all = append(all, strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")...)
	}
	settings := map[string]string{"opt-level": "0"}
	for i, arg := range all {
		if i > 0 && all[i-1] == "--target" {
			arg = "--target=" + arg
		} else if i > 0 && all[i-1] == "-C" {
			arg = "-C" + arg
		}
		if key, value, _ := strings.Cut(arg, "="); key == "--target" || strings.HasPrefix(key, "-C") {
			settings[strings.TrimPrefix(key, "-C")] = value
		}
	}
	level := settings["opt-level"]
	if !slices.Contains(rustTargets, settings["--target"]) || level == "0" || settings["debug-assertions"] == "on" {
		return nil, nil
	}
	// Units are for LLVM's threads. Each would hold its own copy of every inline function.
	return []string{
		"-Clinker-plugin-lto", "-Cno-prepopulate-passes", "-Ccodegen-units=1", "-Clink-arg=--lto-O" + level,
	}, nil
}
