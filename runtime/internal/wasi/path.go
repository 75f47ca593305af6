package wasi

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// followLink is the one flag of a lookup. Without it, a link at the end of the path stands for itself.
const followLink = 1

// The flags of path_open.
const (
	openCreate = 1 << iota
	openDirectory
	openExclusive
	openTruncate
)

// A place is a name in an open directory.
type place struct {
	dir  *descriptor
	name string
}

func (s *System) place(fd number, at address, size uint32) place {
	d := s.descriptor(fd)
	if d.tree == nil {
		panic(errNotDir)
	}
	return place{d, s.path(at, size)}
}

func (p place) stat(lookup uint32) (fs.FileInfo, error) {
	if lookup&followLink != 0 {
		return p.dir.tree.Stat(p.name)
	}
	return p.dir.tree.Lstat(p.name)
}

func (s *System) pathOpen(
	fd number, lookup uint32, at address, size, how uint32, rights, _ uint64, flags uint32, result address,
) error {
	p, out := s.place(fd, at, size), s.bytes(result, 4)
	s.freeNumber() // which fails before any file is made
	reads, writes := rights&(rightRead|rightReaddir) != 0, rights&rightWrite != 0
	if !reads && !writes { // hand-written programs leave the rights out
		reads, writes = true, how&(openCreate|openTruncate) != 0 || flags&flagAppend != 0
	}
	if how&openDirectory != 0 && how&openCreate != 0 {
		return errInval
	}
	changes := writes || how&(openCreate|openTruncate) != 0
	d := &descriptor{flags: flags & (flagSync<<1 - 1), mount: p.dir.mount, path: p.dir.pathOf(p.name)}
	info, err := p.stat(lookup)
	switch {
	case err != nil && (how&openCreate == 0 || errnoOf(err) != errNoEnt):
	case err == nil && how&openCreate != 0 && how&openExclusive != 0:
		err = errExist
	case err == nil && info.Mode().Type() == fs.ModeSymlink:
		err = errLoop
	case err == nil && info.IsDir() && changes:
		err = errIsDir
	case err == nil && info.IsDir():
		d.kind = directory
		d.tree, err = p.dir.tree.subtree(p.name)
	case how&openDirectory != 0:
		err = errNotDir
	default:
		if changes {
			writable(p.dir.tree)
		}
		isFIFO := err == nil && info.Mode().Type() == fs.ModeNamedPipe
		err = s.openFile(d, p, hostFlags(reads, writes, how, flags), isFIFO && flags&flagNonblock == 0)
	}
	if err != nil {
		return err
	}
	if reads {
		d.reader = d.file
	}
	if writes {
		d.writer, d.hostAppends = d.host, flags&flagAppend != 0
	}
	free := s.freeNumber() // another thread may have opened something while this one waited for a FIFO
	s.descriptors[free] = d
	le.PutUint32(out, uint32(free))
	return nil
}

func hostFlags(reads, writes bool, how, flags uint32) (host int) {
	for _, f := range [...]struct {
		wanted bool
		flag   int
	}{
		{writes && reads, os.O_RDWR},
		{writes && !reads, os.O_WRONLY},
		{writes && flags&flagAppend != 0, os.O_APPEND},
		{how&openCreate != 0, os.O_CREATE},
		{how&openCreate != 0 && how&openExclusive != 0, os.O_EXCL},
		{how&openTruncate != 0, os.O_TRUNC},
		{flags&(flagDataSync|flagReadSync|flagSync) != 0, os.O_SYNC},
	} {
		if f.wanted {
			host |= f.flag
		}
	}
	return host
}

// openFile gives d its file. If asked to, it waits for a FIFO to have a reader.
// The wait for a writer is left to the first read.
func (s *System) openFile(d *descriptor, p place, flags int, awaitsReader bool) error {
	file, err := p.dir.tree.open(p.name, flags)
	for awaitsReader && errors.Is(err, syscall.ENXIO) {
		if err = s.pause(nil, pollInterval); err == nil {
			file, err = p.dir.tree.open(p.name, flags)
		}
	}
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	d.describe(file, info)
	return nil
}

func (s *System) pathFilestatGet(fd number, lookup uint32, at address, size uint32, result address) error {
	p, out := s.place(fd, at, size), s.bytes(result, filestatSize)
	info, err := p.stat(lookup)
	if err == nil {
		putFilestat(out, info, p.dir.pathOf(p.name))
	}
	return err
}

func (s *System) pathFilestatSetTimes(
	fd number, lookup uint32, at address, size uint32, accessed, modified uint64, which uint32,
) error {
	p := s.place(fd, at, size)
	if info, err := p.stat(lookup); err != nil {
		return err
	} else if info.Mode().Type() == fs.ModeSymlink {
		return errNotSup // os.Root would follow it
	}
	return writable(p.dir.tree).Chtimes(p.name, chosenTime(accessed, which), chosenTime(modified, which>>2))
}

