package threadlibc

import (
	"slices"
	"testing"

	"github.com/irwasm/irwasm/runtime/libc"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func members(t *testing.T, archives ...[]byte) (objects []*wasm.Object) {
	for _, data := range archives {
		archive, err := wasm.ReadArchive("", data)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range archive.Members {
			object, err := wasm.ReadObject(m.Name, m.Data)
			if err != nil {
				t.Fatal(err)
			}
			objects = append(objects, object)
		}
	}
	return objects
}

// The build finds the members to replace by words in their sources, and could miss one.
func TestAllMembersThatRemainFitASharedMemory(t *testing.T) {
	linked, replaced, threadLocal := members(t, Archive(), Helpers()), map[string]bool{}, map[string]bool{}
	for _, o := range linked {
		replaced[o.Name] = true
		for _, s := range o.Symbols {
			threadLocal[s.Name] = threadLocal[s.Name] || s.Is(wasm.TLS) && !s.Is(wasm.Local)
		}
	}
	if !threadLocal["errno"] {
		t.Error("errno is not thread-local")
	}
	remaining := slices.DeleteFunc(members(t, libc.Archive(), libc.Helpers()), func(o *wasm.Object) bool {
		return replaced[o.Name]
	})
	for _, o := range append(linked, remaining...) {
		if o.OneThread {
			t.Errorf("%s was compiled for one thread", o.Name)
		}
		for _, s := range o.Symbols {
			if threadLocal[s.Name] && !s.Is(wasm.TLS|wasm.Local) {
				t.Errorf("%s does not know that %s is thread-local", o.Name, s.Name)
			}
		}
	}
}
