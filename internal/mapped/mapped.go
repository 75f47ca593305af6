// Package mapped reads large files of which little is needed, such as archives.
package mapped

import (
	"errors"
	"runtime/debug"
)

// A File is a mapping. Only [Touch] may look at its data.
type File struct{ Data []byte }

// Touch calls read, which may look at a mapping. That faults if the file has shrunk meanwhile.
func Touch(read func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		problem := recover()
		if _, isFault := problem.(interface{ Addr() uintptr }); isFault {
			err = errors.New("the file has changed while it was being read")
		} else if problem != nil {
			panic(problem)
		}
	}()
	read()
	return nil
}
