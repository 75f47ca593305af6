; passes: simplify

; @sums has add i32 %x, 3
define i32 @sums(i32 %x) {
  %a = add nsw i32 %x, 1
  %b = add i32 %a, 2
  ret i32 %b
}

; @sum_of_constants_wraps lacks nsw
define i8 @sum_of_constants_wraps(i8 %x) {
  %a = add nsw i8 %x, 100
  %b = add nsw i8 %a, 100
  ret i8 %b
}

; @numbered lacks nsw|mul.*mul
define i32 @numbered(i32 %x, i32 %y, ptr %p) {
  %a = mul nsw i32 %x, %y
  %b = mul i32 %y, %x
  store i32 %a, ptr %p
  ret i32 %b
}

; @rises has ret i1 true
define i1 @rises(i32 %x) {
  %a = add nsw i32 %x, 1
  %c = icmp sgt i32 %a, %x
  ret i1 %c
}

; @may_wrap has icmp
define i1 @may_wrap(i32 %x) {
  %a = add nuw i32 %x, 1
  %c = icmp sgt i32 %a, %x
  ret i1 %c
}

; @halves has lshr
define i32 @halves(i8 %x) {
  %a = zext i8 %x to i32
  %b = sdiv i32 %a, 2
  ret i32 %b
}

; @halves_negative has sdiv
define i32 @halves_negative(i32 %x) {
  %b = sdiv i32 %x, 2
  ret i32 %b
}

; @shifts_back has ret i32 %x
define i32 @shifts_back(i32 %x) {
  %a = shl nuw i32 %x, 3
  %b = lshr i32 %a, 3
  ret i32 %b
}

; @shifts_out has and i32 %x, 536870911
define i32 @shifts_out(i32 %x) {
  %a = shl nsw i32 %x, 3
  %b = lshr i32 %a, 3
  ret i32 %b
}

; @rotates has fshl
define i32 @rotates(i32 %x) {
  %a = shl i32 %x, 5
  %b = lshr i32 %x, 27
  %c = or i32 %a, %b
  ret i32 %c
}

; @almost_rotates lacks fsh
define i32 @almost_rotates(i32 %x) {
  %a = shl i32 %x, 5
  %b = lshr i32 %x, 26
  %c = or i32 %a, %b
  ret i32 %c
}

; @undemanded lacks \bor\b
define i32 @undemanded(i32 %x) {
  %a = or i32 %x, 256
  %b = and i32 %a, 255
  ret i32 %b
}

; @carries has add
define i32 @carries(i32 %x) {
  %a = add i32 %x, 1
  %b = and i32 %a, 254
  ret i32 %b
}

; @range lacks icmp.*icmp
define i1 @range(i32 %x) {
  %a = icmp sge i32 %x, 3
  %b = icmp sle i32 %x, 9
  %c = select i1 %a, i1 %b, i1 false
  ret i1 %c
}

; @two_ranges has icmp.*icmp
define i1 @two_ranges(i32 %x) {
  %a = icmp ult i32 %x, 9
  %b = icmp ne i32 %x, 4
  %c = and i1 %a, %b
  ret i1 %c
}

; @minimum has smin
define i32 @minimum(i32 %x, i32 %y) {
  %c = icmp sgt i32 %x, %y
  %m = select i1 %c, i32 %y, i32 %x
  ret i32 %m
}

; @not_minimum has select
define i32 @not_minimum(i32 %x, i32 %y, i32 %z) {
  %c = icmp sgt i32 %x, %y
  %m = select i1 %c, i32 %z, i32 %x
  ret i32 %m
}

; @implied has ret i1 true
define i1 @implied(i32 %x) {
  %c = icmp ult i32 %x, 5
  br i1 %c, label %yes, label %no
yes:
  %d = icmp slt i32 %x, 7
  ret i1 %d
no:
  ret i1 false
}

; @not_implied has icmp.*icmp
define i1 @not_implied(i32 %x) {
  %c = icmp slt i32 %x, 5
  br i1 %c, label %yes, label %no
yes:
  %d = icmp ult i32 %x, 7
  ret i1 %d
no:
  ret i1 false
}

; @extended lacks trunc|sext
define i32 @extended(i32 %x) {
  %a = ashr i32 %x, 24
  %b = trunc i32 %a to i8
  %c = sext i8 %b to i32
  ret i32 %c
}

; @not_extended has sext
define i32 @not_extended(i32 %x) {
  %a = ashr i32 %x, 23
  %b = trunc i32 %a to i8
  %c = sext i8 %b to i32
  ret i32 %c
}

; @minus_zero lacks fadd
define double @minus_zero(double %x) {
  %a = fadd double %x, -0.0
  ret double %a
}

; @plus_zero has fadd
define double @plus_zero(double %x) {
  %a = fadd double %x, 0.0
  ret double %a
}

; @quarter has fmul
define double @quarter(double %x) {
  %a = fdiv double %x, 4.0
  ret double %a
}

; @third has fdiv
define double @third(double %x) {
  %a = fdiv double %x, 3.0
  ret double %a
}

; @promoted has fmul float
define float @promoted(float %x) {
  %a = fpext float %x to double
  %b = fmul double %a, 1.5
  %c = fptrunc double %b to float
  ret float %c
}

; @really_double has fmul double
define float @really_double(float %x) {
  %a = fpext float %x to double
  %b = fmul double %a, 0.1
  %c = fptrunc double %b to float
  ret float %c
}

; @maybe_nan has fcmp
define i1 @maybe_nan(double %x) {
  %c = fcmp oeq double %x, %x
  ret i1 %c
}

@fixed = constant i32 7
@replaceable = weak constant i32 7

