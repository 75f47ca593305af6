@g = global i32 0

; passes: rotate,cfg

; @rotated has icmp.*icmp
define void @rotated(i32 %n, ptr %p) {
entry:
  br label %head
head:
  %k = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %done
body:
  store i32 %k, ptr %p
  %next = add i32 %k, 1
  br label %head
done:
  ret void
}

; @tests_last lacks icmp.*icmp
define void @tests_last(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %k, ptr %p
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: hoist

; @invariant has load.*phi
define void @invariant(i32 %n, ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %to = getelementptr i32, ptr %q, i32 %k
  store i32 %v, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @clobbered lacks load.*phi
define void @clobbered(i32 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  %to = getelementptr i32, ptr %q, i32 %k
  store i32 %w, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @in_register lacks store.*br i1
define void @in_register(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %p
  %w = add i32 %v, %k
  store i32 %w, ptr %p
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @sometimes lacks load i32, ptr @g
define void @sometimes(i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %arm, label %latch
arm:
  store i32 %k, ptr @g, !tbaa !3
  br label %latch
latch:
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; If the store to @g never runs, %p may point at it.
; @beside_noalias lacks load i32, ptr @g
define void @beside_noalias(i32 %n, i1 %c, ptr noalias %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %k, ptr %p
  br i1 %c, label %arm, label %latch
arm:
  store i32 %k, ptr @g, !tbaa !3
  br label %latch
latch:
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @beside_other_type lacks load i32, ptr @g
define void @beside_other_type(i32 %n, i1 %c, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %k, ptr %to, !tbaa !4
  br i1 %c, label %arm, label %latch
arm:
  store i32 %k, ptr @g, !tbaa !3
  br label %latch
latch:
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: loop-idioms

; @fills has memset
define void @fills(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 -1, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @fills_words lacks memset
define void @fills_words(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 1, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @freestanding lacks memset
define void @freestanding(i32 %n, ptr %p) "no-builtins" {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %p, i32 %k
  store i8 0, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @memset lacks call
define ptr @memset(ptr %p, i32 %x, i32 %n) {
entry:
  %byte = trunc i32 %x to i8
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %p, i32 %k
  store i8 %byte, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret ptr %p
}

; @copies has memcpy
define void @copies(i32 %n, ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i32 %k
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %v, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @smears lacks call
define void @smears(i32 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %q, i32 %k
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %v, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @idle lacks br i1
define void @idle(i32 %n) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: unroll

; @twice lacks br i1
define i32 @twice(i32 %x) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %m = mul i32 %s, %x
  %t = add i32 %m, 3
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @clobbered has br i1

; passes: unroll-partly

; @sums has load.*load.*load
define i32 @sums(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %from = getelementptr i32, ptr %p, i32 %k
  %v = load i32, ptr %from
  %t = add i32 %s, %v
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @tests_last lacks store.*store

; passes: reduce-strength

; @neighbours has phi ptr
define i32 @neighbours(i32 %n, i32 %i, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %j = add i32 %k, %i
  %a = getelementptr i32, ptr %p, i32 %j
  %l = add i32 %j, 1
  %b = getelementptr i32, ptr %p, i32 %l
  %v = load i32, ptr %a
  %w = load i32, ptr %b
  %u = xor i32 %v, %w
  %t = add i32 %s, %u
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @squares lacks phi ptr
define i32 @squares(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %j = mul i32 %k, %k
  %a = getelementptr i32, ptr %p, i32 %j
  %v = load i32, ptr %a
  %t = add i32 %s, %v
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"long", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

; passes: unroll-partly

; @up_to has store.*store
define void @up_to(ptr %p, i32 %n, i32 %i) {
entry:
  br label %loop
loop:
  %k = phi i32 [ %i, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %k, ptr %to
  %next = add nsw i32 %k, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @down_to has store.*store
define void @down_to(ptr %p, i32 %n, i32 %i) {
entry:
  br label %loop
loop:
  %k = phi i32 [ %n, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %k, ptr %to
  %next = add nsw i32 %k, -1
  %more = icmp sge i32 %next, %i
  br i1 %more, label %loop, label %done
done:
  ret void
}

; With the greatest bound it never ends, but those iterations are the old loop's.
; @up_to_wrapping has store.*store
define void @up_to_wrapping(ptr %p, i32 %n, i32 %i) {
entry:
  br label %loop
loop:
  %k = phi i32 [ %i, %entry ], [ %next, %loop ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %k, ptr %to
  %next = add i32 %k, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: unroll

; @over_local lacks icmp ne[^\n]*\n *br i1
define i32 @over_local(ptr %p, i32 %x) {
entry:
  %local = alloca [16 x i32]
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v0 = phi i32 [ 1, %entry ], [ %v6, %loop ]
  %v1 = mul i32 %v0, %x
  %v2 = xor i32 %v1, %x
  %v3 = add i32 %v2, %x
  %v4 = mul i32 %v3, %x
  %v5 = xor i32 %v4, %x
  %v6 = add i32 %v5, %x
  %to = getelementptr i32, ptr %local, i32 %k
  store i32 %v6, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, 16
  br i1 %more, label %loop, label %done
done:
  ret i32 %v6
}

; @over_memory has icmp ne[^\n]*\n *br i1
define i32 @over_memory(ptr %p, i32 %x) {
entry:
  %local = alloca [16 x i32]
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v0 = phi i32 [ 1, %entry ], [ %v6, %loop ]
  %v1 = mul i32 %v0, %x
  %v2 = xor i32 %v1, %x
  %v3 = add i32 %v2, %x
  %v4 = mul i32 %v3, %x
  %v5 = xor i32 %v4, %x
  %v6 = add i32 %v5, %x
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %v6, ptr %to
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, 16
  br i1 %more, label %loop, label %done
done:
  ret i32 %v6
}

; passes: hoist-early

; @restricted has load.*phi
define void @restricted(i32 %n, ptr noalias %p, ptr %q) {
entry:
  br label %head
head:
  %k = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %done
body:
  %v = load i32, ptr %p
  %to = getelementptr i32, ptr %q, i32 %k
  store i32 %v, ptr %to
  %next = add i32 %k, 1
  br label %head
done:
  ret void
}

; @unrestricted lacks icmp.*icmp
define void @unrestricted(i32 %n, ptr %p, ptr %q) {
entry:
  br label %head
head:
  %k = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %k, %n
  br i1 %more, label %body, label %done
body:
  %v = load i32, ptr %p
  %to = getelementptr i32, ptr %q, i32 %k
  store i32 %v, ptr %to
  %next = add i32 %k, 1
  br label %head
done:
  ret void
}

; passes: unroll-partly,reduce-strength

; Only the loop that does four turns at once gets a pointer.
; @up_to has phi ptr
; @up_to lacks phi ptr.*phi ptr

; passes: hoist

; A cycle with two entries is no loop of the nest, but it too may never end. The division must wait for it.
; @after_cycle lacks udiv.*phi
define i8 @after_cycle(i2 %divisor, i1 %way) {
entry:
  %stuck = icmp eq i2 %divisor, 0
  br label %loop
loop:
  %k = phi i8 [ 0, %entry ], [ %next, %latch ]
  br i1 %way, label %left, label %right
left:
  br i1 %stuck, label %right, label %latch
right:
  br label %left
latch:
  %q = udiv i2 -1, %divisor
  %step = zext i2 %q to i8
  %next = add i8 %k, %step
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret i8 %next
}

; passes: loop-idioms

; An offset that does not wrap may still take an address across the sign.
; @signed_addresses has memset
define void @signed_addresses(ptr %p, i32 %n) {
entry:
  %bound = getelementptr i8, ptr inttoptr (i32 -2147483648 to ptr), i32 %n
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %k.next, %loop ]
  %q = phi ptr [ inttoptr (i32 2147483647 to ptr), %entry ], [ %q.next, %loop ]
  %at = getelementptr i8, ptr %p, i32 %k
  store i8 0, ptr %at
  %k.next = add i32 %k, 1
  %q.next = getelementptr nusw i8, ptr %q, i32 1
  %more = icmp slt ptr %q.next, %bound
  br i1 %more, label %loop, label %done
done:
  ret void
}
