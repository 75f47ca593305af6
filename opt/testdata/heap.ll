; Allocations that need no heap.

@arena = global [256 x i8] zeroinitializer, align 16
@kept = global ptr null

declare ptr @malloc(i32)
declare ptr @calloc(i32, i32)
declare void @free(ptr)
declare noalias ptr @_Znwm(i32) nobuiltin
declare void @_ZdlPvm(ptr, i32) nobuiltin

; passes: library,simplify,dead-stores,sroa,simplify

; @boxed has ret i32 %x
; @boxed lacks call
define i32 @boxed(i32 %x) {
  %p = call ptr @malloc(i32 8)
  %null = icmp eq ptr %p, null
  br i1 %null, label %fail, label %use
use:
  %q = getelementptr i8, ptr %p, i32 4
  store i32 %x, ptr %q
  %r = load i32, ptr %q
  call void @free(ptr %p)
  ret i32 %r
fail:
  ret i32 0
}

; @zeroed has ret i32 0
; @zeroed lacks call
define i32 @zeroed() {
  %p = call ptr @calloc(i32 2, i32 4)
  %q = getelementptr i8, ptr %p, i32 4
  %r = load i32, ptr %q
  call void @free(ptr %p)
  ret i32 %r
}

; @leaked has malloc
define i1 @leaked() {
  %p = call ptr @malloc(i32 8)
  %null = icmp eq ptr %p, null
  ret i1 %null
}

; @may_fail has malloc
define i1 @may_fail(i32 %n) {
  %p = call ptr @malloc(i32 %n)
  %null = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %null
}

; @unread lacks call|store
define void @unread(i32 %n, i32 %x) {
  %p = call ptr @_Znwm(i32 %n) builtin
  store i32 %x, ptr %p
  call void @_ZdlPvm(ptr %p, i32 %n) builtin
  ret void
}

; @escapes has malloc.*store ptr.*free
; @escapes lacks store i32
define i32 @escapes(i32 %x) {
  %p = call ptr @malloc(i32 4)
  store volatile ptr %p, ptr @kept
  store ptr %p, ptr @kept
  store i32 %x, ptr %p
  call void @free(ptr %p)
  ret i32 0
}

; @freed_sometimes has store i32 %x
define i32 @freed_sometimes(i32 %x, i1 %c) {
  %p = call ptr @malloc(i32 4)
  store ptr %p, ptr @kept
  store i32 %x, ptr %p
  br i1 %c, label %yes, label %no
yes:
  call void @free(ptr %p)
  br label %no
no:
  ret i32 0
}

; @new_expression lacks call
define i32 @new_expression(i32 %x) {
  %p = call ptr @_Znwm(i32 4) builtin
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  call void @_ZdlPvm(ptr %p, i32 4) builtin
  ret i32 %r
}

; @operator_by_name has _Znwm
define i32 @operator_by_name(i32 %x) {
  %p = call ptr @_Znwm(i32 4)
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  call void @_ZdlPvm(ptr %p, i32 4)
  ret i32 %r
}

define internal ptr @__rust_alloc(i32 %size, i32 %align) {
  ret ptr @arena
}

define internal void @__rust_dealloc(ptr %p, i32 %size, i32 %align) {
  ret void
}

; passes: inline,simplify,sroa

; @rust_box lacks call|arena
define i32 @rust_box(i32 %x) {
  %p = call ptr @__rust_alloc(i32 4, i32 4)
  store i32 %x, ptr %p
  %r = load i32, ptr %p
  store i32 0, ptr %p
  call void @__rust_dealloc(ptr %p, i32 4, i32 4)
  ret i32 %r
}

; @rust_indexed has call ptr @__rust_alloc
define i8 @rust_indexed(i2 %i) {
  %p = call ptr @__rust_alloc(i32 4, i32 4)
  store i32 258, ptr %p
  %j = zext i2 %i to i32
  %q = getelementptr i8, ptr %p, i32 %j
  %r = load i8, ptr %q
  store i32 0, ptr %p
  call void @__rust_dealloc(ptr %p, i32 4, i32 4)
  ret i8 %r
}
