; passes: simplify

; @lanes_fold has ret <2 x i32> <i32 11, i32 22>
define <2 x i32> @lanes_fold() {
  %r = add <2 x i32> <i32 1, i32 2>, <i32 10, i32 20>
  ret <2 x i32> %r
}

; @division_by_zero_stays has udiv
define <2 x i32> @division_by_zero_stays() {
  %r = udiv <2 x i32> <i32 1, i32 2>, <i32 1, i32 0>
  ret <2 x i32> %r
}

; @splat_of_a_constant lacks shufflevector|insertelement|bitcast
define <2 x i32> @splat_of_a_constant() {
  %v = insertelement <4 x i16> poison, i16 7, i32 0
  %all = shufflevector <4 x i16> %v, <4 x i16> poison, <4 x i32> zeroinitializer
  %r = bitcast <4 x i16> %all to <2 x i32>
  ret <2 x i32> %r
}

; @identity has ret <2 x i32> %y
define <2 x i32> @identity(<2 x i32> %x, <2 x i32> %y) {
  %v = shufflevector <2 x i32> %x, <2 x i32> %y, <2 x i32> <i32 2, i32 poison>
  %r = mul <2 x i32> %v, splat (i32 1)
  ret <2 x i32> %r
}

; @blend_stays has shufflevector.*mul
define <2 x i32> @blend_stays(<2 x i32> %x, <2 x i32> %y) {
  %v = shufflevector <2 x i32> %x, <2 x i32> %y, <2 x i32> <i32 2, i32 1>
  %r = mul <2 x i32> %v, <i32 1, i32 2>
  ret <2 x i32> %r
}

; @widened_and_cut has ret <2 x i32> %x
define <2 x i32> @widened_and_cut(<2 x i32> %x) {
  %v = shufflevector <2 x i32> %x, <2 x i32> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %r = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i32> %r
}

; @lane_of_a_splat has ret i32 %x
define i32 @lane_of_a_splat(i32 %x) {
  %v = insertelement <4 x i32> poison, i32 %x, i32 0
  %all = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  %r = extractelement <4 x i32> %all, i32 3
  ret i32 %r
}
