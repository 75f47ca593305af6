; Every instruction and flag.
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
%Rec = type { i32, [4 x i16], <{ i8, double }> }
@g = global [4 x %Rec] zeroinitializer
@labels = constant [2 x i32] [i32 0, i32 sub (i32 ptrtoint (ptr blockaddress(@computed, %two) to i32), i32 ptrtoint (ptr blockaddress(@computed, %one) to i32))]

define ptr @geps(ptr %p, i64 %i, i8 %j, <2 x i32> %v) {
  %a = getelementptr inbounds %Rec, ptr %p, i32 1, i32 1, i8 %j
  %b = getelementptr nuw %Rec, ptr %a, i64 %i, i32 2, i32 1
  %c = getelementptr inbounds i32, ptr %b, i32 -1
  %same = getelementptr %Rec, ptr %c, i32 0, i32 0
  %lanes = getelementptr i32, ptr %same, <2 x i32> %v
  store <2 x ptr> %lanes, ptr getelementptr (%Rec, ptr @g, i32 1, i32 1)
  ret ptr %same
}

define i64 @casts(i8 %x, ptr %p) {
  %a = inttoptr i8 %x to ptr
  %b = addrspacecast ptr %a to ptr addrspace(3)
  %c = ptrtoint ptr addrspace(3) %b to i64
  %d = ptrtoaddr ptr %p to i32
  %e = zext nneg i32 %d to i64
  %f = or disjoint i64 %c, %e
  ret i64 %f
}

define void @allocas(i64 %n) {
  %one = alloca %Rec, align 8
  %three = alloca i16, i8 3, align 16
  %many = alloca %Rec, i64 %n, align 8
  ret void
}

define i32 @atomics(ptr %p) {
  %a = atomicrmw volatile nand ptr %p, i32 1 syncscope("one") seq_cst
  %b = atomicrmw udec_wrap ptr %p, i32 %a monotonic, align 4
  fence acquire
  %c = cmpxchg weak ptr %p, i32 %a, i32 %b acq_rel monotonic
  %d = load atomic i32, ptr %p unordered, align 4, !range !0, !tbaa !1
  store atomic volatile i32 %d, ptr %p release, align 4, !tbaa !5
  %e = load ptr, ptr %p, !nonnull !{}, !unknown !0
  ret i32 %d
}

define i32 @switches(i8 %x, i128 %wide) {
entry:
  switch i8 %x, label %out [ i8 -1, label %next  i8 3, label %next  i8 4, label %out ]
dead:
  %self = add i32 %self, 1
  br label %out
out:
  %r = phi i32 [ 1, %entry ], [ 1, %entry ], [ %self, %dead ], [ %late, %next ], [ 3, %last ]
  ret i32 %r
next:
  %late = zext i8 %x to i32
  switch i128 %wide, label %out [ i128 18446744073709551616, label %last ]
last:
  br label %out
}

define i32 @computed(ptr %to) {
  indirectbr ptr %to, [label %one, label %two, label %one]
one:
  ret i32 1
two:
  ret i32 2
}

define i32 @asm(i32 %x, ptr %p) {
  call void asm sideeffect "", "~{memory}"()
  %pair = call { i32, ptr } asm "", "=r,=*m,=r,2,0"(ptr elementtype(i32) %p, ptr %p, i32 %x)
  %r = extractvalue { i32, ptr } %pair, 0
  ret i32 %r
}

define { i8, [2 x i8] } @aggregates(<2 x i8> %v) {
  %s = shufflevector <2 x i8> %v, <2 x i8> splat (i8 7), <3 x i32> <i32 3, i32 undef, i32 0>
  %e = extractelement <3 x i8> %s, i64 2
  %r = insertvalue { i8, [2 x i8] } { i8 ptrtoint (ptr @g to i8), [2 x i8] c"hi" }, i8 %e, 1, 1
  ret { i8, [2 x i8] } %r
}

define double @markers(double %x, ptr %p, i1 %c) {
  %likely = call i1 @llvm.expect.i1(i1 %c, i1 true)
  call void @llvm.assume(i1 %likely)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 8), "nonnull"(ptr %p) ]
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  %outer = call ptr @llvm.frameaddress.p0(i32 1)
  %caller = call ptr @llvm.returnaddress(i32 0)
  store ptr %outer, ptr %caller
  %both = call { double, double } @llvm.sincos.f64(double %x)
  %y = call nnan double @llvm.fmuladd.f64(double %x, double 2.5, double 0x7FF0000000000001)
  %z = call fast double @llvm.nearbyint.f64(double %y)
  ret double %z
}

declare void @owner(ptr preallocated(i32), ptr preallocated(i64))

define void @preallocated() {
  %t = call token @llvm.call.preallocated.setup(i32 2)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  %b = call ptr @llvm.call.preallocated.arg(token %t, i32 1) preallocated(i64)
  %again = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  store i32 1, ptr %again
  call void @owner(ptr preallocated(i32) %a, ptr preallocated(i64) %b) [ "preallocated"(token %t) ]
  ret void
}

define void @thunk(ptr %f, ...) "thunk" {
  musttail call void (ptr, ...) %f(ptr %f, ...)
  ret void
}

define i32 @catches(ptr %f) personality ptr @owner {
  %r = invoke fastcc noundef range(i32 -1, 5) i32 %f() cold
          to label %fine unwind label %pad
fine:
  ret i32 %r
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr @g catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
}

define float @arithmetic(i32 %x, float %y, <2 x i8> %v, ptr %list) {
entry:
  br label %early
late: ; its operands are defined further on
  %a = sub nuw nsw i32 %sum, %x
  %b = ashr exact i32 %a, 1
  %c = trunc nuw i32 %b to i8
  %w = insertelement <2 x i8> %v, i8 %c, i32 %sum
  store <2 x i8> %w, ptr %list, align 1, !tbaa !5
  %less = icmp samesign slt i32 %sum, %b
  %odd = fcmp ninf une float %rest, 1.5
  %neg = fneg nsz float %rest
  %f = select reassoc i1 %odd, float %rest, float %neg
  %g = freeze float %f
  br i1 %less, label %done, label %never
early:
  %sum = va_arg ptr %list, i32
  %wide = fpext afn float %y to double
  %real = uitofp nneg i32 %sum to float
  %rest = frem arcp contract float %real, %y
  br label %late
never:
  unreachable
done:
  %r = phi nnan float [ %g, %late ]
  notail call void (i32, ...) @variadic(i32 1, ptr byval(i64) %list, i8 signext 2)
  tail call void (i32, ...) @variadic(i32 1, ptr byval(i64) %list, i16 signext 2)
  ret float %r
}

declare void @variadic(i32, ...)

!5 = !{!3, !3, i64 0}
!0 = !{i32 0, i32 2, i32 5, i32 9}
!1 = !{!2, !3, i64 4}
!2 = !{!"pair", !3, i64 0, !3, i64 4}
!3 = !{!"int", !4, i64 0}
!4 = !{!"root"}
