// Package corpus supplies the programs that irwasm is tested and measured on:
// benchmarks, GCC's torture suite, Csmith's random programs and generated shapes.
//
// Outside sources come from Debian's packages. What is built from them is kept
// in the user's cache directory, under a hash of all that went into it.
package corpus

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A Corpus is a cache of built files. Any number of goroutines and processes may share one.
type Corpus struct {
	dir  string
	once sync.Map // from key to func() (string, error)
}

// Open returns the corpus in the user's cache directory.
func Open() (*Corpus, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	c := &Corpus{dir: filepath.Join(base, "irwasm", "corpus")}
	return c, os.MkdirAll(c.dir, 0o777)
}

// memoize calls compute once for each key.
func (c *Corpus) memoize(key string, compute func() (string, error)) (string, error) {
	f, _ := c.once.LoadOrStore(key, sync.OnceValues(compute))
	return f.(func() (string, error))()
}

// cached returns the path of the file or folder called name that is made from inputs.
// If there is none yet, create must leave it in the scratch folder that it is given.
// It enters the cache by a rename, so no one sees it half written.
func (c *Corpus) cached(name string, inputs any, create func(scratch string) error) (string, error) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", inputs))
	path := filepath.Join(c.dir, fmt.Sprintf("%x-%s", hash[:8], name))
	return c.memoize(path, func() (_ string, err error) {
		if exists(path) {
			return path, nil
		}
		scratch, err := os.MkdirTemp(c.dir, "scratch-")
		if err != nil {
			return "", err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
		if err := create(scratch); err != nil {
			return "", fmt.Errorf("building %s: %w", name, err)
		}
		// Renaming a folder fails if another process got there first.
		if err := os.Rename(filepath.Join(scratch, name), path); err != nil && !exists(path) {
			return "", err
		}
		return path, nil
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// build returns the path of the file called name that commands make. They may read only
// the files of the Debian packages given, and cached files, whose names cover their content.
func (c *Corpus) build(name string, packages []string, commands ...Command) (string, error) {
	versions, err := c.versions(packages)
	if err != nil {
		return "", err
	}
	return c.cached(name, []any{versions, commands}, func(scratch string) error { return RunAll(scratch, commands) })
}

// versions describes the installed versions of Debian packages.
func (c *Corpus) versions(packages []string) (string, error) {
	versions, err := c.output(
		Command{"dpkg-query", "--show", "--showformat=${db:Status-Status} ${Version}\n"}.With(packages...))
	if err != nil || strings.Count("\n"+versions, "\ninstalled ") < len(packages) {
		return "", fmt.Errorf("these Debian packages must be installed: %s", strings.Join(packages, " "))
	}
	return versions, nil
}

// output returns what a command prints that always prints the same.
func (c *Corpus) output(command Command) (string, error) {
	return c.memoize(command.String(), func() (string, error) { return command.Run("") })
}
