; expect: 125
@sink = global i32 0

; The counter takes the parameter's local, and the sum one that starts at zero.
; has: ^loop \S+(; [^;]*){8}; if \S+ br \S+ end; end; local.get 1$
define i32 @triangle(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [%n, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %more = add i32 %sum, %i
  %next = add i32 %i, -1
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

; The inner sum must be cleared on every turn of the outer loop.
define i32 @nested(i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [%n, %entry], [%i1, %latch]
  br label %inner
inner:
  %j = phi i32 [0, %outer], [%j1, %inner]
  %j1 = add i32 %j, 1
  %c = icmp ult i32 %j1, %i
  br i1 %c, label %inner, label %latch
latch:
  %i1 = add i32 %i, -1
  %d = icmp ne i32 %i1, 0
  br i1 %d, label %outer, label %done
done:
  ret i32 %j1
}

; has: if \S+ \(result i32\);.*; else;
; lacks: local.set|block|br
define i32 @diamond(i32 %x, ptr %p) {
entry:
  %c = icmp sgt i32 %x, 0
  br i1 %c, label %a, label %b
a:
  %u = load i32, ptr %p
  br label %join
b:
  %v = mul i32 %x, %x
  br label %join
join:
  %r = phi i32 [%u, %a], [%v, %b]
  %s = add i32 %r, 1
  ret i32 %s
}

; has: br_table
define i32 @dense(i32 %x) {
entry:
  switch i32 %x, label %other [i32 -2, label %a  i32 -1, label %b  i32 0, label %a  i32 2, label %c]
a:
  ret i32 10
b:
  ret i32 20
c:
  ret i32 30
other:
  ret i32 40
}

; lacks: br_table
define i32 @sparse(i32 %x) {
entry:
  switch i32 %x, label %other [i32 1, label %a  i32 1000, label %b  i32 2000, label %a  i32 3000, label %c]
a:
  ret i32 1
b:
  ret i32 2
c:
  ret i32 3
other:
  unreachable
}

; has: i64.shr_u
; lacks: br_table
define i32 @is_vowel(i8 %x) {
entry:
  switch i8 %x, label %no [i8 65, label %yes  i8 69, label %yes  i8 97, label %yes  i8 101, label %yes]
yes:
  ret i32 1
no:
  ret i32 0
}

; lacks: i32.store.*i32.store
define void @equal_tails(i32 %x, ptr %p) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %a, label %b
a:
  call i32 @dense(i32 1)
  store i32 77, ptr %p
  br label %join
b:
  call i32 @sparse(i32 1)
  store i32 77, ptr %p
  br label %join
join:
  ret void
}

; has: i32.store.*i32.store
define void @unequal_tails(i32 %x, ptr %p) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %a, label %b
a:
  store i32 77, ptr %p
  br label %join
b:
  store i32 78, ptr %p
  br label %join
join:
  ret void
}

; Failures share their code although others end in unreachable too.
; lacks: i32.const 4321.*i32.const 4321
define void @equal_failures(i32 %x, i32 %y) {
entry:
  switch i32 %x, label %next [ i32 1, label %a  i32 9, label %b ]
a:
  store volatile i32 4321, ptr @sink
  unreachable
b:
  store volatile i32 5, ptr @sink
  unreachable
next:
  %c = icmp eq i32 %y, 0
  br i1 %c, label %again, label %done
again:
  store volatile i32 4321, ptr @sink
  unreachable
done:
  ret void
}

; A loop on an error path is not worth the bytes of an if.
; has: br_if \S+ end; unreachable
define void @spin_and_fail(i32 %n, i1 %fine) {
entry:
  br i1 %fine, label %done, label %loop, !prof !{!"branch_weights", i32 2000, i32 1}
loop:
  %k = phi i32 [ %n, %entry ], [ %next, %loop ]
  store volatile i32 %k, ptr @sink
  %next = add i32 %k, -1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %fail
fail:
  unreachable
done:
  ret void
}

define i32 @test() {
  %a = call i32 @triangle(i32 4)
  %b = call i32 @nested(i32 3)
  %c = call i32 @diamond(i32 -2, ptr null)
  %d = call i32 @dense(i32 -1)
  %e = call i32 @sparse(i32 3000)
  %f = call i32 @is_vowel(i8 97)
  call void @equal_tails(i32 1, ptr @sink)
  %g = load i32, ptr @sink
  %s = add i32 %a, %b
  %t = add i32 %s, %c
  %u = add i32 %t, %d
  %v = add i32 %u, %e
  %w = add i32 %v, %f
  %x = add i32 %w, %g
  %y = add i32 %x, 8
  ret i32 %y
}
