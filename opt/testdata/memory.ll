@first = internal global i32 0
@second = internal global i32 0
@far = global [64 x i32] zeroinitializer
@ones = constant [3 x i32] [i32 1, i32 2, i32 3]

define weak void @bump(ptr %p) {
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  ret void
}

define weak void @make(ptr captures(none) %p) nounwind memory(argmem: write) {
  call void @llvm.memset.p0.i32(ptr %p, i8 9, i32 12, i1 false)
  ret void
}

; passes: sroa

; @fields lacks alloca|memcpy
define i32 @fields(ptr %p) {
  %s = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %s, ptr align 4 %p, i32 8, i1 false)
  %f = getelementptr i8, ptr %s, i32 4
  %v = load i32, ptr %f
  ret i32 %v
}

; @union lacks alloca
define i16 @union(i32 %x, i8 %y) {
  %s = alloca i32
  store i32 %x, ptr %s
  %f = getelementptr i8, ptr %s, i32 1
  store i8 %y, ptr %f
  %v = load i16, ptr %f, align 1
  ret i16 %v
}

; @passed has alloca
define i32 @passed(i32 %x) {
  %s = alloca i32
  store i32 %x, ptr %s
  call void @bump(ptr %s)
  %v = load i32, ptr %s
  ret i32 %v
}

; @volatile has alloca
define i32 @volatile(i32 %x) {
  %s = alloca i32
  store volatile i32 %x, ptr %s
  %v = load i32, ptr %s
  ret i32 %v
}

; passes: simplify

; This is how sroa joins two fields that are copied as one word.
; @beside_poison has ret i32 %x
define i32 @beside_poison(i32 %x) {
  %low = zext i32 %x to i64
  %wide = zext i32 poison to i64
  %high = shl i64 %wide, 32
  %both = or i64 %high, %low
  %v = trunc i64 %both to i32
  ret i32 %v
}

; passes: forward-loads

; @distinct has ret i32 1
define i32 @distinct(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; @may_alias has load
define i32 @may_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; @both_paths has phi
; @both_paths lacks load
define i32 @both_paths(i1 %c, ptr %p) {
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  br label %join
b:
  store i32 2, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}

; @one_path has load
define i32 @one_path(i1 %c, ptr %p) {
  br i1 %c, label %a, label %join
a:
  store i32 1, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}

; The bytes may have been stored under another tag.
; @written_back has store
define void @written_back(ptr %p) {
  %v = load i32, ptr %p, !tbaa !3
  store i32 %v, ptr %p, !tbaa !3
  ret void
}

; @retyped has store
define void @retyped(ptr %p) {
  %v = load i32, ptr %p, !tbaa !3
  store i32 %v, ptr %p, !tbaa !4
  ret void
}

; @long_chain has load
define i32 @long_chain(i32 %x) {
  %z = and i32 %x, 0
  %g0 = getelementptr i8, ptr getelementptr (i8, ptr @far, i32 4), i32 %z
  %g1 = getelementptr i8, ptr %g0, i32 %z
  %g2 = getelementptr i8, ptr %g1, i32 %z
  %g3 = getelementptr i8, ptr %g2, i32 %z
  %g4 = getelementptr i8, ptr %g3, i32 %z
  %g5 = getelementptr i8, ptr %g4, i32 %z
  %g6 = getelementptr i8, ptr %g5, i32 %z
  %g7 = getelementptr i8, ptr %g6, i32 %z
  %g8 = getelementptr i8, ptr %g7, i32 %z
  %g9 = getelementptr i8, ptr %g8, i32 %z
  %g10 = getelementptr i8, ptr %g9, i32 %z
  %g11 = getelementptr i8, ptr %g10, i32 %z
  store i32 1, ptr %g11
  store i32 2, ptr getelementptr (i8, ptr @far, i32 4)
  %v = load i32, ptr %g11
  ret i32 %v
}

; passes: globals,forward-loads

; @unaddressed has ret i32 1
define i32 @unaddressed(ptr %p) {
  store i32 1, ptr @third
  store i32 2, ptr %p
  %v = load i32, ptr @third
  ret i32 %v
}

@third = internal global i32 0

; passes: globals,switch-tables,simplify,forward-loads

; @only_table has load ptr.*load i32, ptr @first
define i32 @only_table(i32 %i) {
entry:
  switch i32 %i, label %out [ i32 1, label %b i32 2, label %a i32 3, label %b i32 4, label %a ]
a:
  br label %join
b:
  br label %join
join:
  %p = phi ptr [ @first, %a ], [ @second, %b ]
  store i32 1, ptr @first
  store i32 2, ptr %p
  %v = load i32, ptr @first
  ret i32 %v
out:
  ret i32 0
}

; passes: dead-stores

; @overwritten lacks store i32 1
define void @overwritten(ptr %p) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  ret void
}

; @partly_overwritten has store i32 1
define void @partly_overwritten(ptr %p) {
  store i32 1, ptr %p
  store i16 2, ptr %p
  ret void
}

; @maybe_read has store i32 1
define i32 @maybe_read(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  store i32 2, ptr %p
  ret i32 %v
}

; The next turn reads as a[k - 1] what this one stores as a[k].
; @next_turn has store i32 5
define i32 @next_turn(i32 %n) {
entry:
  %a = alloca [16 x i32]
  call void @llvm.memset.p0.i32(ptr %a, i8 0, i32 64, i1 false)
  br label %head
head:
  %k = phi i32 [ 1, %entry ], [ %next, %body ]
  %before = add i32 %k, -1
  %from = getelementptr i32, ptr %a, i32 %before
  %v = load i32, ptr %from
  call void @llvm.memset.p0.i32(ptr %a, i8 0, i32 64, i1 false)
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %done
body:
  %to = getelementptr i32, ptr %a, i32 %k
  store i32 5, ptr %to
  %next = add i32 %k, 1
  br label %head
done:
  ret i32 %v
}

