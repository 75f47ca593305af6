; expect: 700000
; Preallocated arguments follow the rules of inalloca, wherever they stand (I1).

define i32 @take(ptr preallocated(i32) %a, i32 %k, ptr preallocated([64 x i32]) %b) {
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %xy = add i32 %x, %y
  %r = add i32 %xy, %k
  ret i32 %r
}

; both: @test lacks stackrestore
define i32 @test() {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %setup = call token @llvm.call.preallocated.setup(i32 2)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  %b = call ptr @llvm.call.preallocated.arg(token %setup, i32 1) preallocated([64 x i32])
  store i32 3, ptr %a
  store i32 4, ptr %b
  %more = call i32 @take(ptr preallocated(i32) %a, i32 %sum, ptr preallocated([64 x i32]) %b) [ "preallocated"(token %setup) ]
  %done = icmp eq i32 %more, 700000
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
