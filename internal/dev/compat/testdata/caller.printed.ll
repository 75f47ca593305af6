source_filename = "caller.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasi"

%struct.Box = type { i32, i32, i32 }

@.str = private unnamed_addr constant [12 x i8] c"started %d\0A\00", align 1
@started = external global [4 x i8], align 4
@.str.1 = private unnamed_addr constant [14 x i8] c"box %d %d %d\0A\00", align 1
@.str.2 = private unnamed_addr constant [8 x i8] c"sum %g\0A\00", align 1
@.str.3 = private unnamed_addr constant [12 x i8] c"wide %d %d\0A\00", align 1
@.str.4 = private unnamed_addr constant [11 x i8] c"narrow %d\0A\00", align 1
@.str.5 = private unnamed_addr constant [10 x i8] c"apply %d\0A\00", align 1
@.str.6 = private unnamed_addr constant [9 x i8] c"hook %d\0A\00", align 1

define hidden i32 @hook() #0 {
  ret i32 2
}

define hidden i32 @__main_argc_argv(i32 noundef %0, ptr noundef readnone captures(none) %1) #1 {
  %3 = alloca [12 x i8], align 4
  %4 = alloca [12 x i8], align 4
  %5 = alloca [12 x i8], align 4
  %6 = load i32, ptr @started, align 4, !tbaa !3
  %7 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %6)
  call void @llvm.lifetime.start.p0(ptr %3)
  store i64 8589934593, ptr %4, align 4
  %8 = getelementptr inbounds nuw i8, ptr %4, i32 8
  store i32 3, ptr %8, align 4, !tbaa !5
  store i64 85899345930, ptr %5, align 4
  %9 = getelementptr inbounds nuw i8, ptr %5, i32 8
  store i32 30, ptr %9, align 4, !tbaa !5
  call void @grow(ptr sret(%struct.Box) align 4 %3, ptr noundef byval(%struct.Box) align 4 %4, ptr noundef byval(%struct.Box) align 4 %5)
  %10 = load i32, ptr %3, align 4, !tbaa !6
  %11 = getelementptr inbounds nuw i8, ptr %3, i32 4
  %12 = load i32, ptr %11, align 4, !tbaa !7
  %13 = getelementptr inbounds nuw i8, ptr %3, i32 8
  %14 = load i32, ptr %13, align 4, !tbaa !5
  %15 = call i32 (ptr, ...) @printf(ptr noundef @.str.1, i32 noundef %10, i32 noundef %12, i32 noundef %14)
  %16 = call double (i32, ...) @sum(i32 noundef 2, i32 noundef 1, double noundef 0.5, i32 noundef 3, double noundef 2.0)
  %17 = call i32 (ptr, ...) @printf(ptr noundef @.str.2, double noundef %16)
  %18 = call i128 @widen(i64 noundef 3, i64 noundef 7)
  %19 = lshr i128 %18, 64
  %20 = trunc i128 %19 to i32
  %21 = trunc i128 %18 to i32
  %22 = call i32 (ptr, ...) @printf(ptr noundef @.str.3, i32 noundef %20, i32 noundef %21)
  %23 = call signext i8 @narrow(i8 noundef signext -1, i16 noundef zeroext -1)
  %24 = sext i8 %23 to i32
  %25 = call i32 (ptr, ...) @printf(ptr noundef @.str.4, i32 noundef %24)
  %26 = icmp slt i32 %0, 2
  %27 = zext i1 %26 to i32
  %28 = call i32 @apply(ptr noundef @twice, i32 noundef 21, i32 noundef %27)
  %29 = call i32 (ptr, ...) @printf(ptr noundef @.str.5, i32 noundef %28)
  %30 = call i32 @call_hook()
  %31 = call i32 (ptr, ...) @printf(ptr noundef @.str.6, i32 noundef %30)
  call void @llvm.lifetime.end.p0(ptr %3)
  ret i32 0
}

declare i32 @printf(ptr noundef readonly captures(none), ...) #1

declare void @grow(ptr sret(%struct.Box) align 4, ptr noundef byval(%struct.Box) align 4, ptr noundef byval(%struct.Box) align 4) #2

declare double @sum(i32 noundef, ...) #2

declare i128 @widen(i64 noundef, i64 noundef) #2

declare signext i8 @narrow(i8 noundef signext, i16 noundef zeroext) #2

declare i32 @apply(ptr noundef, i32 noundef, i32 noundef) #2

define internal i32 @twice(i32 noundef %0) #0 {
  %2 = shl nsw i32 %0, 1
  ret i32 %2
}

declare i32 @call_hook() #2

declare void @llvm.lifetime.start.p0(ptr)

declare void @llvm.lifetime.end.p0(ptr)

attributes #0 = { nounwind willreturn memory(none) "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { nounwind "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #2 = { "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"", !2, i64 0, !2, i64 4, !2, i64 8}
!5 = !{!4, !2, i64 8}
!6 = !{!4, !2, i64 0}
!7 = !{!4, !2, i64 4}
