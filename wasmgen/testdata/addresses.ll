; expect: 57
@table = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8]

; has: ^local.get 0; i32.load offset=4096$
define i32 @far_in_bounds(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i32 4096
  %x = load i32, ptr %q
  ret i32 %x
}

; lacks: offset
define i32 @far_may_wrap(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 4096
  %x = load i32, ptr %q
  ret i32 %x
}

; has: ^local.get 0; i32.load offset=1020$
define i32 @near_may_wrap(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 1020
  %x = load i32, ptr %q
  ret i32 %x
}

; lacks: offset
define i32 @backward(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i32 -4
  %x = load i32, ptr %q
  ret i32 %x
}

; lacks: i32.add
define i32 @from_the_start(i32 %i) {
  %q = getelementptr inbounds i32, ptr @table, i32 %i
  %x = load i32, ptr %q
  ret i32 %x
}

; lacks: offset
define i32 @from_the_middle(i32 %i) {
  %q = getelementptr inbounds i32, ptr getelementptr inbounds (i8, ptr @table, i32 16), i32 %i
  %x = load i32, ptr %q
  ret i32 %x
}

; Both loads go through one sum.
; has: i32.shl; i32.add; local.tee .; i32.load; local.get .; i32.load offset=4; i32.add$
define i32 @neighbours(ptr %p, i32 %i) {
  %j = add i32 %i, 1
  %a = getelementptr i32, ptr %p, i32 %i
  %b = getelementptr i32, ptr %p, i32 %j
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %s = add i32 %x, %y
  ret i32 %s
}

; has: i32.load8_u offset=19; drop
define void @rising(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  store i32 %x, ptr %a
  %b = getelementptr i8, ptr %p, i32 8
  store i32 %x, ptr %b
  %c = getelementptr i8, ptr %p, i32 12
  store i32 %x, ptr %c
  %d = getelementptr i8, ptr %p, i32 16
  store i32 %x, ptr %d
  ret void
}

; The call might not return, and the last bytes need not exist then.
; has: load8_u offset=11.*call_indirect.*load8_u offset=23
define void @rising_around_call(ptr %p, i32 %x, ptr %f) {
  store i32 %x, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  store i32 %x, ptr %a
  %b = getelementptr i8, ptr %p, i32 8
  store i32 %x, ptr %b
  call void %f()
  %c = getelementptr i8, ptr %p, i32 12
  store i32 %x, ptr %c
  %d = getelementptr i8, ptr %p, i32 16
  store i32 %x, ptr %d
  %e = getelementptr i8, ptr %p, i32 20
  store i32 %x, ptr %e
  ret void
}

; lacks: drop
define i32 @falling(ptr %p) {
  %a = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %a
  %y = load i32, ptr %p
  %s = sub i32 %x, %y
  ret i32 %s
}

; has: ^local.get 0; i32.const -8; i32.add; local.tee .; i32.load offset=4; local.get .; i32.load; i32.sub$
define i32 @both_below(ptr %p) {
  %a = getelementptr i8, ptr %p, i32 -4
  %x = load i32, ptr %a
  %b = getelementptr i8, ptr %p, i32 -8
  %y = load i32, ptr %b
  %s = sub i32 %x, %y
  ret i32 %s
}

; The lower sum might wrap on a path that does not use it.
; lacks: offset=
define i32 @far_below(ptr %p, ptr %out) {
  %a = getelementptr i8, ptr %p, i32 -4
  %x = load i32, ptr %a
  %b = getelementptr i8, ptr %p, i32 -2000000
  store ptr %b, ptr %out
  ret i32 %x
}

define i32 @test() {
  %end = getelementptr i8, ptr @table, i32 12
  %step = call i32 @both_below(ptr %end)
  %same = call i32 @falling(ptr getelementptr (i8, ptr @table, i32 4))
  %scratch = alloca ptr
  %third = call i32 @far_below(ptr %end, ptr %scratch)
  %direct = load i32, ptr getelementptr (i8, ptr @table, i32 8)
  %wrong_step = xor i32 %step, %same
  %wrong_third = xor i32 %third, %direct
  %wrong = or i32 %wrong_step, %wrong_third
  %below = getelementptr i8, ptr @table, i32 -4096
  %a = call i32 @far_in_bounds(ptr %below)
  %b = call i32 @from_the_middle(i32 -1)
  %c = call i32 @from_the_start(i32 6)
  %d = call i32 @neighbours(ptr getelementptr (i8, ptr @table, i32 8), i32 -1)
  call void @rising(ptr @table, i32 40)
  %e = call i32 @backward(ptr getelementptr (i8, ptr @table, i32 20))
  %s = add i32 %a, %b
  %t = add i32 %s, %c
  %u = add i32 %t, %d
  %v = add i32 %u, %e
  %w = add i32 %v, %wrong
  ret i32 %w
}
