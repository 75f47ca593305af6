; The rules of docs/attributes.md, pass by pass, each beside a case where it must not apply.
; not run: TestRandomCalls runs these attributes; here the callees are only declared.

%Pair = type { i32, i32 }
@constant = internal constant %Pair { i32 1, i32 2 }, align 4
@variable = internal global %Pair { i32 1, i32 2 }, align 4

declare void @use(ptr)
declare i32 @echo(i32 returned)
declare i128 @echo_wide(i128 returned)
declare ptr @echo_copy(ptr returned byval(%Pair))
declare void @take(ptr byval(%Pair) align 4)
declare i32 @pure(ptr byval(%Pair) align 4) nounwind willreturn memory(none)
declare i32 @pure_pointer(ptr) nounwind willreturn memory(none)
declare i32 @take_block(ptr inalloca(%Pair)) nounwind willreturn memory(none)

; passes: simplify

; R1 @sees_through has call.*ret i32 42
define i32 @sees_through() {
  %v = call i32 @echo(i32 40)
  %r = add i32 %v, 2
  ret i32 %r
}

; R1 @copy_is_not_operand has ret ptr %r
define ptr @copy_is_not_operand(ptr %p) {
  %r = call ptr @echo_copy(ptr %p)
  ret ptr %r
}

; R5 @wide has ret i128 %x
define i128 @wide(i128 %x) {
  %r = call i128 @echo_wide(i128 %x)
  ret i128 %r
}

; R5 @other_type has ret i64 %r
define i64 @other_type(i128 %x) {
  %r = call i64 @echo_wide(i128 %x)
  ret i64 %r
}

