; What the back end does about each rule, beside a case where it must not.
target triple = "wasm32-unknown-unknown"

%Big = type { [64 x i32] }

declare ptr @construct(ptr returned)
declare ptr @plain(ptr)
declare signext i8 @echo(i8 zeroext returned)
declare i8 @unpromised()
declare void @take_byte(i8 zeroext)
declare void @take(ptr byval(%Big) align 4)
declare void @take_block(ptr inalloca(%Big))
declare void @fill(ptr captures(none))
declare void @keep(ptr)

; R4 wasm @takes_result lacks drop
define ptr @takes_result(ptr %p) {
  %r = call ptr @construct(ptr %p)
  ret ptr %p
}

; R4 wasm @not_returned has drop
define ptr @not_returned(ptr %p) {
  %r = call ptr @plain(ptr %p)
  ret ptr %p
}

; R4 wasm @other_extension has drop|i32\.and
define zeroext i8 @other_extension(i8 zeroext %x) {
  %r = call signext i8 @echo(i8 zeroext %x)
  ret i8 %x
}

; E1 wasm @unpromised_result lacks extend|shl|\.and
define i8 @unpromised_result(i32 %x) {
  %r = trunc i32 %x to i8
  ret i8 %r
}

; E3 wasm @one_is_unpromised has extend8_s
define signext i8 @one_is_unpromised(i1 zeroext %c, i8 signext %x) {
  %v = call i8 @unpromised()
  %r = select i1 %c, i8 %v, i8 %x
  ret i8 %r
}

; E3 wasm @other_sign has i32\.and
define void @other_sign(i8 signext %x) {
  call void @take_byte(i8 zeroext %x)
  ret void
}

; E4 wasm @open_low_byte has extend8_s
define signext i8 @open_low_byte(i32 %x) noinline {
  %m = mul i32 %x, %x
  %r = trunc i32 %m to i8
  ret i8 %r
}

; R6 wasm @closed_pair has \(result i32 i32\)
define internal void @closed_pair(ptr noalias sret({ i32, i32 }) %p, i32 %x) noinline nounwind {
  %q = getelementptr inbounds i8, ptr %p, i32 4
  %y = mul i32 %x, %x
  store i32 %x, ptr %p
  store i32 %y, ptr %q
  ret void
}

; R6 wasm @open_pair lacks result
define void @open_pair(ptr noalias sret({ i32, i32 }) %p, i32 %x) noinline nounwind {
  call void @closed_pair(ptr sret({ i32, i32 }) %p, i32 %x)
  ret void
}

; B4 wasm @used_again has memory\.copy|store
define void @used_again() {
  %t = alloca %Big, align 4
  call void @fill(ptr %t)
  call void @take(ptr byval(%Big) align 4 %t)
  call void @fill(ptr %t)
  ret void
}

; B4 wasm @captured has memory\.copy|store
define void @captured() {
  %t = alloca %Big, align 4
  call void @keep(ptr %t)
  call void @take(ptr byval(%Big) align 4 %t)
  ret void
}

; I1 wasm @block_in_place lacks memory\.copy|store
; I1 wasm @block_in_place has global\.set
define void @block_in_place() {
  %b = alloca inalloca %Big, align 4
  call void @keep(ptr %b)
  call void @take_block(ptr inalloca(%Big) %b)
  ret void
}
