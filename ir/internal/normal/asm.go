package normal

// Wasm assembly, in LLVM's syntax, is translated to IR once all globals are known. So it is checked,
// optimized and printed like any other code. Each inline asm becomes a call of a function of its own.
//
//	%r = call i32 asm "local.get $1; i32.clz; local.set $0", "=r,r"(i32 %x)   =>   %r = call i32 @f.asm(i32 %x)
//
// This file has the statements and operands, asm_module.go the directives, and asm_code.go the instructions.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// An inlineAsm is a call that lacks its callee until the module is finished.
type inlineAsm struct {
	call              *ir.Value
	code, constraints string
}

// A statement is a label with its colon, a directive or an instruction.
type statement struct {
	name, operands string
	pos            ir.Pos
}

// AddAsm adds some lines of module-level assembly. It must not run concurrently with anything.
func (m *Module) AddAsm(text string, pos ir.Pos) { m.asm = appendStatements(m.asm, text, pos) }

// appendStatements splits text at newlines, semicolons and labels, and leaves out comments.
func appendStatements(list []statement, text string, pos ir.Pos) []statement {
	var line []byte
	flush := func() {
		if s := strings.TrimSpace(string(line)); s != "" {
			end := strings.IndexAny(s+" ", " \t")
			list = append(list, statement{s[:end], strings.TrimSpace(s[end:]), pos})
		}
		line = line[:0]
	}
	inFirstWord := true
	for text != "" {
		n := 1
		switch c := text[0]; {
		case c == '"':
			for ; n < len(text) && text[n] != '"'; n++ {
				if text[n] == '\\' {
					n++
				}
			}
			n = min(n+1, len(text))
			line = append(line, text[:n]...)
		case c == '#', strings.HasPrefix(text, "//"):
			comment, _, _ := strings.Cut(text, "\n")
			n = len(comment)
		case strings.HasPrefix(text, "/*"):
			_, rest, _ := strings.Cut(text[2:], "*/")
			n = len(text) - len(rest)
		case c == ':' && inFirstWord:
			line = append(line, c)
			flush()
		case c == '\n', c == ';':
			flush()
			inFirstWord = true
		case c > ' ':
			line = append(line, c)
		case len(line) > 0:
			line, inFirstWord = append(line, ' '), false
		}
		text = text[n:]
	}
	flush()
	return list
}

// words splits the operands at spaces, commas and brackets.
func (s statement) words() []string {
	return strings.FieldsFunc(s.operands, func(c rune) bool { return strings.ContainsRune(" ,(){}", c) })
}

// word returns an operand without its quotes, or "".
func (s statement) word(i int) string {
	if words := s.words(); i < len(words) {
		return strings.Trim(words[i], `"`)
	}
	return ""
}

// An assembler holds what the assembly of one module has declared.
type assembler struct {
	*Builder
	statement                        // the current one
	signatures map[string]*ir.Type   // by .functype
	globals    map[string]*ir.Type   // by .globaltype
	own        map[string]*ir.Global // the wasm globals that are defined here, as variables
}

func (a *assembler) at(s statement) { a.statement, a.Pos = s, s.pos }

func (a *assembler) refuse(reason string) {
	a.Fail("unsupported asm %q: %s", strings.TrimSpace(a.name+" "+a.operands), reason)
}

func (m *Module) isForWasm() bool {
	return m.host == nil && (m.Triple == "" || strings.HasPrefix(m.Triple, "wasm32"))
}

// assemble translates all the assembly of the module.
func (m *Module) assemble() {
	if len(m.asm)+len(m.inlineAsm) == 0 {
		return
	}
	if !m.isForWasm() {
		m.FailAt(m.asm[0].pos, "unsupported module-level asm for another target than wasm")
	}
	a := &assembler{
		Builder: m.NewBuilder(), signatures: map[string]*ir.Type{}, globals: map[string]*ir.Type{},
		own: map[string]*ir.Global{},
	}
	a.moduleLevel(m.asm)
	reached := slices.DeleteFunc(m.inlineAsm, func(x inlineAsm) bool { return x.call.Op != ir.OpCall })
	slices.SortFunc(reached, func(x, y inlineAsm) int {
		return cmp.Or(cmp.Compare(x.call.Block.Func.Index, y.call.Block.Func.Index), cmp.Compare(x.call.ID, y.call.ID))
	})
	for _, x := range reached {
		a.outline(x)
	}
}

