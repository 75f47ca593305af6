; expect: 0
; LLVM's optimizer folds the low bits of the address of a variable that states no alignment to zero.
target triple = "wasm32-unknown-unknown"

@a = global i8 1
@large = global [17 x i8] c"0123456789abcdefg"
@b = global i8 1
@pair = global { i8, i8 } { i8 1, i8 2 }
@table = global [4 x ptr] [ptr @a, ptr @large, ptr @b, ptr @pair]

define i32 @test() {
  %all = load volatile <4 x i32>, ptr @table, align 4
  %low = and <4 x i32> %all, <i32 0, i32 15, i32 0, i32 7>
  %any = call i32 @llvm.vector.reduce.or.v4i32(<4 x i32> %low)
  ret i32 %any
}
