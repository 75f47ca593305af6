; expect: 19

define void @put(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}

; lacks: global.set
define i32 @leaf(i32 %x) {
  %p = alloca i32
  store volatile i32 %x, ptr %p
  %y = load volatile i32, ptr %p
  ret i32 %y
}

; has: ^global.get \S+; i32.const -32;
define i32 @disjoint() {
  %a = alloca [32 x i8], align 4
  %b = alloca [32 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @put(ptr %a, i32 1)
  %x = load i32, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @put(ptr %b, i32 2)
  %y = load i32, ptr %b
  call void @llvm.lifetime.end.p0(ptr %b)
  %r = sub i32 %y, %x
  ret i32 %r
}

; %a is still live on the way round the loop, although its end comes first in the text.
; has: ^global.get \S+; i32.const -64;
define i32 @overlapping() {
entry:
  %a = alloca [32 x i8], align 4
  %b = alloca [32 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @put(ptr %a, i32 3)
  br label %loop
loop:
  %again = phi i1 [true, %entry], [false, %body]
  br i1 %again, label %body, label %done
done:
  %x = load i32, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i32 %x
body:
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @put(ptr %b, i32 100)
  call void @llvm.lifetime.end.p0(ptr %b)
  br label %loop
}

; has: ^global.get \S+; i32.const -64;
define i32 @used_after_its_end() {
  %a = alloca [32 x i8], align 4
  %b = alloca [32 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @put(ptr %a, i32 4)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @put(ptr %b, i32 100)
  call void @llvm.lifetime.end.p0(ptr %b)
  %x = load i32, ptr %a
  ret i32 %x
}

; A million allocations fit only if each is released.
define i32 @dynamic(i32 %n) {
entry:
  %fixed = alloca i32, align 256
  call void @put(ptr %fixed, i32 6)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %saved = call ptr @llvm.stacksave.p0()
  %p = alloca i8, i32 %n, align 64
  call void @put(ptr %p, i32 %i)
  call void @llvm.stackrestore.p0(ptr %saved)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000000
  br i1 %more, label %loop, label %done
done:
  %a = ptrtoint ptr %fixed to i32
  %b = ptrtoint ptr %p to i32
  %misaligned.a = and i32 %a, 255
  %misaligned.b = and i32 %b, 63
  %x = load i32, ptr %fixed
  %s = add i32 %x, %misaligned.a
  %t = add i32 %s, %misaligned.b
  ret i32 %t
}

define i32 @test() {
  %before = call ptr @llvm.stacksave.p0()
  %a = call i32 @leaf(i32 5)
  %b = call i32 @disjoint()
  %c = call i32 @overlapping()
  %d = call i32 @used_after_its_end()
  %e = call i32 @dynamic(i32 9)
  %after = call ptr @llvm.stacksave.p0()
  %moved = icmp ne ptr %before, %after
  %f = zext i1 %moved to i32
  %s = add i32 %a, %b
  %t = add i32 %s, %c
  %u = add i32 %t, %d
  %v = add i32 %u, %e
  %w = add i32 %v, %f
  ret i32 %w
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
