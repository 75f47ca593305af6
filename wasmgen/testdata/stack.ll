; expect: 1233
@cell = global i32 1

define i32 @bump() {
  %x = load i32, ptr @cell
  %y = add i32 %x, 1
  store i32 %y, ptr @cell
  ret i32 %y
}

define ptr @init(ptr returned %p) {
  store i32 1000, ptr %p
  ret ptr %p
}

; has: ^local.get 0; i32.load; call .bump; i32.add$
define i32 @commuted(ptr %p) {
  %x = load i32, ptr %p
  %y = call i32 @bump()
  %r = add i32 %y, %x
  ret i32 %r
}

; has: i32.load; local.set 0; call .bump; local.get 0; i32.sub$
define i32 @blocked(ptr %p) {
  %x = load i32, ptr %p
  %y = call i32 @bump()
  %r = sub i32 %y, %x
  ret i32 %r
}

; lacks: local.set|local.tee
define i32 @carried(ptr %p) {
  %x = load i32, ptr %p
  store i32 0, ptr %p
  ret i32 %x
}

; has: ^local.get 0; call .init; i32.load$
define i32 @takes_result(ptr %p) {
  call ptr @init(ptr %p)
  %x = load i32, ptr %p
  ret i32 %x
}

; has: drop
define i32 @result_is_no_use(ptr %p) {
  call ptr @init(ptr %p)
  ret i32 7
}

; has: ^local.get 0$
define i32 @assumed(i32 %x) {
  %y = mul i32 %x, %x
  %c = icmp ult i32 %y, 100
  call void @llvm.assume(i1 %c)
  ret i32 %x
}

; lacks: i32.div_u
define i32 @digit_sum(i32 %n) {
entry:
  br label %loop
loop:
  %x = phi i32 [%n, %entry], [%q, %loop]
  %sum = phi i32 [0, %entry], [%next, %loop]
  %q = udiv i32 %x, 10
  %digit = urem i32 %x, 10
  %next = add i32 %sum, %digit
  %more = icmp ne i32 %q, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; has: i32.div_u
define i32 @divide_once(i32 %n) {
  %q = udiv i32 %n, 10
  ret i32 %q
}

define i32 @test() {
  %a = call i32 @commuted(ptr @cell)
  %b = call i32 @blocked(ptr @cell)
  %c = call i32 @carried(ptr @cell)
  %d = call i32 @takes_result(ptr @cell)
  %e = call i32 @digit_sum(i32 -1)
  %f = call i32 @divide_once(i32 1699)
  %s = add i32 %a, %b
  %t = add i32 %s, %c
  %u = add i32 %t, %d
  %v = add i32 %u, %e
  %w = add i32 %v, %f
  ret i32 %w
}

declare void @llvm.assume(i1)
