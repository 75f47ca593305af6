package main

// This file decides where the outputs go, and whether they may. replace.go puts them there.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"
)

// An outputFile is one of the files that a build writes.
type outputFile struct {
	path string
	data []byte
	// isOurs is set for a file that the user did not name. It knows those of earlier builds by their content.
	isOurs func(old []byte) bool
}

// writeOutputs writes the files, or leaves all as they were. Only a file that is alone may be a stream.
func writeOutputs(cmd *cobra.Command, files []outputFile, inputs []string) error {
	for _, file := range files {
		if err := cmp.Or(checkNotInput(cmd, file.path, inputs), file.checkOurs()); err != nil {
			return err
		}
	}
	if only := files[0]; len(files) == 1 && isStream(only.path) {
		return cannotWrite(only.path, writeStream(cmd, only.path, only.data))
	}
	ctx, release := holdSignals(cmd.Context())
	defer release()
	return replaceFiles(ctx, files)
}

func checkNotInput(cmd *cobra.Command, output string, inputs []string) error {
	target, err := os.Stat(output)
	if err != nil || output == "-" || !target.Mode().IsRegular() {
		return nil
	}
	for _, path := range inputs {
		input, err := os.Stat(path)
		if stdin, isFile := cmd.InOrStdin().(*os.File); path == "-" && isFile {
			input, err = stdin.Stat()
		}
		if err == nil && os.SameFile(input, target) {
			return usagef("the output %s is also an input; choose another with -o", output)
		}
	}
	return nil
}

func (f outputFile) checkOurs() error {
	if f.isOurs == nil {
		return nil
	}
	if !isStream(f.path) {
		old, err := os.ReadFile(f.path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && (len(old) == 0 || f.isOurs(old)) {
			return nil
		} else if err != nil {
			return cannotWrite(f.path, err)
		}
	}
	return fmt.Errorf("%s is in the way, and irwasm did not write it; remove it, or name another output", f.path)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err)) // that may name a temporary file
}

// isStream reports whether path is written to instead of replaced: a device, a pipe or a descriptor.
func isStream(path string) bool {
	_, descriptor, _ := followLinks(path)
	info, err := os.Stat(path)
	return path == "-" || descriptor >= 0 || err == nil && !info.Mode().IsRegular()
}

func writeStream(cmd *cobra.Command, path string, data []byte) (err error) {
	// To open /dev/stdout again would forget its position, and that it appends.
	switch _, descriptor, _ := followLinks(path); {
	case path == "-" || descriptor == 1:
		_, err = cmd.OutOrStdout().Write(data)
	case descriptor >= 0:
		file := os.NewFile(uintptr(descriptor), path)
		if _, err = file.Write(data); err == nil {
			err = file.Close()
		}
	default:
		err = os.WriteFile(path, data, 0o666)
	}
	return err
}

// followLinks returns the name that path stands for, which need not exist.
// If that is a descriptor of this process, it returns its number too, and otherwise -1.
func followLinks(path string) (target string, descriptor int, err error) {
	const maxLinks = 40
	for range maxLinks {
		dir, name := filepath.Split(path)
		if dir, err = filepath.EvalSymlinks(cmp.Or(dir, ".")); err != nil {
			return "", -1, err
		}
		path = filepath.Join(dir, name)
		holdsDescriptors := dir == "/dev/fd" || dir == fmt.Sprintf("/proc/%d/fd", os.Getpid())
		if n, err := strconv.Atoi(name); err == nil && holdsDescriptors {
			return path, n, nil
		}
		next, err := os.Readlink(path)
		if err != nil {
			return path, -1, nil
		}
		if path = next; !filepath.IsAbs(next) {
			path = dir + string(filepath.Separator) + next // Join would undo a .. that follows a link
		}
	}
	return "", -1, syscall.ELOOP
}
