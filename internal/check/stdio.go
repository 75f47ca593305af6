package check

// The three standard streams.

import (
	"io"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

var endOfFile = number(-1)

// write returns the number of bytes. The error of a failed write to standard output comes when it is flushed.
func (c call) write(stream uint64, data []byte) interp.Value {
	var to io.Writer
	switch stream {
	case stdout:
		to = c.out
	case stderr:
		_ = c.out.Flush() // keeps the two in order
		to = c.Stderr
	default:
		c.Stop(interp.Unsupported, "@%s can only write to stdout and stderr", c.name)
	}
	if n, err := to.Write(data); err == nil {
		return number(n)
	}
	return endOfFile
}

func (c call) read(stream uint64) (b byte, ok bool) {
	if stream != stdin {
		c.Stop(interp.Unsupported, "@%s can only read from stdin", c.name)
	}
	if c.in.Buffered() == 0 {
		_ = c.out.Flush() // shows a prompt
	}
	b, err := c.in.ReadByte()
	return b, err == nil
}

// stream returns the FILE pointer that is argument i or, for a function that has no such argument, the other one.
func (c call) stream(i int, otherwise uint64) uint64 {
	if i < len(library[c.name].params) {
		return c.Arg(i)
	}
	return otherwise
}

func init() {
	putChar := func(c call) interp.Value {
		c.write(c.stream(1, stdout), []byte{byte(c.Arg(0))})
		return interp.Word(uint64(byte(c.Arg(0))))
	}
	getChar := func(c call) interp.Value {
		if b, ok := c.read(c.stream(0, stdin)); ok {
			return interp.Word(uint64(b))
		}
		return endOfFile
	}
	define("putchar", "i", putChar)
	define("fputc putc", "ip", putChar)
	define("getchar", "", getChar)
	define("fgetc getc", "p", getChar)
	define("puts", "p", func(c call) interp.Value { return c.write(stdout, append(c.string(0), '\n')) })
	define("fputs", "pp", func(c call) interp.Value { return c.write(c.Arg(1), c.string(0)) })
	define("fflush", "p", func(c call) interp.Value { return c.write(stderr, nil) })
	define("fwrite", "piip", func(c call) interp.Value {
		var data []byte
		for i := range c.product(1) {
			bits, _ := c.Load(c.arg(0).Plus(i), ir.I8).Bits() // padding may be undef
			data = append(data, byte(bits))
		}
		c.write(c.Arg(3), data)
		return number(min(c.size(2), c.product(1)))
	})
	define("fread", "piip", func(c call) interp.Value {
		var n int64
		for ; n < c.product(1); n++ {
			b, ok := c.read(c.Arg(3))
			if !ok {
				break
			}
			c.Fill(c.arg(0).Plus(n), b, 1)
		}
		return number(n / max(c.size(1), 1))
	})
	define("fgets", "pip", fgets)
	definePrinting()
}

func fgets(c call) interp.Value {
	var line []byte
	for int64(len(line))+1 < c.signed(1) && (len(line) == 0 || line[len(line)-1] != '\n') {
		b, ok := c.read(c.Arg(2))
		if !ok && len(line) == 0 {
			return null
		} else if !ok {
			break
		}
		line = append(line, b)
	}
	putString(c.HostCall, c.arg(0), line)
	return c.arg(0)
}

func definePrinting() {
	// Each function has a twin that takes a va_list.
	both := func(name, params string, deliver func(c call, text []byte)) {
		body := func(c call) interp.Value {
			text := c.format(len(params) - 1)
			deliver(c, text)
			return number(len(text))
		}
		define(name, params, body)
		define("v"+name, params+"p", body)
	}
	both("printf", "p", func(c call, text []byte) { c.write(stdout, text) })
	both("fprintf", "pp", func(c call, text []byte) { c.write(c.Arg(0), text) })
	both("sprintf", "pp", func(c call, text []byte) { putString(c.HostCall, c.arg(0), text) })
	both("snprintf", "pip", func(c call, text []byte) {
		if room := c.size(1); room > 0 {
			putString(c.HostCall, c.arg(0), text[:min(room-1, int64(len(text)))])
		}
	})
}
