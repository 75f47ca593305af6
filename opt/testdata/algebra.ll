; Fields, sums, overflow, order and selects.

; passes: simplify

; @copied_fields has and i16 %x, 255
; @copied_fields lacks shl|lshr|%old,
define i16 @copied_fields(i16 %x, i16 %old) {
  %a = and i16 %x, 7
  %b = lshr i16 %x, 3
  %c = and i16 %b, 31
  %d = shl i16 %c, 3
  %e = and i16 %old, -8
  %f = or i16 %e, %a
  %g = and i16 %f, 7
  %r = or i16 %g, %d
  ret i16 %r
}

; @moved_fields has lshr.*shl
define i8 @moved_fields(i8 %x) {
  %a = and i8 %x, 3
  %b = lshr i8 %x, 3
  %d = shl i8 %b, 2
  %e = xor i8 %d, 4
  %f = shl i8 %a, 1
  %r = or i8 %e, %f
  ret i8 %r
}

; @disjoint_sum has ret i8 %x
define i8 @disjoint_sum(i8 %x) {
  %a = and i8 %x, -16
  %b = and i8 %x, 15
  %r = add i8 %a, %b
  ret i8 %r
}

; @overlapping_sum has add
define i8 @overlapping_sum(i8 %x) {
  %a = and i8 %x, -8
  %b = and i8 %x, 15
  %r = add i8 %a, %b
  ret i8 %r
}

; @copied_flags has and i8 %x, 6
; @copied_flags lacks select
define i8 @copied_flags(i8 %x) {
  %a = and i8 %x, 2
  %p = icmp ne i8 %a, 0
  %b = and i8 %x, 4
  %q = icmp eq i8 %b, 0
  %c = select i1 %p, i8 2, i8 0
  %d = select i1 %q, i8 0, i8 4
  %r = or i8 %c, %d
  ret i8 %r
}

; @inverted_flag has select
define i8 @inverted_flag(i8 %x) {
  %a = and i8 %x, 2
  %b = and i8 %x, 4
  %q = icmp eq i8 %b, 0
  %d = select i1 %q, i8 4, i8 0
  %r = or i8 %a, %d
  ret i8 %r
}

; @swapped has bswap
define i32 @swapped(i32 %x) {
  %a = lshr i32 %x, 24
  %b = lshr i32 %x, 8
  %c = and i32 %b, 65280
  %d = shl i32 %x, 8
  %e = and i32 %d, 16711680
  %f = shl i32 %x, 24
  %g = or i32 %a, %c
  %h = or i32 %g, %e
  %r = or i32 %h, %f
  ret i32 %r
}

; @half_swapped lacks bswap
define i32 @half_swapped(i32 %x) {
  %a = lshr i32 %x, 24
  %c = and i32 %x, 16776960
  %f = shl i32 %x, 24
  %g = or i32 %a, %c
  %r = or i32 %g, %f
  ret i32 %r
}

; @swapped_twice lacks bswap
define i1 @swapped_twice(i32 %x, i32 %y) {
  %a = call i32 @llvm.bswap.i32(i32 %x)
  %b = call i32 @llvm.bswap.i32(i32 %y)
  %c = and i32 %a, %b
  %d = call i32 @llvm.bswap.i32(i32 %c)
  %e = call i32 @llvm.bswap.i32(i32 %d)
  %f = call i32 @llvm.bswap.i32(i32 %e)
  %g = xor i32 %f, %y
  %h = call i32 @llvm.bswap.i32(i32 %g)
  %r = icmp eq i32 %h, 1
  ret i1 %r
}

; @swapped_sum has bswap.*add.*bswap
define i32 @swapped_sum(i32 %x, i32 %y) {
  %a = call i32 @llvm.bswap.i32(i32 %x)
  %c = add i32 %a, %y
  %r = call i32 @llvm.bswap.i32(i32 %c)
  ret i32 %r
}

; @counted has ctpop
define i32 @counted(i32 %x) {
  %a = lshr i32 %x, 1
  %b = and i32 %a, 1431655765
  %c = sub i32 %x, %b
  %d = and i32 %c, 858993459
  %e = lshr i32 %c, 2
  %f = and i32 %e, 858993459
  %g = add i32 %d, %f
  %h = lshr i32 %g, 4
  %i = add i32 %h, %g
  %j = and i32 %i, 252645135
  %k = mul i32 %j, 16843009
  %r = lshr i32 %k, 24
  ret i32 %r
}

; @miscounted lacks ctpop
define i32 @miscounted(i32 %x, i32 %y) {
  %a = lshr i32 %x, 1
  %b = and i32 %a, 1431655765
  %c = sub i32 %y, %b
  %d = and i32 %c, 858993459
  %e = lshr i32 %c, 2
  %f = and i32 %e, 858993459
  %g = add i32 %d, %f
  %h = lshr i32 %g, 4
  %i = add i32 %h, %g
  %j = and i32 %i, 252645135
  %k = mul i32 %j, 16843009
  %r = lshr i32 %k, 24
  ret i32 %r
}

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

@cell = global i32 5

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
  %v = phi i4 [ undef, %entry ], [ %x, %some ]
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

