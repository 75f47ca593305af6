; expect: 4321
; A coroutine as another front end might write it: values, a byval parameter and an alloca that is filled before
; the frame exists all outlast a suspension, whose result is compared and not switched on.
@sum = global i32 0
define void @add(ptr %p) noinline {
  %x = load i32, ptr %p
  %old = load i32, ptr @sum
  %new = add i32 %old, %x
  store i32 %new, ptr @sum
  ret void
}
@heap = global [64 x i64] zeroinitializer
define ptr @count(i32 %step, ptr byval(i32) %given) presplitcoroutine {
entry:
  %pair = alloca [2 x i32], align 64
  %second = getelementptr i32, ptr %pair, i32 1
  store i32 20, ptr %second
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr getelementptr (i64, ptr @heap, i32 1))
  br label %loop
loop:
  %n = phi i32 [0, %entry], [%next, %again]
  %next = add i32 %n, %step
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  %away = icmp slt i8 %s, 0
  br i1 %away, label %exit, label %back
back:
  %resumed = icmp eq i8 %s, 0
  br i1 %resumed, label %again, label %cleanup
again:
  br label %loop
cleanup:
  call void @add(ptr %second)
  call void @add(ptr %given)
  %address = ptrtoint ptr %pair to i32
  %low = and i32 %address, 63
  %total = add i32 %next, %low
  store i32 %total, ptr %pair
  call void @add(ptr %pair)
  br label %exit
exit:
  call i1 @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
define void @scribble() noinline {
  %junk = alloca [256 x i8]
  call void @llvm.memset.p0.i32(ptr %junk, i8 -1, i32 256, i1 true)
  ret void
}
define i32 @test() {
  %given = alloca i32
  store i32 4001, ptr %given
  %h = call ptr @count(i32 100, ptr byval(i32) %given)
  store i32 0, ptr %given
  call void @scribble()
  call void @llvm.coro.resume(ptr %h)
  call void @llvm.coro.resume(ptr %h)
  call void @scribble()
  call void @llvm.coro.destroy(ptr %h)
  %r = load i32, ptr @sum
  ret i32 %r
}
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare i1 @llvm.coro.end(ptr, i1, token)
declare void @llvm.coro.resume(ptr)
declare void @llvm.coro.destroy(ptr)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
