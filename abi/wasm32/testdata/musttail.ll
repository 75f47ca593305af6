; expect: 4321
; A musttail call passes only memory that its caller was given (B3).

%Pair = type { i32, i32 }
@first = global %Pair { i32 1, i32 20 }
@second = global %Pair { i32 300, i32 0 }

; The two arguments change places an odd number of times, in constant stack.
; both: @swap has (?s)memcpy.*memmove.*memcpy.*musttail call void @swap\(ptr [^,]*%result
define { i64, i64 } @swap(ptr byval(%Pair) %a, ptr byval(%Pair) %b, i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %again
again:
  %less = sub i32 %n, 1
  %r = musttail call { i64, i64 } @swap(ptr byval(%Pair) %b, ptr byval(%Pair) %a, i32 %less)
  ret { i64, i64 } %r
exit:
  %x = load i64, ptr %a
  %y = load i64, ptr %b
  %half = insertvalue { i64, i64 } poison, i64 %x, 0
  %both = insertvalue { i64, i64 } %half, i64 %y, 1
  ret { i64, i64 } %both
}

; both: @in_place lacks memcpy|memmove|alloca
define { i64, i64 } @in_place(ptr byval(%Pair) %a, ptr byval(%Pair) %b, i32 %n) {
  %r = musttail call { i64, i64 } @swap(ptr byval(%Pair) %a, ptr byval(%Pair) %b, i32 %n)
  ret { i64, i64 } %r
}

define signext i16 @pick(i8 signext %k, ...) {
  %ap = alloca ptr
  call void @llvm.va_start.p0(ptr %ap)
  %skipped = va_arg ptr %ap, i32
  %v = va_arg ptr %ap, i64
  %low = trunc i64 %v to i16
  %wide = sext i8 %k to i16
  %r = mul i16 %low, %wide
  ret i16 %r
}

; both: @forward has musttail call .*@pick\(.*%varargs\)
define signext i16 @forward(i8 signext %k, ...) {
  %negative = sub i8 0, %k
  %r = musttail call signext i16 (i8, ...) @pick(i8 signext %negative, ...)
  ret i16 %r
}

define i32 @test() {
  %r = call { i64, i64 } @in_place(ptr byval(%Pair) @first, ptr byval(%Pair) @second, i32 1000001)
  %x = extractvalue { i64, i64 } %r, 0
  %y = extractvalue { i64, i64 } %r, 1
  %three = trunc i64 %x to i32
  %high = lshr i64 %y, 32
  %two = trunc i64 %high to i32
  %one = load i32, ptr @first
  %p = call signext i16 (i8, ...) @forward(i8 signext 2, i32 9, i64 -2000)
  %four = sext i16 %p to i32
  %a = add i32 %one, %two
  %b = add i32 %three, %four
  %sum = add i32 %a, %b
  ret i32 %sum
}

declare void @llvm.va_start.p0(ptr)
