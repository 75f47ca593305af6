; passes: vectorize

; @apart has add <8 x i32>
; @apart lacks ptrtoint
define void @apart(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %w, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The first load's address is poison in the iteration that skips it.
; @address_of_skipped_load has load <\d+ x i32>
define void @address_of_skipped_load(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  br label %loop
loop:
  %k = phi i8 [ -1, %entry ], [ %next, %latch ]
  %inside = icmp sge i8 %k, 0
  br i1 %inside, label %read, label %latch
read:
  %j = zext nneg i8 %k to i32
  %u.at = getelementptr i32, ptr %q, i32 %j
  %u = load i32, ptr %u.at
  br label %latch
latch:
  %some = phi i32 [ 0, %loop ], [ %u, %read ]
  %i = sext i8 %k to i32
  %v.at = getelementptr i32, ptr %q, i32 %i
  %v = load i32, ptr %v.at
  %w = add i32 %v, %some
  %to.at = getelementptr i32, ptr %p, i32 %i
  store i32 %w, ptr %to.at
  %next = add nsw i8 %k, 1
  %more = icmp slt i8 %next, 20
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @least_of_none has minnum.v
define i1 @least_of_none(i32 %trips, ptr %p) #0 {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %m = phi float [ 0x7FF8000000000000, %entry ], [ %least, %loop ]
  %v.at = getelementptr inbounds float, ptr %p, i32 %k
  %v = load float, ptr %v.at
  %less = call nnan nsz float @llvm.minnum.f32(float %m, float %v)
  %counts = icmp ugt i32 %k, %trips
  %least = select i1 %counts, float %less, float %m
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, 16
  br i1 %more, label %loop, label %done, !llvm.loop !90
done:
  %none = fcmp uno float %least, 0.0
  ret i1 %none
}
!90 = distinct !{!90, !91}
!91 = !{!"llvm.loop.vectorize.enable", i1 true}

; Two phis get the counter's next value, and only the second counts.
; @follows_counter has store <\d+ x i32>
define void @follows_counter(i32 %trips, ptr %p, i32 %first) #0 {
entry:
  br label %loop
loop:
  %seen = phi i32 [ %first, %entry ], [ %next, %loop ]
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %seen, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp slt i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @may_overlap has ptrtoint.*add <8 x i32>
define void @may_overlap(i32 %trips, ptr %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %w, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @feeds_itself lacks x i32>
define void @feeds_itself(i32 %trips, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = add i32 %k, 1
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %to.at = getelementptr inbounds i32, ptr %q, i32 %j
  store i32 %w, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @four_behind has <4 x i32>
define void @four_behind(i32 %trips, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = add i32 %k, 4
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %to.at = getelementptr inbounds i32, ptr %q, i32 %j
  store i32 %w, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @asked_not_to lacks x i32>
define void @asked_not_to(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %w, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; @checked has umin.*add <8 x i32>
define void @checked(i32 %trips, ptr noalias %p, ptr %q, i32 %n) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %fits = icmp ult i32 %k, %n
  br i1 %fits, label %on, label %done
on:
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %w, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @stores_sometimes lacks x i32>
define void @stores_sometimes(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %c = icmp slt i32 %v, 0
  br i1 %c, label %yes, label %on
yes:
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %w, ptr %to.at
  br label %on
on:
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @chooses has select <8 x i1>
define void @chooses(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %on ]
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %w = add i32 %v, 1
  %c = icmp slt i32 %v, 0
  br i1 %c, label %yes, label %on
yes:
  %m = mul i32 %v, 3
  br label %on
on:
  %r = phi i32 [ %m, %yes ], [ %w, %loop ]
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %r, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @saturates has uadd.sat.v16i8
define void @saturates(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a.at = getelementptr inbounds i8, ptr %p, i32 %k
  %a = load i8, ptr %a.at
  %b.at = getelementptr inbounds i8, ptr %q, i32 %k
  %b = load i8, ptr %b.at
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %z = add i32 %x, %y
  %m = call i32 @llvm.smin.i32(i32 %z, i32 255)
  %r = trunc i32 %m to i8
  %to.at = getelementptr inbounds i8, ptr %p, i32 %k
  store i8 %r, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @stops_short has smin.v16i16
define void @stops_short(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a.at = getelementptr inbounds i8, ptr %p, i32 %k
  %a = load i8, ptr %a.at
  %b.at = getelementptr inbounds i8, ptr %q, i32 %k
  %b = load i8, ptr %b.at
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %z = add i32 %x, %y
  %m = call i32 @llvm.smin.i32(i32 %z, i32 250)
  %r = trunc i32 %m to i8
  %to.at = getelementptr inbounds i8, ptr %p, i32 %k
  store i8 %r, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @dot has mul <16 x i32>.*reduce.add.v4i32
define i32 @dot(i32 %trips, ptr %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %a.at = getelementptr inbounds i16, ptr %p, i32 %k
  %a = load i16, ptr %a.at
  %b.at = getelementptr inbounds i16, ptr %q, i32 %k
  %b = load i16, ptr %b.at
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %m = mul i32 %x, %y
  %t = add i32 %s, %m
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @brightest has reduce.umax.v16i8
define i32 @brightest(i32 %trips, ptr %p) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret i32 zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %a.at = getelementptr inbounds i8, ptr %p, i32 %k
  %a = load i8, ptr %a.at
  %x = zext i8 %a to i32
  %t = call i32 @llvm.smax.i32(i32 %s, i32 %x)
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret i32 %t
}

; @in_order lacks x float>
define float @in_order(i32 %trips, ptr %p) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret float zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %t, %loop ]
  %a.at = getelementptr inbounds i16, ptr %p, i32 %k
  %a = load i16, ptr %a.at
  %x = sitofp i16 %a to float
  %t = fadd float %s, %x
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret float %t
}

; @in_any_order has reduce.fadd
define float @in_any_order(i32 %trips, ptr %p) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret float zeroinitializer
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %t, %loop ]
  %a.at = getelementptr inbounds i16, ptr %p, i32 %k
  %a = load i16, ptr %a.at
  %x = sitofp i16 %a to float
  %t = fadd reassoc float %s, %x
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret float %t
}

; @running_sum lacks x i32>
define void @running_sum(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %v.at = getelementptr inbounds i32, ptr %q, i32 %k
  %v = load i32, ptr %v.at
  %t = add i32 %s, %v
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %t, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @differences has shufflevector.*sub <8 x i32>
define void @differences(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %t, %loop ]
  %t.at = getelementptr inbounds i32, ptr %q, i32 %k
  %t = load i32, ptr %t.at
  %d = sub i32 %t, %s
  %to.at = getelementptr inbounds i32, ptr %p, i32 %k
  store i32 %d, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; @every_fourth has freeze <64 x i8>
define void @every_fourth(i32 %trips, ptr noalias %p, ptr %q) #0 {
entry:
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %none
none:
  ret void
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %j = shl i32 %k, 2
  %v.at = getelementptr inbounds i8, ptr %q, i32 %j
  %v = load i8, ptr %v.at
  %to.at = getelementptr inbounds i8, ptr %p, i32 %k
  store i8 %v, ptr %to.at
  %next = add nsw i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}

; passes: pack-lanes

; @products has mul <4 x i32>
define void @products(ptr noalias %p, ptr %q) #0 {
  %a0.at = getelementptr inbounds i32, ptr %p, i32 0
  %a0 = load i32, ptr %a0.at
  %b0.at = getelementptr inbounds i32, ptr %q, i32 0
  %b0 = load i32, ptr %b0.at
  %c0 = mul i32 %b0, %a0
  store i32 %c0, ptr %a0.at
  %a1.at = getelementptr inbounds i32, ptr %p, i32 1
  %a1 = load i32, ptr %a1.at
  %b1.at = getelementptr inbounds i32, ptr %q, i32 1
  %b1 = load i32, ptr %b1.at
  %c1 = mul i32 %a1, %b1
  store i32 %c1, ptr %a1.at
  %a2.at = getelementptr inbounds i32, ptr %p, i32 2
  %a2 = load i32, ptr %a2.at
  %b2.at = getelementptr inbounds i32, ptr %q, i32 2
  %b2 = load i32, ptr %b2.at
  %c2 = mul i32 %b2, %a2
  store i32 %c2, ptr %a2.at
  %a3.at = getelementptr inbounds i32, ptr %p, i32 3
  %a3 = load i32, ptr %a3.at
  %b3.at = getelementptr inbounds i32, ptr %q, i32 3
  %b3 = load i32, ptr %b3.at
  %c3 = mul i32 %a3, %b3
  store i32 %c3, ptr %a3.at
  ret void
}

; Each store may change what the next load finds.
; @in_turn lacks x i32>
define void @in_turn(ptr %p, ptr %q) #0 {
  %a0.at = getelementptr inbounds i32, ptr %p, i32 0
  %a0 = load i32, ptr %a0.at
  %b0.at = getelementptr inbounds i32, ptr %q, i32 0
  %b0 = load i32, ptr %b0.at
  %c0 = mul i32 %b0, %a0
  store i32 %c0, ptr %a0.at
  %a1.at = getelementptr inbounds i32, ptr %p, i32 1
  %a1 = load i32, ptr %a1.at
  %b1.at = getelementptr inbounds i32, ptr %q, i32 1
  %b1 = load i32, ptr %b1.at
  %c1 = mul i32 %a1, %b1
  store i32 %c1, ptr %a1.at
  %a2.at = getelementptr inbounds i32, ptr %p, i32 2
  %a2 = load i32, ptr %a2.at
  %b2.at = getelementptr inbounds i32, ptr %q, i32 2
  %b2 = load i32, ptr %b2.at
  %c2 = mul i32 %b2, %a2
  store i32 %c2, ptr %a2.at
  %a3.at = getelementptr inbounds i32, ptr %p, i32 3
  %a3 = load i32, ptr %a3.at
  %b3.at = getelementptr inbounds i32, ptr %q, i32 3
  %b3 = load i32, ptr %b3.at
  %c3 = mul i32 %a3, %b3
  store i32 %c3, ptr %a3.at
  ret void
}

; @sum_of_products has reduce.add.v4i32
define i32 @sum_of_products(ptr %p, ptr %q) #0 {
  %a0.at = getelementptr inbounds i32, ptr %p, i32 0
  %a0 = load i32, ptr %a0.at
  %b0.at = getelementptr inbounds i32, ptr %q, i32 0
  %b0 = load i32, ptr %b0.at
  %c0 = mul i32 %b0, %a0
  %s1 = add i32 7, %c0
  %a1.at = getelementptr inbounds i32, ptr %p, i32 1
  %a1 = load i32, ptr %a1.at
  %b1.at = getelementptr inbounds i32, ptr %q, i32 1
  %b1 = load i32, ptr %b1.at
  %c1 = mul i32 %a1, %b1
  %s2 = add i32 %s1, %c1
  %a2.at = getelementptr inbounds i32, ptr %p, i32 2
  %a2 = load i32, ptr %a2.at
  %b2.at = getelementptr inbounds i32, ptr %q, i32 2
  %b2 = load i32, ptr %b2.at
  %c2 = mul i32 %b2, %a2
  %s3 = add i32 %s2, %c2
  %a3.at = getelementptr inbounds i32, ptr %p, i32 3
  %a3 = load i32, ptr %a3.at
  %b3.at = getelementptr inbounds i32, ptr %q, i32 3
  %b3 = load i32, ptr %b3.at
  %c3 = mul i32 %a3, %b3
  %s4 = add i32 %s3, %c3
  ret i32 %s4
}

; @scattered lacks x i32>
define void @scattered(ptr %p, i32 %x0, i32 %x1, i32 %x2, i32 %x3) #0 {
  %t0.at = getelementptr inbounds i32, ptr %p, i32 0
  store i32 %x0, ptr %t0.at
  %t1.at = getelementptr inbounds i32, ptr %p, i32 1
  store i32 %x1, ptr %t1.at
  %t2.at = getelementptr inbounds i32, ptr %p, i32 2
  store i32 %x2, ptr %t2.at
  %t3.at = getelementptr inbounds i32, ptr %p, i32 3
  store i32 %x3, ptr %t3.at
  ret void
}

