package main

import (
	"errors"
	"fmt"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The globals that counting adds, after the module's own. All are i64.
const (
	totalGlobal  = iota // the instructions run so far, exported as "#"
	lengthGlobal        // that of a bulk instruction, for a moment
	firstTally          // then two for each function: what its direct calls have cost, and their number
)

// bytesPerStep is what a bulk instruction moves for the cost of one plain instruction.
const bytesPerStep = 8

// A counter adds counting to a module that irwasm has written.
type counter struct {
	base  uint32 // the number of the module's own globals
	funcs uint32
	out   []byte
}

// withCounters returns a module that counts the instructions that it runs, but for those that only mark
// scopes. It exports the cost of each named function's calls as "#cost NAME", and their number as "#calls NAME".
func withCounters(module []byte) ([]byte, error) {
	outline, err := wasm.ReadOutline(module)
	if err != nil {
		return nil, err
	}
	var c counter
	for _, e := range outline.Imports {
		if e.Kind != wasm.ExternFunc {
			return nil, fmt.Errorf("the import %s is no function", e.Name)
		}
		c.funcs++
	}
	var sections [wasm.TagSection + 1]wasm.Vector
	for id, content := range parts(module[len(wasm.Header):]) {
		r := wasm.NewCodeReader(content)
		sections[id] = wasm.Vector{Count: int(r.Unsigned()), Bytes: content[r.Offset():len(content):len(content)]}
	}
	globals, exports, code := &sections[wasm.GlobalSection], &sections[wasm.ExportSection], &sections[wasm.CodeSection]
	c.base, c.funcs = uint32(globals.Count), c.funcs+uint32(code.Count)
	for range firstTally + 2*c.funcs {
		globals.Add(append(globals.Bytes, byte(wasm.I64), 1, byte(wasm.I64Const), 0, byte(wasm.End)))
	}
	export := func(name string, global uint32) {
		entry := append(wasm.AppendName(exports.Bytes, name), byte(wasm.ExternGlobal))
		exports.Add(wasm.AppendUleb(entry, uint64(c.base+global)))
	}
	export("#", totalGlobal)
	for name, index := range functionNames(outline) {
		export("#cost "+name, firstTally+2*index)
		export("#calls "+name, firstTally+2*index+1)
	}
	r, counted := wasm.NewCodeReader(code.Bytes), []byte(nil)
	for range code.Count {
		if err := c.function(r.Bytes(r.Count())); err != nil {
			return nil, err
		}
		counted = wasm.AppendSized(counted, c.out)
	}
	code.Bytes = counted

	out := []byte(wasm.Header)
	for id, content := range parts(module[len(wasm.Header):]) {
		switch wasm.SectionID(id) {
		case wasm.GlobalSection: // there may be none
		case wasm.ExportSection:
			out = exports.AppendSection(globals.AppendSection(out, wasm.GlobalSection), wasm.ExportSection)
		case wasm.CodeSection:
			out = code.AppendSection(out, wasm.CodeSection)
		default:
			out = wasm.AppendSized(append(out, id), content)
		}
	}
	return out, nil
}

// parts yields the ids and contents of a list of sections or subsections.
func parts(data []byte) func(yield func(byte, []byte) bool) {
	return func(yield func(byte, []byte) bool) {
		r := wasm.NewCodeReader(data)
		for int(r.Offset()) < len(data) && yield(r.Bytes(1)[0], r.Bytes(r.Count())) {
			continue
		}
	}
}

func functionNames(outline *wasm.Outline) map[string]uint32 {
	const functionSubsection = 1
	names := map[string]uint32{}
	for _, custom := range outline.Customs {
		if custom.Name != "name" {
			continue
		}
		for id, content := range parts(custom.Data) {
			if r := wasm.NewCodeReader(content); id == functionSubsection {
				for range r.Count() {
					index := r.Unsigned()
					names[string(r.Bytes(r.Count()))] = index
				}
			}
		}
	}
	return names
}

// function leaves the counting form of body in c.out. A run of instructions is paid for before the one that ends it.
func (c *counter) function(body []byte) error {
	r := wasm.NewCodeReader(body)
	r.Locals(nil)
	c.out = append(c.out[:0], body[:r.Offset()]...)
	var run int64
	pay := func() {
		if run > 0 {
			c.out = wasm.AppendSleb(wasm.I64Const.Append(c.out), run)
			c.addTo(totalGlobal)
		}
		run = 0
	}
	for int(r.Offset()) < len(body) {
		start, op := r.Offset(), r.Opcode()
		index := readImmediates(&r, op)
		run++
		switch op {
		case wasm.Block, wasm.Loop, wasm.TryTable, wasm.Else, wasm.End:
			run--
			pay()
		case wasm.If, wasm.Br, wasm.BrIf, wasm.BrTable, wasm.Return, wasm.CallIndirect:
			pay()
		case wasm.Call:
			pay()
			c.out = append(c.out, byte(wasm.I64Const), 0)
			c.global(wasm.GlobalGet, totalGlobal)
			c.out = wasm.I64Sub.Append(c.out)
			c.addTo(firstTally + 2*index)
		case wasm.MemoryCopy, wasm.MemoryFill:
			c.out = wasm.I64ExtendI32U.Append(c.out)
			c.global(wasm.GlobalSet, lengthGlobal)
			c.global(wasm.GlobalGet, lengthGlobal)
			c.out = append(c.out, byte(wasm.I64Const), bytesPerStep, byte(wasm.I64DivU))
			c.addTo(totalGlobal)
			c.global(wasm.GlobalGet, lengthGlobal)
			c.out = wasm.I32WrapI64.Append(c.out)
		}
		c.out = append(c.out, body[start:r.Offset()]...)
		if op == wasm.Call {
			c.global(wasm.GlobalGet, totalGlobal)
			c.addTo(firstTally + 2*index)
			c.out = append(c.out, byte(wasm.I64Const), 1)
			c.addTo(firstTally + 2*index + 1)
		}
	}
	if !r.OK() {
		return errors.New("a function is malformed")
	}
	return nil
}

func (c *counter) global(op wasm.Opcode, global uint32) {
	c.out = wasm.AppendUleb(op.Append(c.out), uint64(c.base+global))
}

// addTo moves the top of the stack into a sum.
func (c *counter) addTo(global uint32) {
	c.global(wasm.GlobalGet, global)
	c.out = wasm.I64Add.Append(c.out)
	c.global(wasm.GlobalSet, global)
}

// fixedBytes is the length of the immediates that are no LEB.
var fixedBytes = map[wasm.Imm]int{
	wasm.ImmF32: 4, wasm.ImmF64: 8, wasm.ImmV128: 16, wasm.ImmShuffle: 16, wasm.ImmLane: 1, wasm.ImmMemArgLane: 1,
}

// readImmediates passes over what follows op, and returns the index if that is all.
func readImmediates(r *wasm.CodeReader, op wasm.Opcode) uint32 {
	numbers := 0
	switch op.Imm() {
	case wasm.ImmNone, wasm.ImmF32, wasm.ImmF64, wasm.ImmV128, wasm.ImmShuffle, wasm.ImmLane:
	case wasm.ImmBlock, wasm.ImmI32, wasm.ImmI64:
		numbers = 1
	case wasm.ImmTypeTable, wasm.ImmTwoTables, wasm.ImmElemTable, wasm.ImmTwoMemories, wasm.ImmDataMemory,
		wasm.ImmMemArg, wasm.ImmMemArgLane:
		numbers = 2
	case wasm.ImmLabels:
		numbers = r.Count() + 1
	case wasm.ImmValTypes:
		numbers = r.Count()
	case wasm.ImmCatches:
		r.Signed()
		for range r.Count() {
			if kind := r.Bytes(1)[0]; kind == wasm.Catch || kind == wasm.CatchRef {
				r.Unsigned()
			}
			r.Unsigned()
		}
	default:
		return r.Unsigned()
	}
	for range numbers {
		r.Signed()
	}
	r.Bytes(fixedBytes[op.Imm()])
	return 0
}
