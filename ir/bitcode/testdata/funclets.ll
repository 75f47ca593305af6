; The instructions of -fwasm-exceptions.
@int = external constant ptr

declare i32 @__gxx_wasm_personality_v0(...)
declare void @work(i32)

define i32 @handle() personality ptr @__gxx_wasm_personality_v0 {
entry:
  invoke void @work(i32 1) to label %again unwind label %dispatch
again:
  invoke void @work(i32 2) to label %done unwind label %cleanup
dispatch:
  %switch = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %pad = catchpad within %switch [ptr @int]
  %exception = call ptr @llvm.wasm.get.exception(token %pad)
  %selector = call i32 @llvm.wasm.get.ehselector(token %pad)
  %wanted = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %matches = icmp eq i32 %selector, %wanted
  br i1 %matches, label %caught, label %other
caught:
  %value = load i32, ptr %exception, align 4
  catchret from %pad to label %done
other:
  invoke void @llvm.wasm.rethrow() [ "funclet"(token %pad) ] to label %never unwind label %cleanup
never:
  unreachable
cleanup:
  %stage = phi i32 [ 1, %again ], [ 2, %dispatch ], [ 3, %other ]
  %inner = cleanuppad within none []
  call void @work(i32 %stage) [ "funclet"(token %inner) ]
  cleanupret from %inner unwind label %last
last:
  %outer = cleanuppad within none []
  cleanupret from %outer unwind to caller
done:
  %result = phi i32 [ 0, %again ], [ %value, %caught ]
  ret i32 %result
}

define void @passOn() personality ptr @__gxx_wasm_personality_v0 {
entry:
  invoke void @work(i32 1) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null]
  call void @llvm.wasm.rethrow() [ "funclet"(token %pad) ]
  unreachable
done:
  ret void
}