; B1 @two_reads has call.*call
define i32 @two_reads(ptr %p) {
  %a = call i32 @pure(ptr %p)
  store i32 1, ptr %p
  %b = call i32 @pure(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; B1 @no_reads lacks call
define i32 @no_reads(ptr %p) {
  %a = call i32 @pure_pointer(ptr %p)
  store i32 1, ptr %p
  %b = call i32 @pure_pointer(ptr %p)
  %r = sub i32 %a, %b
  ret i32 %r
}

; I2 @block_size has ret i32 8
define i32 @block_size(ptr inalloca(%Pair) %p) {
  %n = call i32 @llvm.objectsize.i32.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i32 %n
}

; I2 @at_least lacks ret i32 8
define i32 @at_least(ptr dereferenceable(8) %p) {
  %n = call i32 @llvm.objectsize.i32.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i32 %n
}

; passes: forward-loads

; B2 @copy_is_distinct lacks load
define i32 @copy_is_distinct(ptr %q, ptr byval(%Pair) %p) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; I5 @block_may_alias has load
define i32 @block_may_alias(ptr %q, ptr inalloca(%Pair) %p) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; I3 @clobbered has load
define i32 @clobbered() {
  %b = alloca inalloca %Pair
  store i32 1, ptr %b
  %r = call i32 @take_block(ptr inalloca(%Pair) %b)
  %v = load i32, ptr %b
  ret i32 %v
}

; I3 @copy_is_kept lacks load
define i32 @copy_is_kept() {
  %b = alloca %Pair
  store i32 1, ptr %b
  call void @take(ptr %b)
  %v = load i32, ptr %b
  ret i32 %v
}

; passes: dead-stores

; B2 @dies lacks store
define void @dies(ptr byval(%Pair) %p) {
  store i32 1, ptr %p
  ret void
}

; B2 @is_used_first has store
define void @is_used_first(ptr byval(%Pair) %p) {
  store i32 1, ptr %p
  call void @use(ptr %p)
  ret void
}

; I4 @block_dies lacks store
define void @block_dies(ptr inalloca(%Pair) %p) {
  store i32 1, ptr %p
  ret void
}

; I4 @partly_overwritten has store
define void @partly_overwritten(i32 %i, ptr inalloca(%Pair) %p) {
  %at = getelementptr inbounds i8, ptr %p, i32 %i
  store i8 1, ptr %at
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 7, i1 false)
  call void @use(ptr %p)
  ret void
}

; passes: infer

; R3 @always_first has returned
define i32 @always_first(i32 %x, i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret i32 %x
b:
  ret i32 %x
}

; R3 @either lacks returned
define i32 @either(i32 %x, i32 %y, i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret i32 %x
b:
  ret i32 %y
}

; R3 @own_block lacks returned
define ptr @own_block(ptr inalloca(%Pair) %p) {
  ret ptr %p
}

; R3 @replaceable lacks returned
define weak i32 @replaceable(i32 %x) {
  ret i32 %x
}

; passes: forward-copies

; B5 @from_source has @take\(ptr [^%]*%p
define void @from_source(ptr %p) {
  %t = alloca %Pair, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %t, ptr align 4 %p, i32 8, i1 false)
  call void @take(ptr %t)
  ret void
}

; B5 @source_changes has @take\(ptr [^%]*%t
define void @source_changes(ptr %p) {
  %t = alloca %Pair, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %t, ptr align 4 %p, i32 8, i1 false)
  store i32 0, ptr %p
  call void @take(ptr %t)
  ret void
}

; B5 @half_copied has @take\(ptr [^%]*%t
define void @half_copied(ptr %p) {
  %t = alloca %Pair, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %t, ptr align 4 %p, i32 4, i1 false)
  call void @take(ptr %t)
  ret void
}

; B5 @misaligned has @take\(ptr [^%]*%t
define void @misaligned(ptr %p) {
  %t = alloca %Pair, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr %t, ptr %p, i32 8, i1 false)
  call void @take(ptr %t)
  ret void
}

; passes: infer,constant-args

; B6 @reads_constant has load i32, ptr @constant
define internal i32 @reads_constant(ptr byval(%Pair) align 4 %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; B6 @writes_copy lacks @constant
define internal i32 @writes_copy(ptr byval(%Pair) align 4 %p) {
  store i8 0, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; B6 @source_is_written has load i32, ptr %p
define internal i32 @source_is_written(ptr byval(%Pair) align 4 %p) {
  store i32 0, ptr @variable
  %v = load i32, ptr %p
  ret i32 %v
}

; I7 @reads_block has load i32, ptr %p
; I7 @reads_block has load i32, ptr @constant
define internal i32 @reads_block(ptr %q, ptr inalloca(%Pair) %p) {
  %v = load i32, ptr %p
  %w = load i32, ptr %q
  %r = add i32 %v, %w
  ret i32 %r
}

define void @passes_constants() {
  %a = call i32 @reads_constant(ptr @constant)
  %b = call i32 @writes_copy(ptr @constant)
  %c = call i32 @source_is_written(ptr @variable)
  %d = call i32 @reads_block(ptr @constant, ptr inalloca(%Pair) @variable)
  ret void
}

; passes: dead-args

; R2 @live_parameter has ptr @live_parameter\(ptr returned
define internal ptr @live_parameter(ptr returned %p) {
  call void @use(ptr %p)
  ret ptr %p
}

; R2 @only_returned has void @only_returned\(\)
define internal ptr @only_returned(ptr returned %p) {
  ret ptr %p
}

; I6 @closed_ignores has @closed_ignores\(\)
define internal void @closed_ignores(ptr inalloca(%Pair) %p) {
  ret void
}

define void @open_ignores(ptr byval(%Pair) %q, ptr inalloca(%Pair) %p) {
  ret void
}

; I6 @operands has @open_ignores\(ptr %p, ptr inalloca\S* %c\)
define void @operands(ptr %p) {
  %x = call ptr @live_parameter(ptr %p)
  %y = call ptr @only_returned(ptr %p)
  %b = alloca inalloca %Pair
  call void @closed_ignores(ptr inalloca(%Pair) %b)
  %c = alloca inalloca %Pair
  call void @open_ignores(ptr %p, ptr inalloca(%Pair) %c)
  ret void
}

; passes: promote-args
; B4 @reads_constant has @reads_constant\(i32
; B4 @copy_is_distinct has byval
; I5 @reads_block lacks inalloca

; I5 @block_written has inalloca
define internal i32 @block_written(ptr %q, ptr inalloca(%Pair) %p) {
  store i32 0, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; I5 @block_compared has inalloca
define internal i32 @block_compared(ptr %q, ptr inalloca(%Pair) %p) {
  %v = load i32, ptr %p
  %c = icmp eq ptr %p, %q
  %r = select i1 %c, i32 %v, i32 0
  ret i32 %r
}

define void @passes_blocks() {
  %b = alloca inalloca %Pair
  %x = call i32 @block_written(ptr %b, ptr inalloca(%Pair) %b)
  %c = alloca inalloca %Pair
  %y = call i32 @block_compared(ptr %c, ptr inalloca(%Pair) %c)
  ret void
}

; passes: inline

; B3 @passes_constants has memcpy.*memcpy.*memcpy
; I1 @passes_blocks lacks memcpy|call i32
