; ModuleID = 'caller.c'
source_filename = "caller.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasi"

%struct.Box = type { i32, i32, i32 }

@.str = private unnamed_addr constant [12 x i8] c"started %d\0A\00", align 1
@started = external global i32, align 4
@.str.1 = private unnamed_addr constant [14 x i8] c"box %d %d %d\0A\00", align 1
@.str.2 = private unnamed_addr constant [8 x i8] c"sum %g\0A\00", align 1
@.str.3 = private unnamed_addr constant [12 x i8] c"wide %d %d\0A\00", align 1
@.str.4 = private unnamed_addr constant [11 x i8] c"narrow %d\0A\00", align 1
@.str.5 = private unnamed_addr constant [10 x i8] c"apply %d\0A\00", align 1
@.str.6 = private unnamed_addr constant [9 x i8] c"hook %d\0A\00", align 1

; Function Attrs: nounwind
define hidden i32 @hook() #0 {
  ret i32 2
}

; Function Attrs: nounwind
define hidden i32 @__main_argc_argv(i32 noundef %0, ptr noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  %5 = alloca %struct.Box, align 4
  %6 = alloca %struct.Box, align 4
  %7 = alloca %struct.Box, align 4
  %8 = alloca i128, align 16
  store i32 %0, ptr %3, align 4, !tbaa !1
  store ptr %1, ptr %4, align 4, !tbaa !5
  %9 = load i32, ptr @started, align 4, !tbaa !1
  %10 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %9)
  call void @llvm.lifetime.start.p0(ptr %5) #3
  %11 = getelementptr inbounds nuw %struct.Box, ptr %6, i32 0, i32 0
  store i32 1, ptr %11, align 4, !tbaa !9
  %12 = getelementptr inbounds nuw %struct.Box, ptr %6, i32 0, i32 1
  store i32 2, ptr %12, align 4, !tbaa !11
  %13 = getelementptr inbounds nuw %struct.Box, ptr %6, i32 0, i32 2
  store i32 3, ptr %13, align 4, !tbaa !12
  %14 = getelementptr inbounds nuw %struct.Box, ptr %7, i32 0, i32 0
  store i32 10, ptr %14, align 4, !tbaa !9
  %15 = getelementptr inbounds nuw %struct.Box, ptr %7, i32 0, i32 1
  store i32 20, ptr %15, align 4, !tbaa !11
  %16 = getelementptr inbounds nuw %struct.Box, ptr %7, i32 0, i32 2
  store i32 30, ptr %16, align 4, !tbaa !12
  call void @grow(ptr dead_on_unwind writable sret(%struct.Box) align 4 %5, ptr noundef byval(%struct.Box) align 4 %6, ptr noundef byval(%struct.Box) align 4 %7)
  %17 = getelementptr inbounds nuw %struct.Box, ptr %5, i32 0, i32 0
  %18 = load i32, ptr %17, align 4, !tbaa !9
  %19 = getelementptr inbounds nuw %struct.Box, ptr %5, i32 0, i32 1
  %20 = load i32, ptr %19, align 4, !tbaa !11
  %21 = getelementptr inbounds nuw %struct.Box, ptr %5, i32 0, i32 2
  %22 = load i32, ptr %21, align 4, !tbaa !12
  %23 = call i32 (ptr, ...) @printf(ptr noundef @.str.1, i32 noundef %18, i32 noundef %20, i32 noundef %22)
  %24 = call double (i32, ...) @sum(i32 noundef 2, i32 noundef 1, double noundef 5.000000e-01, i32 noundef 3, double noundef 2.000000e+00)
  %25 = call i32 (ptr, ...) @printf(ptr noundef @.str.2, double noundef %24)
  call void @llvm.lifetime.start.p0(ptr %8) #3
  %26 = call i128 @widen(i64 noundef 3, i64 noundef 7)
  store i128 %26, ptr %8, align 16, !tbaa !13
  %27 = load i128, ptr %8, align 16, !tbaa !13
  %28 = lshr i128 %27, 64
  %29 = trunc i128 %28 to i32
  %30 = load i128, ptr %8, align 16, !tbaa !13
  %31 = trunc i128 %30 to i32
  %32 = call i32 (ptr, ...) @printf(ptr noundef @.str.3, i32 noundef %29, i32 noundef %31)
  %33 = call signext i8 @narrow(i8 noundef signext -1, i16 noundef zeroext -1)
  %34 = sext i8 %33 to i32
  %35 = call i32 (ptr, ...) @printf(ptr noundef @.str.4, i32 noundef %34)
  %36 = load i32, ptr %3, align 4, !tbaa !1
  %37 = icmp slt i32 %36, 2
  %38 = zext i1 %37 to i32
  %39 = call i32 @apply(ptr noundef @twice, i32 noundef 21, i32 noundef %38)
  %40 = call i32 (ptr, ...) @printf(ptr noundef @.str.5, i32 noundef %39)
  %41 = call i32 @call_hook()
  %42 = call i32 (ptr, ...) @printf(ptr noundef @.str.6, i32 noundef %41)
  call void @llvm.lifetime.end.p0(ptr %8) #3
  call void @llvm.lifetime.end.p0(ptr %5) #3
  ret i32 0
}

declare i32 @printf(ptr noundef, ...) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

declare void @grow(ptr dead_on_unwind writable sret(%struct.Box) align 4, ptr noundef byval(%struct.Box) align 4, ptr noundef byval(%struct.Box) align 4) #1

declare double @sum(i32 noundef, ...) #1

declare i128 @widen(i64 noundef, i64 noundef) #1

declare signext i8 @narrow(i8 noundef signext, i16 noundef zeroext) #1

declare i32 @apply(ptr noundef, i32 noundef, i32 noundef) #1

; Function Attrs: nounwind
define internal i32 @twice(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !1
  %3 = load i32, ptr %2, align 4, !tbaa !1
  %4 = mul nsw i32 2, %3
  ret i32 %4
}

declare i32 @call_hook() #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

attributes #0 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind }

!llvm.module.flags = !{!0}
!llvm.errno.tbaa = !{!1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !3, i64 0}
!3 = !{!"omnipotent char", !4, i64 0}
!4 = !{!"Simple C/C++ TBAA"}
!5 = !{!6, !6, i64 0}
!6 = !{!"p2 omnipotent char", !7, i64 0}
!7 = !{!"any p2 pointer", !8, i64 0}
!8 = !{!"any pointer", !3, i64 0}
!9 = !{!10, !2, i64 0}
!10 = !{!"", !2, i64 0, !2, i64 4, !2, i64 8}
!11 = !{!10, !2, i64 4}
!12 = !{!10, !2, i64 8}
!13 = !{!14, !14, i64 0}
!14 = !{!"__int128", !3, i64 0}
