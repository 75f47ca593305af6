package main

// A runnable program is two lines of shell, and then a module. Builds can run it as they would a native one.

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const (
	launchCommand = "launch"
	launcherStart = "#!/bin/sh\nexec '"
	launcherEnd   = "' " + launchCommand + ` "$0" "$@"` + "\n"
)

func withLauncher(module []byte) ([]byte, error) {
	self, err := os.Executable()
	return append([]byte(launcherStart+strings.ReplaceAll(self, "'", `'\''`)+launcherEnd), module...), err
}

// withoutLauncher returns the module of a runnable program, and any other data as it is.
func withoutLauncher(data []byte) []byte {
	if bytes.HasPrefix(data, []byte(launcherStart)) {
		if _, module, _ := bytes.Cut(data, []byte(launcherEnd)); wasm.IsWasm(module) {
			return module
		}
	}
	return data
}

// launch gives a program what a native one would have: the environment, and all files.
func launch(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("there is no program to run")
	}
	data, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	module := withoutLauncher(data)
	if len(module) == len(data) {
		return fmt.Errorf("%s: this was not linked with --runnable", args[0])
	}
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir) // so that .. means the same inside
	}
	if err == nil {
		err = os.Setenv("PWD", dir)
	}
	if err != nil {
		return err
	}
	r := runner{config: runtime.Config{Env: os.Environ(), Dirs: []string{"/"}}}
	return r.runModule(cmd, module, args[0], args[1:])
}
