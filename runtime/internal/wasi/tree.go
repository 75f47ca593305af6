package wasi

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
)

// A Mount is a directory that the program knows by the name Guest.
type Mount struct {
	Guest string
	// FS is its content, which is read-only. If that is nil, it is the host's directory Host.
	FS       fs.FS
	Host     string
	ReadOnly bool
}

// mount replaces an earlier mount of the same name.
func (s *System) mount(m Mount) error {
	var t tree = fsTree{m.FS, "."}
	if m.FS == nil {
		if info, err := os.Stat(m.Host); err == nil && !info.IsDir() { // to open a FIFO would wait
			return fmt.Errorf("%s is not a directory", m.Host)
		}
		root, err := os.OpenRoot(m.Host)
		if err != nil {
			return err
		}
		t = hostTree{root, m.ReadOnly}
	}
	s.mounts = append(s.mounts, t)
	d := &descriptor{kind: directory, given: true, tree: t, name: m.Guest, mount: t, path: "."}
	plain := func(name string) string { return path.Clean("./" + name) }
	if plain(d.name) == "." {
		d.name = "/"
	}
	same := func(other *descriptor) bool { return other.name != "" && plain(other.name) == plain(d.name) }
	if fd := slices.IndexFunc(s.descriptors, same); fd >= 0 {
		s.descriptors[fd] = d
	} else {
		s.descriptors = append(s.descriptors, d)
	}
	return nil
}

// A tree is a directory with all that is below it. No name leads out of it.
type tree interface {
	open(name string, flags int) (fs.File, error)
	subtree(name string) (tree, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	Close() error
}

// writable returns the means to change t.
func writable(t tree) *os.Root {
	host, ok := t.(hostTree)
	if !ok || host.readOnly {
		panic(errROFS)
	}
	return host.Root
}

// A hostTree is a directory of the host. os.Root follows a path a step at a time, from open
// directory to open directory, so it stays inside even while something else changes the links.
type hostTree struct {
	*os.Root
	readOnly bool
}

func (t hostTree) open(name string, flags int) (fs.File, error) {
	return t.OpenFile(name, flags|openWithoutWaiting, 0o666)
}

func (t hostTree) subtree(name string) (tree, error) {
	root, err := t.OpenRoot(name + "/.") // the dot refuses a FIFO, for which this would wait
	return hostTree{root, t.readOnly}, err
}

// An fsTree is a directory of an [fs.FS].
type fsTree struct {
	fs  fs.FS
	dir string
}

// inTree calls a function of package fs, which takes only clean names.
func inTree[T any](t fsTree, name string, f func(fs.FS, string) (T, error)) (result T, err error) {
	if name = path.Clean(name); !fs.ValidPath(name) {
		return result, errNotCapable
	}
	return f(t.fs, path.Join(t.dir, name))
}

func (t fsTree) open(name string, _ int) (fs.File, error) { return inTree(t, name, fs.FS.Open) }
func (t fsTree) Stat(name string) (fs.FileInfo, error)    { return inTree(t, name, fs.Stat) }
func (t fsTree) Lstat(name string) (fs.FileInfo, error)   { return inTree(t, name, fs.Lstat) }
func (t fsTree) Readlink(name string) (string, error)     { return inTree(t, name, fs.ReadLink) }
func (t fsTree) Close() error                             { return nil }

func (t fsTree) subtree(name string) (tree, error) {
	return inTree(t, name, func(_ fs.FS, dir string) (tree, error) {
		if len(dir) >= maxPath { // links can make a tree endless
			return nil, errNameTooLong
		}
		return fsTree{t.fs, dir}, nil
	})
}

// pathOf returns where in its mount a name in the directory d is, or "" if that is not known.
func (d *descriptor) pathOf(name string) string {
	if d.path == "" || len(d.path)+len(name) >= maxPath {
		return ""
	}
	return path.Join(d.path, name)
}

// stillAtPath fails if d has moved. os.Root can do some things only by name, and only within one root.
func (d *descriptor) stillAtPath() error {
	opened, err := d.stat()
	there, thereErr := d.mount.Stat(d.path)
	if err = errors.Join(err, thereErr); err != nil || !os.SameFile(opened, there) {
		return errNoEnt
	}
	return nil
}
