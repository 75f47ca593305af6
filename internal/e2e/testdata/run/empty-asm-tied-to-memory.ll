; expect: 42
; What clang makes of asm("" : "=g"(y) : "0"(x)): the output is in memory, and is still the input.
target triple = "wasm32-unknown-unknown"

define i32 @test() {
  %y = alloca i32
  store i32 0, ptr %y
  %z = call i32 asm "", "=*imr,=r,0,1"(ptr elementtype(i32) %y, i32 40, i32 2)
  %loaded = load i32, ptr %y
  %sum = add i32 %loaded, %z
  ret i32 %sum
}
