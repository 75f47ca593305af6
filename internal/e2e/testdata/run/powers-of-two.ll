; expect: 0
; pow(2, n) and exp2(n), which are built from bits, agree with repeated halving and doubling.

define i32 @test() {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %up = phi double [ 1.0, %entry ], [ %doubled, %loop ]
  %down = phi double [ 1.0, %entry ], [ %halved, %loop ]
  %wrong = phi i32 [ 0, %entry ], [ %count, %loop ]
  %minus = sub i32 0, %n
  %a.exponent = uitofp i32 %n to double
  %a.got = call double @llvm.exp2.f64(double %a.exponent)
  %a.wrong = fcmp une double %a.got, %up
  %b.exponent = sitofp i32 %minus to double
  %b.got = call double @llvm.pow.f64(double 2.0, double %b.exponent)
  %b.wrong = fcmp une double %b.got, %down
  %large = fptrunc double %up to float
  %c.exponent = sitofp i32 %n to float
  %c.got = call float @llvm.pow.f32(float 2.0, float %c.exponent)
  %c.wrong = fcmp une float %c.got, %large
  %small = fptrunc double %down to float
  %d.exponent = sitofp i32 %minus to float
  %d.got = call float @llvm.exp2.f32(float %d.exponent)
  %d.wrong = fcmp une float %d.got, %small
  %ab = or i1 %a.wrong, %b.wrong
  %cd = or i1 %c.wrong, %d.wrong
  %any = or i1 %ab, %cd
  %one = zext i1 %any to i32
  %count = add i32 %wrong, %one
  %doubled = fmul double %up, 2.0
  %halved = fmul double %down, 0.5
  %next = add i32 %n, 1
  %more = icmp ult i32 %next, 2200
  br i1 %more, label %loop, label %done
done:
  ret i32 %count
}
