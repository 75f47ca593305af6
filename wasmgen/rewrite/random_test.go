package rewrite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func TestOptimizingRandomPrograms(t *testing.T) {
	for seed := range uint64(randomPrograms) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inputs := randomProgram(rand.New(rand.NewPCG(seed, 1)), false)
			want := results(t, build(t, asItIs, inputs...))
			for _, config := range []config{small, fast} {
				if got := results(t, build(t, config, inputs...)); !slices.Equal(got, want) {
					t.Errorf("with goal %d, f gives %d, want %d", config.Goal, got, want)
				}
			}
		})
	}
}

func TestFlagsAgreeWithTheEngine(t *testing.T) {
	for seed := range uint64(randomPrograms / 2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inputs := randomProgram(rand.New(rand.NewPCG(seed, 2)), true)
			want := results(t, build(t, config{NativeExceptions: true}, inputs...))
			for _, c := range []config{asItIs, small} {
				c.Forbidden = feature.ExceptionHandling
				if got := results(t, build(t, c, inputs...)); !slices.Equal(got, want) {
					t.Errorf("with goal %d, f gives %d, want %d", c.Goal, got, want)
				}
			}
		})
	}
}

const (
	randomPrograms = 600
	randomLocals   = 2
)

// A writer makes up a function of i32s that ends, and calls only those written before it.
type writer struct {
	*rand.Rand
	callees []site
	code    []any
	locals  int
	throws  bool
	labels  []int // the results of each open block; -1 for a loop
}

// randomProgram returns objects that export f. Its result also reflects memory.
func randomProgram(r *rand.Rand, throws bool) []any {
	objects := []*object{newObject("a.o").Data("cells", 0, wasm.Segment{Size: 64}), newObject("b.o")}
	if throws {
		objects[0].WithTag()
	}
	w := writer{Rand: r, throws: throws}
	for n := range 5 {
		sig := wasm.FuncType{Params: slices.Repeat(unary.Params, r.IntN(3)), Results: unary.Results[:r.IntN(2)]}
		w.code, w.locals, w.labels = []any{locals(randomLocals)}, len(sig.Params)+randomLocals, []int{len(sig.Results)}
		if r.IntN(3) == 0 && n > 0 {
			w.forwarder(sig)
		} else {
			w.body(r.IntN(4), len(sig.Results))
		}
		name := fmt.Sprint("g", n)
		objects[r.IntN(2)].Func(name, 0, sig, w.code...)
		w.callees = append(w.callees, call(name, sig))
	}
	w.code, w.locals, w.labels = []any{locals(randomLocals), i32Block}, 1+randomLocals, []int{1, 1}
	w.body(4, 1)
	w.add(wasm.End, get(1), wasm.I32Add)
	for cell := range 5 {
		w.add(31, wasm.I32Mul, addr("cells"), load[:2]+string(rune(4*cell)), wasm.I32Add)
	}
	return []any{objects[0].Func("f", wasm.Exported, unary, w.code...), objects[1]}
}

func (w *writer) add(code ...any) { w.code = append(w.code, code...) }

func (w *writer) forwarder(sig wasm.FuncType) {
	callee := w.callees[w.IntN(len(w.callees))]
	w.code = nil
	for i := range callee.Type.Params {
		if i < len(sig.Params) {
			w.add(get(i))
		} else {
			w.add(w.IntN(3))
		}
	}
	w.add(callee)
	w.adapt(len(callee.Type.Results), len(sig.Results))
}

func (w *writer) adapt(have, want int) {
	if have > want {
		w.add(wasm.Drop)
	} else if have < want {
		w.add(w.IntN(3))
	}
}

func (w *writer) body(depth, results int) {
	for range w.IntN(depth + 2) {
		w.statement(depth - 1)
	}
	if results > 0 {
		w.value(depth - 1)
	}
	if w.IntN(4) == 0 {
		w.branch(depth-1, wasm.Br)
	}
}

func (w *writer) block(opener string, depth, results int) {
	w.add(opener)
	w.labels = append(w.labels, results)
	w.body(depth, results)
	if opener == i32If || opener == voidIf && w.IntN(2) == 0 {
		w.add(wasm.Else)
		w.body(depth, results)
	}
	w.labels = w.labels[:len(w.labels)-1]
	w.add(wasm.End)
}

