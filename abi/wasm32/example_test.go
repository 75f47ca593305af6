package wasm32_test

import (
	"fmt"
	"log"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

// A struct result goes through a pointer, and a wide integer as two halves.
func ExampleLower() {
	m, err := text.Parse(new(ir.Sources), "f.ll", []byte("declare { i32, i32 } @f(i8 signext, i128)"), text.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := wasm32.Lower(m, wasm32.Config{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Lookup("f").Func.Sig)
	// Output: void (ptr, i32, i64, i64)
}
