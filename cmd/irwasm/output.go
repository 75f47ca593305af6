package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"
)

// checkOutput refuses to write over an input.
func checkOutput(output string, inputs []string) error {
	target, err := os.Stat(output)
	for i := 0; err == nil && output != "-" && i < len(inputs); i++ {
		if input, err := os.Stat(inputs[i]); err == nil && input.Mode().IsRegular() && os.SameFile(input, target) {
			return usagef("the output %s is also an input; choose another with -o", output)
		}
	}
	return nil
}

// sourceMapPath returns "" if the module goes to something that has no folder around it.
func sourceMapPath(output string) string {
	if info, err := os.Stat(output); output == "-" || err == nil && !info.Mode().IsRegular() {
		return ""
	}
	return output + ".map"
}

func writeOutput(cmd *cobra.Command, path string, data []byte) error {
	if path == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	err := replaceFile(path, data)
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err // its path may be the temporary one
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// replaceFile leaves at path either all of data or what was there before.
func replaceFile(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a device or a pipe
		return os.WriteFile(path, data, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// An interrupt in the next few milliseconds would leave the temporary file behind.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)

	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".irwasm-%016x", rand.Uint64()))
	err = os.WriteFile(temporary, data, 0o666)
	if err == nil && old != nil {
		err = os.Chmod(temporary, old.Mode().Perm())
	}
	if err == nil && len(interrupts) > 0 {
		err = errors.New("interrupted")
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // it may not exist
	}
	return err
}
