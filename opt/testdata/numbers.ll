; passes: simplify

; @small_product has urem i64
; @small_product lacks i128
define i64 @small_product(i32 %x, i32 %y) {
  %a = zext i32 %x to i128
  %b = zext i32 %y to i128
  %c = or i128 %b, 1
  %p = mul i128 %a, %c
  %m = urem i128 %p, 1000000007
  %r = trunc i128 %m to i64
  ret i64 %r
}

; @large_product has mul i128
define i64 @large_product(i64 %x, i32 %y) {
  %a = zext i64 %x to i128
  %b = zext i32 %y to i128
  %p = mul i128 %a, %b
  %m = urem i128 %p, 1000000007
  %r = trunc i128 %m to i64
  ret i64 %r
}

; @wide_shift lacks udiv|urem
define i64 @wide_shift(i64 %x) {
  %a = sext i64 %x to i128
  %q = udiv i128 %a, 8
  %m = urem i128 %q, 1099511627776
  %r = trunc i128 %m to i64
  ret i64 %r
}

; @power_of_two lacks @llvm.pow
define double @power_of_two(i32 %n) {
  %y = sitofp i32 %n to double
  %r = call double @llvm.pow.f64(double 2.0, double %y)
  ret double %r
}

; @normal_power lacks call|fmul
define float @normal_power(i7 %n) {
  %y = uitofp i7 %n to float
  %r = call float @llvm.exp2.f32(float %y)
  ret float %r
}

; @fractional_power has @llvm.pow
define double @fractional_power(double %x) {
  %r = call double @llvm.pow.f64(double 2.0, double %x)
  ret double %r
}

; @root has sqrt
define double @root(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 0.5)
  ret double %r
}

; @cube has @llvm.pow
define double @cube(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 3.0)
  ret double %r
}

; @rough_cube lacks call
define double @rough_cube(double %x) {
  %r = call afn double @llvm.pow.f64(double %x, double 3.0)
  ret double %r
}

; @integer_power lacks call
define double @integer_power(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 -5)
  ret double %r
}

; @less_itself lacks fsub
define double @less_itself(double %x) {
  %r = fsub nnan double %x, %x
  ret double %r
}

; @over_itself lacks fdiv
define double @over_itself(double %x) {
  %r = fdiv nnan double %x, %x
  ret double %r
}

; @infinity_less_itself has fsub
define double @infinity_less_itself(double %x) {
  %r = fsub nsz double %x, %x
  ret double %r
}
