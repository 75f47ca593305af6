package wasi

import (
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"syscall"
)

// An errno is an error code of WASI.
type errno uint16

func (e errno) Error() string { return "WASI error " + strconv.Itoa(int(e)) }

const (
	errAccess      errno = 2
	errAgain       errno = 6
	errBadF        errno = 8
	errExist       errno = 20
	errFault       errno = 21
	errInval       errno = 28
	errIO          errno = 29
	errIsDir       errno = 31
	errLoop        errno = 32
	errMFile       errno = 33
	errNameTooLong errno = 37
	errNoEnt       errno = 44
	errNoSys       errno = 52
	errNotDir      errno = 54
	errNotSock     errno = 57
	errNotSup      errno = 58
	errPipe        errno = 64
	errROFS        errno = 69
	errSPipe       errno = 70
	errXDev        errno = 75
	errNotCapable  errno = 76
)

var hostErrnos = map[syscall.Errno]errno{
	syscall.EACCES: errAccess, syscall.EAGAIN: errAgain, syscall.EBADF: errBadF, syscall.EBUSY: 10,
	syscall.ECONNRESET: 15, syscall.EDQUOT: 19, syscall.EEXIST: errExist, syscall.EFBIG: 22, syscall.EINVAL: errInval,
	syscall.EISDIR: errIsDir, syscall.ELOOP: errLoop, syscall.EMFILE: errMFile, syscall.EMLINK: 34,
	syscall.ENAMETOOLONG: errNameTooLong, syscall.ENFILE: 41, syscall.ENODEV: 43, syscall.ENOENT: errNoEnt,
	syscall.ENOMEM: 48, syscall.ENOSPC: 51, syscall.ENOTDIR: errNotDir, syscall.ENOTEMPTY: 55, syscall.ENXIO: 60,
	syscall.EOVERFLOW: 61, syscall.EPERM: 63, syscall.EPIPE: errPipe, syscall.EROFS: errROFS, syscall.ESPIPE: errSPipe,
	syscall.EXDEV: errXDev,
}

// errnoOf returns 0 for nil.
func errnoOf(err error) errno {
	if err == nil {
		return 0
	}
	var (
		code errno
		host syscall.Errno
	)
	switch {
	case errors.As(err, &code):
		return code
	case errors.As(err, &host) && hostErrnos[host] != 0:
		return hostErrnos[host]
	case errors.Is(err, fs.ErrNotExist):
		return errNoEnt
	case errors.Is(err, fs.ErrExist):
		return errExist
	case errors.Is(err, fs.ErrPermission):
		return errAccess
	case errors.Is(err, fs.ErrInvalid):
		return errInval
	case errors.Is(err, fs.ErrClosed):
		return errBadF
	case errors.Is(err, errors.ErrUnsupported):
		return errNotSup
	case errors.Is(err, io.ErrClosedPipe):
		return errPipe
	case strings.HasSuffix(err.Error(), "path escapes from parent"): // os.Root does not export this error
		return errNotCapable
	}
	return errIO
}
