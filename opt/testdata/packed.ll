; Fields that were packed into a word, and locals that a select chooses.

@cell = global i32 5
@pair = global i64 0

; passes: simplify,sroa,simplify,dead-code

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
