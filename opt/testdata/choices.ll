; Selects and phis.

@cell = global i32 5

; passes: simplify,switch-tables

; @optional_pointer lacks select
define i32 @optional_pointer(i1 %none) {
  %p = select i1 %none, ptr null, ptr @cell
  %some = icmp ne ptr %p, null
  br i1 %some, label %yes, label %no
yes:
  %v = load i32, ptr %p
  ret i32 %v
no:
  ret i32 0
}

; @arm_on_edge lacks select
define i4 @arm_on_edge(i1 %c, i4 %x, i2 %y) {
entry:
  %z = zext i2 %y to i4
  %s = select i1 %c, i4 %x, i4 %z
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %r = phi i4 [ %s, %entry ], [ %s, %other ]
  ret i4 %r
}

; @select_on_other_edge has select
define i4 @select_on_other_edge(i1 %c, i1 %d, i4 %x) {
entry:
  %s = select i1 %c, i4 %x, i4 3
  br i1 %d, label %join, label %other
other:
  br label %join
join:
  %r = phi i4 [ %s, %entry ], [ 1, %other ]
  ret i4 %r
}

; @null_next_time has icmp eq ptr %p, null
define i32 @null_next_time(i1 %c) {
entry:
  %late = select i1 %c, ptr null, ptr @cell
  br label %loop
loop:
  %p = phi ptr [ @cell, %entry ], [ %late, %loop ]
  %n = phi i32 [ 0, %entry ], [ %m, %loop ]
  %null = icmp eq ptr %p, null
  %step = select i1 %null, i32 3, i32 1
  %m = add i32 %n, %step
  %more = icmp ult i32 %m, 3
  br i1 %more, label %loop, label %done
done:
  ret i32 %m
}

; @same_otherwise lacks select.*select i1 %\w+, i4 .*select
; @same_otherwise has select i1 %a, i1 %b, i1 false
define i4 @same_otherwise(i1 %a, i1 %b, i4 %x) {
  %inner = select i1 %b, i4 %x, i4 2
  %r = select i1 %a, i4 %inner, i4 2
  ret i4 %r
}

; @inside_arm lacks %inner
define i4 @inside_arm(i1 %c, i4 %x, i2 %y) {
  %z = zext i2 %y to i4
  %inner = select i1 %c, i4 %x, i4 2
  %sum = add i4 %inner, %z
  %r = select i1 %c, i4 %sum, i4 7
  ret i4 %r
}

; @inside_shared_arm has %inner
define i4 @inside_shared_arm(i1 %c, i4 %x, i2 %y) {
  %z = zext i2 %y to i4
  %inner = select i1 %c, i4 %x, i4 2
  %sum = add i4 %inner, %z
  %s = select i1 %c, i4 %sum, i4 7
  %r = xor i4 %s, %sum
  ret i4 %r
}

; @unwrap_or has phi i4 . 3, %entry
define i4 @unwrap_or(i1 %c, i4 %x, i2 %t) {
entry:
  br i1 %c, label %some, label %join
some:
  br label %join
join:
  %tag = phi i2 [ 0, %entry ], [ %t, %some ]
  %v = phi i4 [ 0, %entry ], [ %x, %some ]
  %ok = icmp eq i2 %tag, 1
  %r = select i1 %ok, i4 %v, i4 3
  ret i4 %r
}

; @unwrap_unknown has join:.*select
define i4 @unwrap_unknown(i1 %c, i2 %u, i2 %t) {
entry:
  br i1 %c, label %some, label %join
some:
  br label %join
join:
  %tag = phi i2 [ %u, %entry ], [ %t, %some ]
  %ok = icmp eq i2 %tag, 1
  %r = select i1 %ok, i4 5, i4 3
  ret i4 %r
}

; @other_otherwise has select i1 %a, i4 %inner
define i4 @other_otherwise(i1 %a, i1 %b, i4 %x) {
  %inner = select i1 %b, i4 %x, i4 3
  %r = select i1 %a, i4 %inner, i4 2
  ret i4 %r
}

; @twins lacks %j =
define i8 @twins(i4 %n, i4 %step) {
entry:
  %s = sext i4 %step to i8
  br label %loop
loop:
  %k = phi i4 [ 0, %entry ], [ %k2, %loop ]
  %i = phi i8 [ 100, %entry ], [ %i2, %loop ]
  %j = phi i8 [ 100, %entry ], [ %j2, %loop ]
  %i2 = add nsw i8 %i, %s
  %j2 = add i8 %j, %s
  %k2 = add i4 %k, 1
  %more = icmp ult i4 %k, %n
  br i1 %more, label %loop, label %done
done:
  %small = icmp ult i4 %n, 2
  %r = select i1 %small, i8 %i, i8 %j
  ret i8 %r
}

