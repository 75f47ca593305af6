@total = global i32 0
@spare = global i32 0

define weak void @note(i32 %x, i32 %y) {
  %d = sub i32 %x, %y
  store i32 %d, ptr @total
  ret void
}

; passes: join-comparisons

; @chain has switch
; @chain lacks br i1
define i32 @chain(i4 %x, i4 %y) {
t0:
  %c0 = icmp eq i4 %x, 1
  br i1 %c0, label %join, label %t1
t1:
  %c1 = icmp ne i4 %x, 5
  br i1 %c1, label %t2, label %join
t2:
  %c2 = icmp ult i4 %x, 3
  br i1 %c2, label %join, label %t3
t3:
  %c3 = icmp eq i4 %x, -1
  br i1 %c3, label %join, label %t4
t4:
  br label %join
join:
  %r = phi i32 [ 3, %t0 ], [ 4, %t1 ], [ 7, %t2 ], [ 12, %t3 ], [ 19, %t4 ]
  ret i32 %r
}

; @short_chain lacks switch
define i32 @short_chain(i4 %x, i4 %y) {
t0:
  %c0 = icmp eq i4 %x, 1
  br i1 %c0, label %join, label %t1
t1:
  %c1 = icmp ne i4 %x, 5
  br i1 %c1, label %t2, label %join
t2:
  %c2 = icmp ult i4 %x, 3
  br i1 %c2, label %join, label %t3
t3:
  br label %join
join:
  %r = phi i32 [ 3, %t0 ], [ 4, %t1 ], [ 7, %t2 ], [ 12, %t3 ]
  ret i32 %r
}

; @two_values lacks switch
define i32 @two_values(i4 %x, i4 %y) {
t0:
  %c0 = icmp eq i4 %x, 1
  br i1 %c0, label %join, label %t1
t1:
  %c1 = icmp ne i4 %x, 5
  br i1 %c1, label %t2, label %join
t2:
  %c2 = icmp eq i4 %y, 2
  br i1 %c2, label %join, label %t3
t3:
  %c3 = icmp eq i4 %x, -1
  br i1 %c3, label %join, label %t4
t4:
  br label %join
join:
  %r = phi i32 [ 3, %t0 ], [ 4, %t1 ], [ 7, %t2 ], [ 12, %t3 ], [ 19, %t4 ]
  ret i32 %r
}

; @hinted_chain lacks switch
define i32 @hinted_chain(i4 %x, i4 %y) {
t0:
  %c0 = icmp eq i4 %x, 1
  br i1 %c0, label %join, label %t1
t1:
  %c1 = icmp ne i4 %x, 5
  br i1 %c1, label %t2, label %join, !prof !0
t2:
  %c2 = icmp ult i4 %x, 3
  br i1 %c2, label %join, label %t3
t3:
  %c3 = icmp eq i4 %x, -1
  br i1 %c3, label %join, label %t4
t4:
  br label %join
join:
  %r = phi i32 [ 3, %t0 ], [ 4, %t1 ], [ 7, %t2 ], [ 12, %t3 ], [ 19, %t4 ]
  ret i32 %r
}

; @busy_chain lacks switch
define i32 @busy_chain(i4 %x, i4 %y) {
t0:
  %c0 = icmp eq i4 %x, 1
  br i1 %c0, label %join, label %t1
t1:
  %c1 = icmp ne i4 %x, 5
  br i1 %c1, label %t2, label %join
t2:
  store i32 1, ptr @total
  %c2 = icmp ult i4 %x, 3
  br i1 %c2, label %join, label %t3
t3:
  %c3 = icmp eq i4 %x, -1
  br i1 %c3, label %join, label %t4
t4:
  br label %join
join:
  %r = phi i32 [ 3, %t0 ], [ 4, %t1 ], [ 7, %t2 ], [ 12, %t3 ], [ 19, %t4 ]
  ret i32 %r
}

