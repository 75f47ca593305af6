package corpus

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// commandTimeout ends a compiler that hangs. LLVM needs about half a minute for the largest program.
const commandTimeout = 5 * time.Minute

// A Command is a program and its arguments.
type Command []string

// With returns c followed by more arguments.
func (c Command) With(args ...string) Command { return slices.Concat(c, args) }

// Run runs c in dir, and returns what it printed on both streams, also if it failed.
func (c Command) Run(dir string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, c[0], c[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		err = fmt.Errorf("did not end in %v", commandTimeout)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", c[0], err, out)
	}
	return string(out), err
}

// RunAll runs commands in dir until one fails.
func RunAll(dir string, commands []Command) error {
	for _, c := range commands {
		if _, err := c.Run(dir); err != nil {
			return err
		}
	}
	return nil
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// String returns c as a shell would take it.
func (c Command) String() string {
	words := slices.Clone(c)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// Irwasm returns the irwasm command at path, or if path is empty builds this checkout's into dir.
func Irwasm(path, dir string) (Command, error) {
	if path == "" {
		path = filepath.Join(dir, "irwasm")
		_, err := Command{"go", "build", "-o", path, "github.com/irwasm/irwasm/cmd/irwasm"}.Run("")
		return Command{path}, err
	}
	path, err := exec.LookPath(path)
	if err != nil {
		return nil, err
	}
	path, err = filepath.Abs(path)
	return Command{path}, err
}
