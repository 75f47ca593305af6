; expect: 1237
; A pad whose clause does not match is passed over, and a cleanup is not.
define internal void @wrongType() noinline personality ptr @__gxx_personality_v0 {
  invoke i32 @risky(i32 7) to label %done unwind label %pad
done:
  ret void
pad:
  landingpad { ptr, i32 } catch ptr @_ZTIc filter [1 x ptr] [ptr @_ZTIi]
  call i32 @note(i32 9)
  ret void
}

define internal void @cleans() personality ptr @__gxx_personality_v0 {
  call i32 @note(i32 1)
  invoke void @wrongType() to label %done unwind label %pad
done:
  ret void
pad:
  %p = landingpad { ptr, i32 } cleanup
  call i32 @note(i32 2)
  resume { ptr, i32 } %p
}

define i32 @test() personality ptr @__gxx_personality_v0 {
entry:
  invoke i32 @risky(i32 0) to label %next unwind label %pad
next:
  invoke void @cleans() to label %wrong unwind label %pad
pad:
  %where = phi i32 [8, %entry], [3, %next]
  %p = landingpad { ptr, i32 } catch ptr @_ZTIc catch ptr @_ZTIi catch ptr null
  call i32 @note(i32 %where)
  %selector = extractvalue { ptr, i32 } %p, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIi)
  %matches = icmp eq i32 %selector, %int
  br i1 %matches, label %caught, label %wrong
caught:
  %exception = extractvalue { ptr, i32 } %p, 0
  %n = call i32 @take(ptr %exception)
  %trail = call i32 @note(i32 %n)
  ret i32 %trail
wrong:
  ret i32 -1
}
