; Chains of comparisons.

; passes: simplify

; @remainder_in_range has ret i1 true
define i1 @remainder_in_range(i4 %x, i4 %n) {
  %m = urem i4 %x, %n
  %r = icmp ult i4 %m, %n
  ret i1 %r
}

; @chain lacks icmp ule i3 %next
define i1 @chain(i3 %i, i3 %n, i2 %m) {
  %length = sext i2 %m to i3
  %a = icmp ult i3 %i, %n
  %b = icmp ule i3 %n, %length
  %c = and i1 %a, %b
  br i1 %c, label %yes, label %no
yes:
  %next = add i3 %i, 1
  %r = icmp ule i3 %next, %length
  ret i1 %r
no:
  ret i1 false
}

; @broken_chain has icmp ult i3 %i, %length
define i1 @broken_chain(i3 %i, i3 %n, i2 %m) {
  %length = sext i2 %m to i3
  %a = icmp slt i3 %i, %n
  %b = icmp ule i3 %n, %length
  %c = and i1 %a, %b
  br i1 %c, label %yes, label %no
yes:
  %r = icmp ult i3 %i, %length
  ret i1 %r
no:
  ret i1 false
}

; @one_less_may_wrap has icmp ult i4 %less
define i1 @one_less_may_wrap(i4 %i, i4 %n) {
  %a = icmp ult i4 %i, %n
  br i1 %a, label %yes, label %no
yes:
  %less = add i4 %i, -1
  %r = icmp ult i4 %less, %n
  ret i1 %r
no:
  ret i1 false
}

; @checked_further lacks icmp ult i4 %near
define i1 @checked_further(i4 %i, i4 %n) {
  %far = add nuw i4 %i, 3
  %a = icmp ult i4 %far, %n
  br i1 %a, label %yes, label %no
yes:
  %near = add i4 %i, 2
  %r = icmp ult i4 %near, %n
  ret i1 %r
no:
  ret i1 false
}

; @checked_with_wrap has icmp ult i4 %near
define i1 @checked_with_wrap(i4 %i, i4 %n) {
  %far = add i4 %i, 3
  %a = icmp ult i4 %far, %n
  br i1 %a, label %yes, label %no
yes:
  %near = add i4 %i, 2
  %r = icmp ult i4 %near, %n
  ret i1 %r
no:
  ret i1 false
}

; @offset_is_null has icmp eq ptr %p, null
define i1 @offset_is_null(ptr %p, i32 %i) {
  %q = getelementptr inbounds i8, ptr %p, i32 %i
  %r = icmp eq ptr %q, null
  ret i1 %r
}

; @wild_offset_is_null has icmp eq ptr %q, null
define i1 @wild_offset_is_null(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %r = icmp eq ptr %q, null
  ret i1 %r
}

; @counts_down lacks icmp ult i4 %less
define i1 @counts_down(i4 %i, i4 %n) {
entry:
  %in = icmp ult i4 %i, %n
  br i1 %in, label %check, label %out
check:
  %some = icmp ne i4 %i, 0
  br i1 %some, label %loop, label %out
loop:
  %j = phi i4 [ %i, %check ], [ %less, %next ]
  %less = add i4 %j, -1
  %ok = icmp ult i4 %less, %n
  br i1 %ok, label %next, label %out
next:
  %more = icmp ne i4 %less, 0
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; @counts_down_from_zero has icmp ult i4 %less
define i1 @counts_down_from_zero(i4 %i, i4 %n) {
entry:
  %in = icmp ult i4 %i, %n
  br i1 %in, label %loop, label %out
loop:
  %j = phi i4 [ %i, %entry ], [ %less, %next ]
  %less = add i4 %j, -1
  %ok = icmp ult i4 %less, %n
  br i1 %ok, label %next, label %out
next:
  %more = icmp ne i4 %less, 0
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; @checked_on_each_edge lacks icmp ult i4 %j
define i1 @checked_on_each_edge(i4 %i, i4 %n) {
entry:
  %in = icmp ult i4 %i, %n
  br i1 %in, label %loop, label %out
loop:
  %j = phi i4 [ %i, %entry ], [ %k, %next ]
  %ok = icmp ult i4 %j, %n
  br i1 %ok, label %next, label %out
next:
  %k = add nuw i4 %j, 3
  %more = icmp ugt i4 %n, %k
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; @checked_on_one_edge has icmp ult i4 %j
define i1 @checked_on_one_edge(i4 %i, i4 %n) {
entry:
  br label %loop
loop:
  %j = phi i4 [ %i, %entry ], [ %k, %next ]
  %ok = icmp ult i4 %j, %n
  br i1 %ok, label %next, label %out
next:
  %k = add nuw i4 %j, 3
  %more = icmp ugt i4 %n, %k
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}
