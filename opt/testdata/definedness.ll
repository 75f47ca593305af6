; Rewrites that hold only for some values, each beside a twin for which it does not.

@a = global i32 0
@b = global i32 0

; passes: simplify

; @undef_arm has freeze
define i8 @undef_arm(i1 %c, i8 %x) {
  br i1 %c, label %set, label %join
set:
  store i32 1, ptr @a
  br label %join
join:
  %r = phi i8 [ %x, %set ], [ undef, %0 ]
  ret i8 %r
}

; @undef_arm_beside_noundef lacks freeze|select
define i8 @undef_arm_beside_noundef(i1 %c, i8 noundef %x) {
  %y = add i8 %x, 1
  %r = select i1 %c, i8 %y, i8 undef
  ret i8 %r
}

; @poison_arm lacks freeze|select
define i8 @poison_arm(i1 %c, i8 %x) {
  %r = select i1 %c, i8 %x, i8 poison
  ret i8 %r
}

; @undef_over_poison has store i8 undef
define void @undef_over_poison(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  store i8 undef, ptr %p
  ret void
}

; @poison_stored lacks store i8
define void @poison_stored(ptr %p) {
  store i8 poison, ptr %p
  ret void
}

; @retyped_in_place has store.*store
define float @retyped_in_place(ptr %p) {
  store i32 1, ptr %p, !tbaa !0
  call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %p, i32 4, i1 false)
  %v = load float, ptr %p, !tbaa !1
  ret float %v
}

; @through_an_integer has inttoptr
define i32 @through_an_integer(ptr %p) {
  %i = ptrtoint ptr %p to i32
  %q = inttoptr i32 %i to ptr
  %v = load i32, ptr %q
  ret i32 %v
}

; passes: simplify,sroa,simplify

; @through_a_copy lacks inttoptr
define i32 @through_a_copy(ptr %p) {
  %from = alloca ptr
  %to = alloca ptr
  store ptr %p, ptr %from
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 4, i1 false)
  %q = load ptr, ptr %to
  %v = load i32, ptr %q
  ret i32 %v
}

; @fresh_each_time lacks phi i8
define i8 @fresh_each_time(i32 %n, i8 %x) {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %v = alloca i8
  %old = load i8, ptr %v
  store i8 %x, ptr %v
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %r = or i8 %old, 15
  ret i8 %r
}

; @fields_joined has freeze
define void @fields_joined(ptr %p, i16 %x, i16 %y) {
  %s = alloca i32
  %second = getelementptr i8, ptr %s, i32 2
  store i16 %x, ptr %s
  store i16 %y, ptr %second
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %s, i32 4, i1 false)
  ret void
}

; @fields_apart_again lacks freeze
define i16 @fields_apart_again(i16 %x, i16 %y) {
  %s = alloca i32
  %t = alloca i32
  %second = getelementptr i8, ptr %s, i32 2
  store i16 %x, ptr %s
  store i16 %y, ptr %second
  call void @llvm.memcpy.p0.p0.i32(ptr %t, ptr %s, i32 4, i1 false)
  %r = load i16, ptr %t
  ret i16 %r
}

; passes: forward-loads

; @retyped_and_back has store i32.*store float.*store i32
define void @retyped_and_back(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !0
  store float 2.0, ptr %q, !tbaa !1
  store i32 1, ptr %p, !tbaa !0
  ret void
}

; @loaded_past_another_type lacks = load
define i32 @loaded_past_another_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !0
  store float 2.0, ptr %q, !tbaa !1
  %v = load i32, ptr %p, !tbaa !0
  ret i32 %v
}

; passes: hoist

; @may_leave_it_alone lacks load
define void @may_leave_it_alone(i32 %n, i1 %c) {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %latch ]
  br i1 %c, label %set, label %latch
set:
  store i32 %i, ptr @a
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @within_its_lifetime has load
define void @within_its_lifetime(i32 %n, i1 %c) {
  %v = alloca i32
  call void @llvm.lifetime.start.p0(ptr %v)
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %latch ]
  br i1 %c, label %set, label %latch
set:
  store i32 %i, ptr %v
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @after_its_lifetime lacks load
define void @after_its_lifetime(i32 %n, i1 %c) {
  %v = alloca i32
  call void @llvm.lifetime.start.p0(ptr %v)
  call void @llvm.lifetime.end.p0(ptr %v)
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %latch ]
  br i1 %c, label %set, label %latch
set:
  store i32 %i, ptr %v
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: simplify,globals

; @found_by_its_address has global
@before = internal global i32 0
@found_by_its_address = internal global i32 0
define i32 @find() {
  %end = ptrtoint ptr getelementptr (i8, ptr @before, i32 4) to i32
  %start = ptrtoint ptr @found_by_its_address to i32
  %same = icmp eq i32 %end, %start
  br i1 %same, label %write, label %read
write:
  %p = inttoptr i32 %end to ptr
  store i32 1, ptr %p
  br label %read
read:
  %v = load i32, ptr @found_by_its_address
  ret i32 %v
}

; @compared_with_itself has constant
@compared_with_itself = internal global [2 x i32] zeroinitializer
define i1 @is_last(i32 %i) {
  %p = getelementptr i32, ptr @compared_with_itself, i32 %i
  %last = icmp eq ptr %p, getelementptr (i8, ptr @compared_with_itself, i32 4)
  ret i1 %last
}

; passes: inline,infer

define void @only_ends() {
  %v = alloca i32
  store volatile i32 1, ptr %v
  call void @llvm.lifetime.end.p0(ptr %v)
  ret void
}

; @starts_it has lifetime.start
define void @starts_it() {
  call void @only_ends()
  ret void
}

define void @spin(i1 %forever) nounwind {
  br label %again
again:
  br i1 %forever, label %again, label %done
done:
  ret void
}

; @takes_in_a_spin lacks mustprogress|willreturn|call
define void @takes_in_a_spin(i1 %forever) mustprogress nounwind {
  call void @spin(i1 %forever)
  ret void
}

; @calls_a_spin lacks willreturn
define void @calls_a_spin(i1 %forever) mustprogress nounwind {
  call void @spin(i1 %forever) noinline
  ret void
}

; @must_stop has willreturn
define void @must_stop(i1 %forever) mustprogress nounwind {
  br label %again
again:
  br i1 %forever, label %again, label %done
done:
  ret void
}

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"int", !4, i64 0}
!3 = !{!"float", !4, i64 0}
!4 = !{!"root"}
