package ir_test

import (
	"fmt"
	"log"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

func ExampleBuilder() {
	m := ir.NewModule(new(ir.Sources))
	f := m.NewFunction("twice", ir.Func(ir.I32, []*ir.Type{ir.I32}, false))
	b := ir.AtEnd(f.NewBlock())
	b.Ret(b.BinaryInt(ir.OpMul, f.Params[0], 2))
	if err := ir.VerifyFunction(m, f); err != nil {
		log.Fatal(err)
	}
	fmt.Println(text.FormatFunction(f))
	// Output:
	// define i32 @twice(i32 %0) {
	//   %2 = mul i32 %0, 2
	//   ret i32 %2
	// }
}
