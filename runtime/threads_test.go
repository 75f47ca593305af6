package runtime_test

import (
	_ "embed"
	"testing"

	"github.com/irwasm/irwasm/runtime"
)

//go:generate wat2wasm --enable-threads testdata/threads.wat -o testdata/threads.wasm

//go:embed testdata/threads.wasm
var threadsWasm []byte

func TestMemoryGrowsAfterThreadsHaveEnded(t *testing.T) {
	m := compile(t, threadsWasm, runtime.Limits{})
	check(t, m.Run(t.Context(), runtime.Config{}))
	in := instantiate(t, m, runtime.Config{})
	wantResult(t, in, nil, "_start")
	if memory := in.Memory(); len(memory) != 101<<16 || memory[len(memory)-1] != 1 {
		t.Errorf("the memory has %d bytes, and its last is %d", len(memory), memory[len(memory)-1])
	}
}
