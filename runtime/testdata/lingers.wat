;; A command that fills a megabyte and opens its directory. With no argument it then computes
;; for ever, with one it sleeps, and with two it reads.
(module
  (import "wasi_snapshot_preview1" "args_sizes_get" (func $args_sizes_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_open"
    (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
  (memory 1)
  (data (i32.const 0) "\00\01\00\00\10") ;; 16 bytes at address 256
  (data (i32.const 28) "\ff\ff")         ;; a clock subscription of three days
  (data (i32.const 200) ".")
  (func (export "_start")
    (drop (memory.grow (i32.const 16)))
    (memory.fill (i32.const 0x10000) (i32.const 1) (i32.const 0x100000))
    (if (call $path_open (i32.const 3) (i32.const 0) (i32.const 200) (i32.const 1) (i32.const 0)
                         (i64.const 2) (i64.const 0) (i32.const 0) (i32.const 128))
      (then (unreachable)))
    (drop (call $args_sizes_get (i32.const 128) (i32.const 132)))
    (block $read
      (block $sleep
        (loop $spin (br_table $spin $sleep $read (i32.load (i32.const 128)))))
      (drop (call $poll_oneoff (i32.const 0) (i32.const 64) (i32.const 1) (i32.const 128))))
    (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 128)))))
