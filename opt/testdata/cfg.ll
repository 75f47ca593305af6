define weak void @bump(ptr %p) {
  %v = load i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  ret void
}

; passes: cfg

; @diamond has select
; @diamond lacks br 
define i32 @diamond(i1 %c, i32 %x) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %a = add i32 %x, 1
  br label %join
join:
  %r = phi i32 [ %a, %arm ], [ %x, %entry ]
  ret i32 %r
}

; @may_trap has br i1
define i32 @may_trap(i32 %x, i32 %y) {
entry:
  %c = icmp ne i32 %y, 0
  br i1 %c, label %arm, label %join
arm:
  %a = udiv i32 %x, %y
  br label %join
join:
  %r = phi i32 [ %a, %arm ], [ %x, %entry ]
  ret i32 %r
}

; @unsafe_load has br i1
define i32 @unsafe_load(i1 %c, ptr %p) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %a = load i32, ptr %p
  br label %join
join:
  %r = phi i32 [ %a, %arm ], [ 0, %entry ]
  ret i32 %r
}

; @common lacks nuw|call.*call
define i32 @common(i1 %c, i32 %x, ptr %p) {
  br i1 %c, label %left, label %right
left:
  %a = add nuw i32 %x, 1
  call void @bump(ptr %p)
  ret i32 %x
right:
  %b = add i32 %x, 1
  call void @bump(ptr %p)
  ret i32 %b
}

; @one_is_tail lacks tail call|call.*call
define void @one_is_tail(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  tail call void @bump(ptr %p)
  ret void
right:
  call void @bump(ptr %p)
  ret void
}

; @different has call.*call
define void @different(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  call void @bump(ptr %p)
  ret void
right:
  call void @bump(ptr %q)
  ret void
}

; @run_of_cases lacks switch
define i32 @run_of_cases(i32 %x) {
  switch i32 %x, label %no [ i32 4, label %yes i32 5, label %yes i32 6, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; @gap_in_cases has switch
define i32 @gap_in_cases(i32 %x) {
  switch i32 %x, label %no [ i32 4, label %yes i32 5, label %yes i32 7, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; @dead_end lacks br |unreachable
define i32 @dead_end(i32 %n, ptr %p) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %never, label %fine
never:
  store i32 1, ptr %p
  unreachable
fine:
  ret i32 1
}

; @traps has llvm.trap
define i32 @traps(i1 %c) {
  br i1 %c, label %stop, label %fine
stop:
  call void @llvm.trap()
  unreachable
fine:
  ret i32 1
}

; passes: thread,dead-code

; @decided lacks phi i1
define i32 @decided(i1 %c, ptr %p) {
entry:
  br i1 %c, label %arm, label %join
arm:
  call void @bump(ptr %p)
  br label %join
join:
  %x = phi i1 [ true, %arm ], [ false, %entry ]
  br i1 %x, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; @undecided has phi i1
define i32 @undecided(i1 %c, i1 %d, ptr %p) {
entry:
  %e = xor i1 %c, %d
  br i1 %c, label %arm, label %join
arm:
  call void @bump(ptr %p)
  br label %join
join:
  %x = phi i1 [ %d, %arm ], [ %e, %entry ]
  br i1 %x, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; passes: dead-code

; @dead_cycle lacks mul|load i32
; @dead_cycle has load volatile.*call
define void @dead_cycle(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 1, %entry ], [ %t, %loop ]
  %v = load i32, ptr %p
  %t = mul i32 %s, %v
  %w = load volatile i8, ptr %p
  call void @bump(ptr %p)
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: tail-recursion

; @gcd lacks call
define i32 @gcd(i32 %x, i32 %y) {
  %c = icmp eq i32 %y, 0
  br i1 %c, label %done, label %more
more:
  %m = urem i32 %x, %y
  %r = call i32 @gcd(i32 %y, i32 %m)
  ret i32 %r
done:
  ret i32 %x
}

; @own_memory has call
define i32 @own_memory(i32 %n, ptr %p) {
  %a = alloca i32
  store i32 %n, ptr %a
  %c = icmp eq i32 %n, 0
  br i1 %c, label %done, label %more
more:
  %m = sub i32 %n, 1
  %r = call i32 @own_memory(i32 %m, ptr %a)
  ret i32 %r
done:
  %v = load i32, ptr %p
  ret i32 %v
}

; passes: switch-tables

; @table has lshr i64
define i32 @table(i32 %x) {
entry:
  switch i32 %x, label %join [ i32 1, label %a i32 2, label %b i32 3, label %c i32 5, label %a ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
join:
  %r = phi i32 [ 9, %entry ], [ 4, %a ], [ 200, %b ], [ 7, %c ]
  ret i32 %r
}

; @not_constant has switch
define i32 @not_constant(i32 %x) {
entry:
  switch i32 %x, label %join [ i32 1, label %a i32 2, label %b i32 3, label %c i32 5, label %a ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
join:
  %r = phi i32 [ 9, %entry ], [ 4, %a ], [ %x, %b ], [ 7, %c ]
  ret i32 %r
}

; passes: cfg

; @stores_either has select.*store
; @stores_either lacks store i32.*store
define void @stores_either(ptr %p, i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %b
a:
  store i32 %x, ptr %p
  br label %join
b:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}

; @reads_its_store has store.*store
define i32 @reads_its_store(ptr %p, ptr %q, i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %p
  %x = load i32, ptr %q
  br label %join
b:
  store i32 2, ptr %p
  br label %join
join:
  %r = phi i32 [ %x, %a ], [ 0, %b ]
  ret i32 %r
}

; @predictable lacks select
define i32 @predictable(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %join, !prof !{!"branch_weights", i32 1, i32 2000}
a:
  %y = add i32 %x, 1
  br label %join
join:
  %r = phi i32 [ %y, %a ], [ %x, %entry ]
  ret i32 %r
}
