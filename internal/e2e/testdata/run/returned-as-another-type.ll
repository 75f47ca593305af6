; expect: 1065353223
; LLVM lets a returned parameter have any type that casts to the result's. Then it is not the same wasm value.
target triple = "wasm32-unknown-unknown"

@input = global float 1.0
@target = global ptr @halves

define internal i32 @bits(float returned %x) noinline {
  %r = bitcast float %x to i32
  ret i32 %r
}

define <2 x i32> @halves(i64 returned %x) noinline "target-features"="+simd128" {
  %r = bitcast i64 %x to <2 x i32>
  ret <2 x i32> %r
}

define i32 @test() {
  %x = load volatile float, ptr @input
  %bits = call i32 @bits(float %x)
  %f = load volatile ptr, ptr @target
  %pair = call <2 x i32> %f(i64 returned u0x700000005)
  %high = extractelement <2 x i32> %pair, i32 1
  %sum = add i32 %bits, %high
  ret i32 %sum
}
