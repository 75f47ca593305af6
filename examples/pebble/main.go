// Pebble is a compiler for a small language, built on llir/llvm and irwasm.
//
//	go run ./examples/pebble examples/pebble/testdata/orbit.pebble    run a program
//	go run ./examples/pebble -o orbit.wasm FILE                       write its module
//	go run ./examples/pebble -ir FILE                                 print its LLVM IR
//
// The grammar is in the comments of the functions that read it. There is no syntax
// tree: each construct is checked and turned into IR as it is read.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir/llir"
	"github.com/irwasm/irwasm/runtime"
)

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	out := flag.String("o", "", "write the module to `file` instead of running it")
	printIR := flag.Bool("ir", false, "print the LLVM IR instead of running it")
	if flag.Parse(); flag.NArg() != 1 {
		return errors.New("usage: pebble [-ir | -o FILE] PROGRAM")
	}
	source, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		return err
	}
	m, err := translate(flag.Arg(0), string(source))
	if err != nil {
		return err
	}
	if *printIR {
		_, err := m.WriteTo(os.Stdout)
		return err
	}

	result, err := irwasm.Compile(ctx, irwasm.Options{}, irwasm.IR(llir.Module(m)))
	if err != nil {
		return err
	}
	if *out != "" {
		return os.WriteFile(*out, result.Output, 0o666)
	}
	module, err := runtime.Compile(ctx, result.Output, runtime.Limits{})
	if err != nil {
		return err
	}
	defer module.Close()
	return module.Run(ctx, runtime.Config{Stdout: os.Stdout})
}
