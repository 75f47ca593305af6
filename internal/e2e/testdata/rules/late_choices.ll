; Rewrites that wait until inlining is over.

; L1 ir @both lacks urem
define i32 @both(i32 %x, i32 %y) {
  %r = urem i32 %x, %y
  %q = udiv i32 %x, %y
  %s = xor i32 %q, %r
  ret i32 %s
}

; L1 ir @unrelated has urem
define i32 @unrelated(i32 %x, i32 %y) {
  %r = urem i32 %y, %x
  %q = udiv i32 %x, %y
  %s = xor i32 %q, %r
  ret i32 %s
}
