; IR as LLVM 7 to 14 wrote it: typed pointers, old attributes and constant expressions.
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
%Node = type { i8, %Node*, void (%Node)*, [2 x %Pair]* }
%Pair = type { i16, i64 }
%Handle = type opaque

@0 = global i32 7
@"\01label" = global i8 1
@pairs = global [2 x %Pair] [%Pair { i16 -2, i64 u0x0102 }, %Pair zeroinitializer]
@second = global i64* getelementptr inbounds ([2 x %Pair], [2 x %Pair]* @pairs, i32 0, i32 1, i32 1)
@sum = global i32 add (i32 ptrtoint (i32* @0 to i32), i32 mul (i32 3, i32 -4))
@size = global i64 ptrtoint (%Node* getelementptr (%Node, %Node* null, i32 1) to i64)
@chosen = global i8 select (i1 icmp slt (i8 -1, i8 0), i8 sdiv (i8 -9, i8 2), i8 5)
@handle = external global %Handle
@inner = alias i8, getelementptr (i8, i8* bitcast ([2 x %Pair]* @pairs to i8*), i32 8)

declare void @take(%Pair* byval, %Pair* byval align 2, i8* nocapture readonly) argmemonly nounwind
declare void @fill(%Pair* sret)
declare i32 @pure() readnone
declare i32 @peek() inaccessiblemem_or_argmemonly readonly
declare i32 @label.twin()
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)
declare void @llvm.dbg.value(metadata, metadata, metadata)

define i32 @"\01label.twin"() { ret i32 0 }

define i32 @old(%Pair* byval, i64, i1) {
  %whole = alloca %Pair
  %part = alloca %Pair
  %w = bitcast %Pair* %whole to i8*
  %p = bitcast %Pair* %part to i8*
  call void @llvm.lifetime.start.p0i8(i64 16, i8* %w)
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %p)
  call void @llvm.dbg.value(metadata i64 %1, metadata !0, metadata !DIExpression(DW_OP_deref, DW_OP_deref)), !dbg !0
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 8 %w, i8* align 2 %p, i64 %1, i1 true)
  call void @llvm.lifetime.end.p0i8(i64 -1, i8* %p)
  call void @llvm.lifetime.end.p0i8(i64 -1, i8* %w)
  %4 = call i32 bitcast (i32 ()* @label.twin to i32 (i32)*)(i32 1)
  br i1 %2, label %5, label %6
; <label>:5: a comment with } and "
  br label %6
; <label>:6:
  %7 = phi i32 [ ptrtoint (i32* @0 to i32), %5 ], [ %4, %3 ]
  ret i32 %7
}
!0 = !DILocation(line: 1, scope: !0)
