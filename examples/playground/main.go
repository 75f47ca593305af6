// Playground serves a page in which irwasm, itself compiled to WebAssembly, compiles and runs LLVM IR.
//
//	go run ./examples/playground            serve it on loopback
//	go run ./examples/playground -o DIR     write it as static files
//
// It needs npm, to fetch the editor.
package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}

func run() error {
	dir := flag.String("o", "", "write the files to `dir` instead of serving them")
	port := flag.Int("port", 0, "the `port` to listen on (default: any free one)")
	if flag.Parse(); flag.NArg() > 0 {
		return errors.New("want only flags; see -help")
	}
	source, err := sourceDir()
	if err != nil {
		return err
	}
	if err := installEditor(source); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Building the compiler for the browser...")
	files, err := build(source)
	if err != nil {
		return err
	}
	if *dir != "" {
		return files.write(*dir)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(*port)))
	if err != nil {
		return err
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	return (&http.Server{Handler: files, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
