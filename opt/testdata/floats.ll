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

; An exponent is signed, whatever its width.
; @narrow_exponent has ret double (0.5|5.0+e-01|0x3FE0+)\b
define double @narrow_exponent() {
  %r = call double @llvm.ldexp.f64.i16(double 1.0, i16 -1)
  ret double %r
}

; @wide_exponent has ret double 0x7FF0000000000000
define double @wide_exponent() {
  %r = call double @llvm.ldexp.f64.i64(double 1.0, i64 4294967297)
  ret double %r
}

; @widest_exponents has ret <2 x double> <double 0x7FF0000000000000, double 0.0
define <2 x double> @widest_exponents() {
  %r = call <2 x double> @llvm.ldexp.v2f64.v2i128(<2 x double> splat (double 1.0),
      <2 x i128> <i128 18446744073709551616, i128 -18446744073709551616>)
  ret <2 x double> %r
}
