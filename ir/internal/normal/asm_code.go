package normal

// The control flow, locals and calls of assembly. The operand stack and the locals hold values
// of the IR, and each label has a phi for all of them, which the optimizer thins out.

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// mostJoinedValues bounds the locals of a function times its labels and branches.
const mostJoinedValues = 1 << 20

// stackSetterName is a function of the runtime. One of ours would put the stack pointer back as it returns.
const stackSetterName = "__irwasm_set_stack_pointer"

// code is a function that is being translated.
type code struct {
	*assembler
	locals, stack []*ir.Value
	scopes        []*scope
	dead          bool // nothing reaches the current statement
	mayReturn     bool
	setsStack     bool
	joined        int
}

// A scope is an open block, loop or if, or the function.
type scope struct {
	results   []*ir.Type
	height    int  // of the stack outside
	skipped   bool // it was opened in dead code
	isLoop    bool
	target    *ir.Block   // where branches go; nil until there is one
	phis      []*ir.Value // of target: the locals, and then the results
	otherwise *ir.Block   // of an if that has had no else
	entered   []*ir.Value // the locals for that
}

func (a *assembler) beginCode(f *ir.Function) *code {
	a.Enter(f.NewBlock())
	a.atomics = nil
	return &code{assembler: a}
}

// run translates statements through end_function, or all of inline asm, and returns the rest.
func (c *code) run(list []statement, results []*ir.Type) []statement {
	c.scopes = []*scope{{results: results}}
	for len(list) > 0 && len(c.scopes) > 0 {
		c.at(slicex.Shift(&list))
		if name, isLabel := c.label(); isLabel && strings.HasPrefix(name, ".L") || c.declare() {
			continue
		}
		if !c.nest() && !c.dead && !c.transfer() {
			c.compute()
		}
	}
	if len(c.scopes) > 1 || len(c.scopes) == 1 && c.mayReturn {
		c.refuse("a block or the function does not end")
	} else if len(c.scopes) == 1 {
		c.end()
	}
	return list
}

func (c *code) finish() {
	f := c.Func
	c.completeAtomics()
	f.SortBlocks()
	if c.setsStack && f.Entry().First().Op == ir.OpAlloca {
		c.FailAt(f.Pos, "unsupported asm: it sets the stack pointer, and has an instruction that needs the stack")
	}
	Check(ir.VerifyFunction(c.Module.Module, f))
}

func (c *code) top() *scope { return c.scopes[len(c.scopes)-1] }

func (c *code) push(v *ir.Value) {
	if v.Type != ir.Void {
		c.stack = append(c.stack, v)
	}
}

// pop takes a value of type t, or of any type if t is nil.
func (c *code) pop(t *ir.Type) *ir.Value {
	if len(c.stack) == c.top().height {
		c.refuse("the stack lacks an operand")
	}
	v := slicex.Pop(&c.stack)
	if t != nil && v.Type != t {
		c.refuse("the stack has " + v.Type.String() + " where " + t.String() + " is needed")
	}
	return v
}

func (c *code) popAll(types ...*ir.Type) []*ir.Value {
	values := make([]*ir.Value, len(types))
	for i, t := range slices.Backward(types) {
		values[i] = c.pop(t)
	}
	return values
}

func (c *code) popCondition() *ir.Value { return c.ICmp(ir.NE, c.pop(ir.I32), c.Func.Zero(ir.I32)) }

// nest handles an instruction that opens or closes a scope, and reports whether it is one.
func (c *code) nest() bool {
	switch c.name {
	case "block", "loop", "if":
		c.open()
	case "else":
		if s := c.top(); s.otherwise != nil {
			c.leave(s)
			c.enterElse(s)
		} else if !s.skipped {
			c.refuse("it is not in an if")
		}
	case "end", "end_block", "end_loop", "end_if", "end_function":
		if (c.name == "end_function") != (len(c.scopes) == 1) || len(c.scopes) == 1 && !c.mayReturn {
			c.refuse("it does not match what is open")
		}
		c.end()
	default:
		return false
	}
	return true
}

