; expect: 1000
; The pad is a loop header, and the frames that are left must be released each time.
define i32 @test() personality ptr @__gxx_personality_v0 {
entry:
  invoke i32 @risky(i32 1000) to label %done unwind label %pad
pad:
  %count = phi i32 [1, %entry], [%next, %pad]
  %p = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %p, 0
  %n = call i32 @take(ptr %exception)
  %left = sub i32 %n, 1
  %next = add i32 %count, 1
  invoke i32 @risky(i32 %left) to label %done unwind label %pad
done:
  %r = phi i32 [-1, %entry], [%count, %pad]
  ret i32 %r
}
