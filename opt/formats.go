package opt

// Calls of the printf family whose formats need no interpreter.

import (
	"bytes"

	"github.com/irwasm/irwasm/ir"
)

// simplifyFormats replaces the calls that print only fixed text, one string or one character.
func (o *optimizer) simplifyFormats() {
	var callers *ir.Callers
	for _, family := range [...]struct {
		name    string
		format  int
		rewrite func(*formatCall) *ir.Value
	}{
		{"printf", 0, (*formatCall).toOutput}, {"fprintf", 1, (*formatCall).toStream},
		{"sprintf", 1, (*formatCall).toBuffer}, {"snprintf", 2, (*formatCall).toBoundedBuffer},
	} {
		g := o.m.Lookup(family.name)
		if g == nil || !o.library[g.Func] {
			continue
		}
		if callers == nil {
			callers = o.m.FindCallers(o.Pool)
		}
		for _, v := range callers.Of(g.Func) {
			p := formatCall{optimizer: o, Call: v.Call(), b: ir.Before(v)}
			if v.Op != ir.OpCall || p.Has(ir.NoBuiltin) || p.Tail == ir.TailMust || !p.read(family.format) {
				continue
			}
			if result := family.rewrite(&p); result != nil {
				v.Replace(result)
			}
		}
	}
}

// A formatCall prints a string or a character, and perhaps a newline. A rewrite returns its result, or nil.
type formatCall struct {
	*optimizer
	ir.Call
	b                 ir.Builder
	text, character   *ir.Value // one of them
	fixed             []byte    // what text holds, if isFixed
	isFixed, endsLine bool
}

func (p *formatCall) read(format int) bool {
	text, ok := cString(p.Arg(format))
	last, takesOne := p.Arg(p.NumArgs()-1), p.NumArgs() == format+2
	switch conversion, endsLine := bytes.CutSuffix(text, []byte("\n")); {
	case !ok:
		return false
	case !bytes.Contains(text, []byte("%")):
		p.text, p.fixed, p.isFixed = p.Arg(format), text, true
	case string(conversion) == "%s" && takesOne && last.Type == ir.Ptr &&
		p.ArgPassing(format+1) == ir.ByPointer:
		p.text, p.endsLine = last, endsLine
	case string(text) == "%c" && takesOne && last.Type == ir.I32:
		p.character = last
	default:
		return false
	}
	return true
}

// instead calls a function whose result differs, if nothing uses it.
func (p *formatCall) instead(name string, args ...*ir.Value) *ir.Value {
	if p.Value.IsUsed() || p.standard(name) == nil {
		return nil
	}
	return p.b.CallFunc(p.standard(name), args...)
}

func (p *formatCall) number(n int) *ir.Value { return p.b.Func.Int(ir.I32, int64(n)) }

func (p *formatCall) toOutput() *ir.Value {
	switch line, isLine := bytes.CutSuffix(p.fixed, []byte("\n")); {
	case p.character != nil:
		return p.instead("putchar", p.character)
	case p.endsLine:
		return p.instead("puts", p.text)
	case len(p.fixed) == 1:
		return p.instead("putchar", p.number(int(p.fixed[0])))
	case isLine && !p.Value.IsUsed() && p.standard("puts") != nil:
		text := p.newConstant("line", int64(len(line))+1, 0, &ir.Data{Bytes: bytes.Clone(line)})
		return p.instead("puts", p.b.Func.Address(text, 0))
	}
	return nil
}

func (p *formatCall) toStream() *ir.Value {
	switch stream := p.Arg(0); {
	case p.character != nil:
		return p.instead("fputc", p.character, stream)
	case !p.endsLine:
		return p.instead("fputs", p.text, stream)
	}
	return nil
}

func (p *formatCall) toBuffer() *ir.Value {
	b, to := &p.b, p.Arg(0)
	switch {
	case p.character != nil:
		b.Store(to, b.Cast(ir.OpTrunc, p.character, ir.I8), 0)
		b.Store(b.Field(to, 1), b.Func.Zero(ir.I8), 0)
		return p.number(1)
	case p.isFixed:
		b.MemCopy(to, 0, p.text, 0, int64(len(p.fixed))+1)
		return p.number(len(p.fixed))
	case p.endsLine || p.standard("strlen") == nil:
		return nil
	}
	length := b.CallFunc(p.standard("strlen"), p.text)
	b.Emit(ir.OpMemCopy, ir.Void, to, p.text, b.BinaryInt(ir.OpAdd, length, 1))
	return length
}

// toBoundedBuffer leaves alone a size that POSIX makes an error.
func (p *formatCall) toBoundedBuffer() *ir.Value {
	b, to, size := &p.b, p.Arg(0), p.Arg(1)
	switch {
	case !size.IsWordConst() || size.Int() <= 1 || p.endsLine:
		return nil
	case p.character != nil, p.isFixed && int64(len(p.fixed)) < size.Int():
		return p.toBuffer()
	case p.standard("strlen") == nil:
		return nil
	}
	length := b.CallFunc(p.standard("strlen"), p.text)
	kept := b.BinaryInt(ir.OpUMin, length, size.Int()-1)
	b.Emit(ir.OpMemCopy, ir.Void, to, p.text, kept)
	b.Store(b.PtrAdd(to, kept, 0), b.Func.Zero(ir.I8), 0)
	return length
}