; @reads_constant has ret i32 7
define i32 @reads_constant() {
  %v = load i32, ptr @fixed
  ret i32 %v
}

; @reads_replaceable has load
define i32 @reads_replaceable() {
  %v = load i32, ptr @replaceable
  ret i32 %v
}

; @impossible_case lacks i32 8, label
; @impossible_case has i32 2, label
define i32 @impossible_case(i32 %x) {
  %a = and i32 %x, 7
  switch i32 %a, label %other [ i32 2, label %two i32 8, label %eight ]
two:
  ret i32 5
eight:
  ret i32 6
other:
  ret i32 0
}

; passes: simplify

; @spaceship has icmp sle i32 %a, %b
; @spaceship lacks select
define i1 @spaceship(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %more = icmp slt i32 %b, %a
  %one = zext i1 %more to i8
  %order = select i1 %less, i8 -1, i8 %one
  %r = icmp slt i8 %order, 1
  ret i1 %r
}

; @comparator has icmp ult i32
; @comparator lacks sub
define i1 @comparator(i32 %a, i32 %b) {
  %more = icmp ugt i32 %a, %b
  %less = icmp ult i32 %a, %b
  %x = zext i1 %more to i32
  %y = zext i1 %less to i32
  %order = sub i32 %y, %x
  %r = icmp sgt i32 %order, 0
  ret i1 %r
}

; @two_orders has icmp slt i32 %a, %b.*icmp ule i32 %a, %b
define i1 @two_orders(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %more = icmp ugt i32 %a, %b
  %one = zext i1 %more to i8
  %order = select i1 %less, i8 -1, i8 %one
  %r = icmp slt i8 %order, 1
  ret i1 %r
}

; @fraction_of_two lacks frem
define double @fraction_of_two(double %x) {
  %r = frem double %x, 2.0
  ret double %r
}

; A large number divided by a quarter overflows.
; @fraction_of_quarter has frem
define float @fraction_of_quarter(float %x) {
  %r = frem float %x, 0.25
  ret float %r
}

; @halving has lshr
define i32 @halving(i32 %x) {
entry:
  %go = icmp sgt i32 %x, 0
  br i1 %go, label %loop, label %done
loop:
  %k = phi i32 [ %x, %entry ], [ %parent, %loop ]
  %less = add nsw i32 %k, -1
  %parent = sdiv i32 %less, 2
  %more = icmp sgt i32 %parent, 0
  br i1 %more, label %loop, label %done
done:
  %r = phi i32 [ 0, %entry ], [ %k, %loop ]
  ret i32 %r
}

; @halving_unguarded has sdiv
define i32 @halving_unguarded(i32 %x) {
entry:
  br label %loop
loop:
  %k = phi i32 [ %x, %entry ], [ %parent, %loop ]
  %less = add i32 %k, -1
  %parent = sdiv i32 %less, 2
  %more = icmp sgt i32 %parent, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %parent
}

; @beside_a_field has freeze
define i32 @beside_a_field(i8 %n) {
  %fits = icmp ugt i8 %n, 100
  %less = sub nuw i8 %n, 100
  %low = select i1 %fits, i8 %less, i8 undef
  %wide = zext i8 %low to i32
  %both = or i32 %wide, 256
  store volatile i32 %both, ptr inttoptr (i32 4096 to ptr)
  ret i32 0
}

; @or_poison lacks select|freeze
define i32 @or_poison(i32 %x, i32 %n) {
  %y = mul i32 %x, 3
  %c = icmp ult i32 %n, 100
  %r = select i1 %c, i32 %y, i32 poison
  ret i32 %r
}

; passes: simplify,forward-loads

; Where nothing has a type tag, writing back what memory holds changes nothing.
; @written_back lacks store|call
define void @written_back(ptr %p) {
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %p, i32 12, i1 false)
  ret void
}

; passes: simplify

; @twins_through_a_join lacks %b
define i8 @twins_through_a_join(i4 %x, i4 %y) {
entry:
  br label %loop
loop:
  %k = phi i4 [ %x, %entry ], [ %next, %join ]
  %a = phi i8 [ 1, %entry ], [ %a.next, %join ]
  %b = phi i8 [ 1, %entry ], [ %b.next, %join ]
  %found = icmp ult i4 %k, %y
  br i1 %found, label %change, label %join
change:
  %sum = mul i8 %a, %b
  %new = add i8 %sum, 3
  br label %join
join:
  %a.next = phi i8 [ %a, %loop ], [ %new, %change ]
  %b.next = phi i8 [ %b, %loop ], [ %new, %change ]
  %next = add i4 %k, 1
  %more = icmp ne i4 %next, 0
  br i1 %more, label %loop, label %done
done:
  %r = mul i8 %a.next, %b.next
  ret i8 %r
}

; @no_twins_through_a_join has %b = phi
define i8 @no_twins_through_a_join(i4 %x, i4 %y) {
entry:
  br label %loop
loop:
  %k = phi i4 [ %x, %entry ], [ %next, %join ]
  %a = phi i8 [ 1, %entry ], [ %a.next, %join ]
  %b = phi i8 [ 1, %entry ], [ %b.next, %join ]
  %found = icmp ult i4 %k, %y
  br i1 %found, label %change, label %join
change:
  %sum = mul i8 %a, %b
  %new = add i8 %sum, 3
  br label %join
join:
  %a.next = phi i8 [ %a, %loop ], [ %new, %change ]
  %b.next = phi i8 [ %b, %loop ], [ %sum, %change ]
  %next = add i4 %k, 1
  %more = icmp ne i4 %next, 0
  br i1 %more, label %loop, label %done
done:
  %r = mul i8 %a.next, %b.next
  ret i8 %r
}
