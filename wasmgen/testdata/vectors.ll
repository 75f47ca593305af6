; expect: 36
@numbers = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8]

; has: ^local.get 0; v128.load8x8_s align=1$
define <8 x i16> @extending_load(ptr %p) {
  %v = load <8 x i8>, ptr %p, align 1
  %r = sext <8 x i8> %v to <8 x i16>
  ret <8 x i16> %r
}

; has: ^local.get 0; v128.load32_splat$
define <4 x float> @splat_load(ptr %p) {
  %x = load float, ptr %p
  %v = insertelement <4 x float> poison, float %x, i32 0
  %r = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> zeroinitializer
  ret <4 x float> %r
}

; lacks: load32_splat
define <4 x float> @splat_of_a_shared_load(ptr %p, ptr %q) {
  %x = load float, ptr %p
  store float %x, ptr %q
  %v = insertelement <4 x float> poison, float %x, i32 0
  %r = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> zeroinitializer
  ret <4 x float> %r
}

; has: ^local.get 0; local.get 1; i8x16.shl$
define <16 x i8> @shift_by_scalar(<16 x i8> %x, i8 %n) {
  %v = insertelement <16 x i8> poison, i8 %n, i32 0
  %all = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> zeroinitializer
  %r = shl <16 x i8> %x, %all
  ret <16 x i8> %r
}

; has: ^local.get 0; local.get 1; i32x4.extmul_high_i16x8_u$
define <4 x i32> @high_product(<8 x i16> %x, <8 x i16> %y) {
  %a = shufflevector <8 x i16> %x, <8 x i16> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %b = shufflevector <8 x i16> %y, <8 x i16> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %c = zext <4 x i16> %a to <4 x i32>
  %d = zext <4 x i16> %b to <4 x i32>
  %r = mul <4 x i32> %c, %d
  ret <4 x i32> %r
}

; has: ^local.get 0; local.get 1; f32x4.pmin$
define <4 x float> @lesser(<4 x float> %x, <4 x float> %y) {
  %c = fcmp ogt <4 x float> %x, %y
  %r = select <4 x i1> %c, <4 x float> %y, <4 x float> %x
  ret <4 x float> %r
}

; has: f32x4.le; v128.bitselect
define <4 x float> @lesser_or_equal(<4 x float> %x, <4 x float> %y) {
  %c = fcmp ole <4 x float> %x, %y
  %r = select <4 x i1> %c, <4 x float> %x, <4 x float> %y
  ret <4 x float> %r
}

; has: i32x4.eq; v128.or; v128.any_true
define i1 @any_equal(<8 x i32> %x, <8 x i32> %y) {
  %c = icmp eq <8 x i32> %x, %y
  %r = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %c)
  ret i1 %r
}

; has: ^local.get 0; local.get 1; i8x16.eq; i8x16.bitmask$
define i16 @equal_bytes(<16 x i8> %x, <16 x i8> %y) {
  %c = icmp eq <16 x i8> %x, %y
  %r = bitcast <16 x i1> %c to i16
  ret i16 %r
}

; wazero 1.12 can pick the wrong operand of a select of vectors.
; lacks: select
define <4 x i32> @either(i1 %c, <4 x i32> %x, <4 x i32> %y) {
  %r = select i1 %c, <4 x i32> %x, <4 x i32> %y
  ret <4 x i32> %r
}

; has: v128.const.*i32x4.replace_lane 1
define <4 x ptr> @addresses() {
  ret <4 x ptr> <ptr null, ptr @numbers, ptr inttoptr (i32 5 to ptr), ptr poison>
}

; has: v128.load offset=16.*i32x4.add
; lacks: i32\.load[; ]
define i32 @test() {
  %all = call <4 x ptr> @addresses()
  %p = extractelement <4 x ptr> %all, i32 1
  %v = load <8 x i32>, ptr %p
  %r = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %v)
  ret i32 %r
}
