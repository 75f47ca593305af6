// Package check interprets a whole program, and reports its first undefined behaviour.
// It serves the common calls of the C library itself, and holds those to the same rules.
package check

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

// Config is what a program can see of the world.
type Config struct {
	Args, Env      []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Process is one run of a program.
type Process struct {
	Config
	module  *ir.Module
	machine *interp.Machine
	in      *bufio.Reader
	out     *bufio.Writer
	atExit  []exitHandler
}

type exitHandler struct {
	function interp.Value
	args     []interp.Value
}

// ErrNoMain is what [Process.Run] returns for a library.
var ErrNoMain = errors.New("the program has no main function")

// The variables of the C library. A FILE pointer is the number of its stream.
const (
	stdin = iota + 1
	stdout
	stderr
)

var variables = map[string]byte{"stdin": stdin, "stdout": stdout, "stderr": stderr, "errno": 0}

// Start gives m the variables of the C library, and runs its constructors.
// Its error, like those of the methods, is an *[interp.Stop] unless the output or irwasm itself failed.
func Start(ctx context.Context, m *ir.Module, cfg Config) (p *Process, err error) {
	for name, value := range variables {
		if g := m.Lookup(name); g != nil && g.Var != nil && g.IsDeclaration() && g.Var.Size > 0 {
			g.Var.Init = &ir.Data{Bytes: []byte{value}}
		}
	}
	p = &Process{Config: cfg, module: m, in: bufio.NewReader(cfg.Stdin), out: bufio.NewWriter(cfg.Stdout)}
	p.machine, err = interp.New(m, interp.Config{Host: p.serve})
	if err != nil {
		return nil, err
	}
	return p, p.do(ctx, func(c *interp.HostCall) {
		for _, s := range byPriority(m.Constructors) {
			c.Call(p.machine.Address(s.Func), procedure)
		}
	})
}

func (p *Process) do(ctx context.Context, work func(*interp.HostCall)) error {
	err := parallel.Guard(func() error { return p.machine.Do(ctx, work) })
	return cmp.Or(p.out.Flush(), err)
}

var procedure = ir.Func(ir.Void, nil, false)

func byPriority(list []ir.Structor) []ir.Structor {
	return slices.SortedStableFunc(slices.Values(list), func(a, b ir.Structor) int {
		return cmp.Compare(a.Priority, b.Priority)
	})
}

// Call calls a function, whose result must be defined.
func (p *Process) Call(ctx context.Context, f *ir.Function, args ...interp.Value) (result uint64, err error) {
	err = p.do(ctx, func(c *interp.HostCall) {
		result = c.Defined(c.Call(p.machine.Address(&f.Global), f.Sig, args...), "the result of @"+f.Name)
	})
	return result, err
}

// Run calls main, and then exit with its result. So it always ends in a Stop.
func (p *Process) Run(ctx context.Context) error {
	main := cmp.Or(p.module.Lookup("__main_argc_argv"), p.module.Lookup("main"), p.module.Lookup("__main_void"))
	if main != nil && main.Alias != nil {
		main = main.Alias.Global
	}
	if main == nil || main.Func == nil || main.IsDeclaration() {
		return ErrNoMain
	}
	return p.do(ctx, func(c *interp.HostCall) {
		args := []interp.Value{interp.Word(uint64(len(p.Args))), stringArray(c, p.Args), stringArray(c, p.Env)}
		types := []*ir.Type{ir.I32, ir.Ptr, ir.Ptr}[:min(len(main.Func.Params), len(args))]
		result := c.Call(p.machine.Address(main), ir.Func(main.Func.Sig.Result(), types, false), args[:len(types)]...)
		p.exit(c, c.Defined(result, "the result of main"))
	})
}

func (p *Process) exit(c *interp.HostCall, status uint64) {
	for len(p.atExit) > 0 {
		h := slicex.Pop(&p.atExit)
		c.Call(h.function, ir.Func(ir.Void, []*ir.Type{ir.Ptr}[:len(h.args)], false), h.args...)
	}
	for _, s := range slices.Backward(byPriority(p.module.Destructors)) {
		c.Call(p.machine.Address(s.Func), procedure)
	}
	c.Exit(int(int32(status)))
}

func stringArray(c *interp.HostCall, list []string) interp.Value {
	size := ir.Ptr.StoreSize()
	array := c.Allocate(size*int64(len(list)+1), heapAlign)
	c.Store(array.Plus(size*int64(len(list))), ir.Ptr, null)
	for i, s := range list {
		c.Store(array.Plus(size*int64(i)), ir.Ptr, newString(c, []byte(s)))
	}
	return array
}
