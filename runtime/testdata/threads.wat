;; A command that starts 50 threads, one after another. Each adds a page to the memory and fills it,
;; while the first thread calls the host and then does the same.
(module
  (import "wasi" "thread-spawn" (func $spawn (param i32) (result i32)))
  (import "wasi_snapshot_preview1" "sched_yield" (func $yield (result i32)))
  (import "env" "memory" (memory 1 101 shared))
  (global $used (mut i32) (i32.const 0))
  (func $add_page
    (memory.fill (i32.shl (memory.grow (i32.const 1)) (i32.const 16)) (i32.const 1) (i32.const 0x10000)))
  (func (export "wasi_thread_start") (param $id i32) (param $number i32)
    (if (global.get $used) (then (unreachable)))
    (global.set $used (i32.const 1))
    (call $add_page)
    (i32.atomic.store (i32.const 0) (local.get $number)))
  (func (export "_start") (local $number i32)
    (loop $next
      (local.set $number (i32.add (local.get $number) (i32.const 1)))
      (if (i32.lt_s (call $spawn (local.get $number)) (i32.const 0)) (then (unreachable)))
      (loop $wait
        (drop (call $yield))
        (br_if $wait (i32.ne (i32.atomic.load (i32.const 0)) (local.get $number))))
      (call $add_page)
      (br_if $next (i32.lt_u (local.get $number) (i32.const 50))))))
