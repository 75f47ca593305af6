;; A module that calls its host.
(module
  (import "env" "log" (func $log (param i32 i32)))
  (import "math" "scale" (func $scale (param i32 f64) (result f64)))
  (memory (export "memory") 1)
  (data (i32.const 16) "hello from wasm")
  (func (export "greet") (call $log (i32.const 16) (i32.const 15)))
  (func (export "scale") (param i32 f64) (result f64) (call $scale (local.get 0) (local.get 1))))
