; expect: 551
; Closed functions get the convention that suits their callers (E4, R6); others never do.

@input = global i32 456
@byte = global i8 0
@escaped = global ptr @escaped_pair

; public: @stored_byte has sext
; private: @stored_byte lacks ext|range
define internal signext i8 @stored_byte(i32 %x, i8 signext %y) {
  %low = trunc i32 %x to i8
  %r = add i8 %low, %y
  ret i8 %r
}

; both: @widened_byte has (?s)range.*range
define internal signext i16 @widened_byte(i8 signext %x) {
  %r = sext i8 %x to i16
  ret i16 %r
}

; both: @open_byte has sext
define signext i8 @open_byte(i32 %x) {
  %r = trunc i32 %x to i8
  ret i8 %r
}

; public: @pair has void @pair\(ptr
; private: @pair has \{ i32, double \} @pair\(i32
define internal { i8, double } @pair(i8 %x) {
  %r = insertvalue { i8, double } { i8 0, double 2.0 }, i8 %x, 0
  ret { i8, double } %r
}

; both: @escaped_pair has void @escaped_pair\(ptr
define internal { i32, i32 } @escaped_pair() {
  ret { i32, i32 } zeroinitializer
}

; both: @large has void @large\(ptr
define internal [9 x i32] @large() {
  ret [9 x i32] zeroinitializer
}

; public: @useless has returned
; private: @useless has void @useless
define internal ptr @useless(ptr returned %p) {
  store i32 100, ptr %p
  ret ptr %p
}

; both: @useful has returned
define internal ptr @useful(ptr returned %p) {
  ret ptr %p
}

; public: @chained has void @chained
; private: @chained has ptr @chained\(ptr returned
define internal void @chained(ptr %p) {
  %v = load i32, ptr %p
  %w = add i32 %v, 100
  store i32 %w, ptr %p
  ret void
}

; both: @once has void @once
define internal void @once(ptr %p) {
  ret void
}

define i32 @test() {
  %cell = alloca i32
  %x = load volatile i32, ptr @input
  call ptr @useless(ptr %cell)
  %open = call signext i8 @open_byte(i32 %x)
  store i8 %open, ptr @byte
  %stored = call signext i8 @stored_byte(i32 %x, i8 signext 7)
  store i8 %stored, ptr @byte
  %byte = load i8, ptr @byte
  %short = call signext i16 @widened_byte(i8 signext %byte)
  %negative = sext i16 %short to i32
  %pair = call { i8, double } @pair(i8 100)
  %first = extractvalue { i8, double } %pair, 0
  %second = extractvalue { i8, double } %pair, 1
  call [9 x i32] @large()
  call ptr @useful(ptr %cell)
  call void @once(ptr %cell)
  call void @chained(ptr %cell)
  call void @chained(ptr %cell)
  call void @chained(ptr %cell)
  %count = load i32, ptr %cell
  %hundred = zext i8 %first to i32
  %two = fptosi double %second to i32
  %product = mul i32 %hundred, %two
  %sum = add i32 %count, %product
  %r = add i32 %sum, %negative
  ret i32 %r
}
