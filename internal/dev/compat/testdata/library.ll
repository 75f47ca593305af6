; ModuleID = 'library.c'
source_filename = "library.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasi"

%struct.Box = type { i32, i32, i32 }

@started = hidden global i32 0, align 4
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]

; Function Attrs: nounwind
define internal void @start() #0 {
  %1 = load i32, ptr @started, align 4, !tbaa !1
  %2 = add nsw i32 %1, 1
  store i32 %2, ptr @started, align 4, !tbaa !1
  ret void
}

; Function Attrs: nounwind
define hidden void @grow(ptr dead_on_unwind noalias writable sret(%struct.Box) align 4 %0, ptr noundef byval(%struct.Box) align 4 %1, ptr noundef byval(%struct.Box) align 4 %2) #0 {
  %4 = getelementptr inbounds nuw %struct.Box, ptr %0, i32 0, i32 0
  %5 = getelementptr inbounds nuw %struct.Box, ptr %1, i32 0, i32 0
  %6 = load i32, ptr %5, align 4, !tbaa !5
  %7 = getelementptr inbounds nuw %struct.Box, ptr %2, i32 0, i32 0
  %8 = load i32, ptr %7, align 4, !tbaa !5
  %9 = add nsw i32 %6, %8
  store i32 %9, ptr %4, align 4, !tbaa !5
  %10 = getelementptr inbounds nuw %struct.Box, ptr %0, i32 0, i32 1
  %11 = getelementptr inbounds nuw %struct.Box, ptr %1, i32 0, i32 1
  %12 = load i32, ptr %11, align 4, !tbaa !7
  %13 = getelementptr inbounds nuw %struct.Box, ptr %2, i32 0, i32 1
  %14 = load i32, ptr %13, align 4, !tbaa !7
  %15 = add nsw i32 %12, %14
  store i32 %15, ptr %10, align 4, !tbaa !7
  %16 = getelementptr inbounds nuw %struct.Box, ptr %0, i32 0, i32 2
  %17 = getelementptr inbounds nuw %struct.Box, ptr %1, i32 0, i32 2
  %18 = load i32, ptr %17, align 4, !tbaa !8
  %19 = getelementptr inbounds nuw %struct.Box, ptr %2, i32 0, i32 2
  %20 = load i32, ptr %19, align 4, !tbaa !8
  %21 = add nsw i32 %18, %20
  store i32 %21, ptr %16, align 4, !tbaa !8
  ret void
}

; Function Attrs: nounwind
define hidden double @sum(i32 noundef %0, ...) #0 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 4
  %4 = alloca double, align 8
  store i32 %0, ptr %2, align 4, !tbaa !1
  call void @llvm.lifetime.start.p0(ptr %3) #4
  call void @llvm.va_start.p0(ptr %3)
  call void @llvm.lifetime.start.p0(ptr %4) #4
  store double 0.000000e+00, ptr %4, align 8, !tbaa !9
  br label %5

5:                                                ; preds = %9, %1
  %6 = load i32, ptr %2, align 4, !tbaa !1
  %7 = add nsw i32 %6, -1
  store i32 %7, ptr %2, align 4, !tbaa !1
  %8 = icmp ne i32 %6, 0
  br i1 %8, label %9, label %21

9:                                                ; preds = %5
  %10 = load ptr, ptr %3, align 4
  %11 = getelementptr inbounds i8, ptr %10, i32 4
  store ptr %11, ptr %3, align 4
  %12 = load i32, ptr %10, align 4, !tbaa !1
  %13 = sitofp i32 %12 to double
  %14 = load ptr, ptr %3, align 4
  %15 = getelementptr inbounds i8, ptr %14, i32 7
  %16 = call ptr @llvm.ptrmask.p0.i32(ptr %15, i32 -8)
  %17 = getelementptr inbounds i8, ptr %16, i32 8
  store ptr %17, ptr %3, align 4
  %18 = load double, ptr %16, align 8, !tbaa !9
  %19 = load double, ptr %4, align 8, !tbaa !9
  %20 = call double @llvm.fmuladd.f64(double %13, double %18, double %19)
  store double %20, ptr %4, align 8, !tbaa !9
  br label %5, !llvm.loop !11

21:                                               ; preds = %5
  call void @llvm.va_end.p0(ptr %3)
  %22 = load double, ptr %4, align 8, !tbaa !9
  call void @llvm.lifetime.end.p0(ptr %4) #4
  call void @llvm.lifetime.end.p0(ptr %3) #4
  ret double %22
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.ptrmask.p0.i32(ptr, i32) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind
define hidden i128 @widen(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  store i64 %0, ptr %3, align 8, !tbaa !14
  store i64 %1, ptr %4, align 8, !tbaa !14
  %5 = load i64, ptr %3, align 8, !tbaa !14
  %6 = zext i64 %5 to i128
  %7 = shl i128 %6, 64
  %8 = load i64, ptr %4, align 8, !tbaa !14
  %9 = zext i64 %8 to i128
  %10 = or i128 %7, %9
  ret i128 %10
}

; Function Attrs: nounwind
define hidden signext i8 @narrow(i8 noundef signext %0, i16 noundef zeroext %1) #0 {
  %3 = alloca i8, align 1
  %4 = alloca i16, align 2
  store i8 %0, ptr %3, align 1, !tbaa !16
  store i16 %1, ptr %4, align 2, !tbaa !17
  %5 = load i8, ptr %3, align 1, !tbaa !16
  %6 = sext i8 %5 to i32
  %7 = load i16, ptr %4, align 2, !tbaa !17
  %8 = zext i16 %7 to i32
  %9 = add nsw i32 %6, %8
  %10 = trunc i32 %9 to i8
  ret i8 %10
}

; Function Attrs: nounwind
define hidden i32 @apply(ptr noundef %0, i32 noundef %1, i32 noundef %2) #0 {
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %4, align 4, !tbaa !19
  store i32 %1, ptr %5, align 4, !tbaa !1
  store i32 %2, ptr %6, align 4, !tbaa !1
  %7 = load ptr, ptr %4, align 4, !tbaa !19
  %8 = load i32, ptr %5, align 4, !tbaa !1
  %9 = call i32 %7(i32 noundef %8)
  %10 = load i32, ptr %6, align 4, !tbaa !1
  %11 = sdiv i32 %9, %10
  ret i32 %11
}

; Function Attrs: nounwind
define weak hidden i32 @hook() #0 {
  ret i32 1
}

; Function Attrs: nounwind
define hidden i32 @call_hook() #0 {
  %1 = call i32 @hook()
  ret i32 %1
}

attributes #0 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nosync nounwind willreturn }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }

!llvm.module.flags = !{!0}
!llvm.errno.tbaa = !{!1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !3, i64 0}
!3 = !{!"omnipotent char", !4, i64 0}
!4 = !{!"Simple C/C++ TBAA"}
!5 = !{!6, !2, i64 0}
!6 = !{!"", !2, i64 0, !2, i64 4, !2, i64 8}
!7 = !{!6, !2, i64 4}
!8 = !{!6, !2, i64 8}
!9 = !{!10, !10, i64 0}
!10 = !{!"double", !3, i64 0}
!11 = distinct !{!11, !12, !13}
!12 = !{!"llvm.loop.mustprogress"}
!13 = !{!"llvm.loop.unroll.disable"}
!14 = !{!15, !15, i64 0}
!15 = !{!"long long", !3, i64 0}
!16 = !{!3, !3, i64 0}
!17 = !{!18, !18, i64 0}
!18 = !{!"short", !3, i64 0}
!19 = !{!20, !20, i64 0}
!20 = !{!"any pointer", !3, i64 0}
