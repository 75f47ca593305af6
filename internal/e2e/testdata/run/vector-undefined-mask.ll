; expect: 1
; A frozen mask picks whole lanes, even where it came from undefined operands of a phi and a shuffle.
target triple = "wasm32-unknown-unknown"

@bytes = global <16 x i8> <i8 1, i8 1, i8 1, i8 1, i8 0, i8 0, i8 0, i8 0, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8>

define i32 @test() "target-features"="+simd128" {
start:
  %v = load volatile <4 x i32>, ptr @bytes
  %first = extractelement <4 x i32> %v, i32 0
  %skip = icmp ne i32 %first, 0
  br i1 %skip, label %end, label %compare
compare:
  %c = icmp eq <4 x i32> %v, zeroinitializer
  br label %end
end:
  %maybe = phi <4 x i1> [ undef, %start ], [ %c, %compare ]
  %moved = shufflevector <4 x i1> %maybe, <4 x i1> undef, <4 x i32> <i32 0, i32 5, i32 poison, i32 3>
  %mask = freeze <4 x i1> %moved
  %r = select <4 x i1> %mask, <4 x i32> splat (i32 -1), <4 x i32> zeroinitializer
  %sign = ashr <4 x i32> %r, splat (i32 31)
  %whole = icmp eq <4 x i32> %r, %sign
  %all = call i1 @llvm.vector.reduce.and.v4i1(<4 x i1> %whole)
  %result = zext i1 %all to i32
  ret i32 %result
}
