// Command browser serves a page in which a C ray tracer draws to a canvas, on several threads.
// It compiles trace.ll and makes its bindings, as this would:
//
//	irwasm build --js --shared-memory --no-entry --export render trace.ll
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime/js"
)

//go:generate clang-22 --target=wasm32 -pthread -O1 -g -fdebug-compilation-dir=. -fno-ident -S -emit-llvm _src/trace.c
//go:generate go test -run TestDeclarationsAreCurrent -update

var (
	//go:embed trace.ll
	source []byte
	//go:embed index.html
	page []byte
	//go:embed main.js
	script []byte
)

// A site holds files by name.
type site map[string][]byte

func build(ctx context.Context) (site, error) {
	options := irwasm.Options{SharedMemory: true, NoEntry: true, Exports: []string{"render"}}
	module, err := irwasm.Compile(ctx, options, irwasm.Bytes("trace.ll", source))
	if err != nil {
		return nil, err
	}
	bindings, err := js.Generate(module.Output, "trace.wasm")
	if err != nil {
		return nil, err
	}
	return site{
		"index.html": page, "main.js": script,
		"trace.wasm": module.Output, "trace.js": bindings.Script, "trace.d.ts": bindings.Declarations,
	}, nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.URL.Path[min(1, len(r.URL.Path)):], "index.html")
	if s[name] == nil {
		http.NotFound(w, r)
		return
	}
	// Without these, a page has no shared memory.
	w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
	w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(s[name]))
}

func main() {
	port := flag.Int("port", 0, "the port to serve on; 0 picks a free one")
	flag.Parse()
	files, err := build(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	log.Fatal(http.Serve(listener, files))
}
