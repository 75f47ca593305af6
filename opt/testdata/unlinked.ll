; not run: the callees are only declared.

declare void @write(ptr)
declare i32 @personality(...)

; passes: simplify

; @after_invoke has invoke void.*phi ptr.*load
define i32 @after_invoke(i1 %c) personality ptr @personality {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %b
  br i1 %c, label %try, label %join
try:
  invoke void @write(ptr %a) to label %join unwind label %catch
join:
  %p = phi ptr [ %a, %try ], [ %b, %entry ]
  %v = load i32, ptr %p
  ret i32 %v
catch:
  %e = landingpad { ptr, i32 } cleanup
  call void @write(ptr null)
  resume { ptr, i32 } %e
}

; @after_call has phi i32
define i32 @after_call(i1 %c) {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %b
  br i1 %c, label %try, label %join
try:
  call void @write(ptr %a)
  br label %join
join:
  %p = phi ptr [ %a, %try ], [ %b, %entry ]
  %v = load i32, ptr %p
  ret i32 %v
}

; passes: drop-inline-only

; @inline_only lacks .
define available_externally void @inline_only() {
  ret void
}

; @shared has define
define linkonce_odr void @shared() {
  call void @inline_only()
  ret void
}

; These flags allow other results, which TestFastMath checks. The interpreter runs no internal function here.
; passes: simplify

; @plus_any_zero lacks fadd
define internal double @plus_any_zero(double %x) {
  %r = fadd nsz double %x, 0.0
  ret double %r
}

; @plus_zero has fadd
define internal double @plus_zero(double %x) {
  %r = fadd nnan double %x, 0.0
  ret double %r
}

; @times_any_zero lacks fmul
define internal double @times_any_zero(double %x) {
  %r = fmul nnan nsz double %x, 0.0
  ret double %r
}

; @times_zero has fmul
define internal double @times_zero(double %x) {
  %r = fmul nsz double %x, 0.0
  ret double %r
}

; @rough_third has fmul
define internal double @rough_third(double %x) {
  %r = fdiv arcp double %x, 3.0
  ret double %r
}

; @third has fdiv
define internal double @third(double %x) {
  %r = fdiv reassoc nsz double %x, 3.0
  ret double %r
}

; @regrouped has %x, 15
define internal double @regrouped(double %x) {
  %a = fmul fast double %x, 3.0
  %r = fmul fast double %a, 5.0
  ret double %r
}

; @grouped has fmul.*fmul
define internal double @grouped(double %x) {
  %a = fmul double %x, 3.0
  %r = fmul fast double %a, 5.0
  ret double %r
}

; @root_squared lacks sqrt
define internal double @root_squared(double %x) {
  %a = call reassoc double @llvm.sqrt.f64(double %x)
  %r = fmul fast double %a, %a
  ret double %r
}

; @strict_root_squared has sqrt
define internal double @strict_root_squared(double %x) {
  %a = call double @llvm.sqrt.f64(double %x)
  %r = fmul fast double %a, %a
  ret double %r
}

; @exact_root_squared has sqrt
define internal double @exact_root_squared(double %x) {
  %a = call double @llvm.sqrt.f64(double %x)
  %r = fmul nnan double %a, %a
  ret double %r
}
