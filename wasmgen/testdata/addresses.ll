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

; has: i32.store offset=16; i32.store; .*offset=12$
; lacks: drop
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
; has: offset=8.*offset=4.*call_indirect.*offset=20.*offset=12.*offset=16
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

; has: i32.load offset=8.*i32.load;.*i32.load offset=4
; lacks: drop
define i32 @rising_loads(ptr %p) {
  %x = load i32, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  %y = load i32, ptr %a
  %b = getelementptr i8, ptr %p, i32 8
  %z = load i32, ptr %b
  %s = sub i32 %x, %y
  %t = sub i32 %s, %z
  ret i32 %t
}

; has: i32.load offset=\d+; local.set .;.*; local.get .; i32.sub$
; lacks: drop
define i32 @rising_in_global(i32 %i) {
  %p = getelementptr inbounds nuw i32, ptr @table, i32 %i
  %x = load i32, ptr %p
  %a = getelementptr inbounds nuw i8, ptr %p, i32 4
  %y = load i32, ptr %a
  %b = getelementptr inbounds nuw i8, ptr %p, i32 8
  %z = load i32, ptr %b
  %s = sub i32 %x, %y
  %t = sub i32 %s, %z
  ret i32 %t
}

; The last load must see the store, so a probe goes first instead.
; has: load8_u offset=11; drop.*i32.store.*i32.load offset=8
define i32 @rising_past_store(ptr %p, ptr %q) {
  %x = load i32, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  %y = load i32, ptr %a
  %s = sub i32 %x, %y
  store i32 %s, ptr %q
  %b = getelementptr i8, ptr %p, i32 8
  %z = load i32, ptr %b
  ret i32 %z
}

; has: load8_u offset=9; drop.*offset=4.*offset=6
define void @rising_overlaps(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  store i32 %x, ptr %a
  %b = getelementptr i8, ptr %p, i32 6
  store i32 %x, ptr %b, align 2
  ret void
}

; has: load8_u offset=11; drop.*offset=4.*offset=8$
define void @rising_volatile(ptr %p, i32 %x) {
  store volatile i32 %x, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  store volatile i32 %x, ptr %a
  %b = getelementptr i8, ptr %p, i32 8
  store volatile i32 %x, ptr %b
  ret void
}

; The farthest load waits on the stack for its phi, under another value.
; has: load8_u offset=7; drop
define i32 @rising_into_phis(ptr %p) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 0, %entry ], [ %x, %loop ]
  %b = phi i32 [ 0, %entry ], [ %y, %loop ]
  %c = phi i32 [ 0, %entry ], [ %z, %loop ]
  %x = load i32, ptr %p
  %second = getelementptr i8, ptr %p, i32 4
  %y = load i32, ptr %second
  %z = add i32 %a, %b
  %more = icmp eq i32 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %c
}

; has: i32.load;.*i32.load offset=4.*i32.load offset=8
define i32 @rising_after_volatile(ptr %p) {
  %x = load volatile i32, ptr %p
  %a = getelementptr i8, ptr %p, i32 4
  %y = load i32, ptr %a
  %b = getelementptr i8, ptr %p, i32 8
  %z = load i32, ptr %b
  %s = sub i32 %x, %y
  %t = sub i32 %s, %z
  ret i32 %t
}

; has: else; end; local.get 0; local.tee 0; i32.load offset=4; local.get 0; i32.load;
define i32 @checked_before_if(ptr %p, ptr %q) {
entry:
  %a = getelementptr i8, ptr %p, i32 8
  %x = load i32, ptr %a
  %some = icmp ne i32 %x, 0
  br i1 %some, label %set, label %join
set:
  store i32 %x, ptr %q
  br label %join
join:
  %b = getelementptr i8, ptr %p, i32 4
  %y = load i32, ptr %b
  %z = load i32, ptr %p
  %s = sub i32 %y, %z
  ret i32 %s
}

; lacks: else
define i32 @not_checked_so_far(ptr %p, ptr %q) {
entry:
  %x = load i32, ptr %p
  %some = icmp ne i32 %x, 0
  br i1 %some, label %set, label %join
set:
  store i32 %x, ptr %q
  br label %join
join:
  %b = getelementptr i8, ptr %p, i32 4
  %y = load i32, ptr %b
  ret i32 %y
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
  %copy = alloca [3 x i32]
  store [3 x i32] [i32 9, i32 2, i32 3], ptr %copy
  %last = getelementptr i8, ptr %copy, i32 8
  %four = call i32 @rising_loads(ptr %copy)
  %seven = call i32 @rising_past_store(ptr %copy, ptr %last)
  %minus_seven = call i32 @checked_before_if(ptr %copy, ptr %last)
  %product = mul i32 %four, %seven
  %all = mul i32 %product, %minus_seven
  %wrong_order = add i32 %all, 196
  %wrong_so_far = or i32 %wrong_step, %wrong_third
  %wrong = or i32 %wrong_so_far, %wrong_order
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