// Asm inserts a call of inline assembly. A void call gives nil.
func (b *Builder) Asm(code, constraints string, result *ir.Type, args []*ir.Value) *ir.Value {
	if len(appendStatements(nil, code, 0)) == 0 {
		return b.emptyAsm(constraints, result, args)
	}
	if !b.isForWasm() {
		b.Fail("unsupported inline asm %q: for another target than wasm, only empty asm can be compiled", code)
	}
	params := make([]*ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type
	}
	site := b.Site(b.FuncType(result, params, false), ir.NoAttrs, "", ir.TailNone)
	call := b.Call(site, b.Func.Poison(ir.Ptr), args...)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.inlineAsm = append(b.inlineAsm, inlineAsm{call, code, constraints}); result == ir.Void {
		return nil
	}
	return call
}

func (a *assembler) outline(x inlineAsm) {
	caller, site := x.call.Block.Func, x.call.Aux.(*ir.CallSite)
	f := a.NewFunction(caller.Name+".asm", site.Sig)
	f.Linkage, f.Pos, f.Attrs = ir.Internal, x.call.Pos, &ir.Attrs{Func: ir.AlwaysInline}
	x.call.SetArg(0, caller.Address(&f.Global, 0))
	a.at(statement{operands: x.constraints, pos: f.Pos})
	c := a.beginCode(f)

	outputs := []*ir.Type{f.Sig.Result()}
	if outputs[0].Kind == ir.KindStruct {
		outputs = outputs[0].Fields
	} else if outputs[0] == ir.Void {
		outputs = nil
	}
	operands := c.bindOperands(x, outputs)
	c.fenceIf(strings.Contains(x.constraints, "~{memory}"))
	if rest := c.run(appendStatements(nil, c.substitute(x.code, operands), f.Pos), nil); len(rest) > 0 {
		a.at(rest[0])
		a.refuse("it follows the end of the function")
	}
	if !c.dead {
		c.fenceIf(strings.Contains(x.constraints, "~{memory}"))
		c.returnOutputs(outputs)
	}
	c.finish()
}

func (c *code) fenceIf(needed bool) {
	if needed {
		c.Emit(ir.OpBarrier, ir.Void)
	}
}

// bindOperands makes a local for each operand in a register, the outputs first. It returns the text of each operand.
func (c *code) bindOperands(x inlineAsm, outputs []*ir.Type) (operands []string) {
	addLocal := func(v *ir.Value) {
		operands, c.locals = append(operands, strconv.Itoa(len(c.locals))), append(c.locals, v)
	}
	inputs := 0
	for constraint := range strings.SplitSeq(x.constraints, ",") {
		if constraint == "" || constraint[0] == '~' {
			continue
		}
		if constraint[0] == '=' {
			if strings.Trim(constraint, "=&") != "r" || inputs > 0 || len(operands) == len(outputs) {
				c.refuse("an output must have the constraint r, and be a part of the result")
			}
			addLocal(c.Func.Zero(c.wasmType(outputs[len(operands)])))
			continue
		}
		if inputs++; inputs > len(c.Func.Params) || len(operands) < len(outputs) {
			break
		}
		arg, param := x.call.Arg(inputs), c.Func.Params[inputs-1]
		switch tied, err := strconv.Atoi(constraint); {
		case err == nil && uint(tied) < uint(len(outputs)):
			c.locals[tied] = c.asmOutput(param, c.locals[tied].Type)
			operands = append(operands, operands[tied])
		case strings.Contains(constraint, "*"):
			c.refuse("an operand cannot be in memory")
		case strings.Contains(constraint, "r"):
			addLocal(c.asmOutput(param, c.wasmType(param.Type)))
		case arg.IsWordConst():
			operands = append(operands, strconv.FormatInt(arg.Int(), 10))
		case arg.Op == ir.OpGlobal && arg.Imm == 0:
			operands = append(operands, arg.Global().Name)
		case arg.Op == ir.OpGlobal:
			operands = append(operands, arg.Global().Name+"+"+strconv.Itoa(int(int32(arg.Imm))))
		default:
			c.refuse("an input must have the constraint r, or be a constant")
		}
	}
	if len(operands) != len(outputs)+len(c.Func.Params) || inputs != len(c.Func.Params) {
		c.refuse("the constraints do not match the arguments and the result")
	}
	return operands
}