func (c *code) open() {
	s := &scope{skipped: c.dead, isLoop: c.name == "loop", results: c.types(c.operands)}
	switch {
	case c.dead:
	case s.isLoop:
		c.jump(s)
		c.land(s)
	case c.name == "if":
		then := c.Func.NewBlock()
		s.otherwise, s.entered = c.Func.NewBlock(), slices.Clone(c.locals)
		c.spend()
		c.CondBr(c.popCondition(), then, s.otherwise)
		c.Enter(then)
	}
	s.height, c.scopes = len(c.stack), append(c.scopes, s)
}

func (c *code) enterElse(s *scope) {
	c.Enter(s.otherwise)
	c.locals, c.stack, c.dead, s.otherwise = s.entered, c.stack[:s.height], false, nil
}

// leave comes to the end of a scope, or of its first arm.
func (c *code) leave(s *scope) {
	if c.dead {
		return
	}
	c.stack = append(c.stack, c.popAll(s.results...)...)
	if len(c.stack) != s.height+len(s.results) {
		c.refuse("a value is left on the stack")
	}
	if !s.isLoop {
		c.jump(s)
	}
}

func (c *code) end() {
	s := c.top()
	if c.leave(s); s.otherwise != nil {
		c.enterElse(s)
		c.leave(s)
	}
	if !s.isLoop && s.target != nil {
		c.stack = c.stack[:s.height]
		c.land(s)
	}
	slicex.Pop(&c.scopes)
}

func (c *code) spend() {
	if c.joined += len(c.locals) + 1; c.joined > mostJoinedValues {
		c.refuse("the function has too many locals and branches")
	}
}

// jump ends the block with a branch to the label of s. It leaves the stack as it is.
func (c *code) jump(s *scope) {
	c.spend()
	values := slices.Clone(c.locals)
	if !s.isLoop {
		results := c.popAll(s.results...)
		values, c.stack = append(values, results...), append(c.stack, results...)
	}
	if s.target == nil {
		s.target = c.Func.NewBlock()
		for _, v := range values {
			s.phis = append(s.phis, s.target.NewPhi(v.Type))
		}
	}
	c.Br(s.target)
	for i, v := range values {
		s.phis[i].AddArg(v)
	}
	c.dead = true
}

func (c *code) land(s *scope) {
	c.Enter(s.target)
	c.stack, c.dead = append(c.stack, s.phis[copy(c.locals, s.phis):]...), false
}

// edgeTo returns a new block that jumps to the label at some depth.
func (c *code) edgeTo(depth string) *ir.Block {
	n, from, edge := c.integer(depth), c.Block(), c.Func.NewBlock()
	if n < 0 || n >= int64(len(c.scopes)) || n == int64(len(c.scopes)-1) && !c.mayReturn {
		c.refuse("it branches out of the asm")
	}
	c.Enter(edge)
	c.jump(c.scopes[len(c.scopes)-1-int(n)])
	c.Enter(from)
	return edge
}

// leaveIf branches to a block, or else goes on in a new one.
func (c *code) leaveIf(condition *ir.Value, to *ir.Block) {
	next := c.Func.NewBlock()
	c.CondBr(condition, to, next)
	c.Enter(next)
	c.dead = false
}

func (c *code) trapWhen(condition *ir.Value) {
	trap := ir.AtEnd(c.Func.NewBlock())
	trap.Pos = c.Pos
	trap.Emit(ir.OpTrap, ir.Void)
	trap.Emit(ir.OpUnreachable, ir.Void)
	c.leaveIf(condition, trap.Block())
}

