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

; A pointer that was loaded becomes an argument, and what it points at becomes argmem.
; @writes_through lacks byval|argmem
; @holds_pointer lacks argmem
define internal void @writes_through(ptr byval(ptr) %holder) memory(readwrite, argmem: read) {
  %p = load ptr, ptr %holder
  store i32 7, ptr %p
  ret void
}

define i32 @holds_pointer() {
  %x = alloca i32
  %holder = alloca ptr
  store i32 1, ptr %x
  store ptr %x, ptr %holder
  call void @writes_through(ptr byval(ptr) %holder) memory(readwrite, argmem: read)
  %v = load i32, ptr %x
  ret i32 %v
}

; passes: infer,noalias-args

@leaked = global ptr null

; @only_way has ptr noalias[^,]*%state
define internal i32 @only_way(ptr %state, ptr %out) {
  store i32 1, ptr %state
  store i32 2, ptr %out
  %x = load i32, ptr %state
  ret i32 %x
}

; @passed_twice lacks noalias
define internal i32 @passed_twice(ptr %state, ptr %out) {
  store i32 1, ptr %state
  store i32 2, ptr %out
  %x = load i32, ptr %state
  ret i32 %x
}

; @leaked_before lacks noalias
define internal i32 @leaked_before(ptr %state, ptr %out) {
  store i32 1, ptr %state
  store i32 2, ptr %out
  %x = load i32, ptr %state
  ret i32 %x
}

; @perhaps_twice lacks noalias
define internal i32 @perhaps_twice(ptr %state, ptr %out) {
  store i32 1, ptr %state
  store i32 2, ptr %out
  %x = load i32, ptr %state
  ret i32 %x
}

define i32 @with_states(ptr %out, i1 %c) {
  %a = alloca i32
  %b = alloca i32
  %d = alloca i32
  %e = alloca i32
  %w = call i32 @only_way(ptr %a, ptr %out)
  %x = call i32 @passed_twice(ptr %b, ptr %b)
  store ptr %d, ptr @leaked
  %again = load ptr, ptr @leaked
  %y = call i32 @leaked_before(ptr %d, ptr %again)
  %either = select i1 %c, ptr %e, ptr %out
  %z = call i32 @perhaps_twice(ptr %e, ptr %either)
  %s = add i32 %w, %x
  %t = add i32 %y, %z
  %r = mul i32 %s, %t
  ret i32 %r
}

; passes: inline

define i32 @medium(i32 %x) {
  %v0 = add i32 %x, 1
  %v1 = mul i32 %v0, %x
  %v2 = xor i32 %v1, %x
  %v3 = add i32 %v2, %x
  %v4 = mul i32 %v3, %x
  %v5 = xor i32 %v4, %x
  %v6 = add i32 %v5, %x
  %v7 = mul i32 %v6, %x
  %v8 = xor i32 %v7, %x
  %v9 = add i32 %v8, %x
  %v10 = mul i32 %v9, %x
  %v11 = xor i32 %v10, %x
  ret i32 %v11
}

; @hinted has seldom:\n[^\n]*call i32 @medium
; @hinted lacks call.*call
define i32 @hinted(i32 %x, i1 %c) {
entry:
  br i1 %c, label %seldom, label %often, !prof !{!"branch_weights", i32 1, i32 2000}
seldom:
  %a = call i32 @medium(i32 %x)
  ret i32 %a
often:
  %b = call i32 @medium(i32 %x)
  ret i32 %b
}

; passes: inline-once

define internal i32 @kernel(i32 %x, i32 %n) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v0 = phi i32 [ 1, %entry ], [ %v27, %loop ]
  %v1 = mul i32 %v0, %x
  %v2 = xor i32 %v1, %x
  %v3 = add i32 %v2, %x
  %v4 = mul i32 %v3, %x
  %v5 = xor i32 %v4, %x
  %v6 = add i32 %v5, %x
  %v7 = mul i32 %v6, %x
  %v8 = xor i32 %v7, %x
  %v9 = add i32 %v8, %x
  %v10 = mul i32 %v9, %x
  %v11 = xor i32 %v10, %x
  %v12 = add i32 %v11, %x
  %v13 = mul i32 %v12, %x
  %v14 = xor i32 %v13, %x
  %v15 = add i32 %v14, %x
  %v16 = mul i32 %v15, %x
  %v17 = xor i32 %v16, %x
  %v18 = add i32 %v17, %x
  %v19 = mul i32 %v18, %x
  %v20 = xor i32 %v19, %x
  %v21 = add i32 %v20, %x
  %v22 = mul i32 %v21, %x
  %v23 = xor i32 %v22, %x
  %v24 = add i32 %v23, %x
  %v25 = mul i32 %v24, %x
  %v26 = xor i32 %v25, %x
  %v27 = add i32 %v26, %x
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %v27
}

; An engine would never get to optimize the kernel's loop inside the entry point.
; @entry_point has call i32 @kernel
; @entry_point lacks call i32 @around
define i32 @entry_point(i32 %x, i32 %n) {
entry:
  %first = call i32 @around(i32 %x)
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi i32 [ %first, %entry ], [ %w, %loop ]
  %w = call i32 @kernel(i32 %v, i32 %n)
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %w
}

define internal i32 @around(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

; passes: simplify

define weak ptr @maybe_null(i1 %c) {
  %p = select i1 %c, ptr @visible, ptr null
  ret ptr %p
}

; @accessed has ret i1 false
define i1 @accessed(i1 %c, i1 %d) {
entry:
  %p = call ptr @maybe_null(i1 %c)
  %q = getelementptr inbounds i8, ptr %p, i32 2
  store i8 1, ptr %q
  br i1 %d, label %arm, label %join
arm:
  br label %join
join:
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; @maybe_accessed has icmp
define i1 @maybe_accessed(i1 %c, i1 %d) {
entry:
  %p = call ptr @maybe_null(i1 %c)
  br i1 %d, label %arm, label %join
arm:
  %q = getelementptr inbounds i8, ptr %p, i32 2
  store i8 1, ptr %q
  br label %join
join:
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; @accessed_at_zero has icmp
define i1 @accessed_at_zero(i1 %c, i1 %d) null_pointer_is_valid {
entry:
  %p = call ptr @maybe_null(i1 %c)
  %q = getelementptr inbounds i8, ptr %p, i32 2
  store i8 1, ptr %q
  br i1 %d, label %arm, label %join
arm:
  br label %join
join:
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; passes: specialize

define internal i32 @thrice(ptr %f, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %x, %entry ], [ %more, %loop ]
  %more = call i32 %f(i32 %sum)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define internal i32 @negate(i32 %x) {
  %r = sub i32 1, %x
  ret i32 %r
}

define internal i32 @relay(ptr %f, i32 %x) {
  %r = call i32 @thrice(ptr %f, i32 %x)
  ret i32 %r
}

define internal i32 @just_once(ptr %f, i32 %x) {
  %r = call i32 %f(i32 %x)
  ret i32 %r
}

; @calls_back has @thrice\.\d.*@relay\.\d.*@just_once\(
define i32 @calls_back(i32 %x) {
  %a = call i32 @thrice(ptr @double, i32 %x)
  %b = call i32 @relay(ptr @negate, i32 %a)
  %c = call i32 @just_once(ptr @negate, i32 %b)
  ret i32 %c
}

; passes: specialize,dead-globals,inline-once
; @calls_back has call i32 @double

; passes: specialize
; @calls_back_small lacks @thrice\.
define i32 @calls_back_small(i32 %x) optsize {
  %a = call i32 @thrice(ptr @double, i32 %x)
  ret i32 %a
}
