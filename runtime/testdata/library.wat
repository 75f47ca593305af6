;; A reactor with one export for each behaviour under test.
(module
  (import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 2)
  (global $sp (mut i32) (i32.const 65536))
  (global $count (mut i32) (i32.const 0))

  (func (export "_initialize") (drop (call $next)))
  (func $next (export "next") (result i32)
    (global.set $count (i32.add (global.get $count) (i32.const 1)))
    (global.get $count))

  (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1)))
  (func (export "echo") (param i32 i64 f32 f64) (result i32 i64 f32 f64)
    (local.get 0) (local.get 1) (local.get 2) (local.get 3))
  (func (export "vector") (param v128))
  (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
  (func (export "exit") (param i32) (call $proc_exit (local.get 0)))

  (func $quotient (param i32 i32) (result i32) (i32.div_s (local.get 0) (local.get 1)))
  (func $divide (export "divide") (param i32 i32) (result i32) (call $quotient (local.get 0) (local.get 1)))
  (func $load (export "load") (param i32) (result i32) (i32.load (local.get 0)))

  (func $deep (export "deep")
    (global.set $sp (i32.sub (global.get $sp) (i32.const 48)))
    (i32.store (global.get $sp) (i32.const 1))
    (call $deep))
  (func $leaf (i32.store (i32.sub (global.get $sp) (i32.const 64)) (i32.const 1)))
  (func $deepLeaf (export "deepLeaf")
    (global.set $sp (i32.sub (global.get $sp) (i32.const 16)))
    (call $leaf)
    (call $deepLeaf))
  (func $frameless (export "frameless") (call $frameless))

  (func $countdown (export "countdown") (param i32) (result i32)
    (if (i32.eqz (local.get 0)) (then (return (i32.const 7))))
    (return_call $countdown (i32.sub (local.get 0) (i32.const 1))))

  (func (export "spin") (loop (br 0)))
  (func (export "read")
    (i64.store (i32.const 0) (i64.const 0x0000001000000100)) ;; 16 bytes at address 256
    (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8))))
  (func (export "sleep")
    (i64.store (i32.const 24) (i64.const 3600000000000)) ;; a clock subscription of one hour
    (drop (call $poll_oneoff (i32.const 0) (i32.const 64) (i32.const 1) (i32.const 128)))))
