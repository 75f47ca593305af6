declare i32 @llvm.expect.i32(i32, i32)
declare i1 @llvm.expect.i1(i1, i1)
declare i1 @llvm.expect.with.probability.i1(i1, i1, double)

define void @expected(i32 %x, i1 %c, i1 %d) {
first_is_rare:
  %e = call i32 @llvm.expect.i32(i32 %x, i32 0)
  %nonzero = icmp ne i32 %e, 0
  br i1 %nonzero, label %done, label %second_is_rare
second_is_rare:
  %f = call i1 @llvm.expect.i1(i1 %c, i1 true)
  br i1 %f, label %done, label %neither
neither:
  %g = call i1 @llvm.expect.with.probability.i1(i1 %d, i1 true, double 0.75)
  br i1 %g, label %done, label %other
other:
  ret void
done:
  ret void
}

define void @weighed(i1 %c) {
first_is_rare:
  br i1 %c, label %done, label %second_is_rare, !prof !0
second_is_rare:
  br i1 %c, label %done, label %neither, !prof !1
neither:
  br i1 %c, label %done, label %other, !prof !2
other:
  ret void
done:
  ret void
}

!0 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!1 = !{!"branch_weights", i32 -2147483648, i32 0}
!2 = !{!"branch_weights", i32 1, i32 9}
