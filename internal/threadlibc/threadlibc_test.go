package threadlibc

import (
	"slices"
	"strings"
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

func TestSharedVariablesHaveALock(t *testing.T) {
	exempt := map[string]string{
		"elapsed.o": "only a constructor writes it", "exit.o": "it is one flag", "lock.o": "it is the lock",
		"keys.o": "they are atomic", "thread.o": "they are atomic", "terminate.o": "it is atomic",
		"stack_guard.o": "nothing writes it", "special.o": "POSIX has one signgam for all threads",
		"fundamental.o": "only their addresses count", "rtti.o": "only their addresses count",
	}
	seen := map[string]bool{}
	for _, o := range members(t, Archive(), Helpers(), libc.Archive(), libc.Helpers()) {
		locks := slices.ContainsFunc(o.Symbols, func(s wasm.Symbol) bool { return s.Name == "__libc_lock" })
		for _, s := range o.Segments {
			shared := strings.HasPrefix(s.Name, ".data") || strings.HasPrefix(s.Name, ".bss")
			if shared && !locks && !seen[o.Name] && exempt[o.Name] == "" {
				t.Errorf("%s has %s, and takes no lock", o.Name, s.Name)
			}
		}
		seen[o.Name] = true
	}
}
