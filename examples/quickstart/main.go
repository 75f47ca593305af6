// Quickstart builds a function with llir/llvm, compiles it to WebAssembly and calls it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir/llir"
	"github.com/irwasm/irwasm/runtime"
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
)

func main() {
	m, x := ir.NewModule(), ir.NewParam("x", types.I32)
	entry := m.NewFunc("square", types.I32, x).NewBlock("entry")
	entry.NewRet(entry.NewMul(x, x))

	ctx, opts := context.Background(), irwasm.Options{NoEntry: true, ExportAll: true}
	result := must(irwasm.Compile(ctx, opts, irwasm.IR(llir.Module(m))))
	module := must(runtime.Compile(ctx, result.Output, runtime.Limits{}))
	defer module.Close()
	instance := must(module.Instantiate(ctx, runtime.Config{}))
	fmt.Println(must(instance.Call("square", 12))) // 144
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
