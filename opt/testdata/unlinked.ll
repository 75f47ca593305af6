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
