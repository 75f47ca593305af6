package wasmgen_test

import (
	"fmt"
	"log"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func ExampleGenerate() {
	const source = `
define i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}`
	m, err := text.Parse(new(ir.Sources), "square.ll", []byte(source), text.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := wasm32.Lower(m, wasm32.Config{}); err != nil {
		log.Fatal(err)
	}
	object, err := wasmgen.Generate(m, wasmgen.Config{Optimize: true})
	if err != nil {
		log.Fatal(err)
	}
	file, err := object.Encode() // what wasm-ld takes
	fmt.Println(wasm.IsWasm(file), err)
	// Output: true <nil>
}