// branch leaves an open block, mostly a near one, and returns the number of values that it takes.
func (w *writer) branch(depth int, op wasm.Opcode) int {
	out := min(w.IntN(2)+w.IntN(2)*w.IntN(3), len(w.labels)-1)
	for w.labels[len(w.labels)-1-out] < 0 {
		out++
	}
	results := w.labels[len(w.labels)-1-out]
	if results > 0 {
		w.value(depth)
	}
	switch {
	case op == wasm.BrIf:
		w.value(depth)
		w.add(brIf(out))
	case out == len(w.labels)-1 && w.IntN(2) == 0:
		w.add(wasm.Return)
	case w.IntN(4) == 0 && w.labels[len(w.labels)-1] == results:
		w.value(depth)
		w.add(indexed(wasm.BrTable, 1), string([]byte{0, byte(out)}))
	default:
		w.add(br(out))
	}
	return results
}

func (w *writer) call(depth, results int) {
	if len(w.callees) == 0 {
		w.adapt(0, results)
		return
	}
	callee := w.callees[w.IntN(len(w.callees))]
	for range callee.Type.Params {
		w.value(depth - w.IntN(3))
	}
	if w.IntN(12) == 0 {
		w.add(at(wasm.I32Const, wasm.RelocTableIndexSLEB, callee.Name, wasm.FuncSymbol, callee.Type),
			typed(wasm.CallIndirect, callee.Type), table0)
	} else {
		w.add(callee)
	}
	w.adapt(len(callee.Type.Results), results)
}

// try writes a try_table, in a block of its own unless an open one takes no values.
func (w *writer) try(depth int) {
	out := w.IntN(len(w.labels))
	if w.labels[len(w.labels)-1-out] != 0 {
		w.add(voidBlock)
		w.labels, out = append(w.labels, 0), 0
		defer func() { w.labels, w.code = w.labels[:len(w.labels)-1], append(w.code, wasm.End) }()
	}
	w.add(catchTo(out))
	w.labels = append(w.labels, 0)
	w.call(depth, 0)
	w.body(depth, 0)
	w.labels = w.labels[:len(w.labels)-1]
	w.add(wasm.End)
	w.statement(depth - 1)
}

func (w *writer) statement(depth int) {
	switch kind := w.IntN(9); {
	case w.throws && w.IntN(8) == 0:
		w.value(depth)
		w.add(voidIf, throw, wasm.End)
	case w.throws && depth >= 0 && w.IntN(3) == 0:
		w.try(depth)
	case depth < 0 || kind < 2:
		w.value(depth)
		w.add(set(w.IntN(w.locals)))
	case kind == 2:
		w.add(addr("cells"), 4*w.IntN(4), wasm.I32Add)
		w.value(depth)
		w.add(store)
	case kind == 3:
		w.call(depth, 0)
	case kind == 4:
		w.adapt(w.branch(depth, wasm.BrIf), 0)
	case kind == 5:
		w.value(depth)
		w.block(voidIf, depth, 0)
	case kind == 6:
		// All loops count in one cell, and none repeats once that has passed 6.
		const counter = "\x02\x10"
		w.add(voidLoop)
		w.labels = append(w.labels, -1)
		w.body(depth, 0)
		w.labels = w.labels[:len(w.labels)-1]
		w.add(addr("cells"), addr("cells"), "\x28"+counter, 1, wasm.I32Add, "\x36"+counter)
		w.add(addr("cells"), "\x28"+counter, 6, wasm.I32LtU, brIf(0), wasm.End)
	default:
		w.block(voidBlock, depth, 0)
	}
}

func (w *writer) value(depth int) {
	operators := []wasm.Opcode{wasm.I32Add, wasm.I32Add, wasm.I32Sub, wasm.I32And, wasm.I32Eq, wasm.I32LtS, wasm.I32GeU}
	switch kind := w.IntN(12); {
	case depth < 0 && kind < 4 || kind == 0:
		w.add(w.IntN(4))
	case depth < 0 || kind < 3:
		w.add(get(w.IntN(w.locals)))
	case kind == 3:
		w.add(addr("cells"), 4*w.IntN(4), wasm.I32Add, load)
	case kind == 4:
		w.value(depth - 1)
		w.add([]any{wasm.I32Eqz, tee(w.IntN(w.locals))}[w.IntN(2)])
	case kind < 7:
		w.call(depth-1, 1)
	case kind == 7:
		w.block(i32Block, depth-1, 1)
	case kind == 8:
		w.value(depth - 1)
		w.block(i32If, depth-1, 1)
	default:
		w.value(depth - 1)
		if w.IntN(4) == 0 {
			w.statement(depth - 1)
		}
		w.value(depth - 1)
		w.add(operators[w.IntN(len(operators))])
	}
}
