; expect: 11110
; The caller copies byval arguments, and the attributes that remain admit it (B3).

%Pair = type { i32, i32 }
@pair = global %Pair { i32 1, i32 10 }, align 64
@pointer = global ptr @scribble

; both: @scribble has dereferenceable\(8\)
; both: @scribble lacks memory\(none\)|readnone
define i32 @scribble(ptr byval(%Pair) align 4 %p) memory(none) {
  %at = getelementptr i32, ptr %p, i32 1
  %v = load i32, ptr %at
  store i32 -1, ptr %at
  ret i32 %v
}

; Returns the sum of both seconds, or garbage if a copy is misaligned or shared.
define i32 @two(ptr byval(%Pair) align 4 %p, ptr byval(%Pair) align 64 %q) {
  %a = call i32 @scribble(ptr byval(%Pair) align 4 %p)
  store %Pair zeroinitializer, ptr %p
  %b = call i32 @scribble(ptr byval(%Pair) align 4 %q)
  %address = ptrtoint ptr %q to i32
  %low = and i32 %address, 63
  %sum = add i32 %a, %b
  %r = add i32 %sum, %low
  ret i32 %r
}

; both: @reader lacks tail call|memory\(none\)|readnone
; both: @reader has (?s)lifetime.start.*memcpy.*@scribble.*lifetime.end
define i32 @reader(ptr readnone %p) memory(none) {
  %r = tail call i32 @scribble(ptr %p) memory(none)
  ret i32 %r
}

; both: @outer lacks memory\(none\)|readnone
define i32 @outer(ptr readnone %p) memory(none) {
  %r = call i32 @reader(ptr readnone %p) memory(none)
  ret i32 %r
}

; The attribute counts on the call alone, too.
; both: @unaware lacks memory\(none\)|readnone
declare i32 @unaware(ptr readnone) memory(none)
define i32 @aware() {
  %r = call i32 @unaware(ptr byval(%Pair) @pair)
  ret i32 %r
}

; A copy of the caller's own memory is no effect, and a plain call keeps its marker.
; both: @local has memory\(none\)
define i32 @local() memory(none) {
  %p = alloca %Pair
  store %Pair { i32 0, i32 10000 }, ptr %p
  %r = call i32 @scribble(ptr byval(%Pair) align 4 %p)
  ret i32 %r
}

; both: @plain has tail call
define i32 @plain() {
  %r = tail call i32 @local()
  ret i32 %r
}

define i32 @variadic(i32 %unused, ...) {
  %ap = alloca ptr
  call void @llvm.va_start.p0(ptr %ap)
  %p = va_arg ptr %ap, ptr
  %v = load i32, ptr %p
  store i32 -1, ptr %p
  ret i32 %v
}

define i32 @test() {
  %twenty = call i32 @two(ptr @pair, ptr @pair)
  %f = load ptr, ptr @pointer
  %ten = call i32 %f(ptr byval(%Pair) align 4 @pair)
  %again = call i32 @outer(ptr @pair)
  call i32 (i32, ...) @variadic(i32 0, ptr byval(%Pair) align 4 @pair)
  %one = load i32, ptr @pair
  %far = call i32 @plain()
  %a = mul i32 %twenty, 50
  %b = mul i32 %ten, %again
  %c = mul i32 %one, 10
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %r = add i32 %abc, %far
  ret i32 %r
}

declare void @llvm.va_start.p0(ptr)
