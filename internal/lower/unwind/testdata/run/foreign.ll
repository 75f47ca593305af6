; expect: 1
; Another language throws a bare pointer.
declare void @llvm.wasm.throw(i32, ptr)

define i32 @test() personality ptr @__gxx_wasm_personality_v0 {
  invoke void @llvm.wasm.throw(i32 0, ptr @trail) to label %never unwind label %dispatch
never:
  unreachable
dispatch:
  %s = catchswitch within none [label %handler] unwind to caller
handler:
  %p = catchpad within %s [ptr null]
  %payload = call ptr @llvm.wasm.get.exception(token %p)
  catchret from %p to label %done
done:
  %same = icmp eq ptr %payload, @trail
  %r = zext i1 %same to i32
  ret i32 %r
}
