; expect: 1235
; An exception passes a handler of another type and a cleanup, with phis on the way.
define i32 @test() personality ptr @__gxx_wasm_personality_v0 {
entry:
  invoke i32 @risky(i32 0) to label %next unwind label %cleanup
next:
  invoke i32 @risky(i32 5) to label %wrong unwind label %inner
inner:
  %s = catchswitch within none [label %chars] unwind label %cleanup
chars:
  %p = catchpad within %s [ptr @_ZTIc]
  %selector = call i32 @llvm.wasm.get.ehselector(token %p)
  %char = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIc)
  %isChar = icmp eq i32 %selector, %char
  br i1 %isChar, label %leave, label %rethrow
leave:
  catchret from %p to label %wrong
rethrow:
  call i32 @note(i32 1) [ "funclet"(token %p) ]
  invoke void @llvm.wasm.rethrow() [ "funclet"(token %p) ] to label %never unwind label %cleanup
never:
  unreachable
cleanup:
  %where = phi i32 [8, %entry], [9, %inner], [2, %rethrow]
  %c = cleanuppad within none []
  call i32 @note(i32 %where) [ "funclet"(token %c) ]
  cleanupret from %c unwind label %outer
outer:
  %t = catchswitch within none [label %ints] unwind to caller
ints:
  %q = catchpad within %t [ptr @_ZTIi]
  %exception = call ptr @llvm.wasm.get.exception(token %q)
  %second = call i32 @llvm.wasm.get.ehselector(token %q)
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIi)
  %isInt = icmp eq i32 %second, %int
  br i1 %isInt, label %caught, label %onward
onward:
  call void @llvm.wasm.rethrow() [ "funclet"(token %q) ]
  unreachable
caught:
  call i32 @note(i32 3) [ "funclet"(token %q) ]
  %n = call i32 @take(ptr %exception) [ "funclet"(token %q) ]
  catchret from %q to label %done
done:
  %trail = call i32 @note(i32 %n)
  ret i32 %trail
wrong:
  ret i32 -1
}
