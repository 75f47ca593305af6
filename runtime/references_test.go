package runtime_test

import (
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
)

func TestReferences(t *testing.T) {
	opts := irwasm.Options{NoEntry: true, ExportAll: true, AllowUndefined: true}
	result, err := irwasm.Compile(t.Context(), opts, irwasm.Bytes("a.ll", []byte(`
@kept = internal addrspace(1) global ptr addrspace(10) null
declare ptr addrspace(10) @next(ptr addrspace(10))
define ptr addrspace(10) @swap(ptr addrspace(10) %r) {
  %old = load ptr addrspace(10), ptr addrspace(1) @kept
  %new = call ptr addrspace(10) @next(ptr addrspace(10) %r)
  store ptr addrspace(10) %new, ptr addrspace(1) @kept
  ret ptr addrspace(10) %old
}
define i1 @isNull(ptr addrspace(10) %r) {
  %null = icmp eq ptr addrspace(10) %r, null
  ret i1 %null
}
define void @call(ptr addrspace(20) %f) {
  call addrspace(20) void %f()
  ret void
}`)))
	check(t, err)
	in := instantiate(t, compile(t, result.Output, runtime.Limits{}), runtime.Config{
		Imports: map[string]any{"next": func(r uint64) uint64 { return r + 1 }},
	})
	wantResult(t, in, uint64(0), "swap", uint64(1<<40))
	wantResult(t, in, uint64(1<<40+1), "swap", 0)
	wantResult(t, in, true, "isNull", 0)
	wantResult(t, in, false, "isNull", uint64(1<<32))
	_, err = in.Call("call", 1)
	wantError(t, err, "a funcref or a v128 has no counterpart")
}
