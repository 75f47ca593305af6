; Bit-fields, and bytes that are swapped or counted.

@cell = global i32 5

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

; @guarded_count lacks select|add
define i8 @guarded_count(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %n = call i8 @llvm.ctpop.i8(i8 %x)
  %r = select i1 %zero, i8 0, i8 %n
  ret i8 %r
}

; @guarded_poison has cttz.i8.i8 %x, i1 false
define i8 @guarded_poison(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %n = call i8 @llvm.cttz.i8(i8 %x, i1 true)
  %r = select i1 %zero, i8 8, i8 %n
  ret i8 %r
}

; @guarded_otherwise has select
define i8 @guarded_otherwise(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %n = call i8 @llvm.cttz.i8(i8 %x, i1 true)
  %r = select i1 %zero, i8 9, i8 %n
  ret i8 %r
}

; @length_of_half has none:.*ctlz.i8.i8 %half.*some:.*ctlz.i8.i8 %x
define i8 @length_of_half(i8 %x) {
  %half = lshr i8 %x, 1
  %zero = icmp ult i8 %x, 1
  br i1 %zero, label %none, label %some
some:
  %n = call i8 @llvm.ctlz.i8(i8 %half, i1 false)
  ret i8 %n
none:
  %m = call i8 @llvm.ctlz.i8(i8 %half, i1 false)
  ret i8 %m
}

; @other_bits has none:.*ctpop.i8.i8 %rest.*some:.*ctpop.i8.i8 %x
define i8 @other_bits(i8 %x) {
  %less = add i8 %x, -1
  %rest = and i8 %x, %less
  %zero = icmp eq i8 %x, 0
  br i1 %zero, label %none, label %some
some:
  %n = call i8 @llvm.ctpop.i8(i8 %rest)
  ret i8 %n
none:
  %m = call i8 @llvm.ctpop.i8(i8 %rest)
  ret i8 %m
}

; @union_less_common has xor i4 %a, %b
define i4 @union_less_common(i4 %a, i4 %b) {
  %x = or i4 %a, %b
  %y = and i4 %b, %a
  %r = sub i4 %x, %y
  ret i4 %r
}

; @common_less_union has sub
define i4 @common_less_union(i4 %a, i4 %b) {
  %x = or i4 %a, %b
  %y = and i4 %b, %a
  %r = sub i4 %y, %x
  ret i4 %r
}