; @field_tests has and i8 %x, 55.*icmp eq i8 %\w+, 18
define i1 @field_tests(i8 %x) {
  %a = and i8 %x, 7
  %p = icmp eq i8 %a, 2
  %b = lshr i8 %x, 4
  %c = and i8 %b, 3
  %q = icmp eq i8 %c, 1
  %r = select i1 %p, i1 %q, i1 false
  ret i1 %r
}

; @either_field has and i8 %x, 7.*and i8 %x, 48
define i1 @either_field(i8 %x) {
  %a = and i8 %x, 7
  %p = icmp eq i8 %a, 2
  %c = and i8 %x, 48
  %q = icmp eq i8 %c, 16
  %r = or i1 %p, %q
  ret i1 %r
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

; @summed_bytes has load i16
define i32 @summed_bytes() {
  %p = getelementptr i8, ptr @cell, i32 1
  %a = load i8, ptr @cell
  %b = load i8, ptr %p
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %z = shl i32 %y, 8
  %r = add i32 %x, %z
  ret i32 %r
}

; @summed_overlapping lacks load i16
define i32 @summed_overlapping() {
  %p = getelementptr i8, ptr @cell, i32 1
  %a = load i8, ptr @cell
  %b = load i8, ptr %p
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %z = shl i32 %y, 7
  %r = add i32 %x, %z
  ret i32 %r
}

@pair = global i64 0

; @halves has store i32 %x.*store i32 %y
define void @halves(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %h = shl i64 %b, 32
  %w = or i64 %h, %a
  store i64 %w, ptr @pair
  ret void
}

; @not_halves has store i64
define void @not_halves(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %h = shl i64 %b, 31
  %w = or i64 %h, %a
  store i64 %w, ptr @pair
  ret void
}

; @negated_product lacks fneg
define float @negated_product(float %x) {
  %a = fneg float %x
  %b = fmul float %a, 3.0
  %r = fneg float %b
  ret float %r
}

; @through_double has ret i32 %x
define i32 @through_double(i32 %x) {
  %a = sitofp i32 %x to double
  %r = fptosi double %a to i32
  ret i32 %r
}

; @through_float has fptosi
define i32 @through_float(i32 %x) {
  %a = sitofp i32 %x to float
  %r = fptosi float %a to i32
  ret i32 %r
}

; @classes lacks fpclass
define i3 @classes(float %x) {
  %a = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  %b = call i1 @llvm.is.fpclass.f32(float %x, i32 516)
  %c = call i1 @llvm.is.fpclass.f32(float %x, i32 504)
  %d = select i1 %a, i3 1, i3 0
  %e = select i1 %b, i3 2, i3 %d
  %f = select i1 %c, i3 4, i3 0
  %r = or i3 %e, %f
  ret i3 %r
}

; @signalling has fpclass
define i1 @signalling(float %x) {
  %a = call i1 @llvm.is.fpclass.f32(float %x, i32 1)
  ret i1 %a
}

; passes: sroa,simplify,dead-code

; @packed_pair lacks i64
define i32 @packed_pair(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %pack, label %join
pack:
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %h = shl i64 %b, 32
  %w = or i64 %h, %a
  br label %join
join:
  %p = phi i64 [ %w, %pack ], [ 4294967298, %entry ]
  %low = trunc i64 %p to i32
  %s = lshr i64 %p, 32
  %high = trunc i64 %s to i32
  %r = sub i32 %low, %high
  ret i32 %r
}

; @pair_used_whole has phi i64
define i64 @pair_used_whole(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %pack, label %join
pack:
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %h = shl i64 %b, 32
  %w = or i64 %h, %a
  br label %join
join:
  %p = phi i64 [ %w, %pack ], [ 4294967298, %entry ]
  %s = lshr i64 %p, 32
  %r = add i64 %s, %p
  ret i64 %r
}

; @cleared_union has phi i32
; @cleared_union lacks i24
define i32 @cleared_union(i1 %c, i32 %x) {
entry:
  %u = alloca i32
  br i1 %c, label %full, label %empty
full:
  store i32 %x, ptr %u
  br label %join
empty:
  store i8 7, ptr %u
  br label %join
join:
  %r = load i32, ptr %u
  ret i32 %r
}

; @patched_word has and i32 %\w+, -65281
define i32 @patched_word(i32 %x) {
  %u = alloca i32
  store i32 %x, ptr %u
  %p = getelementptr i8, ptr %u, i32 1
  store i8 7, ptr %p
  %r = load i32, ptr %u
  ret i32 %r
}

; @bytes_of_word lacks trunc|shl
define i32 @bytes_of_word(i32 %x) {
  %u = alloca i32
  %a = trunc i32 %x to i16
  %s = lshr i32 %x, 16
  %b = trunc i32 %s to i16
  store i16 %a, ptr %u
  %p = getelementptr i8, ptr %u, i32 2
  store i16 %b, ptr %p
  %r = load i32, ptr %u
  ret i32 %r
}

; passes: switch-tables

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

; passes: simplify,sroa

; @clamped lacks alloca
define i32 @clamped(i1 %low, i1 %high, i32 %x) {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 %x, ptr %b
  %p = select i1 %high, ptr %b, ptr @cell
  %q = select i1 %low, ptr %a, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}

; @clamped_or_null has select i1 %high, ptr
define i32 @clamped_or_null(i1 %low, i1 %high) {
  %a = alloca i32
  store i32 1, ptr %a
  %p = select i1 %high, ptr null, ptr @cell
  %q = select i1 %low, ptr %a, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}
