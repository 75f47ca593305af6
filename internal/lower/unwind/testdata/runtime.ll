; What the other IR tests are joined with.
@_ZTIi = external constant ptr
@_ZTIc = external constant ptr
@trail = internal global i32 0

declare i32 @__gxx_personality_v0(...)
declare i32 @__gxx_wasm_personality_v0(...)
declare ptr @__cxa_allocate_exception(i32)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr) nounwind
declare void @__cxa_end_catch() nounwind
declare i32 @setjmp(ptr) returns_twice nounwind
declare void @longjmp(ptr, i32) noreturn nounwind

; Returns 0 for 0, and throws any other int from a large frame.
define internal i32 @risky(i32 %n) noinline {
  %frame = alloca [4096 x i8]
  store volatile i8 0, ptr %frame
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %fine, label %throw
fine:
  ret i32 0
throw:
  %object = call ptr @__cxa_allocate_exception(i32 4)
  store i32 %n, ptr %object
  call void @__cxa_throw(ptr %object, ptr @_ZTIi, ptr null)
  unreachable
}

define internal i32 @take(ptr %exception) nounwind {
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %n = load i32, ptr %object
  call void @__cxa_end_catch()
  ret i32 %n
}

; Appends a decimal digit to the trail, and returns that.
define internal i32 @note(i32 %digit) nounwind {
  %old = load i32, ptr @trail
  %shifted = mul i32 %old, 10
  %new = add i32 %shifted, %digit
  store i32 %new, ptr @trail
  ret i32 %new
}