func (c *code) returnOutputs(outputs []*ir.Type) {
	switch t := c.Func.Sig.Result(); {
	case t == ir.Void:
		c.Ret()
	case t.Kind != ir.KindStruct:
		c.Ret(c.asmOutput(c.locals[0], t))
	default:
		all := c.Func.Zero(t)
		for i, part := range outputs {
			all = c.Insert(all, c.asmOutput(c.locals[i], part), int64(i))
		}
		c.Ret(all)
	}
}

// wasmType returns the type of the local that holds a t.
func (a *assembler) wasmType(t *ir.Type) *ir.Type {
	switch {
	case t == ir.F32, t == ir.F64:
		return t
	case !t.IsWord():
		a.refuse("no local can hold a value of type " + t.String())
	case t.Bits > 32:
		return ir.I64
	}
	return ir.I32
}

// substitute replaces $N, ${N} and ${N:modifier} by the text of operand N, and $$ by $.
func (a *assembler) substitute(template string, operands []string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "$")
		if out.WriteString(before); !found {
			return out.String()
		}
		template = strings.TrimLeft(rest, "0123456789")
		number := rest[:len(rest)-len(template)]
		if inner, ok := strings.CutPrefix(rest, "{"); ok {
			number, template, _ = strings.Cut(inner, "}")
			number, _, _ = strings.Cut(number, ":")
		}
		if n, err := strconv.Atoi(number); err == nil && uint(n) < uint(len(operands)) {
			out.WriteString(operands[n])
		} else if template, found = strings.CutPrefix(rest, "$"); found {
			out.WriteByte('$')
		} else {
			a.Fail("unsupported asm: $%s is no operand", number)
		}
	}
}

var valueTypes = map[string]*ir.Type{"i32": ir.I32, "i64": ir.I64, "f32": ir.F32, "f64": ir.F64}

func (a *assembler) types(list string) (types []*ir.Type) {
	for _, name := range (statement{operands: list}).words() {
		if types = append(types, valueTypes[name]); valueTypes[name] == nil {
			a.refuse("only the types i32, i64, f32 and f64 are supported")
		}
	}
	return types
}

// signature reads the (params) -> (results) that end the operands.
func (a *assembler) signature() *ir.Type {
	_, text, _ := strings.Cut(a.operands, "(")
	params, results, found := strings.Cut(text, "->")
	types := append(a.types(results), ir.Void)
	if !found || len(types) > 2 {
		a.refuse("expected a signature with at most one result")
	}
	return a.FuncType(types[0], a.types(params), false)
}

func (a *assembler) integer(text string) int64 {
	digits, negative := strings.CutPrefix(text, "-")
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		a.refuse("expected a number")
	}
	if negative {
		return -int64(n)
	}
	return int64(n)
}

// expression reads a number, for which it returns no global, or a symbol plus a number.
func (a *assembler) expression(text string) ir.Address {
	if text == "" || text[0] == '-' || '0' <= text[0] && text[0] <= '9' {
		return ir.Address{Offset: a.integer(text)}
	}
	end := strings.IndexAny(text+"+", "+-")
	address := ir.Address{Global: a.symbol(text[:end])}
	if end < len(text) {
		address.Offset = a.integer(strings.TrimPrefix(text[end:], "+"))
	}
	return address
}

// symbol returns the global of a name, which it declares at first.
func (a *assembler) symbol(name string) *ir.Global {
	if name = strings.Trim(name, `"`); name == "" || name == "." || strings.Contains(name, "@") || IsReserved(name) {
		a.refuse("expected a plain symbol")
	}
	g := a.Lookup(name)
	switch {
	case g != nil:
		return g
	case a.signatures[name] != nil:
		g = &a.NewFunction(name, a.signatures[name]).Global
	default:
		g = &a.NewVariable(name, 0, 0).Global
	}
	g.Pos = a.Pos
	return g
}
