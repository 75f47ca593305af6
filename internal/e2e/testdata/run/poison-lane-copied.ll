; expect: 5
; A poison lane must not spoil its neighbour when a copy of the vector becomes one word.
@word = global i64 -65536
@pair = global [4 x i8] zeroinitializer, align 4
define internal void @copy(ptr %d, ptr %s) {
  call void @llvm.memcpy.p0.p0.i32(ptr %d, ptr %s, i32 4, i1 false)
  ret void
}
define i32 @test() {
  %s = alloca <2 x i16>
  %w = load volatile i64, ptr @word
  %unused = trunc nuw i64 %w to i16
  %v = insertelement <2 x i16> <i16 0, i16 5>, i16 %unused, i32 0
  store <2 x i16> %v, ptr %s
  call void @copy(ptr @pair, ptr %s)
  %x = load volatile i16, ptr getelementptr (i8, ptr @pair, i32 2)
  %r = zext i16 %x to i32
  ret i32 %r
}
