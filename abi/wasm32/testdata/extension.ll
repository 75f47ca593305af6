; expect: -55647
; The sender extends, and the receiver is told so (E1, E3, E5, R5).

@input = global i32 456

; both: @signed has range\(i32 -128, 128\) i32 @signed
; both: @signed has sext i8
define signext i8 @signed(i32 %x) {
  %r = trunc i32 %x to i8
  ret i8 %r
}

; both: @unpromised lacks range|ext
define i8 @unpromised(i32 %x, i8 %y) {
  %low = trunc i32 %x to i8
  %r = add nsw i8 %low, %y
  ret i8 %r
}

; both: @ranges has range\(i32 -1, 1\) %a, i32 range\(i32 0, 65536\) %b, i64 range\(i64 -549755813888, 549755813888\) %c
; both: @ranges has range\(i32 -3, 5\) %d, i32 range\(i32 0, 256\) %e, i32 range\(i32 7, 256\) %f
define i32 @ranges(i1 signext %a, i16 zeroext %b, i40 signext %c,
                   i8 signext range(i8 -3, 5) %d, i8 zeroext range(i8 -3, 5) %e, i8 zeroext range(i8 7, 0) %f) {
  %r = sext i1 %a to i32
  ret i32 %r
}

; both: @same has returned
define zeroext i8 @same(i8 zeroext returned %x) {
  ret i8 %x
}

; both: @other_extension lacks returned
define signext i8 @other_extension(i8 zeroext returned %x) {
  ret i8 %x
}

; both: @in_memory lacks returned
define i128 @in_memory(i128 returned %x) {
  ret i128 %x
}

; both: @own_copy lacks returned
define ptr @own_copy(ptr byval(i32) returned %p) {
  ret ptr %p
}

; both: @stored_result lacks captures\(ret
define { ptr, ptr } @stored_result(ptr captures(ret: address, provenance) %p) {
  %r = insertvalue { ptr, ptr } zeroinitializer, ptr %p, 0
  ret { ptr, ptr } %r
}

; The definition makes no promise, whatever the call says.
; both: @hopeful lacks call .*range
define i32 @hopeful(i32 %x) {
  %v = call zeroext i8 @unpromised(i32 %x, i8 10)
  %r = zext i8 %v to i32
  ret i32 %r
}

define i32 @test() {
  %x = load volatile i32, ptr @input
  %assumed = call i32 @signed(i32 %x)
  %low = trunc i32 %x to i8
  %back = call i8 @other_extension(i8 %low)
  %wide = sext i8 %back to i32
  %same = call i8 @same(i8 %low)
  %unsigned = zext i8 %same to i32
  %minus = call i32 @ranges(i1 true, i16 1, i40 -1, i8 0, i8 0, i8 7)
  %byte = call i32 @hopeful(i32 %x)
  %a = mul i32 %assumed, 1000
  %b = add i32 %a, %wide
  %c = add i32 %b, %unsigned
  %d = add i32 %c, %minus
  %r = add i32 %d, %byte
  ret i32 %r
}
