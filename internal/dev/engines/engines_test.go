package engines

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func assemble(t *testing.T, fields string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "m.wasm")
	cmd := exec.Command(testenv.Tool(t, "wat2wasm"), "--debug-names", "-", "-o", path)
	cmd.Stdin = strings.NewReader("(module " + fields + ")")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestEnginesAgree(t *testing.T) {
	command := assemble(t, `
		(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
		(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
		(memory (export "memory") 1)
		(data (i32.const 0) "\08\00\00\00\03\00\00\00a\nb")
		(func (export "_start")
			(drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 16)))
			(drop (call $write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 16)))
			(call $exit (i32.const 3)))`)
	reactor := assemble(t, `
		(global $g (mut i32) (i32.const 0))
		(func (export "_initialize") (global.set $g (i32.const -7)))
		(func (export "test") (result i32) (global.get $g))`)
	faulty := assemble(t, `(func $culprit (export "test") (result i32) (unreachable))`)
	mistyped := assemble(t, `(func (export "test") (result i64) (i64.const 1))`)
	// Neither this module nor its output fits in a pipe's buffer.
	large := strings.Repeat("x", 1<<20)
	verbose := assemble(t, `
		(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
		(memory (export "memory") 17)
		(data (i32.const 0) "\08\00\00\00\00\00\10\00`+large+`")
		(func (export "_start") (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 0))))`)
	endless := assemble(t, `(func (export "_start") (loop (br 0)))`)

	for _, e := range []Engine{Wazero, Node, NodeBaseline} {
		t.Run(string(e), func(t *testing.T) {
			if e != Wazero {
				testenv.Tool(t, "node")
			}
			if r, err := e.Run(command, 0); err != nil || r.Stdout != "a\nb" || r.Stderr != "a\nb" || r.Status != 3 {
				t.Errorf("command: %+v, %v", r, err)
			}
			if r, err := e.Run(verbose, 0); err != nil || r.Stdout != large {
				t.Errorf("large output: %d bytes, %v", len(r.Stdout), err)
			}
			if r, err := e.Test(reactor, time.Minute); err != nil || r.Value != -7 {
				t.Errorf("reactor: %+v, %v", r, err)
			}
			if _, err := e.Test(faulty, 0); err == nil || !strings.Contains(err.Error(), "culprit") {
				t.Errorf("trap: %v", err)
			}
			if _, err := e.Test(mistyped, 0); err == nil || !strings.Contains(err.Error(), "not an i32") {
				t.Errorf("wrong type: %v", err)
			}
			if _, err := e.Run(endless, 20*time.Millisecond); !errors.Is(err, ErrTimeout) {
				t.Errorf("endless loop: %v", err)
			}
		})
	}
}
