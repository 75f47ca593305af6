; Signs, conversions and classes of floats.

; passes: simplify

; @negated_product lacks fneg
define float @negated_product(float %x) {
  %a = fneg float %x
  %b = fmul float %a, 3.0
  %r = fneg float %b
  ret float %r
}

; @through_double has ret i32 %x
define i32 @through_double(i32 %x) {
  %a = sitofp i32 %x to double
  %r = fptosi double %a to i32
  ret i32 %r
}

; @through_float has fptosi
define i32 @through_float(i32 %x) {
  %a = sitofp i32 %x to float
  %r = fptosi float %a to i32
  ret i32 %r
}

; @classes lacks fpclass
define i3 @classes(float %x) {
  %a = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  %b = call i1 @llvm.is.fpclass.f32(float %x, i32 516)
  %c = call i1 @llvm.is.fpclass.f32(float %x, i32 504)
  %d = select i1 %a, i3 1, i3 0
  %e = select i1 %b, i3 2, i3 %d
  %f = select i1 %c, i3 4, i3 0
  %r = or i3 %e, %f
  ret i3 %r
}

; @signalling has fpclass
define i1 @signalling(float %x) {
  %a = call i1 @llvm.is.fpclass.f32(float %x, i32 1)
  ret i1 %a
}
