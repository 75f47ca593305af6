; expect: 197
@bytes = global [2 x i8] c"\FE\03"

; has: ^local.get 0; i64.load8_s$
define i64 @signed_load(ptr %p) {
  %b = load i8, ptr %p
  %x = sext i8 %b to i64
  ret i64 %x
}

; has: ^local.get 0$
define i32 @already_extended(i8 signext %b) {
  %x = sext i8 %b to i32
  ret i32 %x
}

; has: i32.const 255; i32.and
define i32 @not_extended(i8 %b) {
  %x = zext i8 %b to i32
  ret i32 %x
}

; lacks: i32.and
define i32 @no_wrap(i8 zeroext %b) {
  %c = add nuw i8 %b, 1
  %x = zext i8 %c to i32
  ret i32 %x
}

; Whatever value freeze picks for poison must fit in eight bits.
; has: i32.and
define i32 @frozen(i8 zeroext %b) {
  %c = add nuw i8 %b, 1
  %d = freeze i8 %c
  %x = zext i8 %d to i32
  ret i32 %x
}

; lacks: i32.and
define i32 @through_phi(ptr %p, i32 %n) {
entry:
  %c = icmp eq i32 %n, 0
  br i1 %c, label %join, label %read
read:
  %b = load i8, ptr %p
  br label %join
join:
  %v = phi i8 [200, %entry], [%b, %read]
  %x = zext i8 %v to i32
  ret i32 %x
}

; %b is poison when %x is 6, but is not chosen then.
; lacks: select
define i32 @logical_or(i32 %x) {
  %a = icmp ugt i32 %x, 1
  %b = trunc nuw i32 %x to i1
  %c = select i1 %a, i1 true, i1 %b
  %r = zext i1 %c to i32
  ret i32 %r
}

define i32 @test() {
  %wide = call i64 @signed_load(ptr @bytes)
  %a = trunc i64 %wide to i32
  %byte = trunc i32 %a to i8
  %b = call i32 @already_extended(i8 signext %byte)
  %f = call i32 @frozen(i8 zeroext 255)
  %c = lshr i32 %f, 8
  %d = call i32 @through_phi(ptr null, i32 0)
  %e = call i32 @logical_or(i32 6)
  %s = add i32 %a, %b
  %t = add i32 %s, %c
  %u = add i32 %t, %d
  %v = add i32 %u, %e
  ret i32 %v
}
