package opt_test

import (
	"fmt"
	"log"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
)

func ExampleOptimize() {
	const source = `
define i32 @f(i32 %x) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  %same = load i32, ptr %slot
  %zero = sub i32 %same, %x
  ret i32 %zero
}`
	m, err := text.Parse(new(ir.Sources), "f.ll", []byte(source), text.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := opt.Optimize(m, opt.Config{Level: opt.O2}); err != nil {
		log.Fatal(err)
	}
	ret := m.Lookup("f").Func.Entry().Last()
	fmt.Println(ret.Op, ret.Arg(0).Int())
	// Output: ret 0
}
