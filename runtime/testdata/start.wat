;; Its start section never ends, in a loop that has a parameter.
(module
  (func $start (i32.const 0) (loop (param i32) (br 0)))
  (start $start))
