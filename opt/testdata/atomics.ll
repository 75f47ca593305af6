; Other threads may touch any memory that has escaped, at each atomic operation and nowhere else.

@data = internal global i32 0
@flag = internal global i32 0

; passes: forward-loads,dead-stores,merge-stores,simplify,dead-code

; @acquires has load i32.*load atomic.*load i32
define i32 @acquires() {
  %before = load i32, ptr @data
  %f = load atomic i32, ptr @flag acquire, align 4
  %after = load i32, ptr @data
  %r = sub i32 %after, %before
  ret i32 %r
}

; @releases has store i32 1.*store atomic.*store i32 2
define void @releases() {
  store i32 1, ptr @data
  store atomic i32 1, ptr @flag release, align 4
  store i32 2, ptr @data
  ret void
}

; @fenced has store i16 1.*fence.*store i16 2
define void @fenced() {
  store i16 1, ptr @data
  fence release
  store i16 2, ptr getelementptr (i8, ptr @data, i32 2)
  ret void
}

; @twice has load atomic.*load atomic
define i32 @twice() {
  %a = load atomic i32, ptr @flag monotonic, align 4
  %b = load atomic i32, ptr @flag monotonic, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}

; @private has ret i32 %x
define i32 @private(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %old = atomicrmw umax ptr @flag, i32 %x seq_cst
  %r = load i32, ptr %slot
  ret i32 %r
}

; passes: rotate,hoist

; @counts has loop:.*cmpxchg.*load i32, ptr @data.*store i32 .*, ptr @data.*store atomic.*br i1
define void @counts(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %pair = cmpxchg ptr @flag, i32 0, i32 1 acquire monotonic
  %old = load i32, ptr @data
  %new = add i32 %old, 1
  store i32 %new, ptr @data
  store atomic i32 0, ptr @flag release, align 4
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A store that may not happen is not made to, even of the same value.
; @seldom has then:\s*store i32 1, ptr @data
; @seldom lacks done:.*store
define void @seldom(i8 %n, i8 %when) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %now = icmp eq i8 %i, %when
  br i1 %now, label %then, label %latch
then:
  store i32 1, ptr @data
  br label %latch
latch:
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
