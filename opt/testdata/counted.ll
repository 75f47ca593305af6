; passes: loop-idioms

; @sum_of_squares lacks br i1 %more
define i32 @sum_of_squares(i32 %trips) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %m = mul i32 %k, %k
  %t = add i32 %s, %m
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @wide_sum lacks br i1 %more
define i64 @wide_sum(i32 %trips) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i64 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i64 [ 0, %entry ], [ %t, %loop ]
  %w = sext i32 %k to i64
  %t = add i64 %s, %w
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i64 %t
}

; A byte that wraps is no polynomial.
; @wrapping_sum has br i1 %more
define i32 @wrapping_sum(i32 %trips) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %m = mul i32 %k, 50
  %b = trunc i32 %m to i8
  %w = zext i8 %b to i32
  %t = add i32 %s, %w
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @powers has br i1 %more
define i32 @powers(i32 %trips) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 1, %entry ], [ %t, %loop ]
  %t = mul i32 %s, 3
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @slides_down has memmove
define void @slides_down(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = add i32 %k, 1
  %v.at = getelementptr inbounds i32, ptr %p, i32 %j
  %v = load i32, ptr %v.at
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %v, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @smears_up lacks call
define void @smears_up(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = add i32 %k, 1
  %v.at = getelementptr inbounds i32, ptr %p, i32 %k
  %v = load i32, ptr %v.at
  %to.at = getelementptr inbounds i32, ptr %p, i32 %j
  store i32 %v, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @slides_up has memmove
define void @slides_up(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ %trips, %entry ], [ %next, %loop ]
  %j = add i32 %k, -1
  %v.at = getelementptr inbounds i32, ptr %p, i32 %j
  %v = load i32, ptr %v.at
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %v, ptr %to.at
  %next = add i32 %k, -1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @fills_fields has memset
define void @fills_fields(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = shl i32 %k, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %j
  store i32 0, ptr %to.at
  %f = getelementptr i8, ptr %to.at, i32 4
  store float 0.0, ptr %f
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @leaves_gaps lacks memset
define void @leaves_gaps(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = shl i32 %k, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %j
  store i32 0, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @fills_and_sums has memset.*br i1 %more
define i32 @fills_and_sums(i32 %trips, ptr noalias %p, ptr %q) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 0, ptr %to.at
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %t = add i32 %s, %v
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @fills_what_it_sums lacks memset
define i32 @fills_what_it_sums(i32 %trips, ptr %p, ptr %q) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 0, ptr %to.at
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %t = add i32 %s, %v
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @fills_checked has memset.*store
define void @fills_checked(i32 %trips, ptr %p, i32 %n) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %fits = icmp ult i32 %k, %n
  br i1 %fits, label %on, label %done
on:
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 0, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @set_bits has ctpop
define i32 @set_bits(i32 %x) {
entry:
  br label %loop
loop:
  %w = phi i32 [ %x, %entry ], [ %rest, %loop ]
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %less = add i32 %w, -1
  %rest = and i32 %less, %w
  %next = add i32 %k, 1
  %more = icmp ne i32 %rest, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; @takes_two lacks ctpop
define i32 @takes_two(i32 %x) {
entry:
  br label %loop
loop:
  %w = phi i32 [ %x, %entry ], [ %rest, %loop ]
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %less = add i32 %w, -2
  %rest = and i32 %less, %w
  %next = add i32 %k, 1
  %more = icmp ugt i32 %rest, 1
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; @groups_of_seven has ctlz
define i32 @groups_of_seven(i32 %x) {
entry:
  br label %loop
loop:
  %w = phi i32 [ %x, %entry ], [ %rest, %loop ]
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %rest = lshr i32 %w, 7
  %next = add i32 %k, 1
  %more = icmp ugt i32 %w, 127
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; @above_nine lacks ctlz
define i32 @above_nine(i32 %x) {
entry:
  br label %loop
loop:
  %w = phi i32 [ %x, %entry ], [ %rest, %loop ]
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %rest = lshr i32 %w, 1
  %next = add i32 %k, 1
  %more = icmp ugt i32 %w, 9
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; @must_end lacks br i1
define void @must_end(i8 %x) mustprogress {
entry:
  br label %loop
loop:
  %w = phi i8 [ %x, %entry ], [ %next, %loop ]
  %next = mul i8 %w, 6
  %more = icmp ugt i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @may_not_end has br i1
define void @may_not_end(i8 %x) {
entry:
  br label %loop
loop:
  %w = phi i8 [ %x, %entry ], [ %next, %loop ]
  %next = mul i8 %w, 6
  %more = icmp ugt i8 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: counters

; @implied has icmp ult i32 0, %trips
define void @implied(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %fits = icmp ult i32 %k, %trips
  br i1 %fits, label %on, label %done
on:
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %k, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The last iteration fails this one.
; @one_short has br i1 %fits
define void @one_short(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %j = add i32 %k, 1
  %fits = icmp ult i32 %j, %trips
  br i1 %fits, label %on, label %done
on:
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %k, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @twins lacks phi.*phi
define void @twins(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %t = add i32 %s, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %s, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @idle_counter lacks phi.*phi
define i32 @idle_counter(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %t = add i32 %s, 3
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %k, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @cannot_wrap has add nuw
define void @cannot_wrap(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %k, ptr %to.at
  %next = add i32 %k, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @may_wrap lacks add nuw
define void @may_wrap(i32 %trips, ptr %p, i32 %x) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ %x, %entry ], [ %next, %loop ]
  store i32 %k, ptr %p
  %next = add i32 %k, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: unswitch

; @implied has br i1 %fits
; @two_loops has freeze.*phi.*phi
define void @two_loops(i32 %trips, ptr %p, ptr %q, i1 %c) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %late = icmp ugt i32 %k, 3
  br i1 %late, label %ask, label %on
ask:
  br i1 %c, label %yes, label %no
yes:
  store i32 %k, ptr %p
  br label %on
no:
  store i32 %k, ptr %q
  br label %on
on:
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @small_loop lacks phi.*phi
define void @small_loop(i32 %trips, ptr %p, ptr %q, i1 %c) optsize {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  br i1 %c, label %yes, label %no
yes:
  store i32 %k, ptr %p
  br label %on
no:
  store i32 %k, ptr %q
  br label %on
on:
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: unroll-partly

; @checked has umin.*store.*store.*%fits
define void @checked(i32 %trips, ptr %p, i32 %n) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %fits = icmp ult i32 %k, %n
  br i1 %fits, label %on, label %done
on:
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %k, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @few_bits lacks load.*load
define i32 @few_bits(i32 %trips, ptr %p) {
entry:
  %wanted = and i32 %trips, 31
  br label %loop
loop:
  %bits = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ %p, %entry ], [ %after, %loop ]
  %held = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %byte = load i8, ptr %at
  %wide = zext i8 %byte to i32
  %moved = shl i32 %wide, %bits
  %sum = add i32 %held, %moved
  %after = getelementptr inbounds i8, ptr %at, i32 1
  %next = add nuw i32 %bits, 8
  %more = icmp ult i32 %next, %wanted
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum
}

; @asked_not_to lacks store.*store
define void @asked_not_to(i32 %trips, ptr %p) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %k, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; passes: unroll-partly,simplify,cfg

; @no_rest has (store.*){4}
; @no_rest lacks (store.*){5}
define i32 @no_rest(i32 %trips, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %trips, %entry ], [ %t, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %s, ptr %to.at
  %t = mul i32 %s, 3
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 32
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @some_rest has (store.*){5}
define i32 @some_rest(i32 %trips, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %trips, %entry ], [ %t, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %s, ptr %to.at
  %t = mul i32 %s, 3
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 35
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @result_of_the_last has (store.*){5}
define i32 @result_of_the_last(i32 %trips, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %trips, %entry ], [ %t, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %s, ptr %to.at
  %t = mul i32 %s, 3
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 32
  br i1 %more, label %loop, label %done
done:
  ret i32 %s
}

; passes: unroll

; @halves lacks br i1
define i32 @halves(i32 %trips) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 9, %entry ], [ %next, %loop ]
  %s = phi i32 [ %trips, %entry ], [ %t, %loop ]
  %t = mul i32 %s, %s
  %next = lshr i32 %k, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @outer has phi.*phi.*ret
; @outer lacks %k
define void @outer(i32 %trips, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  br label %inner
inner:
  %j = phi i32 [ 0, %loop ], [ %l, %inner ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %j
  store i32 %k, ptr %to.at
  %l = add i32 %j, 1
  %again = icmp slt i32 %l, %trips
  br i1 %again, label %inner, label %on
on:
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @long has br i1
define i32 @long(i32 %trips, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 1, %entry ], [ %t, %loop ]
  %v.at = getelementptr inbounds i32, ptr %p, i32 %k
  %v = load i32, ptr %v.at
  %m = mul i32 %v, %s
  %t = xor i32 %m, %trips
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 30
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @asked_to lacks br i1
define i32 @asked_to(i32 %trips, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 1, %entry ], [ %t, %loop ]
  %v.at = getelementptr inbounds i32, ptr %p, i32 %k
  %v = load i32, ptr %v.at
  %m = mul i32 %v, %s
  %t = xor i32 %m, %trips
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 30
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret i32 %t
}

; @crc has br i1

; passes: checksum-tables

; @crc has checksum.table
define i32 @crc(i32 %trips, i32 %x) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %x, %entry ], [ %t, %loop ]
  %low = and i32 %s, 1
  %set = icmp ne i32 %low, 0
  %half = lshr i32 %s, 1
  %mixed = xor i32 %half, -306674912
  %u = select i1 %set, i32 %mixed, i32 %half
  %t = xor i32 %u, 0
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @not_linear lacks load
define i32 @not_linear(i32 %trips, i32 %x) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %x, %entry ], [ %t, %loop ]
  %low = and i32 %s, 1
  %set = icmp ne i32 %low, 0
  %half = lshr i32 %s, 1
  %mixed = add i32 %half, -306674912
  %u = select i1 %set, i32 %mixed, i32 %half
  %t = xor i32 %u, 0
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @seven_bits lacks load
define i32 @seven_bits(i32 %trips, i32 %x) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ %x, %entry ], [ %t, %loop ]
  %low = and i32 %s, 1
  %set = icmp ne i32 %low, 0
  %half = lshr i32 %s, 1
  %mixed = xor i32 %half, -306674912
  %u = select i1 %set, i32 %mixed, i32 %half
  %t = xor i32 %u, 0
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 7
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; passes: reduce-strength

; @column has phi ptr
define void @column(i32 %trips, ptr %p, i32 %n) {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = mul i32 %k, %n
  %to.at = getelementptr inbounds i16, ptr %p, i32 %j
  store i16 7, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An address that is poison in the first iteration, which does not use it, says nothing about the later ones.
; @from_below has phi ptr
define void @from_below(i32 %trips, ptr %p, i8 %below) {
entry:
  %from = or i8 %below, -4
  br label %loop
loop:
  %k = phi i8 [ %from, %entry ], [ %next, %latch ]
  %inside = icmp sge i8 %k, 0
  br i1 %inside, label %write, label %latch
write:
  %j = zext nneg i8 %k to i32
  %at = getelementptr inbounds i16, ptr %p, i32 %j
  store i16 7, ptr %at
  br label %latch
latch:
  %next = add nsw i8 %k, 1
  %more = icmp slt i8 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @leaves_before_lowest has phi ptr
define void @leaves_before_lowest(i32 %trips, ptr %p) {
entry:
  %few = and i32 %trips, 3
  %from = trunc i32 %few to i8
  br label %loop
loop:
  %k = phi i8 [ %from, %entry ], [ %next, %latch ]
  %j = zext i8 %k to i32
  %at = getelementptr inbounds i16, ptr %p, i32 %j
  store i16 7, ptr %at
  %first = icmp eq i8 %k, 0
  br i1 %first, label %done, label %latch
latch:
  %less = sub nuw i8 %k, 1
  %i = zext i8 %less to i32
  %before = getelementptr inbounds i16, ptr %p, i32 %i
  store i16 9, ptr %before
  %next = add nuw i8 %k, 1
  %more = icmp ult i8 %next, 6
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The last step leaves the array, which does no harm as long as nothing looks at it.
; @steps_past_end has icmp ne ptr
@triples = global [7 x i8] zeroinitializer
define void @steps_past_end() {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ @triples, %entry ], [ %on, %loop ]
  store i8 7, ptr %at
  %on = getelementptr inbounds i8, ptr %at, i32 3
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.full"}
