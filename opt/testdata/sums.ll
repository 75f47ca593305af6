; Sums, quotients and reports of overflow.

; passes: simplify

; @like_terms has shl i4 %b, 1
; @like_terms lacks add|sub
define i4 @like_terms(i4 %a, i4 %b) {
  %c = mul i4 %b, 3
  %d = add nsw i4 %a, %c
  %e = add i4 %b, %a
  %r = sub i4 %d, %e
  ret i4 %r
}

; @unlike_terms has add nsw
define i4 @unlike_terms(i4 %a, i4 %b) {
  %c = mul i4 %b, 3
  %r = add nsw i4 %a, %c
  ret i4 %r
}

; @floored has and i8 %x, 7.*ashr i8 %x, 3
; @floored lacks srem|sdiv
define i8 @floored(i8 %x) {
  %m = srem i8 %x, 8
  %n = icmp slt i8 %m, 0
  %u = add i8 %m, 8
  %a = select i1 %n, i8 %u, i8 %m
  %q = sdiv i8 %x, 8
  %s = sext i1 %n to i8
  %b = add i8 %q, %s
  %r = mul i8 %a, %b
  ret i8 %r
}

; @floored_by_six has srem
define i8 @floored_by_six(i8 %x) {
  %m = srem i8 %x, 6
  %n = icmp slt i8 %m, 0
  %u = add i8 %m, 6
  %a = select i1 %n, i8 %u, i8 %m
  ret i8 %a
}

; @remainder_twice lacks rem i8
define i8 @remainder_twice(i8 %x) {
  %m = srem i8 %x, 8
  %u = add i8 %m, 8
  %a = srem i8 %u, 8
  ret i8 %a
}

; @remainder_masked has srem
define i8 @remainder_masked(i8 %x) {
  %m = srem i8 %x, 12
  %a = and i8 %m, 7
  ret i8 %a
}

; @quotient_twice has icmp ult i8 %x, 45
define i1 @quotient_twice(i8 %x) {
  %a = udiv i8 %x, 3
  %b = udiv i8 %a, 5
  %r = icmp ult i8 %b, 3
  ret i1 %r
}

; @quotient_too_large lacks udiv i16 %x, 24464
define i16 @quotient_too_large(i16 %x) {
  %a = udiv i16 %x, 300
  %b = udiv i16 %a, 300
  ret i16 %b
}

; @unread_report has mul i4
define i4 @unread_report(i4 %x, i4 %y) {
  %p = call {i4, i1} @llvm.smul.with.overflow.i4(i4 %x, i4 %y)
  %r = extractvalue {i4, i1} %p, 0
  ret i4 %r
}

; @needed_report has smul.with.overflow
define i1 @needed_report(i4 %x, i4 %y) {
  %p = call {i4, i1} @llvm.smul.with.overflow.i4(i4 %x, i4 %y)
  %r = extractvalue {i4, i1} %p, 1
  ret i1 %r
}

; @known_report has ret i1 false
define i1 @known_report(i4 %x, i4 %y) {
  %a = ashr i4 %x, 2
  %b = ashr i4 %y, 2
  %p = call {i4, i1} @llvm.smul.with.overflow.i4(i4 %a, i4 %b)
  %r = extractvalue {i4, i1} %p, 1
  ret i1 %r
}

; @compared_reports lacks overflow
define i1 @compared_reports(i4 %x, i4 %y) {
  %p = call {i4, i1} @llvm.umul.with.overflow.i4(i4 %x, i4 3)
  %q = call {i4, i1} @llvm.uadd.with.overflow.i4(i4 %x, i4 %y)
  %s = call {i4, i1} @llvm.usub.with.overflow.i4(i4 %x, i4 %y)
  %a = extractvalue {i4, i1} %p, 1
  %b = extractvalue {i4, i1} %q, 1
  %c = extractvalue {i4, i1} %s, 1
  %d = xor i1 %a, %b
  %r = xor i1 %d, %c
  ret i1 %r
}

; @less_than_flag lacks ult|sgt
define i1 @less_than_flag(i8 %x) {
  %a = icmp sgt i8 %x, 0
  %b = icmp slt i8 %x, 0
  %r = icmp ult i1 %a, %b
  ret i1 %r
}

; @shifted_bounds lacks lshr
define i2 @shifted_bounds(i8 %x) {
  %a = lshr i8 %x, 2
  %p = icmp ult i8 %a, 3
  %b = lshr i8 %x, 3
  %q = icmp ugt i8 %b, 5
  %s = select i1 %p, i2 1, i2 2
  %r = select i1 %q, i2 3, i2 %s
  ret i2 %r
}

; @shifted_long_bound has lshr
define i1 @shifted_long_bound(i32 %x) {
  %a = lshr i32 %x, 20
  %p = icmp ult i32 %a, 3
  ret i1 %p
}

; @product_wraps lacks udiv
define i1 @product_wraps(i32 %x, i32 %y) {
  %m = mul i32 %x, %y
  %q = udiv i32 %m, %x
  %r = icmp ne i32 %q, %y
  ret i1 %r
}

; @other_quotient has udiv
define i1 @other_quotient(i32 %x, i32 %y) {
  %m = mul i32 %x, %y
  %q = udiv i32 %m, %x
  %r = icmp ne i32 %q, %x
  ret i1 %r
}
