package llir_test

import (
	"errors"
	"strings"
	"testing"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/irwasm/irwasm/ir"
)

// A sample is a good module to break: i32 @f(i32 %x) { entry: %sum = add %x, 1; ret %sum }.
type sample struct {
	*ll.Module
	f     *ll.Func
	entry *ll.Block
	sum   *ll.InstAdd
}

func newSample() sample {
	s := sample{Module: ll.NewModule()}
	s.f = s.NewFunc("f", types.I32, ll.NewParam("x", types.I32))
	s.entry = s.f.NewBlock("entry")
	s.sum = s.entry.NewAdd(s.f.Params[0], i32(1))
	s.sum.SetName("sum")
	s.entry.NewRet(s.sum)
	return s
}

func TestErrors(t *testing.T) {
	const (
		entry = "module: function @f, block %entry"
		sum   = entry + ", instruction 0 (%sum = add): "
	)
	for want, breakIt := range map[string]func(s sample){
		entry + ": the block has no terminator":             func(s sample) { s.entry.Term = (*ll.TermRet)(nil) },
		"function @f, block 1: the block has no terminator": func(s sample) { s.f.NewBlock("") },
		entry + ": instruction 1 is nil": func(s sample) {
			s.entry.Insts = append(s.entry.Insts, nil)
		},
		sum + "an operand is nil":                      func(s sample) { s.sum.Y = (*ll.InstLoad)(nil) },
		sum + "an operand has type i32, but i64":       func(s sample) { s.sum.X, s.sum.Y, s.sum.Typ = constant.NewInt(types.I64, 1), s.sum.X, nil },
		sum + "the operand %y is not in this function": func(s sample) { s.sum.X = ll.NewParam("y", types.I32) },
		sum + "the operand %entry is a block":          func(s sample) { s.sum.X = s.entry },
		sum + "@g is not in the module":                func(s sample) { s.sum.X = ll.NewGlobal("g", types.I32) },
		sum + "the function has two values or blocks":  func(s sample) { s.f.Params[0].SetName("sum") },
		sum:                                   func(s sample) { s.sum.X = s.sum },
		"%sum = add is in the function twice": func(s sample) { s.entry.Insts = append(s.entry.Insts, s.sum) },
		entry + ", instruction 1 (br): it names %other, which is no block of this function": func(s sample) {
			s.entry.NewBr(ll.NewBlock("other"))
		},
		entry + ", instruction 1 (ret): ": func(s sample) { s.entry.NewRet(nil) },
		"(ret): the operand call has no result": func(s sample) {
			s.entry.NewRet(s.entry.NewCall(s.NewFunc("g", types.Void)))
		},
		"function @f: the module has two globals named @f": func(s sample) {
			s.NewGlobalDef("f", i32(1))
		},
		"function @g: it is internal, but has no definition": func(s sample) {
			s.NewFunc("g", types.Void).Linkage = enum.LinkageInternal
		},
		"variable @g: the initializer has a value of type i32 where ptr": func(s sample) {
			s.NewGlobal("g", types.I8Ptr).Init = i32(1)
		},
		"top level: Funcs[1] is nil": func(s sample) {
			s.Funcs = append(s.Funcs, nil)
		},
		"variable @g: a type or constant contains itself": func(s sample) {
			loop := types.NewStruct()
			loop.Fields = append(loop.Fields, loop)
			s.NewGlobal("g", loop)
		},
		"variable @g: a constant has more than": func(s sample) {
			var k constant.Constant = i32(1)
			for range 100 {
				k = constant.NewTrunc(constant.NewSelect(constant.True, constant.NewZExt(k, types.I64),
					constant.NewZExt(k, types.I64)), types.I32)
			}
			s.NewGlobalDef("g", k)
		},
	} {
		s := newSample()
		breakIt(s)
		_, err := convert(s.Module)
		if diagnostic := (*ir.Error)(nil); !errors.As(err, &diagnostic) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	if _, err := convert(nil); err == nil {
		t.Error("a nil module was accepted")
	}
}
