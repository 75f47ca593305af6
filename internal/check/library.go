package check

// The C library, apart from strings and formatting.

import (
	"math"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

// A call is one of a library function.
type call struct {
	*interp.HostCall
	*Process
	name string
}

// A function has a letter for each parameter: i any integer, p a pointer, d a double, f a float.
type function struct {
	params string
	body   func(c call) interp.Value
}

// library is filled by the init function of each file.
var library = map[string]function{}

func define(names, params string, body func(c call) interp.Value) {
	for name := range strings.FieldsSeq(names) {
		library[name] = function{params, body}
	}
}

// Library is an [interp.Config.Host] for the functions that the optimizer knows best. They need no process.
func Library(f *ir.Function) func(*interp.HostCall) interp.Value {
	if !slices.Contains([]string{"malloc", "free", "memcmp", "memcpy", "memmove", "memset", "strlen"}, f.Name) {
		return nil
	}
	return (*Process)(nil).serve(f)
}

func (p *Process) serve(f *ir.Function) func(*interp.HostCall) interp.Value {
	known, ok := library[f.Name]
	if !ok || f.ImportModule != "" {
		return nil
	}
	return func(host *interp.HostCall) interp.Value {
		c := call{host, p, f.Name}
		for i := range len(known.params) {
			if i >= len(host.Types) || letterOf(host.Types[i]) != known.params[i] {
				c.Stop(interp.Undefined, "argument %d of @%s is missing or has the wrong type", i+1, f.Name)
			}
		}
		return known.body(c)
	}
}

func letterOf(t *ir.Type) byte {
	switch {
	case t == ir.Ptr:
		return 'p'
	case t == ir.F32:
		return 'f'
	case t == ir.F64:
		return 'd'
	case t.IsWord():
		return 'i'
	}
	return 0
}

var null = interp.Word(0)

func number[T int | int64](n T) interp.Value { return interp.Word(uint64(n)) }

func (c call) arg(i int) interp.Value { return c.Args[i] }
func (c call) signed(i int) int64     { return c.Types[i].Signed(c.Arg(i)) }

// size reads a size_t. Any that is too large for memory will do for another.
func (c call) size(i int) int64 { return int64(min(c.Arg(i), math.MaxUint32)) }

// product reads a count and a size.
func (c call) product(i int) int64 {
	return int64(min(uint64(c.size(i))*uint64(c.size(i+1)), math.MaxUint32))
}

const heapAlign ir.Align = 4

// allocate returns null for a size that wasm32 cannot serve either.
func (c call) allocate(size int64, align ir.Align) interp.Value {
	if size > math.MaxInt32 {
		return null
	}
	return c.Allocate(size, max(align, heapAlign))
}

func init() {
	define("malloc _Znwm _Znam _Znwj _Znaj", "i", func(c call) interp.Value { return c.allocate(c.size(0), 0) })
	define("aligned_alloc", "ii", func(c call) interp.Value { return c.allocate(c.size(1), ir.AlignOf(c.size(0))) })
	define("posix_memalign", "pii", func(c call) interp.Value {
		const outOfMemory = 48 // WASI's ENOMEM
		p := c.allocate(c.size(2), ir.AlignOf(c.size(1)))
		if p == null {
			return number(outOfMemory)
		}
		c.Store(c.arg(0), ir.Ptr, p)
		return number(0)
	})
	define("calloc", "ii", func(c call) interp.Value {
		p := c.allocate(c.product(0), 0)
		if p != null {
			c.Fill(p, 0, c.product(0))
		}
		return p
	})
	define("realloc", "pi", func(c call) interp.Value {
		p := c.allocate(c.size(1), 0)
		if p != null && c.Arg(0) != 0 {
			c.Copy(p, c.arg(0), min(c.SizeOf(c.arg(0)), c.size(1)), false)
			c.Free(c.arg(0))
		}
		return p
	})
	define("free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj", "p", func(c call) interp.Value {
		if c.Arg(0) != 0 {
			c.Free(c.arg(0))
		}
		return null
	})
	defineProcess()
	defineMath()
	define("qsort", "piip", qsort)
}

func defineProcess() {
	define("exit", "i", func(c call) interp.Value { c.exit(c.HostCall, c.Arg(0)); return null })
	define("_Exit _exit", "i", func(c call) interp.Value { c.Exit(int(c.signed(0))); return null })
	define("abort __cxa_pure_virtual", "", func(c call) interp.Value {
		c.Stop(interp.Trapped, "%s is called", c.name)
		return null
	})
	define("__assert_fail", "p", func(c call) interp.Value {
		c.Stop(interp.Trapped, "assertion failed: %s", c.string(0))
		return null
	})
	define("atexit", "p", func(c call) interp.Value {
		c.atExit = append(c.atExit, exitHandler{function: c.arg(0)})
		return number(0)
	})
	define("__cxa_atexit", "pp", func(c call) interp.Value {
		c.atExit = append(c.atExit, exitHandler{c.arg(0), []interp.Value{c.arg(1)}})
		return number(0)
	})
	define("__cxa_guard_acquire", "p", func(c call) interp.Value { return number(1 - int(c.byteAt(c.arg(0), 0)&1)) })
	define("__cxa_guard_release", "p", func(c call) interp.Value { c.Fill(c.arg(0), 1, 1); return null })
	define("getenv", "p", func(c call) interp.Value {
		for _, setting := range slices.Backward(c.Env) {
			if value, ok := strings.CutPrefix(setting, string(c.string(0))+"="); ok {
				return newString(c.HostCall, []byte(value))
			}
		}
		return null
	})
}

func defineMath() {
	define("abs labs llabs", "i", func(c call) interp.Value {
		if c.Arg(0) == c.Types[0].Mask()>>1+1 {
			c.Stop(interp.Undefined, "%s overflows", c.name)
		}
		return number(max(c.signed(0), -c.signed(0)))
	})
	ops := map[string]ir.Op{
		"fmod": ir.OpFRem, "fmin": ir.OpMinNum, "fmax": ir.OpMaxNum, "rint": ir.OpRoundEven,
		"nearbyint": ir.OpRoundEven, "pow": ir.OpPow, "ldexp": ir.OpLdexp, "scalbn": ir.OpLdexp, "fma": ir.OpFMA,
	}
	for _, run := range [][2]ir.Op{{ir.OpFAbs, ir.OpRound}, {ir.OpSin, ir.OpLog10}} {
		for op := run[0]; op <= run[1]; op++ {
			ops[strings.TrimPrefix(op.String(), "llvm.")] = op
		}
	}
	for name, op := range ops {
		params := strings.ReplaceAll(op.Signature().Params, "j", "i")
		if op == ir.OpFRem {
			params = "ff"
		}
		body := func(c call) interp.Value {
			var x [3]arith.Number
			for i := range len(params) {
				x[i].Word = c.Arg(i)
			}
			o := arith.On(op, c.Types[0])
			result, _ := o.Apply(x[0], x[1], x[2])
			return interp.Word(result.Word)
		}
		define(name+"f", params, body)
		define(name, strings.ReplaceAll(params, "f", "d"), body)
	}
}

var comparator = ir.Func(ir.I32, []*ir.Type{ir.Ptr, ir.Ptr}, false)

// qsort compares the elements where they are, as C requires, and moves them once their order is known.
func qsort(c call) interp.Value {
	base, size := c.arg(0), c.size(2)
	copied := c.Allocate(c.product(1), heapAlign)
	c.Copy(copied, base, c.product(1), false)
	offsets := make([]int64, 0, c.product(1)/max(size, 1))
	for at := int64(0); at < c.product(1); at += size {
		offsets = append(offsets, at)
	}
	slices.SortStableFunc(offsets, func(a, b int64) int {
		order := c.HostCall.Call(c.arg(3), comparator, base.Plus(a), base.Plus(b))
		return int(int32(c.Defined(order, "the result of a comparison for qsort")))
	})
	for i, at := range offsets {
		c.Copy(base.Plus(int64(i)*size), copied.Plus(at), size, false)
	}
	c.Free(copied)
	return null
}
