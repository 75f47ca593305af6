; Every kind of global, constant and instruction that llir has and irwasm takes. It is read, not run.
source_filename = "every.ll"
target triple = "wasm32-unknown-wasi"

%Node = type { i32, %Node*, [2 x i16] }
%Hidden = type opaque
$group = comdat any

@text = private unnamed_addr constant [3 x i8] c"hi\00"
@node = global %Node { i32 -1, %Node* @node, [2 x i16] [i16 1, i16 2] }, align 16
@floats = internal global <{ half, float, double, double }> <{ half 0xH3C00, float 0x3FB99999A0000000, double -0.0, double 0x7FF8000000000000 }>
@lanes = weak_odr hidden global <2 x i32> <i32 1, i32 undef>, section "lanes", comdat($group)
@zeros = thread_local global [1000 x i64] zeroinitializer
@outside = external global %Hidden
@sum = global i32 add (i32 ptrtoint (i8* getelementptr inbounds ([3 x i8], [3 x i8]* @text, i32 0, i32 1) to i32), i32 mul (i32 2, i32 3))
@wide = global i128 -170141183460469231731687303715884105727
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 7, void ()* @start, i8* null }]
@other = alias %Node, %Node* @node

declare i32 @printf(i8* nocapture readonly, ...) #0
declare i32 @personality(...)
declare void @take(%Node* byval(%Node) align 8, %Node* sret(%Node))
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare void @llvm.wasm.rethrow()
declare void @llvm.dbg.value(metadata, metadata, metadata)

define internal fastcc void @start() noinline {
entry:
  call void asm sideeffect "", ""()
  ret void
}

define signext i8 @integers(i32 %a, i32 noundef %b) {
entry:
  %add = add nsw i32 %a, %b
  %sub = sub nuw i32 %add, 1
  %mul = mul i32 %sub, %a
  %udiv = udiv exact i32 %mul, %b
  %sdiv = sdiv i32 %udiv, %b
  %urem = urem i32 %sdiv, %b
  %srem = srem i32 %urem, %b
  %shl = shl i32 %srem, 1
  %lshr = lshr i32 %shl, 2
  %ashr = ashr exact i32 %lshr, 3
  %and = and i32 %ashr, %a
  %or = or i32 %and, %b
  %xor = xor i32 %or, -1
  %less = icmp slt i32 %xor, %a
  %zext = zext i1 %less to i64
  %sext = sext i32 %xor to i64
  %choice = select i1 %less, i64 %zext, i64 %sext
  %trunc = trunc i64 %choice to i8
  ret i8 %trunc
}

define i32 @reals(float %x, i32 %n) {
entry:
  %s = sitofp i32 %n to float
  %u = uitofp i32 %n to float
  %add = fadd fast float %x, %s
  %sub = fsub nnan float %add, %u
  %mul = fmul float %sub, 1.5
  %div = fdiv float %mul, %x
  %rem = frem float %div, %x
  %neg = fneg float %rem
  %ext = fpext float %neg to double
  %back = fptrunc double %ext to float
  %order = fcmp uge float %back, 0.0
  %signed = fptosi float %back to i32
  %unsigned = fptoui float %back to i32
  %choice = select i1 %order, i32 %signed, i32 %unsigned
  ret i32 %choice
}

define <2 x i32> @parts({ i32, [2 x i32] } %pair, <2 x i32> %v) {
entry:
  %field = extractvalue { i32, [2 x i32] } %pair, 1, 0
  %changed = insertvalue { i32, [2 x i32] } %pair, i32 %field, 0
  %lane = extractelement <2 x i32> %v, i32 1
  %set = insertelement <2 x i32> poison, i32 %lane, i32 0
  %mixed = shufflevector <2 x i32> %v, <2 x i32> %set, <2 x i32> <i32 2, i32 0>
  ret <2 x i32> %mixed
}

define void @memory(%Node* dereferenceable(12) %p, i32 %n, i8** %list, i32 (i32)** %table) {
entry:
  %one = alloca %Node, align 8
  %many = alloca i8, i32 %n
  %field = getelementptr inbounds %Node, %Node* %p, i32 %n, i32 0
  %old = load i32, i32* %field, align 2, !tbaa !0, !range !3
  store volatile i32 %old, i32* %field
  fence seq_cst
  %swapped = cmpxchg i32* %field, i32 1, i32 2 seq_cst seq_cst
  %added = atomicrmw add i32* %field, i32 1 seq_cst
  %next = va_arg i8** %list, i32
  %number = ptrtoint i8* %many to i64
  %again = inttoptr i64 %number to i8*
  %bytes = bitcast %Node* %one to i8*
  call void @llvm.memset.p0i8.i64(i8* align 4 %bytes, i8 0, i64 12, i1 false)
  call void @llvm.dbg.value(metadata i32 %n, metadata !2, metadata !2)
  call void @take(%Node* byval(%Node) align 8 %one, %Node* sret(%Node) @other)
  %printed = tail call i32 (i8*, ...) @printf(i8* %again, i32 %next, double 2.0) #0
  %callee = load i32 (i32)*, i32 (i32)** %table, !nonnull !4
  %result = call i32 %callee(i32 %printed)
  ret void
}

define i32 @control(i32 %n) personality i32 (...)* @personality {
entry:
  br label %defines
uses:
  %twice = add i32 %late, %late
  br label %loop
defines:
  %late = add i32 %n, 1
  br label %uses
loop:
  %i = phi i32 [ %twice, %uses ], [ %more, %loop ]
  %more = add i32 %i, 1
  %again = icmp ult i32 %more, 10
  br i1 %again, label %loop, label %choose
choose:
  switch i32 %i, label %never [ i32 1, label %try
                                i32 2, label %done ]
try:
  %got = invoke i8 @integers(i32 1, i32 2) to label %done unwind label %caught
caught:
  %exception = landingpad { i8*, i32 } cleanup catch i8* null
  resume { i8*, i32 } %exception
never:
  unreachable
done:
  ret i32 %i
}

define void @funclets() personality i32 (...)* @personality {
entry:
  invoke void @start() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [i8* null]
  invoke void @start() [ "funclet"(token %pad) ] to label %leave unwind label %clean
leave:
  catchret from %pad to label %done
clean:
  %cleanup = cleanuppad within %pad []
  call void @llvm.wasm.rethrow() [ "funclet"(token %cleanup) ]
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

attributes #0 = { nounwind "wasm-import-module"="host" "no-builtins" }

!wasm.custom_sections = !{!5}
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
!3 = !{i32 0, i32 10}
!4 = !{}
!5 = !{!"note", !"contents"}
