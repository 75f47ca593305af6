@a = global i32 1
@b = global i32 2
@kept = global ptr null

declare void @llvm.wasm.throw(i32, ptr)
declare i32 @personality(...)

define i32 @move(ptr %to, ptr %from) {
  store i32 7, ptr %to
  %x = load i32, ptr %from
  ret i32 %x
}

define ptr @keep(ptr %p) {
  store ptr %p, ptr @kept
  ret ptr %p
}

define signext i8 @negate(i8 %x) {
  %y = sub i8 0, %x
  ret i8 %y
}

; @aliased: both through a noalias argument and in another way
define i32 @aliased() {
  %x = call i32 @move(ptr noalias @a, ptr @a)
  ret i32 %x
}

; @apart: = 0x2$
define i32 @apart() {
  %x = call i32 @move(ptr noalias writeonly @a, ptr noalias readonly @b) memory(argmem: readwrite)
  ret i32 %x
}

; @writes_readonly: which the attributes of @move rule out
define i32 @writes_readonly() {
  %x = call i32 @move(ptr readonly @a, ptr @b)
  ret i32 %x
}

; @reads_writeonly: = poison
define i32 @reads_writeonly() {
  %x = call i32 @move(ptr @a, ptr @b) memory(write)
  ret i32 %x
}

; @writes_a_global: which the attributes of @keep rule out
define void @writes_a_global() {
  call ptr @keep(ptr @a) memory(argmem: readwrite)
  ret void
}

; @captures: that @keep was not to capture
define i32 @captures() {
  call ptr @keep(ptr captures(none) @a)
  %p = load ptr, ptr @kept
  %x = load i32, ptr %p
  ret i32 %x
}

; @captures_in_its_result: = 0x1$
define i32 @captures_in_its_result() {
  %p = call ptr @keep(ptr captures(ret: address, provenance) @a)
  %x = load i32, ptr %p
  ret i32 %x
}

; @copies: = 0x1$
define i32 @copies() {
  %x = call i32 @move(ptr byval(i32) @a, ptr @a)
  ret i32 %x
}

; @gives_away: undef in 0xffffffff$
define i32 @gives_away() {
  %block = alloca inalloca i32
  store i32 1, ptr %block
  call i32 @move(ptr @a, ptr inalloca(i32) %block)
  %x = load i32, ptr %block
  ret i32 %x
}

; @tail_reaches_an_alloca: called @move with `tail`
define i32 @tail_reaches_an_alloca() {
  %v = alloca i32
  %x = tail call i32 @move(ptr %v, ptr @a)
  ret i32 %x
}

; @too_short: argument 1 of @keep does not point at the 8 bytes
define void @too_short() {
  call ptr @keep(ptr dereferenceable(8) @a)
  ret void
}

; @null_for_nonnull: argument 1 of @keep, which is noundef, is poison
define void @null_for_nonnull() {
  call ptr @keep(ptr noundef nonnull null)
  ret void
}

; @returns_another: not its `returned` argument
define i8 @returns_another() {
  %x = call i8 @negate(i8 returned 1)
  ret i8 %x
}

; @extended: = 0xffffffff$
define i32 @extended() {
  %x = call i32 @negate(i32 257)
  ret i32 %x
}

; @mismatched: a call of type i8 \(double\) reaches @negate
define i8 @mismatched() {
  %x = call i8 @negate(double 1.0)
  ret i8 %x
}

; @returns: though it is noreturn
define void @returns() noreturn {
  ret void
}

define void @throw() {
  call void @llvm.wasm.throw(i32 0, ptr @b)
  unreachable
}

; @catches: = offset 0 in @b
define ptr @catches() personality ptr @personality {
  invoke void @throw() to label %done unwind label %pad
pad:
  %e = landingpad {ptr, i32} catch ptr null
  %p = extractvalue {ptr, i32} %e, 0
  ret ptr %p
done:
  ret ptr null
}

; @unwinds: an exception leaves @unwinds, which is nounwind
define void @unwinds() nounwind {
  call void @throw()
  ret void
}

; @spins: ^the program loops for ever
define void @spins() {
  br label %again
again:
  br label %again
}

; @calls_a_spin: ^the program loops for ever
define void @calls_a_spin() mustprogress {
  call void @spins()
  ret void
}

; @must_progress: @spins is mustprogress
define void @must_progress() {
  call void @spins() mustprogress
  ret void
}

define i32 @count_down(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %return, label %again
again:
  %m = sub i32 %n, 1
  %x = musttail call i32 @count_down(i32 %m)
  ret i32 %x
return:
  ret i32 9
}

; @deep: = 0x9$
define i32 @deep() {
  %x = call i32 @count_down(i32 150000)
  ret i32 %x
}

define i64 @second(...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %first = va_arg ptr %list, i32
  %x = va_arg ptr %list, i64
  ret i64 %x
}

; @variadic: = 0x5$
define i64 @variadic() {
  %x = call i64 (...) @second(i32 4, i64 5)
  ret i64 %x
}

; @too_few: out of the bounds
define i64 @too_few() {
  %x = call i64 (...) @second(i32 4)
  ret i64 %x
}
