package wasmtest_test

import (
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime/wasmtest"
)

func Example() {
	// This is the body of a test, which has its t.
	_ = func(t *testing.T) {
		p := wasmtest.Compile(t, irwasm.Options{NoEntry: true, ExportAll: true}, irwasm.File("square.ll"))
		if got := p.Call("square", 12); got != int32(144) {
			t.Errorf("got %v", got)
		}
	}
}
