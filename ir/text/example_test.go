package text_test

import (
	"fmt"
	"log"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

// Reading brings IR into one form: here a typed pointer becomes ptr, and a field an offset.
func ExampleParse() {
	const source = `
define i32 @second({ i32, i32 }* %pair) {
entry:
  %field = getelementptr { i32, i32 }, { i32, i32 }* %pair, i32 0, i32 1
  %value = load i32, i32* %field
  ret i32 %value
}`
	m, err := text.Parse(new(ir.Sources), "pair.ll", []byte(source), text.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text.FormatFunction(m.Lookup("second").Func))
	// Output:
	// define i32 @second(ptr %pair) {
	// entry:
	//   %field = getelementptr i8, ptr %pair, i32 4
	//   %value = load i32, ptr %field, align 4
	//   ret i32 %value
	// }
}