attributes #0 = { "target-features"="+simd128" }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 false}

; passes: simplify

; @clamp has smax.*smin
define i8 @clamp(i8 %x) {
  %high = icmp sgt i8 %x, 20
  %floor = call i8 @llvm.smax.i8(i8 %x, i8 -3)
  %r = select i1 %high, i8 20, i8 %floor
  ret i8 %r
}

; @crossed_clamp lacks smin
define i8 @crossed_clamp(i8 %x) {
  %high = icmp sgt i8 %x, 20
  %floor = call i8 @llvm.smax.i8(i8 %x, i8 30)
  %r = select i1 %high, i8 20, i8 %floor
  ret i8 %r
}

; @floor has umax
define i8 @floor(i8 %x) {
  %fits = icmp ugt i8 %x, 9
  %r = select i1 %fits, i8 %x, i8 10
  ret i8 %r
}

; @step lacks umax
define i8 @step(i8 %x) {
  %fits = icmp ugt i8 %x, 9
  %r = select i1 %fits, i8 %x, i8 11
  ret i8 %r
}

; passes: vectorize

; The first iteration stores a number even if the step is poison.
; @poison_step has freeze.*store <8 x i32>
define void @poison_step(i32 %trips, ptr %p) #0 {
entry:
  %by = shl i32 1, %trips
  %some = icmp sgt i32 %trips, 0
  br i1 %some, label %loop, label %done
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 5, %entry ], [ %t, %loop ]
  %to = getelementptr i32, ptr %p, i32 %k
  store i32 %s, ptr %to
  %t = add i32 %s, %by
  %next = add i32 %k, 1
  %more = icmp ne i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}