; @crossed has %i =.*%j =
define i8 @crossed(i4 %n) {
entry:
  br label %loop
loop:
  %k = phi i4 [ 0, %entry ], [ %k2, %loop ]
  %i = phi i8 [ 1, %entry ], [ %i2, %loop ]
  %j = phi i8 [ 1, %entry ], [ %j2, %loop ]
  %i2 = sub i8 %i, %j
  %j2 = sub i8 %j, 1
  %k2 = add i4 %k, 1
  %more = icmp ult i4 %k, %n
  br i1 %more, label %loop, label %done
done:
  %r = xor i8 %i, %j
  ret i8 %r
}

; @vowel lacks switch
define i32 @vowel(i8 %c) {
entry:
  switch i8 %c, label %join [ i8 97, label %yes i8 101, label %yes i8 105, label %yes i8 117, label %yes ]
yes:
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ 1, %yes ]
  ret i32 %r
}

; @vowel_weight has switch
define i32 @vowel_weight(i8 %c) {
entry:
  switch i8 %c, label %join [ i8 97, label %yes i8 101, label %yes i8 105, label %yes i8 117, label %yes ]
yes:
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ 900, %yes ]
  ret i32 %r
}

; @stays has ret i4 5
define i4 @stays(i4 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %x = phi i4 [ 5, %entry ], [ %y, %loop ]
  %y = select i1 %c, i4 5, i4 %x
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i4 %x
}

; @changes has ret i4 %x
define i4 @changes(i4 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %x = phi i4 [ 5, %entry ], [ %y, %loop ]
  %y = select i1 %c, i4 6, i4 %x
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i4 %x
}

; @both_ways lacks phi|nsw
define i4 @both_ways(i4 %x, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  %a = add nsw i4 %x, 1
  br label %join
no:
  %b = add i4 %x, 1
  br label %join
join:
  %r = phi i4 [ %a, %yes ], [ %b, %no ]
  ret i4 %r
}

; @different_ways has phi
define i4 @different_ways(i4 %x, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  %a = add i4 %x, 1
  br label %join
no:
  %b = add i4 %x, 2
  br label %join
join:
  %r = phi i4 [ %a, %yes ], [ %b, %no ]
  ret i4 %r
}

; @float_bits has phi float
; @float_bits lacks bitcast
define float @float_bits(float %x, i1 %c) {
entry:
  br i1 %c, label %yes, label %join
yes:
  %a = bitcast float %x to i32
  br label %join
join:
  %p = phi i32 [ %a, %yes ], [ 1065353216, %entry ]
  %r = bitcast i32 %p to float
  ret float %r
}

; @mixed_bits has phi i32
define i32 @mixed_bits(float %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %yes, label %join
yes:
  %a = bitcast float %x to i32
  br label %join
join:
  %p = phi i32 [ %a, %yes ], [ %y, %entry ]
  ret i32 %p
}

; @frozen_counter has freeze i4 %n.*loop:
; @frozen_counter lacks nuw
define i4 @frozen_counter(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ %n, %entry ], [ %k, %loop ]
  %j = add nuw i4 %i, 1
  %k = freeze i4 %j
  %more = icmp ult i4 %k, 9
  br i1 %more, label %loop, label %done
done:
  ret i4 %k
}

; @frozen_other has loop:.*freeze
define i4 @frozen_other(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %m, %loop ]
  %c = phi i4 [ 0, %entry ], [ %d, %loop ]
  %j = add i4 %i, 1
  %k = freeze i4 %j
  %m = xor i4 %k, %n
  %d = add i4 %c, 1
  %more = icmp ult i4 %d, 3
  br i1 %more, label %loop, label %done
done:
  ret i4 %k
}

; @linear_choice lacks select
define i8 @linear_choice(i8 %y) {
  %x = lshr i8 %y, 6
  %is0 = icmp eq i8 %x, 0
  %is1 = icmp eq i8 %x, 1
  %is2 = icmp eq i8 %x, 2
  %a = select i1 %is2, i8 7, i8 10
  %b = select i1 %is1, i8 4, i8 %a
  %r = select i1 %is0, i8 1, i8 %b
  ret i8 %r
}

; @bent_choice has select
define i8 @bent_choice(i8 %y) {
  %x = lshr i8 %y, 6
  %is0 = icmp eq i8 %x, 0
  %is1 = icmp eq i8 %x, 1
  %is2 = icmp eq i8 %x, 2
  %a = select i1 %is2, i8 7, i8 11
  %b = select i1 %is1, i8 4, i8 %a
  %r = select i1 %is0, i8 1, i8 %b
  ret i8 %r
}
