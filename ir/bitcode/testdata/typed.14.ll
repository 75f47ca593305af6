; What only LLVM 14 writes: typed pointers, old attributes and many constant expressions.
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-unknown"
%Outer = type { i8, %Inner*, void (%Outer)* }
%Inner = type { %Outer, [2 x %Outer] }
%Handle = type opaque

@outer = global %Outer zeroinitializer
@inner = global %Inner zeroinitializer
@handle = external global %Handle
@second = global i8* getelementptr inbounds (%Inner, %Inner* @inner, i32 0, inrange i32 1, i32 1, i32 0)
@past = global %Outer* getelementptr (%Outer, %Outer* @outer, i32 3)
@sum = global i32 add (i32 ptrtoint (%Outer* @outer to i32), i32 12)

declare void @take(%Outer* byval(%Outer), i8* nocapture readonly) argmemonly nounwind
declare i32 @pure() readnone
declare i32 @peek() inaccessiblemem_or_argmemonly readonly
declare void @poke() inaccessiblememonly writeonly

define i32 @expressions(i1 %c, i32* %p) {
entry:
  %called = call i32 bitcast (i32 ()* @pure to i32 (i32)*)(i32 1)
  store i32 select (i1 icmp slt (i32 ptrtoint (%Outer* @outer to i32), i32 9), i32 1, i32 2), i32* %p
  store i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 ptrtoint (%Inner* @inner to i32)), i32* %p
  %f = bitcast i32* %p to float*
  store float fneg (float sitofp (i32 ptrtoint (%Outer* @outer to i32) to float)), float* %f
  %v = bitcast i32* %p to <2 x i8>*
  store <2 x i8> insertelement (<2 x i8> zeroinitializer, i8 1, i32 ptrtoint (%Inner* @inner to i32)), <2 x i8>* %v
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %r = phi i32 [ mul nsw (i32 ptrtoint (%Inner* @inner to i32), i32 3), %then ], [ %called, %entry ]
  ret i32 %r
}
