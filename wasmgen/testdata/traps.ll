; expect: 14
; Nothing here may trap or go wrong in wazero, although the nearest wasm instruction would.
@from = global [24 x i8] c"\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18"
@to = global [24 x i8] zeroinitializer

define ptr @memcpy(ptr %to, ptr %from, i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %p = getelementptr i8, ptr %from, i32 %i
  %q = getelementptr i8, ptr %to, i32 %i
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  %next = add i32 %i, 1
  br label %test
done:
  ret ptr %to
}

; has: if .*memory.copy
define void @copy(ptr %to, ptr %from, i32 %n) {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 %n, i1 false)
  ret void
}

; lacks: if
define void @copy_between_globals(i32 %n) {
  call void @llvm.memcpy.p0.p0.i32(ptr @to, ptr @from, i32 %n, i1 false)
  ret void
}

; has: ^local.get 0; local.get 1; i32.load offset=7.*i64.store
define void @copy_eleven(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 11, i1 false)
  ret void
}

define i32 @convert(double %x) {
  %signed = fptosi double %x to i32
  %unsigned = fptoui double %x to i64
  %low = trunc i64 %unsigned to i32
  %negative = fcmp olt double %x, 0.0
  %r = select i1 %negative, i32 %signed, i32 %low
  ret i32 %r
}

; lacks: select
define double @choose(i32 %c, double %a, double %b) {
  %is = icmp ne i32 %c, 0
  %r = select i1 %is, double %a, double %b
  ret double %r
}

; has: i32.and; i32.const 0; i32.gt_s
define i32 @zero_on_the_left(i32 %a, i32 %b) {
entry:
  %m = and i32 %a, %b
  %c = icmp slt i32 0, %m
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

define i32 @wrong_signature(i1 %never) {
entry:
  br i1 %never, label %call, label %done
call:
  call void @convert(i64 0, i64 0)
  br label %done
done:
  ret i32 0
}

define i32 @test() {
  call void @copy(ptr inttoptr (i32 -1 to ptr), ptr inttoptr (i32 -2 to ptr), i32 0)
  call void @copy_eleven(ptr @to, ptr @from)
  %tail = load i16, ptr getelementptr (i8, ptr @to, i32 10)
  %a = zext i16 %tail to i32
  call i32 @convert(double 0x7FF8000000000000)
  %least = call i32 @convert(double -2147483648.5)
  %b = lshr i32 %least, 30
  %c = call i32 @zero_on_the_left(i32 3, i32 6)
  %d = call i32 @wrong_signature(i1 false)
  %s = add i32 %a, %b
  %t = add i32 %s, %c
  %u = add i32 %t, %d
  ret i32 %u
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
