; expect: 1500
; Arguments in memory, a tail call, a wide result and a dynamic alloca, in a loop that would overflow a leaking stack.
%pair = type { i32, i32 }

define internal i128 @last(ptr byval(%pair) %p, ptr inalloca(%pair) %block) noinline {
  %a = load i32, ptr %p
  %b = load i32, ptr %block
  store i32 100, ptr %p
  %n = and i32 %a, %b
  call i32 @risky(i32 %n)
  ret i128 18446744073709551618
}

define internal i128 @forwards(ptr byval(%pair) %p, ptr inalloca(%pair) %block) noinline {
  %r = musttail call i128 @last(ptr byval(%pair) %p, ptr inalloca(%pair) %block)
  ret i128 %r
}

define i32 @test() personality ptr @__gxx_personality_v0 {
entry:
  %mask = alloca %pair
  store i32 1, ptr %mask
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %join]
  %sum = phi i32 [0, %entry], [%total, %join]
  %stack = call ptr @llvm.stacksave.p0()
  %kept = alloca i8, i32 %i
  %canary = alloca i32
  store volatile i32 0, ptr %canary
  %block = alloca inalloca %pair
  store i32 %i, ptr %block
  %wide = invoke i128 @forwards(ptr byval(%pair) %mask, ptr inalloca(%pair) %block) to label %returned unwind label %pad
returned:
  %low = trunc i128 %wide to i32
  br label %join
pad:
  %p = landingpad { ptr, i32 } catch ptr @_ZTIi
  %exception = extractvalue { ptr, i32 } %p, 0
  %thrown = call i32 @take(ptr %exception)
  br label %join
join:
  %part = phi i32 [%low, %returned], [%thrown, %pad]
  %zero = load volatile i32, ptr %canary
  call void @llvm.stackrestore.p0(ptr %stack)
  %more = add i32 %part, %zero
  %total = add i32 %sum, %more
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 1000
  br i1 %again, label %loop, label %done
done:
  ret i32 %total
}
