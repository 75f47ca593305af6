; expect: 0
; The first sum loses the half, and no regrouping of the constants across the fence brings it back.
target triple = "wasm32-unknown-unknown"

@x = global float 0.5

define i32 @test() {
  %x = load volatile float, ptr @x
  %rounded = fadd reassoc nsz float %x, 12582912.0
  %fenced = call float @llvm.arithmetic.fence.f32(float %rounded)
  %less = fadd reassoc nsz float %fenced, -8388608.0
  %differs = fcmp une float %less, 4194304.0
  %result = zext i1 %differs to i32
  ret i32 %result
}
