package wasi

import (
	"errors"
	"hash/fnv"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/tetratelabs/wazero/sys"
)

// A number is how the program names a descriptor.
type number uint32

// A descriptor is an open stream, file or directory.
type descriptor struct {
	kind  fileType
	flags uint32
	// given is set for the standard streams and the mounts, which the program does not own.
	given bool

	reader io.Reader // nil unless it may be read
	writer io.Writer // nil unless it may be written
	file   fs.File   // nil for a directory, and for a stream that is no file
	// host is the file again, if it is one of the host's.
	host *os.File
	// waits says that reading or writing may wait for someone else, and that it has no positions.
	waits bool
	// hostAppends says that the host's file was opened for appending, which cannot be undone.
	hostAppends bool

	tree    tree // of a directory
	listing *listing
	name    string // of a mount, for the program

	// mount and path say where it was when it was opened. The path is empty if that is not known.
	mount tree
	path  string
}

type fileType byte

const (
	unknownFile fileType = iota
	blockDevice
	characterDevice
	directory
	regularFile
	_
	streamSocket
	symbolicLink
)

// The flags of a descriptor.
const (
	flagAppend = 1 << iota
	flagDataSync
	flagNonblock
	flagReadSync
	flagSync
)

// Of the rights, only those to read and write are enforced. The others say what would work.
const (
	rightRead    = 1 << 1
	rightSeek    = 1 << 2
	rightTell    = 1 << 5
	rightWrite   = 1 << 6
	rightReaddir = 1 << 14

	allRights       = 1<<28 - 1 // but those of sockets
	fileRights      = 1<<9 - 1 | 0b111<<21 | 1<<27
	directoryRights = allRights &^ (rightRead | rightSeek | rightTell | rightWrite | 1<<8 | 1<<22)
)

func typeOfMode(mode fs.FileMode) fileType {
	switch mode.Type() {
	case 0:
		return regularFile
	case fs.ModeDir:
		return directory
	case fs.ModeSymlink:
		return symbolicLink
	case fs.ModeDevice:
		return blockDevice
	case fs.ModeDevice | fs.ModeCharDevice:
		return characterDevice
	case fs.ModeSocket:
		return streamSocket
	}
	return unknownFile
}

// describe sets what follows from the file.
func (d *descriptor) describe(file fs.File, info fs.FileInfo) {
	d.file, d.kind = file, typeOfMode(info.Mode())
	d.host, _ = file.(*os.File)
	d.waits = d.kind != regularFile && d.kind != blockDevice
	if d.kind == characterDevice { // one that cannot seek is what C calls a terminal
		null, err := os.Stat(os.DevNull)
		d.waits = err != nil || !os.SameFile(info, null)
	}
}

func (d *descriptor) close() error {
	err := d.listing.close()
	switch {
	case d.given:
		return err
	case d.tree != nil:
		return errors.Join(err, d.tree.Close())
	}
	return d.file.Close()
}

func (s *System) descriptor(fd number) *descriptor {
	if uint64(fd) >= uint64(len(s.descriptors)) || s.descriptors[fd] == nil {
		panic(errBadF)
	}
	return s.descriptors[fd]
}

// freeNumber returns the lowest one.
func (s *System) freeNumber() number {
	if fd := slices.Index(s.descriptors, nil); fd >= 0 {
		return number(fd)
	}
	if len(s.descriptors) >= maxDescriptors {
		panic(errMFile)
	}
	s.descriptors = append(s.descriptors, nil)
	return number(len(s.descriptors) - 1)
}

func (s *System) fdClose(fd number) error {
	d := s.descriptor(fd)
	s.descriptors[fd] = nil
	return d.close()
}

func (s *System) fdRenumber(from, to number) error {
	moved, replaced := s.descriptor(from), s.descriptor(to)
	if from == to {
		return nil
	}
	s.descriptors[from], s.descriptors[to] = nil, moved
	return replaced.close()
}

