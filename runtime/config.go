package runtime

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
)

// Config is all of the outside world that a program sees, apart from the
// host's clocks and random numbers. The zero Config gives it nothing more.
type Config struct {
	// Args holds the command line, starting with the program's name.
	Args []string
	// Env holds the environment, as KEY=VALUE.
	Env []string
	// Dirs holds the directories that the program may read and write, as HOST or
	// HOST:GUEST. Symbolic links in them are followed, wherever they lead.
	Dirs []string

	// A nil Stdin is empty; a nil Stdout or Stderr discards what is written.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Imports holds a Go function for each function that the module imports from
	// outside WASI, under "module.name", or just "name" for the module "env".
	// Entries that the module does not import are ignored.
	//
	// Parameters have any type that [Instance.CallInto] could store theirs in: a struct for
	// a struct, a string for a pointer to one. The result is converted as an argument
	// of [Instance.Call] is, but a pointer must be an address. A function may first take
	// a [context.Context], then the calling [*Instance]. It may last return an error,
	// which ends the call.
	Imports map[string]any
}

// moduleConfig turns c into wazero's terms.
func (in *Instance) moduleConfig(c Config) (wazero.ModuleConfig, error) {
	mounts := wazero.NewFSConfig()
	for _, dir := range c.Dirs {
		host, guest := splitDir(dir)
		if info, err := os.Stat(host); err != nil {
			return nil, err
		} else if !info.IsDir() {
			return nil, fmt.Errorf("%s is not a directory", host)
		}
		mounts = mounts.WithDirMount(host, guest)
	}
	stdin := c.Stdin
	if stdin != nil && in.module.interruptible(in.ctx) {
		stdin = interruptibleReader{in, stdin}
	}
	// Instances are nameless so that several can exist at once.
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().
		WithArgs(c.Args...).WithFSConfig(mounts).
		WithStdin(stdin).WithStdout(c.Stdout).WithStderr(c.Stderr).
		WithSysWalltime().WithSysNanotime().WithNanosleep(in.sleep).
		WithOsyield(goruntime.Gosched).WithRandSource(rand.Reader)
	for _, entry := range c.Env {
		key, value, ok := strings.Cut(entry, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("environment entry %q is not KEY=VALUE", entry)
		}
		config = config.WithEnv(key, value)
	}
	return config, nil
}

// splitDir splits HOST[:GUEST]. The colon of a Windows drive belongs to HOST.
func splitDir(dir string) (host, guest string) {
	volume := len(filepath.VolumeName(dir))
	if i := strings.LastIndexByte(dir, ':'); i >= volume {
		return dir[:i], dir[i+1:]
	}
	return dir, filepath.ToSlash(dir[volume:])
}

func (in *Instance) sleep(nanoseconds int64) {
	await(in.ctx, time.After(time.Duration(nanoseconds)))
}

// An interruptibleReader ends a program whose context is done while it waits for input.
// The read that is left behind keeps its goroutine until it returns.
type interruptibleReader struct {
	in *Instance
	r  io.Reader
}

func (r interruptibleReader) Read(p []byte) (int, error) {
	var n int
	buffer := make([]byte, len(p)) // p is the program's memory, which a late read must not touch
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.r.Read(buffer)
		done <- err
	}()
	err := await(r.in.ctx, done)
	return copy(p, buffer[:n]), err
}

// await receives from c on behalf of a running program. If ctx is done first it
// panics, which is how a host function unwinds the program in wazero.
func await[T any](ctx context.Context, c <-chan T) T {
	select {
	case v := <-c:
		return v
	case <-ctx.Done():
		panic(ctx.Err())
	}
}
