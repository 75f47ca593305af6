package wasi

import (
	"errors"
	"io"
	"math"
)

// seeker returns nil if d has no position.
func (d *descriptor) seeker() io.Seeker {
	seeker, _ := d.file.(io.Seeker)
	if d.waits {
		return nil
	}
	return seeker
}

func (s *System) seekable(fd number) *descriptor {
	d := s.descriptor(fd)
	if d.tree != nil {
		panic(errIsDir)
	} else if d.seeker() == nil {
		panic(errSPipe)
	}
	return d
}

func toOffset(n uint64) int64 {
	if n > math.MaxInt64 {
		panic(errInval)
	}
	return int64(n)
}

func (s *System) fdSeek(fd number, offset uint64, whence uint32, result address) error {
	d, out := s.seekable(fd), s.bytes(result, 8)
	if whence > io.SeekEnd {
		return errInval
	}
	position, err := d.seeker().Seek(int64(offset), int(whence))
	if err == nil {
		le.PutUint64(out, uint64(position))
	}
	return err
}

func (s *System) fdTell(fd number, result address) error {
	return s.fdSeek(fd, 0, io.SeekCurrent, result)
}

func (s *System) fdRead(fd number, list address, count uint32, result address) error {
	d := s.descriptor(fd)
	if d.tree != nil {
		return errIsDir
	} else if d.reader == nil {
		return errBadF
	}
	into, out := s.vectors(list, count), s.bytes(result, 4)
	if !d.waits {
		return s.readAll(d.reader, into, out)
	}
	data, err := s.readStream(d, into.size)
	into.put(data)
	return report(out, len(data), err)
}

func (s *System) fdPread(fd number, list address, count uint32, offset uint64, result address) error {
	d := s.seekable(fd)
	from, ok := d.reader.(io.ReaderAt)
	if d.reader == nil {
		return errBadF
	} else if !ok {
		return errSPipe
	}
	rest := io.NewSectionReader(from, toOffset(offset), math.MaxInt64)
	return s.readAll(rest, s.vectors(list, count), s.bytes(result, 4))
}

// readAll reads from something that does not wait, until the vectors are full or it ends.
func (s *System) readAll(r io.Reader, into *vectors, result []byte) (err error) {
	total := 0
	for into.size > 0 && err == nil {
		var n int
		buffer := s.scratch(into.size)
		if n, err = r.Read(buffer); err == nil {
			err = s.ctx.Err()
		}
		into.put(buffer[:n])
		total += n
	}
	return report(result, total, err)
}

// report stores the count of a read or write. If that got anywhere, the error is left for the next to meet.
func report(result []byte, n int, err error) error {
	if n == 0 && err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	le.PutUint32(result, uint32(n))
	return nil
}

func (s *System) fdWrite(fd number, list address, count uint32, result address) error {
	d := s.descriptor(fd)
	if d.writer == nil {
		return errBadF
	}
	from, out := s.vectors(list, count), s.bytes(result, 4)
	if d.waits {
		return s.writeAll(func(data []byte) (int, error) { return s.writeStream(d, data) }, from, out)
	}
	if d.flags&flagAppend != 0 && !d.hostAppends && d.host != nil {
		if _, err := d.host.Seek(0, io.SeekEnd); err != nil {
			return err
		}
	}
	return s.writeAll(d.writer.Write, from, out)
}

func (s *System) fdPwrite(fd number, list address, count uint32, offset uint64, result address) error {
	d := s.seekable(fd)
	if d.writer == nil {
		return errBadF
	}
	from, out := s.vectors(list, count), s.bytes(result, 4)
	if !d.hostAppends {
		return s.writeAll(io.NewOffsetWriter(d.host, toOffset(offset)).Write, from, out)
	}
	// As on Linux, it goes to the end, and the position stays.
	position, err := d.host.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	err = s.writeAll(d.host.Write, from, out)
	_, seekErr := d.host.Seek(position, io.SeekStart)
	return errors.Join(err, seekErr)
}

func (s *System) writeAll(write func([]byte) (int, error), from *vectors, result []byte) (err error) {
	total := 0
	for from.size > 0 && err == nil {
		var n int
		buffer := s.scratch(from.size)
		from.take(buffer)
		n, err = write(buffer)
		if total += n; n < len(buffer) && err == nil {
			err = io.ErrShortWrite
		} else if s.graceIsOver() {
			err = s.ctx.Err()
		}
	}
	return report(result, total, err)
}