func (s *System) fdFdstatGet(fd number, result address) error {
	d, out := s.descriptor(fd), s.bytes(result, 24)
	rights, inherited := uint64(fileRights), uint64(0)
	if d.reader == nil {
		rights &^= rightRead
	}
	if d.writer == nil {
		rights &^= rightWrite
	}
	if d.seeker() == nil {
		rights &^= rightSeek | rightTell
	}
	if d.tree != nil {
		// A read-only one claims all too. Otherwise wasi-libc would quietly open for reading instead.
		rights, inherited = directoryRights, allRights
	}
	le.PutUint64(out, uint64(d.kind)|uint64(d.flags)<<16)
	le.PutUint64(out[8:], rights)
	le.PutUint64(out[16:], inherited)
	return nil
}

// fdFdstatSetFlags does not touch the host's file, which may be shared. As on Linux, it ignores the sync flags.
func (s *System) fdFdstatSetFlags(fd number, flags uint32) error {
	const settable = flagAppend | flagNonblock
	d := s.descriptor(fd)
	if d.hostAppends && flags&flagAppend == 0 {
		return errNotSup
	}
	d.flags = d.flags&^settable | flags&settable
	return nil
}

func (s *System) fdPrestatGet(fd number, result address) error {
	d := s.descriptor(fd)
	if d.name == "" {
		return errBadF
	}
	le.PutUint64(s.bytes(result, 8), uint64(len(d.name))<<32)
	return nil
}

func (s *System) fdPrestatDirName(fd number, at address, size uint32) error {
	d := s.descriptor(fd)
	if d.name == "" {
		return errBadF
	}
	if copy(s.bytes(at, uint64(size)), d.name) < len(d.name) {
		return errNameTooLong
	}
	return nil
}

// stat is for files and directories.
func (d *descriptor) stat() (fs.FileInfo, error) {
	if d.tree != nil {
		return d.tree.Stat(".")
	}
	return d.file.Stat()
}

func (s *System) fdFilestatGet(fd number, result address) error {
	d, out := s.descriptor(fd), s.bytes(result, filestatSize)
	if d.tree == nil && d.file == nil {
		clear(out)
		return nil
	}
	info, err := d.stat()
	if err == nil {
		putFilestat(out, info, d.path)
	}
	return err
}

const filestatSize = 64

func putFilestat(out []byte, info fs.FileInfo, path string) {
	stat := sys.NewStat_t(info)
	for i, field := range [...]uint64{
		stat.Dev, inode(info, path), uint64(typeOfMode(info.Mode())), stat.Nlink, uint64(stat.Size),
		uint64(max(stat.Atim, 0)), uint64(max(stat.Mtim, 0)), uint64(max(stat.Ctim, 0)),
	} {
		le.PutUint64(out[8*i:], field)
	}
}

// inode makes one up from the path where the host has none, since programs tell files apart by it.
func inode(info fs.FileInfo, path string) uint64 {
	if inode := sys.NewStat_t(info).Ino; inode != 0 {
		return inode
	}
	hash := fnv.New64a()
	hash.Write([]byte(path))
	return hash.Sum64()
}

// resizable returns a file whose size may be set. A standard stream's may not: it may be a log that others wrote.
func (s *System) resizable(fd number, size uint64) *os.File {
	d := s.descriptor(fd)
	if d.writer == nil || d.given || d.kind != regularFile || size > math.MaxInt64 {
		panic(errInval)
	}
	return d.host
}

func (s *System) fdFilestatSetSize(fd number, size uint64) error {
	return s.resizable(fd, size).Truncate(int64(size))
}

// fdAllocate lengthens the file, but reserves no room.
func (s *System) fdAllocate(fd number, offset, length uint64) error {
	end := toOffset(offset) + toOffset(length)
	file := s.resizable(fd, uint64(end))
	info, err := file.Stat()
	if err != nil || info.Size() >= end {
		return err
	}
	return file.Truncate(end)
}

func (s *System) fdAdvise(fd number, _, _ uint64, advice uint32) error {
	const lastAdvice = 5
	if s.descriptor(fd).tree != nil {
		return errBadF
	} else if advice > lastAdvice {
		return errInval
	}
	return nil
}

func (s *System) fdSync(fd number) error {
	d := s.descriptor(fd)
	if t, ok := d.tree.(hostTree); ok {
		file, err := t.Open(".")
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	}
	if d.host != nil {
		return d.host.Sync()
	}
	return nil
}
