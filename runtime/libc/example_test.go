package libc_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/runtime/libc"
)

// The library is an ordinary archive, from which a link takes what it needs.
func ExampleArchive() {
	ctx := context.Background()
	opts := irwasm.Options{NoEntry: true, Exports: []string{"toupper"}}
	result, err := irwasm.Compile(ctx, opts, irwasm.Bytes("libc.a", libc.Archive()))
	if err != nil {
		log.Fatal(err)
	}
	module, err := runtime.Compile(ctx, result.Output, runtime.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()
	instance, err := module.Instantiate(ctx, runtime.Config{})
	if err != nil {
		log.Fatal(err)
	}
	upper, err := instance.Call("toupper", 'q')
	fmt.Printf("%c %v\n", upper, err)
	// Output: Q <nil>
}
