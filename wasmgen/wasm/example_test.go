package wasm_test

import (
	"fmt"
	"log"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func ExamplePrint() {
	module := []byte("\x00asm\x01\x00\x00\x00" +
		"\x01\x05\x01\x60\x00\x01\x7f" + // one type: () -> i32
		"\x03\x02\x01\x00" + // one function of that type
		"\x0a\x06\x01\x04\x00\x41\x2a\x0b") // its code
	wat, err := wasm.Print(module)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", wat)
	// Output:
	// (module
	//   (type (;0;) (func (result i32)))
	//   (func (;0;) (type 0) (result i32)
	//     i32.const 42)
	// )
}
