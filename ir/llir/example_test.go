package llir_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir/llir"
	"github.com/irwasm/irwasm/runtime"
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
)

func ExampleModule() {
	m := ir.NewModule()
	puts := m.NewFunc("puts", types.I32, ir.NewParam("text", types.I8Ptr))
	text := m.NewGlobalDef("text", constant.NewCharArrayFromString("hello\x00"))
	entry := m.NewFunc("main", types.I32).NewBlock("entry")
	entry.NewCall(puts, constant.NewBitCast(text, types.I8Ptr))
	entry.NewRet(constant.NewInt(types.I32, 0))

	ctx := context.Background()
	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.IR(llir.Module(m)))
	if err != nil {
		log.Fatal(err)
	}
	module, err := runtime.Compile(ctx, result.Output, runtime.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()
	if err := module.Run(ctx, runtime.Config{Stdout: os.Stdout}); err != nil {
		log.Fatal(err)
	}
	// Output: hello
}

func ExampleModule_halfBuilt() {
	m := ir.NewModule()
	m.NewFunc("main", types.I32).NewBlock("entry")
	_, err := irwasm.Compile(context.Background(), irwasm.Options{}, irwasm.IR(llir.Module(m)))
	fmt.Println(err)
	// Output: module: function @main, block %entry: the block has no terminator, such as br or ret
}
