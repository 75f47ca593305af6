package runtime_test

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/irwasm/irwasm/runtime"
)

//go:generate wat2wasm --debug-names testdata/hello.wat -o testdata/hello.wasm
//go:generate wat2wasm --debug-names testdata/host.wat -o testdata/host.wasm
//go:generate wat2wasm --debug-names --enable-tail-call testdata/library.wat -o testdata/library.wasm

var (
	//go:embed testdata/hello.wasm
	helloWasm []byte
	//go:embed testdata/host.wasm
	hostWasm []byte
	//go:embed testdata/library.wasm
	libraryWasm []byte
)

func ExampleModule_Run() {
	ctx := context.Background()
	module, err := runtime.Compile(ctx, helloWasm, runtime.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()

	if err := module.Run(ctx, runtime.Config{Stdout: os.Stdout}); err != nil {
		log.Fatal(err)
	}
	// Output: hello
}

func ExampleInstance_Call() {
	ctx := context.Background()
	module, err := runtime.Compile(ctx, libraryWasm, runtime.Limits{Memory: 1 << 20, Time: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()
	instance, err := module.Instantiate(ctx, runtime.Config{})
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println(instance.Call("divide", 84, 2))

	_, err = instance.Call("divide", 1, 0)
	if trap := (*runtime.Trap)(nil); errors.As(err, &trap) {
		fmt.Println(trap)
	}
	// Output:
	// 42 <nil>
	// trap: integer divide by zero
	//     at quotient
	//     at divide
}

func ExampleConfig_imports() {
	ctx := context.Background()
	module, err := runtime.Compile(ctx, hostWasm, runtime.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	defer module.Close()
	instance, err := module.Instantiate(ctx, runtime.Config{Imports: map[string]any{
		"log": func(caller *runtime.Instance, text, length uint32) {
			fmt.Printf("%s\n", caller.Memory()[text:text+length])
		},
		"math.scale": func(n int, x float64) float64 { return float64(n) * x },
	}})
	if err != nil {
		log.Fatal(err)
	}

	if _, err := instance.Call("greet"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(instance.Call("scale", -3, 1.5))
	// Output:
	// hello from wasm
	// -4.5 <nil>
}
