; What is known of counters, calls and allocations.

@room = global [8 x i8] zeroinitializer
define weak i4 @think(i4 %x) memory(none) nounwind {
  ret i4 %x
}
@kept = global ptr null
declare noalias ptr @allocate()

; passes: counters

; @short_run has add nuw i8 %i
define i8 @short_run() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 3, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %t = xor i8 %s, %i
  %j = add i8 %i, 1
  %more = icmp ne i8 %j, 200
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; @run_past_zero lacks nuw
define i8 @run_past_zero() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 200, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %t = xor i8 %s, %i
  %j = add i8 %i, 1
  %more = icmp ne i8 %j, 3
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; passes: hoist

; @thinks_first has @think.*loop:
define i4 @thinks_first(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %t = call i4 @think(i4 %n)
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %t
  br i1 %more, label %loop, label %done
done:
  ret i4 %j
}

; @acts_first has loop:.*@think
define i4 @acts_first(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  store i4 %i, ptr @room
  %t = call i4 @think(i4 %n)
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %t
  br i1 %more, label %loop, label %done
done:
  ret i4 %j
}

; passes: forward-loads

; @older_pointer has ret i32 1
define i32 @older_pointer(ptr %at) {
  %old = load ptr, ptr %at
  %new = call ptr @allocate()
  store ptr %new, ptr @kept
  store i32 1, ptr %new
  store i32 2, ptr %old
  %r = load i32, ptr %new
  ret i32 %r
}

; @newer_pointer has ret i32 %r
define i32 @newer_pointer(ptr %at) {
  %new = call ptr @allocate()
  store ptr %new, ptr @kept
  %other = load ptr, ptr %at
  store i32 1, ptr %new
  store i32 2, ptr %other
  %r = load i32, ptr %new
  ret i32 %r
}

; passes: counters

; @step_never_taken has freeze i4 %step
define i4 @step_never_taken(i4 %n, i4 %step) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %s = phi i4 [ 0, %entry ], [ %t, %loop ]
  %t = add i4 %s, %step
  %j = add nuw i4 %i, 1
  %more = icmp ult i4 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret i4 %s
}
