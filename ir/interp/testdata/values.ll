; @wraps: = poison
define i8 @wraps() {
  %x = add nsw i8 127, 1
  %y = and i8 %x, 0
  ret i8 %y
}

; @unchosen: = 0x7$
define i8 @unchosen() {
  %x = select i1 true, i8 7, i8 poison
  ret i8 %x
}

; @masked: = 0xf with undef in 0xf0$
; @masked (one): = 0x.?f$
define i16 @masked() {
  %x = zext i8 undef to i16
  %y = or i16 %x, 15
  ret i16 %y
}

; @carries: undef in 0xfc$
define i8 @carries() {
  %x = and i8 undef, 4
  %y = add i8 %x, 1
  ret i8 %y
}

; @decided: = 0x1$
define i1 @decided() {
  %x = and i8 undef, 15
  %y = icmp ult i8 %x, 16
  ret i1 %y
}

; @might_wrap: undef
; @might_wrap (all): = poison
define i8 @might_wrap() {
  %x = add nuw i8 undef, 1
  ret i8 %x
}

; @wide: = 0x10000000000000000 with undef in 0xff0000000000000000000000$
define i96 @wide() {
  %x = shl i96 undef, 88
  %y = or i96 %x, 18446744073709551616
  ret i96 %y
}

; @frozen: = 0x0$
; @frozen (all): depends on undef
define i8 @frozen() {
  %x = freeze i1 poison
  br i1 %x, label %done, label %done
done:
  ret i8 0
}

; @branch_on_undef: the condition of a branch depends on undef
define void @branch_on_undef() {
  br i1 undef, label %done, label %done
done:
  ret void
}

; @by_zero: urem by zero
define i8 @by_zero() {
  %x = urem i8 1, 0
  ret i8 %x
}

; @least_by_minus_one: sdiv overflows
define i128 @least_by_minus_one() {
  %least = shl i128 1, 127
  %x = sdiv i128 %least, -1
  ret i128 %x
}

; @by_poison: the divisor is poison
define i8 @by_poison() {
  %x = udiv i8 1, poison
  ret i8 %x
}

; @lanes: = \{poison, 0x3, poison\}
define <3 x i8> @lanes() {
  %x = add nuw <2 x i8> <i8 255, i8 1>, <i8 1, i8 2>
  %y = shufflevector <2 x i8> %x, <2 x i8> undef, <3 x i32> <i32 0, i32 1, i32 poison>
  ret <3 x i8> %y
}

; @packed: = 0x5$
define i3 @packed() {
  %x = bitcast <3 x i1> <i1 1, i1 0, i1 1> to i3
  ret i3 %x
}

; @reduced: = 0x9$
define i8 @reduced() {
  %x = call i8 @llvm.vector.reduce.umax.v3i8(<3 x i8> <i8 1, i8 9, i8 4>)
  ret i8 %x
}

; @checked: = \{0x0, 0x1\}
define {i8, i1} @checked() {
  %x = call {i8, i1} @llvm.umul.with.overflow.i8(i8 16, i8 16)
  ret {i8, i1} %x
}

; @any_nan (all): undef in 0x803fffff$
define float @any_nan() {
  %x = fdiv float 0.0, 0.0
  ret float %x
}

; @no_nan: = poison
define float @no_nan() {
  %x = select nnan i1 true, float 0x7FF8000000000000, float 0.0
  ret float %x
}

; @quad: fadd of type fp128 cannot be interpreted
define fp128 @quad() {
  %x = fadd fp128 zeroinitializer, zeroinitializer
  ret fp128 %x
}

; @assumes: llvm.assume is false
define void @assumes() {
  call void @llvm.assume(i1 false)
  ret void
}

; @swaps: = 0x2$
define i8 @swaps() {
  br label %loop
loop:
  %x = phi i8 [ 1, %0 ], [ %y, %loop ]
  %y = phi i8 [ 2, %0 ], [ %x, %loop ]
  %more = icmp eq i8 %x, 1
  br i1 %more, label %loop, label %done
done:
  ret i8 %x
}