; @is_space has lshr i64
define i1 @is_space(i8 %x, i8 %y) {
  %a = icmp eq i8 %x, 9
  %b = icmp eq i8 %x, 13
  %c = icmp eq i8 %x, 42
  %ab = or i1 %a, %b
  %r = select i1 %ab, i1 true, i1 %c
  ret i1 %r
}

; @around_zero has lshr i32
define i1 @around_zero(i8 %x, i8 %y) {
  %a = icmp eq i8 %x, -3
  %b = icmp eq i8 %x, 0
  %c = icmp eq i8 %x, 7
  %ab = or i1 %a, %b
  %r = select i1 %ab, i1 true, i1 %c
  ret i1 %r
}

; @far_apart lacks lshr
define i1 @far_apart(i8 %x, i8 %y) {
  %a = icmp eq i8 %x, 9
  %b = icmp eq i8 %x, 13
  %c = icmp eq i8 %x, 100
  %ab = or i1 %a, %b
  %r = select i1 %ab, i1 true, i1 %c
  ret i1 %r
}

; @other_value lacks lshr
define i1 @other_value(i8 %x, i8 %y) {
  %a = icmp eq i8 %x, 9
  %b = icmp eq i8 %x, 13
  %c = icmp eq i8 %y, 32
  %ab = or i1 %a, %b
  %r = select i1 %ab, i1 true, i1 %c
  ret i1 %r
}

; passes: sink

; @adds has phi i32 \[ 0.*add i32 %y
; @adds lacks = add.*= add
define i32 @adds(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a i8 1, label %b i8 2, label %c ]
a:
  %a1 = add nsw i32 %y, 3
  br label %join
b:
  %b1 = add i32 %y, 17
  br label %join
c:
  %c1 = add nuw i32 %y, 5
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ %a1, %a ], [ %b1, %b ], [ %c1, %c ], [ %y, %other ]
  ret i32 %r
}

; @divisions has udiv.*udiv
define i32 @divisions(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a ]
a:
  %a1 = udiv i32 %y, 3
  br label %join
other:
  %b1 = udiv i32 %y, 17
  br label %join
join:
  %r = phi i32 [ %a1, %a ], [ %b1, %other ]
  ret i32 %r
}

; @calls lacks @note.*@note
define i32 @calls(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a i8 1, label %b i8 2, label %c ]
a:
  call void @note(i32 4, i32 %y)
  br label %join
b:
  call void @note(i32 9, i32 %y)
  br label %join
c:
  call void @note(i32 2, i32 %y)
  br label %join
other:
  br label %join
join:
  %r = load i32, ptr @total
  ret i32 %r
}

; @two_differences has call.*call
define i32 @two_differences(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a ]
a:
  call void @note(i32 1, i32 %y)
  br label %join
other:
  call void @note(i32 %y, i32 2)
  br label %join
join:
  %r = load i32, ptr @total
  ret i32 %r
}

; @updates lacks store.*store
; @updates lacks load.*load.*load
define i32 @updates(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a ]
a:
  %a1 = load i32, ptr @total
  %a2 = add i32 %a1, 3
  store i32 %a2, ptr @total
  br label %join
other:
  %b1 = load i32, ptr @total
  %b2 = add i32 %b1, 8
  store i32 %b2, ptr @total
  br label %join
join:
  %r = load i32, ptr @total
  ret i32 %r
}

; @two_places has store.*store
define i32 @two_places(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a ]
a:
  store i32 %y, ptr @total
  br label %join
other:
  store i32 %y, ptr @spare
  br label %join
join:
  %r = load i32, ptr @total
  ret i32 %r
}

; @volatile_stores has store.*store
define i32 @volatile_stores(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a ]
a:
  store volatile i32 1, ptr @total
  br label %join
other:
  store volatile i32 2, ptr @total
  br label %join
join:
  %r = load i32, ptr @total
  ret i32 %r
}

