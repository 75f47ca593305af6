@never_written = internal global i32 4
@never_read = internal global i32 0
@both = internal global i32 0
@unused = internal global i32 0
@visible = global i32 0
@text = private constant [4 x i8] c"abc\00"

declare i32 @strlen(ptr)

define weak void @bump(ptr %p) {
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  ret void
}

; passes: inline

define i32 @double(i32 %x) {
  %r = add i32 %x, %x
  ret i32 %r
}

define i32 @kept(i32 %x) noinline {
  ret i32 %x
}

; @inlines lacks @double
; @inlines has @kept.*@bump
define i32 @inlines(i32 %x, ptr %p) {
  %a = call i32 @double(i32 %x)
  %b = call i32 @kept(i32 %a)
  call void @bump(ptr %p)
  ret i32 %b
}

; passes: inline-once

; @once lacks .
define internal i32 @once(i32 %x) {
  %r = mul i32 %x, 3
  ret i32 %r
}

define internal i32 @often(i32 %x, i32 %factor, i32 %unused) {
  %r = mul i32 %x, %factor
  ret i32 %r
}

; @calls has @often.*@often
define i32 @calls(i32 %x) {
  %a = call i32 @once(i32 %x)
  %b = call i32 @often(i32 %a, i32 5, i32 1)
  %c = call i32 @often(i32 %b, i32 5, i32 2)
  ret i32 %c
}

; passes: constant-args,dead-args
; @often has @often\(i32 %x\).*mul i32 %x, 5

; @open has %unused
define i32 @open(i32 %x, i32 %unused) {
  ret i32 %x
}

; passes: infer,dead-code

; @reads has memory\(argmem: read\)
; @reads has captures\(none\)
define i32 @reads(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; @bump lacks memory|captures
; @ignores lacks call
define void @ignores(ptr %p) {
  %v = call i32 @reads(ptr %p)
  ret void
}

define void @checks(i1 %c) mustprogress {
  br i1 %c, label %stop, label %fine
stop:
  call void @llvm.trap()
  unreachable
fine:
  ret void
}

; @keeps_check has call
define void @keeps_check(i1 %c) {
  call void @checks(i1 %c)
  ret void
}

; passes: globals,simplify

; @variables has add i32 %b, 4
; @variables lacks never_
; @variables has store i32 %x, ptr @both.*store i32 %x, ptr @visible
define i32 @variables(i32 %x) {
  %a = load i32, ptr @never_written
  %b = load i32, ptr @both
  store i32 %x, ptr @never_read
  store i32 %x, ptr @both
  store i32 %x, ptr @visible
  %r = add i32 %b, %a
  ret i32 %r
}

; passes: dead-globals
; @unused lacks .
; @both has global

; passes: library,simplify

; @length has ret i32 3
define i32 @length() {
  %n = call i32 @strlen(ptr @text)
  ret i32 %n
}

; @own_length has call
define i32 @own_length() {
  %n = call i32 @strlen(ptr @text) nobuiltin
  ret i32 %n
}

; passes: promote-args

; @peeks has @peeks\(i32
define internal i32 @peeks(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; @writes_then_peeks has @writes_then_peeks\(ptr %p
define internal i32 @writes_then_peeks(ptr %p, ptr %q) {
  store i32 1, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; R6 @answers has \{ i32 \} @answers\(i32
define internal void @answers(ptr noalias %p, i32 %x) nounwind {
  store i32 %x, ptr %p
  ret void
}

; R6 @may_answer has void @may_answer
define internal void @may_answer(ptr noalias %p, i1 %c) nounwind {
  br i1 %c, label %yes, label %no
yes:
  store i32 1, ptr %p
  ret void
no:
  ret void
}

; R6 @may_jump_away has void @may_jump_away
define internal void @may_jump_away(ptr noalias %p) nounwind {
  store i32 1, ptr %p
  call void @bump(ptr @visible) nounwind
  ret void
}

define i32 @promotes(i32 %x, i1 %c) {
  %t = alloca i32
  call void @may_jump_away(ptr %t)
  call void @answers(ptr %t, i32 %x)
  call void @may_answer(ptr %t, i1 %c)
  %a = call i32 @peeks(ptr %t)
  %b = call i32 @writes_then_peeks(ptr %t, ptr %t)
  %r = add i32 %a, %b
  ret i32 %r
}