; passes: merge-stores

; @adjacent lacks store.*store
define void @adjacent(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i32 2
  store i16 1, ptr %p
  store i16 2, ptr %q
  ret void
}

; @read_between has store i16.*store i16
define i16 @read_between(ptr %p, ptr %r) {
  %q = getelementptr inbounds i8, ptr %p, i32 2
  store i16 1, ptr %p
  %v = load i16, ptr %r
  store i16 2, ptr %q
  ret i16 %v
}

; passes: forward-copies,dead-stores,dead-code

; @copy_of_copy has memmove
; @copy_of_copy lacks alloca
define void @copy_of_copy(ptr %p, ptr %q) {
  %t = alloca [3 x i32]
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %t, ptr align 4 %p, i32 12, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %q, ptr align 4 %t, i32 12, i1 false)
  ret void
}

; @source_changes has alloca
define void @source_changes(ptr %p, ptr %q) {
  %t = alloca [3 x i32]
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %t, ptr align 4 %p, i32 12, i1 false)
  store i32 0, ptr %p
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %q, ptr align 4 %t, i32 12, i1 false)
  ret void
}

; @built_in_place lacks alloca
define void @built_in_place(ptr noalias align 4 dereferenceable(12) %p) {
  %t = alloca [3 x i32], align 4
  call void @make(ptr %t)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %p, ptr align 4 %t, i32 12, i1 false)
  ret void
}

; @read_meanwhile has alloca
define i32 @read_meanwhile(ptr noalias align 4 dereferenceable(12) %p) {
  %t = alloca [3 x i32], align 4
  call void @make(ptr %t)
  %v = load i32, ptr %p
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %p, ptr align 4 %t, i32 12, i1 false)
  ret i32 %v
}

; @constant_copy lacks alloca
define i8 @constant_copy(i32 %i) {
  %t = alloca [3 x i32], align 1
  call void @llvm.memcpy.p0.p0.i32(ptr %t, ptr @ones, i32 12, i1 false)
  %f = getelementptr i8, ptr %t, i32 %i
  %v = load i8, ptr %f
  ret i8 %v
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"long", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

; passes: join-loads

; @reloaded_after_call has call void @bump[^\n]*\n[^\n]*load.*phi
; @reloaded_after_call lacks phi.*load
define i32 @reloaded_after_call(ptr %p, i1 %c) {
entry:
  %old = load i32, ptr %p
  br i1 %c, label %slow, label %join
slow:
  call void @bump(ptr %p)
  br label %join
join:
  %new = load i32, ptr %p
  %r = mul i32 %old, %new
  ret i32 %r
}

; @carried_round has load.*phi
; @carried_round lacks phi.*load
define i32 @carried_round(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %q = phi ptr [ %p, %entry ], [ %after, %loop ]
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %q
  %y = mul i32 %x, 3
  %after = getelementptr i8, ptr %q, i32 4
  store i32 %y, ptr %after
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %x
}

; @clobbered_each_turn has phi.*load
define i32 @clobbered_each_turn(ptr %p, ptr %q, i32 %n) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p
  store i32 %k, ptr %q
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %x
}

; The pointer need not be valid unless %d holds.
; @might_not_be_loaded lacks phi
define i32 @might_not_be_loaded(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %write, label %join
write:
  store i32 7, ptr %p
  br label %join
join:
  br i1 %d, label %read, label %done
read:
  %x = load i32, ptr %p
  ret i32 %x
done:
  ret i32 0
}

; @clobbered_after_join lacks phi
define i32 @clobbered_after_join(ptr %p, ptr %q, i1 %c) {
entry:
  br i1 %c, label %write, label %join
write:
  store i32 7, ptr %p
  br label %join
join:
  store i32 8, ptr %q
  %x = load i32, ptr %p
  ret i32 %x
}

; passes: join-loads,simplify

; The first load of the join lends its value to the second, but not its promise.
; @joined_promise has lshr
define i8 @joined_promise(ptr %p, i1 %c, i32 %n) {
entry:
  br i1 %c, label %first, label %join
first:
  store i8 1, ptr %p
  br label %join
join:
  %flag = load i8, ptr %p, !range !{i8 0, i8 2}
  %never = icmp eq i32 %n, 0
  br i1 %c, label %more, label %again
more:
  br label %again
again:
  %byte = load i8, ptr %p
  %high = lshr i8 %byte, 1
  %r = select i1 %never, i8 %flag, i8 %high
  ret i8 %r
}

; passes: forward-loads,simplify

; @forwarded_promise has lshr
define i8 @forwarded_promise(ptr %p, i1 %c, i32 %n) {
entry:
  br i1 %c, label %left, label %right
left:
  %x = load i8, ptr %p, !range !{i8 0, i8 2}
  br label %join
right:
  %y = load i8, ptr %p, !range !{i8 0, i8 2}
  br label %join
join:
  %flag = load i8, ptr %p, !range !{i8 0, i8 2}
  %byte = load i8, ptr %p
  %high = lshr i8 %byte, 1
  %never = icmp eq i32 %n, 0
  %r = select i1 %never, i8 %flag, i8 %high
  ret i8 %r
}
