package wasi

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
)

// A listing is a place among the entries of a directory, which are read one at a time.
// An entry's cookie is its index.
type listing struct {
	dir    fs.ReadDirFile
	cookie uint64
	// name is that of the entry at the cookie, or "" if it has not been read.
	name string
}

func (l *listing) close() error {
	if l == nil {
		return nil
	}
	return l.dir.Close()
}

// current returns the name of the entry at the cookie, or [io.EOF].
func (l *listing) current() (string, error) {
	switch {
	case l.cookie < 2:
		return ".."[:1+l.cookie], nil
	case l.name == "":
		entries, err := l.dir.ReadDir(1)
		if len(entries) == 0 {
			return "", cmp.Or(err, io.EOF)
		}
		l.name = entries[0].Name()
	}
	return l.name, nil
}

func (d *descriptor) rewind() error {
	file, err := d.tree.open(".", os.O_RDONLY)
	if err != nil {
		return err
	}
	dir, ok := file.(fs.ReadDirFile)
	if !ok {
		return errors.Join(errNotSup, file.Close())
	}
	err, d.listing = d.listing.close(), &listing{dir: dir}
	return err
}

func (s *System) fdReaddir(fd number, at address, size uint32, cookie uint64, result address) error {
	d, room, out := s.descriptor(fd), s.bytes(at, uint64(size)), s.bytes(result, 4)
	if d.tree == nil {
		return errNotDir
	}
	if d.listing == nil || cookie < d.listing.cookie {
		if err := d.rewind(); err != nil {
			return err
		}
	}
	used := 0
	for l := d.listing; used < len(room) && s.ctx.Err() == nil; l.cookie, l.name = l.cookie+1, "" {
		name, err := l.current()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		} else if l.cookie < cookie {
			continue
		}
		entry := d.entry(name, l.cookie+1)
		n := copy(room[used:], entry)
		if used += n; n < len(entry) {
			break // the program asks for this one again
		}
	}
	le.PutUint32(out, uint32(used))
	return nil
}

// entry returns a dirent and its name. The parent is outside the tree, so the directory stands in for it.
func (d *descriptor) entry(name string, next uint64) []byte {
	var (
		serial uint64
		kind   fileType
	)
	known := name
	if name == ".." {
		known = "."
	}
	if info, err := d.tree.Lstat(known); err == nil {
		serial, kind = inode(info, d.pathOf(known)), typeOfMode(info.Mode())
	}
	entry := le.AppendUint64(le.AppendUint64(nil, next), serial)
	return append(le.AppendUint32(le.AppendUint32(entry, uint32(len(name))), uint32(kind)), name...)
}
