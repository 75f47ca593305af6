package link_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func ExampleLinker() {
	ctx := context.Background()
	compile := func(name, source string) *wasm.Object {
		result, err := irwasm.CompileObject(ctx, irwasm.Options{}, irwasm.Bytes(name, []byte(source)))
		if err != nil {
			log.Fatal(err)
		}
		object, err := wasm.ReadObject(name, result.Output)
		if err != nil {
			log.Fatal(err)
		}
		return object
	}
	linker := link.New(link.Config{Exports: []string{"get"}})
	linker.AddObject(compile("data", "@answer = global i32 42"))
	linker.AddObject(compile("code", `
@answer = external global i32
define i32 @get() {
  %n = load i32, ptr @answer
  ret i32 %n
}`))
	out, err := linker.Link(nil)
	if err != nil {
		log.Fatal(err)
	}

	module, err := runtime.Compile(ctx, out.Module, runtime.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()
	instance, err := module.Instantiate(ctx, runtime.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(instance.Call("get"))
	// Output: 42 <nil>
}
