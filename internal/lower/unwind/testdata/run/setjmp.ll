; expect: 4211
; A jump passes a catch-all, turns 0 into 1, and revives a value that only one path defines.
@buffer = internal global [2 x i32] zeroinitializer

define internal void @jumps() nounwind {
  call void @longjmp(ptr @buffer, i32 0) nounwind
  unreachable
}

define internal void @catchesAll() personality ptr @__gxx_personality_v0 {
  invoke i32 @risky(i32 0) to label %next unwind label %pad
next:
  invoke void @jumps() to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  call i32 @note(i32 9)
  br label %done
done:
  ret void
}

define i32 @test() {
  %zero = load volatile i32, ptr @trail
  %arm = icmp eq i32 %zero, 0
  br i1 %arm, label %set, label %leave
set:
  %kept = add i32 %zero, 4200
  %value = call i32 @setjmp(ptr @buffer)
  %again = icmp ne i32 %value, 0
  br i1 %again, label %back, label %leave
leave:
  call i32 @note(i32 1)
  call void @catchesAll()
  ret i32 -1
back:
  %trail = call i32 @note(i32 %value)
  %r = add i32 %kept, %trail
  ret i32 %r
}
