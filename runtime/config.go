package runtime

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/runtime/internal/wasi"
)

// Config is all of the outside world that a program sees, apart from the
// host's clocks and random numbers. The zero Config gives it nothing more.
type Config struct {
	// Args holds the command line, starting with the program's name.
	Args []string
	// Env holds the environment, as KEY=VALUE.
	Env []string
	// Dirs holds the directories that the program may use, as HOST or HOST:GUEST, with :ro after
	// one that it may only read. No path and no symbolic link leads out of them.
	Dirs []string
	// FS holds more directories that it may only read, by the names that they have for it.
	// It reaches whatever they reach: [os.DirFS] follows links anywhere, and [os.Root.FS] does not.
	FS map[string]fs.FS

	// A nil Stdin is empty; a nil Stdout or Stderr discards what is written. None is ever closed.
	//
	// A program that waits for one can be stopped. The wait itself ends too if the stream is an
	// [os.File] on Unix, or has deadlines as a [net.Conn] does. Any other Read or Write that is
	// blocked then keeps a goroutine until it returns.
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
	// which ends the call. The threads of a program may call a function at the same time.
	Imports map[string]any
}

// open opens the directories.
func (c Config) open() (*wasi.System, error) {
	system := wasi.Config{Args: c.Args, Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr}
	places := map[string]int{}
	for _, entry := range c.Env {
		key, _, ok := strings.Cut(entry, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("environment entry %q is not KEY=VALUE", entry)
		}
		if at, repeated := places[key]; repeated {
			system.Env[at] = entry
		} else {
			places[key], system.Env = len(system.Env), append(system.Env, entry)
		}
	}
	for _, dir := range c.Dirs {
		system.Mounts = append(system.Mounts, parseDir(dir))
	}
	for _, guest := range slices.Sorted(maps.Keys(c.FS)) {
		if c.FS[guest] == nil {
			return nil, fmt.Errorf("the file system for %s is nil", guest)
		}
		system.Mounts = append(system.Mounts, wasi.Mount{Guest: guest, FS: c.FS[guest]})
	}
	return wasi.New(system)
}

// parseDir reads HOST[:GUEST][:ro]. The colon of a Windows drive belongs to HOST.
func parseDir(dir string) wasi.Mount {
	volume := len(filepath.VolumeName(dir))
	dir, readOnly := strings.CutSuffix(dir, ":ro")
	if i := strings.LastIndexByte(dir, ':'); i >= volume {
		return wasi.Mount{Host: dir[:i], Guest: dir[i+1:], ReadOnly: readOnly}
	}
	return wasi.Mount{Host: dir, Guest: filepath.ToSlash(dir[min(volume, len(dir)):]), ReadOnly: readOnly}
}
