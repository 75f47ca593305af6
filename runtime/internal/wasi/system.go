// Package wasi is WASI preview 1 for programs that are not trusted.
//
// Every function keeps three rules. It reaches only the streams and directories that the [System] was
// given. It stops waiting or working soon after its context is done. And what it allocates has a bound
// that the program's arguments cannot raise. wazero's own implementation keeps none of them.
package wasi

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// The bounds on what a program can ask for. The first three are those of a usual Linux process.
const (
	maxDescriptors   = 1024
	maxPath          = 4096
	maxVectors       = 1024 // of one read or write
	maxSubscriptions = 4096
	// chunk is the most bytes that are moved between two looks at the context.
	chunk = 64 << 10
)

// Config is what a program sees. A nil Stdin is empty, and a nil Stdout or Stderr discards.
type Config struct {
	Args, Env      []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Mounts         []Mount
}

// A process is what the threads of a program share.
type process struct {
	args, env []string
	// mu is held for all of a call, but while that waits.
	mu          sync.Mutex
	descriptors []*descriptor // by number; nil where closed
	mounts      []tree
	// Holding one of these is a thread's turn at the given streams, which need not be safe for concurrent use.
	reading, writing chan struct{}
}

// A System is the state of one thread of a program. Only one goroutine may use it at a time.
type System struct {
	*process
	buffer   []byte    // all reading and writing goes through it, so that no late call touches memory
	graceEnd time.Time // zero until something asks for it

	// Those of the call in progress.
	ctx    context.Context
	memory []byte
}

// An Exit is the error of proc_exit. It holds the status.
type Exit int32

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int32(e)) }

// New opens the directories of c. The System never closes c's streams, nor changes their modes.
func New(c Config) (*System, error) {
	for _, text := range slices.Concat(c.Args, c.Env) {
		if strings.Contains(text, "\x00") {
			return nil, fmt.Errorf("the argument or environment entry %q contains a NUL", text)
		}
	}
	s := &System{process: &process{
		args: slices.Clone(c.Args), env: slices.Clone(c.Env),
		reading: make(chan struct{}, 1), writing: make(chan struct{}, 1),
	}}
	s.descriptors = []*descriptor{inputStream(c.Stdin), outputStream(c.Stdout), outputStream(c.Stderr)}
	for _, m := range c.Mounts {
		if err := s.mount(m); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// Thread returns a System for another thread of the same program. It need not be closed.
func (s *System) Thread() *System { return &System{process: s.process} }

// letOthersCall is deferred, with its result, by what waits.
func (s *System) letOthersCall() (resume func()) {
	s.mu.Unlock()
	return s.mu.Lock
}

// Close closes all that the program has open. It may be called again.
func (s *System) Close() (err error) {
	for _, d := range s.descriptors {
		if d != nil {
			err = errors.Join(err, d.close())
		}
	}
	for _, t := range s.mounts {
		err = errors.Join(err, t.Close())
	}
	s.descriptors, s.mounts, s.memory = nil, nil, nil
	return err
}

// Call calls f with the parameters in stack, and leaves its result there.
// An error must end the program: it is an [Exit], or that of ctx.
func (s *System) Call(ctx context.Context, f Func, memory []byte, stack []uint64) error {
	s.ctx, s.memory = ctx, memory
	err := s.catching(f, stack)
	if exit, ok := err.(Exit); ok {
		return exit
	}
	// Output that got through is reported, or else the program's last flush would repeat it.
	if ctx.Err() != nil && (err != nil || !f.writes || s.graceIsOver()) {
		return ctx.Err()
	}
	stack[0] = uint64(errnoOf(err))
	return nil
}

// catching turns a panic with an errno into a result. That is how bad addresses and descriptors are refused.
func (s *System) catching(f Func, params []uint64) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		switch r := recover().(type) {
		case nil:
		case errno:
			err = r
		default:
			panic(r)
		}
	}()
	return f.call(s, params)
}

func (s *System) procExit(status uint32) error { return Exit(status) }

func (s *System) schedYield() error {
	defer s.letOthersCall()()
	runtime.Gosched()
	return nil
}

func (s *System) randomGet(at address, size uint32) error {
	for part := range slices.Chunk(s.bytes(at, uint64(size)), chunk) {
		if s.ctx.Err() != nil {
			return s.ctx.Err()
		}
		rand.Read(part)
	}
	return nil
}

func (s *System) argsGet(list, text address) error          { return s.putStrings(s.args, list, text) }
func (s *System) argsSizesGet(count, size address) error    { return s.putSizes(s.args, count, size) }
func (s *System) environGet(list, text address) error       { return s.putStrings(s.env, list, text) }
func (s *System) environSizesGet(count, size address) error { return s.putSizes(s.env, count, size) }

func (s *System) putSizes(texts []string, count, size address) error {
	total := 0
	for _, text := range texts {
		total += len(text) + 1
	}
	le.PutUint32(s.bytes(count, 4), uint32(len(texts)))
	le.PutUint32(s.bytes(size, 4), uint32(total))
	return nil
}

func (s *System) putStrings(texts []string, list, at address) error {
	pointers := s.bytes(list, 4*uint64(len(texts)))
	for i, text := range texts {
		le.PutUint32(pointers[4*i:], uint32(at))
		at += address(copy(s.bytes(at, uint64(len(text))+1), text+"\x00"))
	}
	return nil
}
