package wasm

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Archive is a static library in the GNU or BSD form of the ar format.
type Archive struct {
	Members []Member
	// Index is the archive's symbol table. It is empty if there is none, and
	// lacks the members whose format the archiver did not know.
	Index []IndexEntry
	// Thin says that the members have no Data. Their names are paths, from the archive's folder.
	Thin bool
}

// A Member is one file in an archive. Its name need not be unique.
type Member struct {
	Name string
	Data []byte

	offset uint64 // of its header, by which the symbol table refers to it
}

// An IndexEntry says which of Archive.Members defines a symbol.
type IndexEntry struct {
	Symbol string
	Member int
}

const (
	archiveMagic = "!<arch>\n"
	thinMagic    = "!<thin>\n"

	// A member's header is text in fixed columns.
	memberNameEnd    = 16
	memberSizeStart  = 48
	memberSizeEnd    = 58
	memberHeaderSize = 60
	memberHeaderEnd  = "`\n"
)

var errBadIndex = errors.New("the archive's symbol table is malformed")

// IsArchive reports whether data starts like an archive.
func IsArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte(archiveMagic)) || IsThinArchive(data)
}

// IsThinArchive reports whether data starts like an archive that only names its members.
func IsThinArchive(data []byte) bool { return bytes.HasPrefix(data, []byte(thinMagic)) }

// ReadArchive splits an archive into members, which stay slices of data and are not parsed.
func ReadArchive(name string, data []byte) (*Archive, error) {
	a := new(Archive)
	if err := a.read(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

func (a *Archive) read(data []byte) error {
	if !IsArchive(data) {
		return errors.New("not an archive")
	}
	a.Thin = IsThinArchive(data)
	var index Member
	var longNames string
	for pos := len(archiveMagic); pos < len(data); pos += pos & 1 {
		m, err := a.readMember(data, pos)
		if err != nil {
			return err
		}
		pos += memberHeaderSize + len(m.Data)
		if m.Name == "//" {
			longNames = string(m.Data)
			continue
		}
		if !m.isIndex() && !m.expandName(longNames) {
			return fmt.Errorf("the member at offset %d has a malformed name", m.offset)
		}
		if !m.isIndex() {
			a.Members = append(a.Members, m)
		} else if index.Name == "" {
			index = m
		}
	}
	return a.readIndex(index)
}

func (a *Archive) readMember(data []byte, pos int) (Member, error) {
	rest := data[pos:]
	if len(rest) >= memberHeaderSize && string(rest[memberSizeEnd:memberHeaderSize]) == memberHeaderEnd {
		size, err := strconv.Atoi(string(bytes.TrimSpace(rest[memberSizeStart:memberSizeEnd])))
		m := Member{Name: string(bytes.TrimRight(rest[:memberNameEnd], " ")), offset: uint64(pos)}
		if a.Thin && !m.isIndex() && m.Name != "//" {
			size = 0
		}
		if content := rest[memberHeaderSize:]; err == nil && 0 <= size && size <= len(content) {
			m.Data = content[:size:size]
			return m, nil
		}
	}
	return Member{}, fmt.Errorf("the member at offset %d is truncated or malformed", pos)
}

func (m *Member) isIndex() bool {
	return m.Name == "/" || m.Name == "/SYM64/" || strings.HasPrefix(m.Name, "__.SYMDEF")
}

// maxLongName bounds the search for the end of a name, which many members may share.
const maxLongName = 4096

// expandName replaces the header's name field by the name it stands for: BSD puts
// a long name before the content, and GNU in a table.
func (m *Member) expandName(longNames string) bool {
	if digits, ok := strings.CutPrefix(m.Name, "#1/"); ok && digits != "" {
		n, err := strconv.Atoi(digits)
		if err != nil || n < 0 || n > len(m.Data) {
			return false
		}
		m.Name, m.Data = string(bytes.TrimRight(m.Data[:n], "\x00")), m.Data[n:]
		return true
	}
	if digits, ok := strings.CutPrefix(m.Name, "/"); ok {
		n, err := strconv.Atoi(digits)
		if err != nil || n < 0 || n > len(longNames) {
			return false
		}
		m.Name = longNames[n:min(n+maxLongName, len(longNames))]
		if end := strings.IndexAny(m.Name, "\n\x00"); end >= 0 {
			m.Name = m.Name[:end]
		}
	}
	m.Name = strings.TrimSuffix(m.Name, "/")
	return true
}

func (a *Archive) readIndex(index Member) error {
	switch {
	case len(index.Data) == 0:
		return nil
	case index.Name == "/":
		return a.readGNUIndex(index.Data, 4)
	case index.Name == "/SYM64/":
		return a.readGNUIndex(index.Data, 8)
	case strings.HasPrefix(index.Name, "__.SYMDEF_64"):
		return a.readBSDIndex(index.Data, 8)
	}
	return a.readBSDIndex(index.Data, 4)
}

// word returns the i'th integer of b, which holds integers of the given size.
func word(order binary.ByteOrder, b []byte, size, i int) uint64 {
	if size == 4 {
		return uint64(order.Uint32(b[i*size:]))
	}
	return order.Uint64(b[i*size:])
}

// readGNUIndex reads a count, that many member offsets, and as many names.
func (a *Archive) readGNUIndex(b []byte, size int) error {
	if len(b) < size || word(binary.BigEndian, b, size, 0) >= uint64(len(b)/size) {
		return errBadIndex
	}
	count := int(word(binary.BigEndian, b, size, 0))
	names := string(b[(1+count)*size:])
	a.Index = make([]IndexEntry, 0, count)
	for i := range count {
		name, rest, ok := strings.Cut(names, "\x00")
		if !ok || !a.addEntry(name, word(binary.BigEndian, b, size, 1+i)) {
			return errBadIndex
		}
		names = rest
	}
	return nil
}

// readBSDIndex reads a byte count, pairs of name and member offsets, another byte count, and the names.
func (a *Archive) readBSDIndex(b []byte, size int) error {
	if len(b) < 2*size || word(binary.LittleEndian, b, size, 0) > uint64(len(b)-2*size) {
		return errBadIndex
	}
	count := int(word(binary.LittleEndian, b, size, 0)) / (2 * size)
	names := string(b[(2+2*count)*size:])
	a.Index = make([]IndexEntry, 0, count)
	room := len(names) // names do not overlap, so their lengths add up to no more than this
	for i := range count {
		start := min(word(binary.LittleEndian, b, size, 1+2*i), uint64(len(names)))
		name, _, ok := strings.Cut(names[start:], "\x00")
		room -= len(name)
		if !ok || room < 0 || !a.addEntry(name, word(binary.LittleEndian, b, size, 2+2*i)) {
			return errBadIndex
		}
	}
	return nil
}

// addEntry adds a symbol to the index, and reports whether a member starts at offset.
func (a *Archive) addEntry(symbol string, offset uint64) bool {
	var member int
	if n := len(a.Index); n > 0 {
		member = a.Index[n-1].Member // most often the same
	}
	if member >= len(a.Members) || a.Members[member].offset != offset {
		var found bool
		member, found = slices.BinarySearchFunc(a.Members, offset, func(m Member, offset uint64) int {
			return cmp.Compare(m.offset, offset)
		})
		if !found {
			return false
		}
	}
	a.Index = append(a.Index, IndexEntry{symbol, member})
	return true
}