; passes: switch-tables,simplify,cfg

; @linear has mul
; @linear lacks load|switch|br i1
define i32 @linear(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 -2, label %a i8 -1, label %b i8 0, label %c i8 1, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 10, %a ], [ 7, %b ], [ 4, %c ], [ 1, %d ], [ -2, %other ]
  ret i32 %r
}

; @packed has lshr i32
; @packed lacks load|switch|br i1
define i32 @packed(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 3, label %a i8 4, label %b i8 5, label %c i8 7, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 9, %b ], [ 4, %c ], [ 15, %d ], [ 2, %other ]
  ret i32 %r
}

; @loaded has umin.*load i16
; @loaded lacks br i1
define i32 @loaded(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a i8 1, label %b i8 2, label %c i8 3, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 900, %b ], [ 4, %c ], [ 15, %d ], [ 2, %other ]
  ret i32 %r
}

; @open_default has icmp ugt
; @open_default lacks switch i
define i32 @open_default(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a i8 1, label %b i8 2, label %c i8 3, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 900, %b ], [ 4, %c ], [ 15, %d ], [ %y, %other ]
  ret i32 %r
}

; @sparse has switch
define i32 @sparse(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 0, label %a i8 20, label %b i8 40, label %c i8 90, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 900, %b ], [ 4, %c ], [ 15, %d ], [ 2, %other ]
  ret i32 %r
}

; passes: cfg,simplify

; @three_way lacks switch|ucmp|br i1
define i32 @three_way(i8 %x, i32 %y) {
entry:
  %n = trunc i32 %y to i8
  %k = call i8 @llvm.ucmp.i8.i8(i8 %x, i8 %n)
  switch i8 %k, label %other [ i8 -1, label %a i8 0, label %b ]
a:
  br label %join
b:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 7, %b ], [ 9, %other ]
  ret i32 %r
}

; @kept_for_threading has switch
define i32 @kept_for_threading(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [ i8 -1, label %a i8 0, label %b ]
a:
  br label %join
b:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 1, %a ], [ 7, %b ], [ 9, %other ]
  ret i32 %r
}

; passes: join-loads

@list = global [4 x i32] [i32 5, i32 9, i32 0, i32 7]

; @greatest has select i1 %c, i32
define i32 @greatest(i32 %x) {
entry:
  store i32 %x, ptr getelementptr (i32, ptr @list, i32 2)
  br label %loop
loop:
  %best = phi ptr [ @list, %entry ], [ %better, %loop ]
  %p = phi ptr [ @list, %entry ], [ %next, %loop ]
  %next = getelementptr i32, ptr %p, i32 1
  %old = load i32, ptr %best
  %new = load i32, ptr %next
  %c = icmp ult i32 %old, %new
  %better = select i1 %c, ptr %next, ptr %best
  %more = icmp ne ptr %next, getelementptr (i32, ptr @list, i32 3)
  br i1 %more, label %loop, label %done
done:
  ret i32 %old
}

; @greatest_overwritten lacks select i1 %c, i32
define i32 @greatest_overwritten(i32 %x) {
entry:
  store i32 %x, ptr getelementptr (i32, ptr @list, i32 2)
  br label %loop
loop:
  %best = phi ptr [ @list, %entry ], [ %better, %loop ]
  %p = phi ptr [ @list, %entry ], [ %next, %loop ]
  %next = getelementptr i32, ptr %p, i32 1
  %old = load i32, ptr %best
  %new = load i32, ptr %next
  %c = icmp ult i32 %old, %new
  %better = select i1 %c, ptr %next, ptr %best
  store i32 1, ptr %p
  %more = icmp ne ptr %next, getelementptr (i32, ptr @list, i32 3)
  br i1 %more, label %loop, label %done
done:
  ret i32 %old
}

!0 = !{!"branch_weights", i32 1, i32 2000}