// transfer handles an instruction that moves control or a variable, and reports whether it is one.
func (c *code) transfer() bool {
	switch c.name {
	case "nop":
	case "unreachable":
		c.Emit(ir.OpTrap, ir.Void)
		c.Emit(ir.OpUnreachable, ir.Void)
		c.dead = true
	case "br":
		c.Br(c.edgeTo(c.word(0)))
	case "br_if":
		c.leaveIf(c.popCondition(), c.edgeTo(c.word(0)))
	case "br_table":
		index, depths := c.pop(ir.I32), c.words()
		arms := make([]Arm, max(len(depths)-1, 0))
		for i := range arms {
			arms[i] = Arm{c.Func.Int(ir.I32, int64(i)), c.edgeTo(depths[i])}
		}
		c.Switch(index, c.edgeTo(c.word(len(arms))), arms)
	case "return":
		if !c.mayReturn {
			c.refuse("inline asm cannot return")
		}
		c.jump(c.scopes[0])
	case "call":
		g := c.symbol(c.word(0))
		c.call(c.signatureOf(g), c.Func.Address(g, 0))
	case "call_indirect":
		if table := c.word(0); !strings.HasPrefix(c.operands, "(") && table != "__indirect_function_table" {
			c.refuse("there is no such table")
		}
		c.call(c.signature(), c.Emit(ir.OpIntToPtr, ir.Ptr, c.pop(ir.I32)))
	case "drop":
		c.pop(nil)
	case "select", "i32.select", "i64.select", "f32.select", "f64.select":
		condition, y := c.popCondition(), c.pop(nil)
		c.push(c.Select(condition, c.pop(y.Type), y))
	case ".local":
		if !c.mayReturn || len(c.Func.Blocks) > 1 {
			c.refuse("locals must be declared at the start of a function")
		}
		for _, t := range c.types(c.operands) {
			c.locals = append(c.locals, c.Func.Zero(t))
		}
	case "local.get", "local.set", "local.tee":
		c.local()
	case "global.get":
		c.push(c.getGlobal(c.word(0)))
	case "global.set":
		c.setGlobal(c.word(0))
	default:
		return false
	}
	return true
}

func (c *code) local() {
	n := c.integer(c.word(0))
	if n < 0 || n >= int64(len(c.locals)) {
		c.refuse("there is no such local")
	}
	if c.name != "local.get" {
		c.locals[n] = c.pop(c.locals[n].Type)
	}
	if c.name != "local.set" {
		c.push(c.locals[n])
	}
}

// signatureOf returns what .functype has said of a function, or else the wasm type of its declaration.
func (c *code) signatureOf(g *ir.Global) *ir.Type {
	if sig := c.signatures[g.Name]; sig != nil {
		return sig
	}
	if g.Func == nil || g.Func.Sig.Variadic {
		c.refuse("the callee needs a .functype")
	}
	result, params := g.Func.Sig.Result(), slices.Clone(g.Func.Sig.Params())
	for i, t := range params {
		params[i] = c.wasmType(t)
	}
	if result != ir.Void {
		result = c.wasmType(result)
	}
	return c.FuncType(result, params, false)
}

// call keeps the callee from being inlined, which would give a frame to code that may move the stack.
func (c *code) call(sig *ir.Type, callee *ir.Value) {
	site := c.Site(sig, &ir.Attrs{Func: ir.NoInline | ir.NoBuiltin}, "", ir.TailNone)
	c.push(c.Call(site, callee, c.popAll(sig.Params()...)...))
}

const stackPointerName = "__stack_pointer"

func (c *code) getGlobal(name string) *ir.Value {
	switch name {
	case "__memory_base": // no data is moved
		return c.Func.Zero(ir.I32)
	case "__tls_base":
		return c.Emit(ir.OpPtrToInt, ir.I32, c.forThreads(c.Emit(ir.OpTLSBase, ir.Ptr)))
	case "__tls_size":
		return c.forThreads(c.Emit(ir.OpTLSSize, ir.I32))
	case "__tls_align":
		return c.forThreads(c.Emit(ir.OpTLSAlign, ir.I32))
	case stackPointerName:
		c.fenceIf(true)
		return c.Emit(ir.OpPtrToInt, ir.I32, c.Emit(ir.OpStackSave, ir.Ptr))
	}
	return c.Load(c.globals[name], c.ownGlobal(name), 0)
}

func (c *code) setGlobal(name string) {
	if name != stackPointerName {
		c.Store(c.ownGlobal(name), c.pop(c.globals[name]), 0)
		return
	}
	c.setsStack, c.signatures[stackSetterName] = true, ir.Func(ir.Void, []*ir.Type{ir.I32}, false)
	c.call(c.signatures[stackSetterName], c.Func.Address(c.symbol(stackSetterName), 0))
}

func (c *code) ownGlobal(name string) *ir.Value {
	if c.own[name] == nil {
		c.refuse("a wasm global must be " + stackPointerName + ", or be defined in this file")
	}
	return c.Func.Address(c.own[name], 0)
}
