; expect: 139
; Until LLVM 9, a fast reduction ignored its start.
target triple = "wasm32-unknown-unknown"

define i32 @test() {
  %sum = call fast float @llvm.experimental.vector.reduce.fadd.f32.v2f32(float 9.0, <2 x float> <float 1.0, float 2.0>)
  %product = call fast float @llvm.experimental.vector.reduce.fmul.f32.v2f32(float undef, <2 x float> <float 4.0, float 9.0>)
  %first = insertelement <2 x float> poison, float %sum, i32 0
  %both = insertelement <2 x float> %first, float %product, i32 1
  %ordered = call float @llvm.experimental.vector.reduce.fadd.f32.v2f32(float 100.0, <2 x float> %both)
  %result = fptosi float %ordered to i32
  ret i32 %result
}
