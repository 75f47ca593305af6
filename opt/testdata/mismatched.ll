; Calls whose type is not their callee's.
; not run: those that stay would trap.
; passes: match-calls

declare void @elsewhere(ptr)
declare i32 @loose(i32)
declare void @half_declared(ptr, i8)
declare void @in_place(ptr inalloca(i32))

define i32 @load(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define signext i8 @extended() {
  ret i8 -1
}

define i8 @narrow() {
  ret i8 -1
}

define void @variadic(i32 %x, ...) {
  ret void
}

define void @copied(ptr byval(i64) %p, ...) {
  ret void
}

define void @thunk(ptr %p, ...) {
  musttail call void (ptr, ...) %p(ptr %p, ...)
  ret void
}

; @as_pointer has inttoptr.*call i32 @load\(ptr.*call void @elsewhere\(ptr
define void @as_pointer(i32 %x) {
  call void @load(i32 %x)
  call void @elsewhere(i32 %x)
  ret void
}

; E1 @extends_on_call has @half_declared\(ptr %\d, i8 signext
define void @extends_on_call(i32 %x) {
  call void @half_declared(i32 %x, i8 signext -1)
  ret void
}

; @wider has call i32 @load\(i64
define i32 @wider(i64 %x) {
  %r = call i32 @load(i64 %x)
  ret i32 %r
}

; @only_declared has call void @loose
define void @only_declared() {
  call void @loose(i32 1)
  ret void
}

; E5 @promised has sext i8
define i32 @promised() {
  %r = call i32 @extended()
  ret i32 %r
}

; E5 @unpromised has call i32 @narrow
define i32 @unpromised() {
  %r = call i32 @narrow()
  ret i32 %r
}

; @fixed_for_variadic has call void \(i32, ...\) @variadic
define void @fixed_for_variadic() {
  call void @variadic(i32 1, double 2.0)
  ret void
}

; @needs_promotion has call void @variadic
define void @needs_promotion() {
  call void @variadic(i32 1, float 2.0)
  ret void
}

; @variadic_for_fixed has call i32 @load\(
define i32 @variadic_for_fixed(ptr %p) {
  %r = call i32 (...) @load(ptr %p)
  ret i32 %r
}

; I8 @same_size has call void \(ptr, ...\) @copied
define void @same_size(ptr %p) {
  call void @copied(ptr byval(double) %p)
  ret void
}

; I8 @other_size has call void @copied
define void @other_size(ptr %p) {
  call void @copied(ptr byval(i32) %p)
  ret void
}

; I8 @becomes_variadic has call void @variadic
define void @becomes_variadic(ptr %p) {
  call void @variadic(i32 1, ptr byval(i64) %p)
  ret void
}

; I8 @to_block has call void @in_place\(i32
define void @to_block(i32 %x) {
  call void @in_place(i32 %x)
  ret void
}

; I8 @from_block has call void @load
define void @from_block() {
  %b = alloca inalloca i32
  call void @load(ptr inalloca(i32) %b)
  ret void
}

; I1 @through_thunk has call void @thunk
define void @through_thunk(ptr %p) {
  call void @thunk(ptr %p, i32 1)
  ret void
}
