; expect: 2
; Two nodes that say the same are one type.
target triple = "wasm32-unknown-unknown"

@g = global i32 0
@p = global ptr @g

define i32 @test() {
  %p = load volatile ptr, ptr @p
  %q = load volatile ptr, ptr @p
  store i32 1, ptr %p, !tbaa !3
  store i32 2, ptr %q, !tbaa !4
  %result = load i32, ptr %p, !tbaa !3
  ret i32 %result
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
