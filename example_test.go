package irwasm_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
)

func ExampleCompile() {
	const source = `
@text = constant [6 x i8] c"hello\00"
declare i32 @puts(ptr)
define i32 @main() {
  call i32 @puts(ptr @text)
  ret i32 0
}`
	ctx := context.Background()
	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.Bytes("hello.ll", []byte(source)))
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

func ExampleDiagnostic() {
	const source = "define i32 @main() {\n  ret i32 %missing\n}"
	_, err := irwasm.Compile(context.Background(), irwasm.Options{}, irwasm.Bytes("bad.ll", []byte(source)))
	if d := (*irwasm.Diagnostic)(nil); errors.As(err, &d) {
		fmt.Printf("line %d, column %d: %s\n", d.Line, d.Column, d.Message)
	}
	// Output: line 2, column 11: undefined value %missing
}
