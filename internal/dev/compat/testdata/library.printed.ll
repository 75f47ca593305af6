source_filename = "library.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasi"

%struct.Box = type { i32, i32, i32 }

@started = hidden global [4 x i8] zeroinitializer, align 4
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]

define internal void @start() #0 {
  %1 = load i32, ptr @started, align 4, !tbaa !3
  %2 = add nsw i32 %1, 1
  store i32 %2, ptr @started, align 4, !tbaa !3
  ret void
}

define hidden void @grow(ptr noalias writeonly sret(%struct.Box) align 4 captures(none) %0, ptr noundef readonly byval(%struct.Box) align 4 captures(none) %1, ptr noundef readonly byval(%struct.Box) align 4 captures(none) %2) #1 {
  %4 = load i32, ptr %1, align 4, !tbaa !5
  %5 = load i32, ptr %2, align 4, !tbaa !5
  %6 = add nsw i32 %4, %5
  store i32 %6, ptr %0, align 4, !tbaa !5
  %7 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %8 = getelementptr inbounds nuw i8, ptr %1, i32 4
  %9 = load i32, ptr %8, align 4, !tbaa !6
  %10 = getelementptr inbounds nuw i8, ptr %2, i32 4
  %11 = load i32, ptr %10, align 4, !tbaa !6
  %12 = add nsw i32 %9, %11
  store i32 %12, ptr %7, align 4, !tbaa !6
  %13 = getelementptr inbounds nuw i8, ptr %0, i32 8
  %14 = getelementptr inbounds nuw i8, ptr %1, i32 8
  %15 = load i32, ptr %14, align 4, !tbaa !7
  %16 = getelementptr inbounds nuw i8, ptr %2, i32 8
  %17 = load i32, ptr %16, align 4, !tbaa !7
  %18 = add nsw i32 %15, %17
  store i32 %18, ptr %13, align 4, !tbaa !7
  ret void
}

define hidden double @sum(i32 noundef %0, ...) #2 {
  %2 = alloca [4 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %2)
  call void @llvm.va_start.p0(ptr %2)
  %3 = add nsw i32 %0, -1
  %4 = icmp ne i32 %0, 0
  br i1 %4, label %5, label %20

5:
  %6 = phi i32 [ %3, %1 ], [ %18, %5 ]
  %7 = phi double [ 0.0, %1 ], [ %17, %5 ]
  %8 = load ptr, ptr %2, align 4
  %9 = getelementptr inbounds nuw i8, ptr %8, i32 4
  store ptr %9, ptr %2, align 4
  %10 = load i32, ptr %8, align 4, !tbaa !3
  %11 = sitofp i32 %10 to double
  %12 = getelementptr inbounds nuw i8, ptr %8, i32 11
  %13 = call ptr @llvm.ptrmask.p0.i32(ptr %12, i32 -8)
  %14 = getelementptr inbounds nuw i8, ptr %13, i32 8
  store ptr %14, ptr %2, align 4
  %15 = load double, ptr %13, align 8, !tbaa !9
  %16 = fmul double %11, %15
  %17 = fadd double %16, %7
  %18 = add nsw i32 %6, -1
  %19 = icmp ne i32 %6, 0
  br i1 %19, label %5, label %20

20:
  %21 = phi double [ 0.0, %1 ], [ %17, %5 ]
  call void @llvm.lifetime.end.p0(ptr %2)
  ret double %21
}

define hidden i128 @widen(i64 noundef %0, i64 noundef %1) #3 {
  %3 = zext i64 %0 to i128
  %4 = shl i128 %3, 64
  %5 = zext i64 %1 to i128
  %6 = or i128 %4, %5
  ret i128 %6
}

define hidden signext i8 @narrow(i8 noundef signext %0, i16 noundef zeroext %1) #3 {
  %3 = sext i8 %0 to i32
  %4 = zext i16 %1 to i32
  %5 = add nsw i32 %3, %4
  %6 = trunc i32 %5 to i8
  ret i8 %6
}

define hidden i32 @apply(ptr noundef %0, i32 noundef %1, i32 noundef %2) #4 {
  %4 = call i32 %0(i32 noundef %1)
  %5 = sdiv i32 %4, %2
  ret i32 %5
}

define weak hidden i32 @hook() #4 {
  ret i32 1
}

define hidden i32 @call_hook() #4 {
  %1 = call i32 @hook()
  ret i32 %1
}

declare void @llvm.lifetime.start.p0(ptr)

declare void @llvm.va_start.p0(ptr)

declare ptr @llvm.ptrmask.p0.i32(ptr, i32)

declare void @llvm.lifetime.end.p0(ptr)

attributes #0 = { nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { nounwind willreturn memory(argmem: readwrite) "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #2 = { nounwind memory(readwrite, inaccessiblemem: write) "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #3 = { nounwind willreturn memory(none) "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #4 = { nounwind "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"", !2, i64 0, !2, i64 4, !2, i64 8}
!5 = !{!4, !2, i64 0}
!6 = !{!4, !2, i64 4}
!7 = !{!4, !2, i64 8}
!8 = !{!"double", !1, i64 0}
!9 = !{!8, !8, i64 0}
