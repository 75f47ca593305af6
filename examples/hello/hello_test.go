package hello_test

import (
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime/wasmtest"
)

func TestHello(t *testing.T) {
	for _, level := range []irwasm.Level{irwasm.O0, irwasm.O1, irwasm.O2, irwasm.Os} {
		p := wasmtest.Compile(t, irwasm.Options{Level: level}, irwasm.File("hello.ll"))
		if got, want := p.Run(), "WebAssembly!\nHello, WebAssembly!\n"; got != want {
			t.Errorf("level %v: got %q, want %q", level, got, want)
		}
	}
}