func (s *System) fdFilestatSetTimes(fd number, accessed, modified uint64, which uint32) error {
	d := s.descriptor(fd)
	if d.mount == nil {
		return errNotCapable
	}
	root := writable(d.mount)
	if err := d.stillAtPath(); err != nil {
		return err
	}
	return root.Chtimes(d.path, chosenTime(accessed, which), chosenTime(modified, which>>2))
}

// chosenTime returns the zero time for one that is to stay.
func chosenTime(nanoseconds uint64, which uint32) time.Time {
	const given, now = 1, 2
	switch which & (given | now) {
	case given:
		return time.Unix(0, toOffset(nanoseconds))
	case now:
		return time.Now()
	case given | now:
		panic(errInval)
	}
	return time.Time{}
}

func (s *System) pathCreateDirectory(fd number, at address, size uint32) error {
	p := s.place(fd, at, size)
	return writable(p.dir.tree).Mkdir(p.name, 0o777)
}

func (s *System) pathRemoveDirectory(fd number, at address, size uint32) error {
	p := s.place(fd, at, size)
	p.name = p.name[:1] + strings.TrimRight(p.name[1:], "/") // or else a link to a directory would stand for that
	return p.remove(true, errNotDir)
}

func (s *System) pathUnlinkFile(fd number, at address, size uint32) error {
	return s.place(fd, at, size).remove(false, errIsDir)
}

func (p place) remove(isDir bool, otherwise errno) error {
	root := writable(p.dir.tree)
	if info, err := root.Lstat(p.name); err != nil {
		return err
	} else if info.IsDir() != isDir {
		return otherwise
	}
	return root.Remove(p.name)
}

func (s *System) pathReadlink(fd number, at address, size uint32, buffer address, room uint32, result address) error {
	p, into, out := s.place(fd, at, size), s.bytes(buffer, uint64(room)), s.bytes(result, 4)
	target, err := p.dir.tree.Readlink(p.name)
	return report(out, copy(into, filepath.ToSlash(target)), err)
}

// pathSymlink refuses an absolute target, which only the host could follow.
func (s *System) pathSymlink(targetAt address, targetSize uint32, fd number, at address, size uint32) error {
	target, p := s.path(targetAt, targetSize), s.place(fd, at, size)
	if path.IsAbs(filepath.ToSlash(target)) || filepath.VolumeName(target) != "" {
		return errNotCapable
	}
	return writable(p.dir.tree).Symlink(target, p.name)
}

func (s *System) pathLink(
	fromFD number, lookup uint32, fromAt address, fromSize uint32, toFD number, toAt address, toSize uint32,
) error {
	if lookup&followLink != 0 {
		return errInval
	}
	return betweenPlaces(s.place(fromFD, fromAt, fromSize), s.place(toFD, toAt, toSize), (*os.Root).Link)
}

func (s *System) pathRename(
	fromFD number, fromAt address, fromSize uint32, toFD number, toAt address, toSize uint32,
) error {
	return betweenPlaces(s.place(fromFD, fromAt, fromSize), s.place(toFD, toAt, toSize), rename)
}

// rename also replaces an empty directory, as POSIX does and Go does not.
func rename(root *os.Root, from, to string) error {
	err := root.Rename(from, to)
	if !errors.Is(err, syscall.EEXIST) {
		return err
	}
	moved, movedErr := root.Lstat(from)
	replaced, replacedErr := root.Lstat(to)
	switch {
	case movedErr != nil || replacedErr != nil || !replaced.IsDir():
		return err
	case os.SameFile(moved, replaced):
		return nil
	case !moved.IsDir():
		return errIsDir
	}
	if err = root.Remove(to); err != nil {
		return err
	}
	if err = root.Rename(from, to); err != nil {
		return errors.Join(err, root.Mkdir(to, replaced.Mode().Perm()))
	}
	return nil
}

// betweenPlaces calls an operation with a root that holds both places. Each mount is a device of its own.
func betweenPlaces(from, to place, operation func(root *os.Root, from, to string) error) error {
	if from.dir == to.dir {
		return operation(writable(from.dir.tree), from.name, to.name)
	}
	root := writable(to.dir.mount)
	if host, ok := from.dir.mount.(hostTree); !ok || host.Root != root {
		return errXDev
	}
	for _, p := range []place{from, to} {
		if _, err := p.stat(0); errnoOf(err) == errNotCapable {
			return err
		} else if err := p.dir.stillAtPath(); err != nil {
			return err
		}
	}
	return operation(root, from.dir.path+"/"+from.name, to.dir.path+"/"+to.name)
}
