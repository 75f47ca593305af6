; ModuleID = '_src/trace.c'
source_filename = "_src/trace.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32"

%struct.Sphere = type { %struct.Vec, float, %struct.Vec, float }
%struct.Vec = type { float, float, float }
%struct.Stats = type { i32, i8, i8 }
%struct.Camera = type { %struct.Vec, %struct.Vec, float }
%struct.Picture = type { ptr, i32, i32, %struct.Camera, i32 }
%struct.Painter = type { ptr, ptr, %struct.Stats }

@spheres = internal constant [4 x %struct.Sphere] [%struct.Sphere { %struct.Vec { float 0.000000e+00, float 1.000000e+00, float 0.000000e+00 }, float 1.000000e+00, %struct.Vec { float 0x3FECCCCCC0000000, float 0x3FECCCCCC0000000, float 0x3FEE666660000000 }, float 0x3FE6666660000000 }, %struct.Sphere { %struct.Vec { float 0xBFFE666660000000, float 0x3FE3333340000000, float 5.000000e-01 }, float 0x3FE3333340000000, %struct.Vec { float 0x3FECCCCCC0000000, float 0x3FC3333340000000, float 0x3FB99999A0000000 }, float 0x3FBEB851E0000000 }, %struct.Sphere { %struct.Vec { float 0x3FFB333340000000, float 5.000000e-01, float 0x3FECCCCCC0000000 }, float 5.000000e-01, %struct.Vec { float 0x3FB99999A0000000, float 0x3FD6666660000000, float 0x3FECCCCCC0000000 }, float 0x3FBEB851E0000000 }, %struct.Sphere { %struct.Vec { float 5.000000e-01, float 0x3FD6666660000000, float 0xBFFE666660000000 }, float 0x3FD6666660000000, %struct.Vec { float 0x3FEE666660000000, float 0x3FE6666660000000, float 0x3FB99999A0000000 }, float 0x3FD3333340000000 }], align 16, !dbg !0

; Function Attrs: nounwind
define hidden void @render(ptr dead_on_unwind noalias writable sret(%struct.Stats) align 4 captures(none) %0, ptr noundef %1, i32 noundef %2, i32 noundef %3, ptr noundef readonly byval(%struct.Camera) align 4 captures(none) %4, i32 noundef %5) local_unnamed_addr #0 !dbg !48 {
  %7 = alloca %struct.Picture, align 4, !DIAssignID !100
    #dbg_assign(i1 poison, !71, !DIExpression(), !100, ptr %7, !DIExpression(), !101)
  %8 = alloca [64 x %struct.Painter], align 16, !DIAssignID !102
    #dbg_assign(i1 poison, !81, !DIExpression(), !102, ptr %8, !DIExpression(), !101)
    #dbg_value(ptr %1, !66, !DIExpression(), !101)
    #dbg_value(i32 %2, !67, !DIExpression(), !101)
    #dbg_value(i32 %3, !68, !DIExpression(), !101)
    #dbg_declare(ptr %4, !69, !DIExpression(), !103)
    #dbg_value(i32 %5, !70, !DIExpression(), !101)
  call void @llvm.lifetime.start.p0(ptr nonnull %7) #8, !dbg !104
  store ptr %1, ptr %7, align 4, !dbg !105, !tbaa !106, !DIAssignID !113
    #dbg_assign(ptr %1, !71, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !113, ptr %7, !DIExpression(), !101)
  %9 = getelementptr inbounds nuw i8, ptr %7, i32 4, !dbg !114
  store i32 %2, ptr %9, align 4, !dbg !105, !tbaa !115, !DIAssignID !116
    #dbg_assign(i32 %2, !71, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !116, ptr %9, !DIExpression(), !101)
  %10 = getelementptr inbounds nuw i8, ptr %7, i32 8, !dbg !114
  store i32 %3, ptr %10, align 4, !dbg !105, !tbaa !117, !DIAssignID !118
    #dbg_assign(i32 %3, !71, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !118, ptr %10, !DIExpression(), !101)
  %11 = getelementptr inbounds nuw i8, ptr %7, i32 12, !dbg !114
  call void @llvm.memcpy.p0.p0.i32(ptr noundef nonnull align 4 dereferenceable(28) %11, ptr noundef nonnull align 4 dereferenceable(28) %4, i32 28, i1 false), !dbg !119, !tbaa.struct !120, !DIAssignID !122
    #dbg_assign(i1 poison, !71, !DIExpression(DW_OP_LLVM_fragment, 96, 224), !122, ptr %11, !DIExpression(), !101)
  %12 = getelementptr inbounds nuw i8, ptr %7, i32 40, !dbg !114
  store i32 0, ptr %12, align 4, !dbg !105, !tbaa !123, !DIAssignID !124
    #dbg_assign(i32 0, !71, !DIExpression(DW_OP_LLVM_fragment, 320, 32), !124, ptr %12, !DIExpression(), !101)
  call void @llvm.lifetime.start.p0(ptr nonnull %8) #8, !dbg !125
    #dbg_value(i32 1, !93, !DIExpression(), !101)
    #dbg_value(i32 0, !94, !DIExpression(), !126)
  br label %16, !dbg !127

13:                                               ; preds = %16
  %14 = call i32 @llvm.smin.i32(i32 %5, i32 64), !dbg !128
    #dbg_value(i32 1, !93, !DIExpression(), !101)
  %15 = icmp sgt i32 %5, 1, !dbg !129
  br i1 %15, label %21, label %33, !dbg !129

16:                                               ; preds = %6, %16
  %17 = phi i32 [ 0, %6 ], [ %19, %16 ]
    #dbg_value(i32 %17, !94, !DIExpression(), !126)
  %18 = getelementptr inbounds nuw %struct.Painter, ptr %8, i32 %17, !dbg !130
  store ptr %7, ptr %18, align 16, !dbg !132, !tbaa !133
  %19 = add nuw nsw i32 %17, 1, !dbg !136
    #dbg_value(i32 %19, !94, !DIExpression(), !126)
  %20 = icmp eq i32 %19, 64, !dbg !137
  br i1 %20, label %13, label %16, !dbg !138, !llvm.loop !139

21:                                               ; preds = %13, %27
  %22 = phi i32 [ %28, %27 ], [ 1, %13 ]
    #dbg_value(i32 %22, !93, !DIExpression(), !101)
  %23 = getelementptr inbounds nuw %struct.Painter, ptr %8, i32 %22, !dbg !144
  %24 = getelementptr inbounds nuw i8, ptr %23, i32 4, !dbg !145
  %25 = call i32 @pthread_create(ptr noundef nonnull %24, ptr noundef null, ptr noundef nonnull @paint, ptr noundef nonnull %23) #8, !dbg !146
  %26 = icmp eq i32 %25, 0, !dbg !147
  br i1 %26, label %27, label %30, !dbg !148

27:                                               ; preds = %21
  %28 = add nuw nsw i32 %22, 1, !dbg !149
    #dbg_value(i32 %28, !93, !DIExpression(), !101)
  %29 = icmp eq i32 %28, %14, !dbg !150
  br i1 %29, label %30, label %21, !dbg !150, !llvm.loop !151

30:                                               ; preds = %27, %21
  %31 = phi i32 [ %22, %21 ], [ %28, %27 ]
  %32 = shl nuw nsw i32 %31, 4
  br label %33, !dbg !153

33:                                               ; preds = %30, %13
  %34 = phi i32 [ 16, %13 ], [ %32, %30 ], !dbg !101
  %35 = call ptr @paint(ptr noundef nonnull %8), !dbg !153
    #dbg_declare(ptr %0, !96, !DIExpression(), !154)
  store i64 0, ptr %0, align 4, !dbg !155
    #dbg_value(ptr %8, !97, !DIExpression(), !156)
  %36 = getelementptr inbounds nuw i8, ptr %8, i32 %34
    #dbg_value(ptr %8, !97, !DIExpression(), !156)
  %37 = getelementptr inbounds nuw i8, ptr %0, i32 5
  %38 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %39 = load i8, ptr %37, align 1
  %40 = load i8, ptr %38, align 4
  br label %42, !dbg !157

41:                                               ; preds = %52
  store i8 %58, ptr %37, align 1, !dbg !158
  store i8 %61, ptr %38, align 4, !dbg !161
  store i32 %55, ptr %0, align 4, !dbg !163
  call void @llvm.lifetime.end.p0(ptr nonnull %8) #8, !dbg !164
  call void @llvm.lifetime.end.p0(ptr nonnull %7) #8, !dbg !164
  ret void, !dbg !165

42:                                               ; preds = %33, %52
  %43 = phi i8 [ %40, %33 ], [ %61, %52 ]
  %44 = phi i8 [ %39, %33 ], [ %58, %52 ]
  %45 = phi ptr [ %8, %33 ], [ %62, %52 ]
  %46 = phi i32 [ 0, %33 ], [ %55, %52 ]
    #dbg_value(ptr %45, !97, !DIExpression(), !156)
  %47 = icmp eq ptr %45, %8, !dbg !166
  br i1 %47, label %52, label %48, !dbg !168

48:                                               ; preds = %42
  %49 = getelementptr inbounds nuw i8, ptr %45, i32 4, !dbg !169
  %50 = load ptr, ptr %49, align 4, !dbg !169, !tbaa !170
  %51 = call i32 @pthread_join(ptr noundef %50, ptr noundef null) #8, !dbg !171
  br label %52, !dbg !171

52:                                               ; preds = %48, %42
  %53 = getelementptr inbounds nuw i8, ptr %45, i32 8, !dbg !172
  %54 = load i32, ptr %53, align 4, !dbg !173, !tbaa !174
  %55 = add i32 %46, %54, !dbg !175
  %56 = icmp ne i32 %54, 0, !dbg !176
  %57 = zext i1 %56 to i8, !dbg !176
  %58 = add i8 %44, %57, !dbg !177
  %59 = getelementptr inbounds nuw i8, ptr %45, i32 12, !dbg !178
  %60 = load i8, ptr %59, align 4, !dbg !178, !tbaa !179
  %61 = call i8 @llvm.umax.i8(i8 %60, i8 %43), !dbg !180
  %62 = getelementptr inbounds nuw i8, ptr %45, i32 16, !dbg !181
    #dbg_value(ptr %62, !97, !DIExpression(), !156)
  %63 = icmp ult ptr %62, %36, !dbg !182
  br i1 %63, label %42, label %41, !dbg !183, !llvm.loop !184
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i32(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i32, i1 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !187 i32 @pthread_create(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr #3

; Function Attrs: nofree nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal noalias noundef ptr @paint(ptr noundef captures(none) %0) #4 !dbg !196 {
  %2 = alloca %struct.Camera, align 4, !DIAssignID !219
    #dbg_assign(i1 poison, !203, !DIExpression(), !219, ptr %2, !DIExpression(), !220)
  %3 = alloca %struct.Stats, align 8, !DIAssignID !221
    #dbg_assign(i1 poison, !204, !DIExpression(), !221, ptr %3, !DIExpression(), !220)
  %4 = alloca %struct.Vec, align 4, !DIAssignID !222
    #dbg_assign(i1 poison, !218, !DIExpression(), !222, ptr %4, !DIExpression(), !223)
  %5 = alloca %struct.Vec, align 4
    #dbg_value(ptr %0, !198, !DIExpression(), !220)
    #dbg_value(ptr %0, !199, !DIExpression(), !220)
  %6 = load ptr, ptr %0, align 4, !dbg !224, !tbaa !133
    #dbg_value(ptr %6, !200, !DIExpression(), !220)
  %7 = getelementptr inbounds nuw i8, ptr %6, i32 4, !dbg !225
  %8 = load i32, ptr %7, align 4, !dbg !226, !tbaa !115
    #dbg_value(i32 %8, !201, !DIExpression(), !220)
  %9 = getelementptr inbounds nuw i8, ptr %6, i32 8, !dbg !227
  %10 = load i32, ptr %9, align 4, !dbg !228, !tbaa !117
    #dbg_value(i32 %10, !202, !DIExpression(), !220)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #8, !dbg !229
  %11 = getelementptr inbounds nuw i8, ptr %6, i32 12, !dbg !230
  call void @llvm.memcpy.p0.p0.i32(ptr noundef nonnull align 4 dereferenceable(28) %2, ptr noundef nonnull align 4 dereferenceable(28) %11, i32 28, i1 false), !dbg !231, !tbaa.struct !120, !DIAssignID !232
    #dbg_assign(i1 poison, !203, !DIExpression(), !232, ptr %2, !DIExpression(), !220)
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #8, !dbg !233
  store i64 0, ptr %3, align 8, !dbg !234, !DIAssignID !235
    #dbg_assign(i64 0, !204, !DIExpression(), !235, ptr %3, !DIExpression(), !220)
  %12 = getelementptr inbounds nuw i8, ptr %2, i32 12, !dbg !236
  %13 = load float, ptr %2, align 4, !dbg !237
    #dbg_value(float %13, !250, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !252)
  %14 = getelementptr inbounds nuw i8, ptr %2, i32 4, !dbg !237
  %15 = load float, ptr %14, align 4, !dbg !237
    #dbg_value(float %15, !250, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !252)
  %16 = getelementptr inbounds nuw i8, ptr %2, i32 8, !dbg !237
  %17 = load float, ptr %16, align 4, !dbg !237
    #dbg_value(float %17, !250, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !252)
  %18 = load float, ptr %12, align 4, !dbg !237
    #dbg_value(float %18, !249, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !252)
  %19 = getelementptr inbounds nuw i8, ptr %2, i32 16, !dbg !237
  %20 = load float, ptr %19, align 4, !dbg !237
    #dbg_value(float %20, !249, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !252)
  %21 = getelementptr inbounds nuw i8, ptr %2, i32 20, !dbg !237
  %22 = load float, ptr %21, align 4, !dbg !237
    #dbg_value(float %22, !249, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !252)
    #dbg_value(float %13, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !253)
    #dbg_value(float %15, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !253)
    #dbg_value(float %17, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !253)
    #dbg_value(float -1.000000e+00, !243, !DIExpression(), !253)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !258)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !258)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !258)
    #dbg_value(float %18, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !258)
    #dbg_value(float %20, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !258)
    #dbg_value(float %22, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !258)
  %23 = fsub float %18, %13, !dbg !260
  %24 = fsub float %20, %15, !dbg !261
  %25 = fsub float %22, %17, !dbg !262
    #dbg_value(float %23, !263, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !268)
    #dbg_value(float %23, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !276)
    #dbg_value(float %23, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !276)
    #dbg_value(float %24, !263, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !268)
    #dbg_value(float %24, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !276)
    #dbg_value(float %24, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !276)
    #dbg_value(float %25, !263, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !268)
    #dbg_value(float %25, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !276)
    #dbg_value(float %25, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !276)
  %26 = fmul float %24, %24, !dbg !278
  %27 = tail call float @llvm.fmuladd.f32(float %23, float %23, float %26), !dbg !279
  %28 = tail call float @llvm.fmuladd.f32(float %25, float %25, float %27), !dbg !280
  %29 = tail call float @llvm.sqrt.f32(float %28), !dbg !281
  %30 = fdiv float 1.000000e+00, %29, !dbg !282
    #dbg_value(float %23, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !283)
    #dbg_value(float %24, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !283)
    #dbg_value(float %25, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !283)
    #dbg_value(float %30, !243, !DIExpression(), !283)
  %31 = fmul float %23, %30, !dbg !285
    #dbg_value(float %31, !205, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !220)
  %32 = fmul float %24, %30, !dbg !286
    #dbg_value(float %32, !205, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !220)
  %33 = fmul float %25, %30, !dbg !287
    #dbg_value(float %33, !205, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !220)
    #dbg_value(float 0.000000e+00, !288, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !292)
    #dbg_value(float 1.000000e+00, !288, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !292)
    #dbg_value(float 0.000000e+00, !288, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !292)
    #dbg_value(float %31, !291, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !292)
    #dbg_value(float %32, !291, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !292)
    #dbg_value(float %33, !291, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !292)
  %34 = fneg float %33, !dbg !294
  %35 = tail call float @llvm.fmuladd.f32(float %32, float 0.000000e+00, float %34), !dbg !295
  %36 = fmul float %31, -0.000000e+00, !dbg !296
  %37 = tail call float @llvm.fmuladd.f32(float %33, float 0.000000e+00, float %36), !dbg !297
  %38 = fmul float %32, 0.000000e+00, !dbg !298
  %39 = fsub float %31, %38, !dbg !299
    #dbg_value(float %35, !263, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !300)
    #dbg_value(float %35, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !302)
    #dbg_value(float %35, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !302)
    #dbg_value(float %37, !263, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !300)
    #dbg_value(float %37, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !302)
    #dbg_value(float %37, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !302)
    #dbg_value(float %39, !263, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !300)
    #dbg_value(float %39, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !302)
    #dbg_value(float %39, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !302)
  %40 = fmul float %37, %37, !dbg !304
  %41 = tail call float @llvm.fmuladd.f32(float %35, float %35, float %40), !dbg !305
  %42 = tail call float @llvm.fmuladd.f32(float %39, float %39, float %41), !dbg !306
  %43 = tail call float @llvm.sqrt.f32(float %42), !dbg !307
  %44 = fdiv float 1.000000e+00, %43, !dbg !308
    #dbg_value(float %35, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !309)
    #dbg_value(float %37, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !309)
    #dbg_value(float %39, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !309)
    #dbg_value(float %44, !243, !DIExpression(), !309)
  %45 = fmul float %35, %44, !dbg !311
    #dbg_value(float %45, !206, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !220)
  %46 = fmul float %37, %44, !dbg !312
    #dbg_value(float %46, !206, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !220)
  %47 = fmul float %39, %44, !dbg !313
    #dbg_value(float %47, !206, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !220)
    #dbg_value(float %45, !288, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !314)
    #dbg_value(float %46, !288, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !314)
    #dbg_value(float %47, !288, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !314)
    #dbg_value(float %31, !291, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !314)
    #dbg_value(float %32, !291, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !314)
    #dbg_value(float %33, !291, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !314)
  %48 = fneg float %46, !dbg !316
  %49 = fmul float %33, %48, !dbg !316
  %50 = tail call float @llvm.fmuladd.f32(float %32, float %47, float %49), !dbg !317
    #dbg_value(float %50, !207, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !220)
  %51 = fneg float %47, !dbg !318
  %52 = fmul float %31, %51, !dbg !318
  %53 = tail call float @llvm.fmuladd.f32(float %33, float %45, float %52), !dbg !319
    #dbg_value(float %53, !207, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !220)
  %54 = fneg float %45, !dbg !320
  %55 = fmul float %32, %54, !dbg !320
  %56 = tail call float @llvm.fmuladd.f32(float %31, float %46, float %55), !dbg !321
    #dbg_value(float %56, !207, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !220)
  %57 = getelementptr inbounds nuw i8, ptr %6, i32 40
  %58 = atomicrmw add ptr %57, i32 1 seq_cst, align 4, !dbg !322
  %59 = icmp slt i32 %58, %10, !dbg !323
  br i1 %59, label %60, label %75, !dbg !324

60:                                               ; preds = %1
  %61 = shl i32 %8, 2
  %62 = icmp sgt i32 %8, 0
  %63 = sitofp i32 %8 to float
  %64 = fmul float %63, 5.000000e-01
  %65 = sitofp i32 %10 to float
  %66 = fmul float %65, 5.000000e-01
  %67 = getelementptr inbounds nuw i8, ptr %2, i32 24
  %68 = getelementptr inbounds nuw i8, ptr %5, i32 4
  %69 = getelementptr inbounds nuw i8, ptr %5, i32 8
  %70 = getelementptr inbounds nuw i8, ptr %4, i32 4
  %71 = getelementptr inbounds nuw i8, ptr %4, i32 8
  br label %78, !dbg !324

72:                                               ; preds = %94, %78
  %73 = atomicrmw add ptr %57, i32 1 seq_cst, align 4, !dbg !325
    #dbg_value(i32 %73, !208, !DIExpression(), !326)
  %74 = icmp slt i32 %73, %10, !dbg !327
  br i1 %74, label %78, label %75, !dbg !328, !llvm.loop !329

75:                                               ; preds = %72, %1
  %76 = getelementptr inbounds nuw i8, ptr %0, i32 8, !dbg !332
  %77 = load i64, ptr %3, align 8, !dbg !333
  store i64 %77, ptr %76, align 4, !dbg !333
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #8, !dbg !334
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #8, !dbg !334
  ret ptr null, !dbg !335

78:                                               ; preds = %60, %72
  %79 = phi i32 [ %58, %60 ], [ %73, %72 ]
    #dbg_value(!DIArgList(ptr poison, i32 poison, i32 poison), !210, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_mul, DW_OP_plus, DW_OP_stack_value), !336)
    #dbg_value(i32 0, !213, !DIExpression(), !337)
  br i1 %62, label %80, label %72, !dbg !338

80:                                               ; preds = %78
  %81 = load ptr, ptr %6, align 4, !dbg !339, !tbaa !106
    #dbg_value(!DIArgList(ptr %81, i32 %61, i32 %79), !210, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 2, DW_OP_mul, DW_OP_plus, DW_OP_stack_value), !336)
  %82 = mul i32 %61, %79, !dbg !340
    #dbg_value(!DIArgList(ptr %81, i32 %82), !210, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !336)
  %83 = getelementptr inbounds i8, ptr %81, i32 %82, !dbg !341
    #dbg_value(ptr %83, !210, !DIExpression(), !336)
  %84 = sitofp i32 %79 to float
  %85 = fsub float %84, %66
  %86 = fmul float %50, %85
  %87 = fmul float %53, %85
  %88 = fmul float %56, %85
  %89 = load float, ptr %67, align 4, !tbaa !342
  %90 = fmul float %89, %65
  %91 = fmul float %31, %90
  %92 = fmul float %32, %90
  %93 = fmul float %33, %90
  br label %94, !dbg !338

94:                                               ; preds = %80, %94
  %95 = phi i32 [ 0, %80 ], [ %138, %94 ]
  %96 = phi ptr [ %83, %80 ], [ %137, %94 ]
    #dbg_value(i32 %95, !213, !DIExpression(), !337)
    #dbg_value(ptr %96, !210, !DIExpression(), !336)
  %97 = uitofp nneg i32 %95 to float, !dbg !343
  %98 = fsub float %97, %64, !dbg !344
    #dbg_value(float %45, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !345)
    #dbg_value(float %46, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !345)
    #dbg_value(float %47, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !345)
    #dbg_value(float %98, !243, !DIExpression(), !345)
  %99 = fmul float %45, %98, !dbg !347
  %100 = fmul float %46, %98, !dbg !348
  %101 = fmul float %47, %98, !dbg !349
    #dbg_value(float %50, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !350)
    #dbg_value(float %53, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !350)
    #dbg_value(float %56, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !350)
    #dbg_value(float %85, !243, !DIExpression(), !350)
    #dbg_value(float %86, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !352)
    #dbg_value(float %87, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !352)
    #dbg_value(float %88, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !352)
    #dbg_value(float %99, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !352)
    #dbg_value(float %100, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !352)
    #dbg_value(float %101, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !352)
  %102 = fadd float %86, %99, !dbg !354
    #dbg_value(float %102, !215, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !223)
  %103 = fadd float %87, %100, !dbg !355
    #dbg_value(float %103, !215, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !223)
  %104 = fadd float %88, %101, !dbg !356
    #dbg_value(float %104, !215, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !223)
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #8, !dbg !357
    #dbg_value(float %31, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !358)
    #dbg_value(float %32, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !358)
    #dbg_value(float %33, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !358)
    #dbg_value(float %90, !243, !DIExpression(), !358)
    #dbg_value(float %102, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !360)
    #dbg_value(float %103, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !360)
    #dbg_value(float %104, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !360)
    #dbg_value(float %91, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !360)
    #dbg_value(float %92, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !360)
    #dbg_value(float %93, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !360)
  %105 = fadd float %102, %91, !dbg !362
  %106 = fadd float %103, %92, !dbg !363
  %107 = fadd float %104, %93, !dbg !364
    #dbg_value(float %105, !263, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !365)
    #dbg_value(float %105, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !367)
    #dbg_value(float %105, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !367)
    #dbg_value(float %106, !263, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !365)
    #dbg_value(float %106, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !367)
    #dbg_value(float %106, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !367)
    #dbg_value(float %107, !263, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !365)
    #dbg_value(float %107, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !367)
    #dbg_value(float %107, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !367)
  %108 = fmul float %106, %106, !dbg !369
  %109 = tail call float @llvm.fmuladd.f32(float %105, float %105, float %108), !dbg !370
  %110 = tail call float @llvm.fmuladd.f32(float %107, float %107, float %109), !dbg !371
  %111 = tail call float @llvm.sqrt.f32(float %110), !dbg !372
  %112 = fdiv float 1.000000e+00, %111, !dbg !373
    #dbg_value(float %105, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !374)
    #dbg_value(float %106, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !374)
    #dbg_value(float %107, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !374)
    #dbg_value(float %112, !243, !DIExpression(), !374)
  %113 = fmul float %105, %112, !dbg !376
  store float %113, ptr %5, align 4, !dbg !377, !tbaa !378, !alias.scope !379
  %114 = fmul float %106, %112, !dbg !384
  store float %114, ptr %68, align 4, !dbg !377, !tbaa !385, !alias.scope !379
  %115 = fmul float %107, %112, !dbg !386
  store float %115, ptr %69, align 4, !dbg !377, !tbaa !387, !alias.scope !379
  call fastcc void @trace(ptr dead_on_unwind writable sret(%struct.Vec) align 4 %4, ptr noundef nonnull byval(%struct.Vec) align 4 %2, ptr noundef nonnull byval(%struct.Vec) align 4 %5, i32 noundef 0, ptr noundef %3), !dbg !388
  %116 = load float, ptr %4, align 4, !dbg !389, !tbaa !378
    #dbg_value(float %116, !390, !DIExpression(), !395)
  %117 = fcmp olt float %116, 1.000000e+00, !dbg !397
  %118 = tail call float @llvm.sqrt.f32(float %116), !dbg !398
  %119 = fmul float %118, 2.550000e+02, !dbg !398
  %120 = select i1 %117, float %119, float 2.550000e+02, !dbg !398
  %121 = fptoui float %120 to i8, !dbg !399
  %122 = getelementptr inbounds nuw i8, ptr %96, i32 1, !dbg !400
    #dbg_value(ptr %122, !210, !DIExpression(), !336)
  store i8 %121, ptr %96, align 1, !dbg !401, !tbaa !402
  %123 = load float, ptr %70, align 4, !dbg !403, !tbaa !385
    #dbg_value(float %123, !390, !DIExpression(), !404)
  %124 = fcmp olt float %123, 1.000000e+00, !dbg !406
  %125 = tail call float @llvm.sqrt.f32(float %123), !dbg !407
  %126 = fmul float %125, 2.550000e+02, !dbg !407
  %127 = select i1 %124, float %126, float 2.550000e+02, !dbg !407
  %128 = fptoui float %127 to i8, !dbg !408
  %129 = getelementptr inbounds nuw i8, ptr %96, i32 2, !dbg !409
    #dbg_value(ptr %129, !210, !DIExpression(), !336)
  store i8 %128, ptr %122, align 1, !dbg !410, !tbaa !402
  %130 = load float, ptr %71, align 4, !dbg !411, !tbaa !387
    #dbg_value(float %130, !390, !DIExpression(), !412)
  %131 = fcmp olt float %130, 1.000000e+00, !dbg !414
  %132 = tail call float @llvm.sqrt.f32(float %130), !dbg !415
  %133 = fmul float %132, 2.550000e+02, !dbg !415
  %134 = select i1 %131, float %133, float 2.550000e+02, !dbg !415
  %135 = fptoui float %134 to i8, !dbg !416
  %136 = getelementptr inbounds nuw i8, ptr %96, i32 3, !dbg !417
    #dbg_value(ptr %136, !210, !DIExpression(), !336)
  store i8 %135, ptr %129, align 1, !dbg !418, !tbaa !402
  %137 = getelementptr inbounds nuw i8, ptr %96, i32 4, !dbg !419
    #dbg_value(ptr %137, !210, !DIExpression(), !336)
  store i8 -1, ptr %136, align 1, !dbg !420, !tbaa !402
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #8, !dbg !421
  %138 = add nuw nsw i32 %95, 1, !dbg !422
    #dbg_value(i32 %138, !213, !DIExpression(), !337)
  %139 = icmp eq i32 %138, %8, !dbg !423
  br i1 %139, label %72, label %94, !dbg !424, !llvm.loop !425
}

declare !dbg !428 i32 @pthread_join(ptr noundef, ptr noundef) local_unnamed_addr #3

; Function Attrs: nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal fastcc void @trace(ptr dead_on_unwind noalias nonnull writable writeonly sret(%struct.Vec) align 4 captures(none) %0, ptr noundef readonly byval(%struct.Vec) align 4 captures(none) %1, ptr noundef readonly byval(%struct.Vec) align 4 captures(none) %2, i32 noundef range(i32 0, 5) %3, ptr noundef nonnull captures(none) %4) unnamed_addr #5 !dbg !431 {
  %6 = alloca %struct.Vec, align 4, !DIAssignID !453
    #dbg_assign(i1 poison, !445, !DIExpression(), !453, ptr %6, !DIExpression(), !454)
  %7 = alloca %struct.Vec, align 4, !DIAssignID !455
    #dbg_assign(i1 poison, !450, !DIExpression(), !455, ptr %7, !DIExpression(), !456)
  %8 = alloca %struct.Vec, align 4
    #dbg_declare(ptr %1, !436, !DIExpression(), !457)
    #dbg_declare(ptr %2, !437, !DIExpression(), !458)
    #dbg_value(i32 %3, !438, !DIExpression(), !454)
    #dbg_value(ptr %4, !439, !DIExpression(), !454)
  %9 = load i32, ptr %4, align 4, !dbg !459, !tbaa !460
  %10 = add i32 %9, 1, !dbg !461
  store i32 %10, ptr %4, align 4, !dbg !462, !tbaa !460
  %11 = getelementptr inbounds nuw i8, ptr %4, i32 4, !dbg !463
  %12 = load i8, ptr %11, align 4, !dbg !463, !tbaa !465
  %13 = zext i8 %12 to i32, !dbg !466
  %14 = icmp samesign ugt i32 %3, %13, !dbg !467
  br i1 %14, label %15, label %17, !dbg !468

15:                                               ; preds = %5
  %16 = trunc nuw nsw i32 %3 to i8, !dbg !469
  store i8 %16, ptr %11, align 4, !dbg !470, !tbaa !465
  br label %17, !dbg !471

17:                                               ; preds = %15, %5
  %18 = getelementptr inbounds nuw i8, ptr %2, i32 4, !dbg !472
  %19 = load float, ptr %18, align 4, !dbg !472, !tbaa !385
  %20 = fcmp ogt float %19, 0.000000e+00, !dbg !473
  %21 = tail call float @llvm.sqrt.f32(float %19), !dbg !474
  %22 = select i1 %20, float %21, float 0.000000e+00, !dbg !474
    #dbg_value(float 0x3FC3333340000000, !475, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !482)
    #dbg_value(float 0x3FD6666660000000, !475, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !482)
    #dbg_value(float 0x3FEB333340000000, !475, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !482)
    #dbg_value(float 0x3FEB333340000000, !480, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !482)
    #dbg_value(float 0x3FECCCCCC0000000, !480, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !482)
    #dbg_value(float 1.000000e+00, !480, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !482)
    #dbg_value(float %22, !481, !DIExpression(), !482)
  %23 = fsub float 1.000000e+00, %22, !dbg !484
    #dbg_value(float 0x3FEB333340000000, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !485)
    #dbg_value(float 0x3FECCCCCC0000000, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !485)
    #dbg_value(float 1.000000e+00, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !485)
    #dbg_value(float %23, !243, !DIExpression(), !485)
  %24 = fmul float %23, 0x3FEB333340000000, !dbg !487
  %25 = fmul float %23, 0x3FECCCCCC0000000, !dbg !488
    #dbg_value(float 0x3FC3333340000000, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !489)
    #dbg_value(float 0x3FD6666660000000, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !489)
    #dbg_value(float 0x3FEB333340000000, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !489)
    #dbg_value(float %22, !243, !DIExpression(), !489)
  %26 = fmul float %22, 0x3FC3333340000000, !dbg !491
  %27 = fmul float %22, 0x3FD6666660000000, !dbg !492
  %28 = fmul float %22, 0x3FEB333340000000, !dbg !493
    #dbg_value(float %26, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !494)
    #dbg_value(float %27, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !494)
    #dbg_value(float %28, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !494)
    #dbg_value(float %24, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !494)
    #dbg_value(float %25, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !494)
    #dbg_value(float %23, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !494)
  %29 = fadd float %26, %24, !dbg !496
    #dbg_value(float %29, !440, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !454)
  %30 = fadd float %27, %25, !dbg !497
    #dbg_value(float %30, !440, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !454)
  %31 = fadd float %23, %28, !dbg !498
    #dbg_value(float %31, !440, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !454)
  %32 = fcmp olt float %19, 0.000000e+00, !dbg !499
  br i1 %32, label %33, label %38, !dbg !500

33:                                               ; preds = %17
  %34 = getelementptr inbounds nuw i8, ptr %1, i32 4, !dbg !501
  %35 = load float, ptr %34, align 4, !dbg !501, !tbaa !385
  %36 = fneg float %35, !dbg !502
  %37 = fdiv float %36, %19, !dbg !503
  br label %38, !dbg !504

38:                                               ; preds = %17, %33
  %39 = phi float [ %37, %33 ], [ 1.000000e+04, %17 ], !dbg !505
    #dbg_value(float %39, !441, !DIExpression(), !454)
    #dbg_value(float 1.000000e+04, !442, !DIExpression(), !454)
  %40 = load float, ptr %2, align 4, !dbg !506
    #dbg_value(float %40, !513, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !506)
    #dbg_value(float %40, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !525)
    #dbg_value(float %19, !513, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !506)
    #dbg_value(float %19, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !525)
  %41 = getelementptr inbounds nuw i8, ptr %2, i32 8, !dbg !506
  %42 = load float, ptr %41, align 4, !dbg !506
    #dbg_value(float %42, !513, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !506)
    #dbg_value(float %42, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !525)
  %43 = load float, ptr %1, align 4, !dbg !506
    #dbg_value(float %43, !512, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !506)
  %44 = getelementptr inbounds nuw i8, ptr %1, i32 4, !dbg !506
  %45 = load float, ptr %44, align 4, !dbg !506
    #dbg_value(float %45, !512, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !506)
  %46 = getelementptr inbounds nuw i8, ptr %1, i32 8, !dbg !506
  %47 = load float, ptr %46, align 4, !dbg !506
    #dbg_value(float %47, !512, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !506)
    #dbg_value(ptr poison, !514, !DIExpression(), !506)
    #dbg_value(ptr null, !515, !DIExpression(), !506)
    #dbg_value(ptr @spheres, !516, !DIExpression(), !527)
  br label %48, !dbg !528

48:                                               ; preds = %48, %38
  %49 = phi float [ %39, %38 ], [ %79, %48 ], !dbg !454
  %50 = phi ptr [ null, %38 ], [ %80, %48 ]
  %51 = phi i32 [ 0, %38 ], [ %81, %48 ]
    #dbg_value(float %49, !441, !DIExpression(), !454)
  %52 = getelementptr inbounds nuw i8, ptr @spheres, i32 %51, !dbg !529
    #dbg_value(ptr %50, !515, !DIExpression(), !506)
    #dbg_value(float %43, !250, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !532)
    #dbg_value(float %45, !250, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !532)
    #dbg_value(float %47, !250, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !532)
  %53 = load float, ptr %52, align 16, !dbg !529
    #dbg_value(float %53, !249, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !532)
  %54 = getelementptr inbounds nuw i8, ptr %52, i32 4, !dbg !529
  %55 = load float, ptr %54, align 4, !dbg !529
    #dbg_value(float %55, !249, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !532)
  %56 = getelementptr inbounds nuw i8, ptr %52, i32 8, !dbg !529
  %57 = load float, ptr %56, align 8, !dbg !529
    #dbg_value(float %57, !249, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !532)
    #dbg_value(float %43, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !533)
    #dbg_value(float %45, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !533)
    #dbg_value(float %47, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !533)
    #dbg_value(float -1.000000e+00, !243, !DIExpression(), !533)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !534)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !534)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !534)
    #dbg_value(float %53, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !534)
    #dbg_value(float %55, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !534)
    #dbg_value(float %57, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !534)
  %58 = fsub float %53, %43, !dbg !536
    #dbg_value(float %58, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !525)
    #dbg_value(float %58, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !537)
    #dbg_value(float %58, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !537)
    #dbg_value(float %58, !518, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !539)
  %59 = fsub float %55, %45, !dbg !540
    #dbg_value(float %59, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !525)
    #dbg_value(float %59, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !537)
    #dbg_value(float %59, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !537)
    #dbg_value(float %59, !518, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !539)
  %60 = fsub float %57, %47, !dbg !541
    #dbg_value(float %60, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !525)
    #dbg_value(float %60, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !537)
    #dbg_value(float %60, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !537)
    #dbg_value(float %60, !518, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !539)
  %61 = fmul float %19, %59, !dbg !542
  %62 = tail call float @llvm.fmuladd.f32(float %58, float %40, float %61), !dbg !543
  %63 = tail call float @llvm.fmuladd.f32(float %60, float %42, float %62), !dbg !544
    #dbg_value(float %63, !521, !DIExpression(), !539)
  %64 = getelementptr inbounds nuw i8, ptr %52, i32 12, !dbg !545
  %65 = load float, ptr %64, align 4, !dbg !545, !tbaa !546
  %66 = fmul float %59, %59, !dbg !548
  %67 = tail call float @llvm.fmuladd.f32(float %58, float %58, float %66), !dbg !549
  %68 = tail call float @llvm.fmuladd.f32(float %60, float %60, float %67), !dbg !550
  %69 = fneg float %68, !dbg !551
  %70 = tail call float @llvm.fmuladd.f32(float %65, float %65, float %69), !dbg !551
  %71 = tail call float @llvm.fmuladd.f32(float %63, float %63, float %70), !dbg !552
    #dbg_value(float %71, !522, !DIExpression(), !539)
  %72 = fcmp olt float %71, 0.000000e+00, !dbg !553
  %73 = tail call float @llvm.sqrt.f32(float %71), !dbg !554
  %74 = fsub float %63, %73, !dbg !554
  %75 = select i1 %72, float 1.000000e+04, float %74, !dbg !554
    #dbg_value(float %75, !523, !DIExpression(), !539)
  %76 = fcmp ogt float %75, 0x3F50624DE0000000, !dbg !555
  %77 = fcmp olt float %75, %49
  %78 = select i1 %76, i1 %77, i1 false, !dbg !557
  %79 = select i1 %78, float %75, float %49, !dbg !557
  %80 = select i1 %78, ptr %52, ptr %50, !dbg !557
    #dbg_value(float %79, !441, !DIExpression(), !454)
    #dbg_value(ptr %80, !515, !DIExpression(), !506)
  %81 = add nuw nsw i32 %51, 32, !dbg !558
    #dbg_value(!DIArgList(ptr @spheres, i32 %81), !516, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !527)
  %82 = icmp samesign ult i32 %51, 96, !dbg !559
  br i1 %82, label %48, label %83, !dbg !560, !llvm.loop !561

83:                                               ; preds = %48
    #dbg_value(ptr %80, !443, !DIExpression(), !454)
  %84 = fcmp ult float %79, 1.000000e+04, !dbg !564
  br i1 %84, label %88, label %85, !dbg !566

85:                                               ; preds = %83
  store float %29, ptr %0, align 4, !dbg !567, !tbaa !121
  %86 = getelementptr inbounds nuw i8, ptr %0, i32 4, !dbg !567
  store float %30, ptr %86, align 4, !dbg !567, !tbaa !121
  %87 = getelementptr inbounds nuw i8, ptr %0, i32 8, !dbg !567
  store float %31, ptr %87, align 4, !dbg !567, !tbaa !121
  br label %239, !dbg !568

88:                                               ; preds = %83
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #8, !dbg !569
    #dbg_value(float %40, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !570)
    #dbg_value(float %19, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !570)
    #dbg_value(float %42, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !570)
    #dbg_value(float %79, !243, !DIExpression(), !570)
  %89 = fmul float %40, %79, !dbg !572
  %90 = fmul float %19, %79, !dbg !573
  %91 = fmul float %42, %79, !dbg !574
    #dbg_value(float %89, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !575)
    #dbg_value(float %90, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !575)
    #dbg_value(float %91, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !575)
    #dbg_value(float %43, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !575)
    #dbg_value(float %45, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !575)
    #dbg_value(float %47, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !575)
  %92 = fadd float %43, %89, !dbg !577
  store float %92, ptr %6, align 4, !dbg !578, !tbaa !378, !alias.scope !579, !DIAssignID !582
    #dbg_assign(float %92, !445, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !582, ptr %6, !DIExpression(), !454)
  %93 = getelementptr inbounds nuw i8, ptr %6, i32 4, !dbg !583
  %94 = fadd float %45, %90, !dbg !584
  store float %94, ptr %93, align 4, !dbg !578, !tbaa !385, !alias.scope !579, !DIAssignID !585
    #dbg_assign(float %94, !445, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !585, ptr %93, !DIExpression(), !454)
  %95 = getelementptr inbounds nuw i8, ptr %6, i32 8, !dbg !583
  %96 = fadd float %47, %91, !dbg !586
  store float %96, ptr %95, align 4, !dbg !578, !tbaa !387, !alias.scope !579, !DIAssignID !587
    #dbg_assign(float %96, !445, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !587, ptr %95, !DIExpression(), !454)
  %97 = icmp eq ptr %80, null, !dbg !588
  br i1 %97, label %115, label %98, !dbg !589

98:                                               ; preds = %88
  %99 = load float, ptr %80, align 4, !dbg !590
    #dbg_value(float %99, !250, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !593)
  %100 = getelementptr inbounds nuw i8, ptr %80, i32 4, !dbg !590
  %101 = load float, ptr %100, align 4, !dbg !590
    #dbg_value(float %101, !250, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !593)
  %102 = getelementptr inbounds nuw i8, ptr %80, i32 8, !dbg !590
  %103 = load float, ptr %102, align 4, !dbg !590
    #dbg_value(float %103, !250, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !593)
    #dbg_value(float %92, !249, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !593)
    #dbg_value(float %94, !249, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !593)
    #dbg_value(float %96, !249, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !593)
    #dbg_value(float %99, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !594)
    #dbg_value(float %101, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !594)
    #dbg_value(float %103, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !594)
    #dbg_value(float -1.000000e+00, !243, !DIExpression(), !594)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !595)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !595)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !595)
    #dbg_value(float %92, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !595)
    #dbg_value(float %94, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !595)
    #dbg_value(float %96, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !595)
  %104 = fsub float %92, %99, !dbg !597
  %105 = fsub float %94, %101, !dbg !598
  %106 = fsub float %96, %103, !dbg !599
    #dbg_value(float %104, !263, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !600)
    #dbg_value(float %104, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !602)
    #dbg_value(float %104, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !602)
    #dbg_value(float %105, !263, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !600)
    #dbg_value(float %105, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !602)
    #dbg_value(float %105, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !602)
    #dbg_value(float %106, !263, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !600)
    #dbg_value(float %106, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !602)
    #dbg_value(float %106, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !602)
  %107 = fmul float %105, %105, !dbg !604
  %108 = tail call float @llvm.fmuladd.f32(float %104, float %104, float %107), !dbg !605
  %109 = tail call float @llvm.fmuladd.f32(float %106, float %106, float %108), !dbg !606
  %110 = tail call float @llvm.sqrt.f32(float %109), !dbg !607
  %111 = fdiv float 1.000000e+00, %110, !dbg !608
    #dbg_value(float %104, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !609)
    #dbg_value(float %105, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !609)
    #dbg_value(float %106, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !609)
    #dbg_value(float %111, !243, !DIExpression(), !609)
  %112 = fmul float %104, %111, !dbg !611
    #dbg_value(float %112, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !612)
    #dbg_value(float %112, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !614)
    #dbg_value(float %112, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !616)
    #dbg_value(float %112, !446, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !454)
  %113 = fmul float %105, %111, !dbg !618
    #dbg_value(float %113, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !612)
    #dbg_value(float %113, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !614)
    #dbg_value(float %113, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !616)
    #dbg_value(float %113, !446, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !454)
  %114 = fmul float %106, %111, !dbg !619
    #dbg_value(float %114, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !612)
    #dbg_value(float %114, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !614)
    #dbg_value(float %114, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !616)
    #dbg_value(float %114, !446, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !454)
  br label %115, !dbg !620

115:                                              ; preds = %88, %98
  %116 = phi float [ %112, %98 ], [ 0.000000e+00, %88 ], !dbg !621
  %117 = phi float [ %113, %98 ], [ 1.000000e+00, %88 ], !dbg !622
  %118 = phi float [ %114, %98 ], [ 0.000000e+00, %88 ], !dbg !623
    #dbg_value(float %118, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !616)
    #dbg_value(float %118, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !612)
    #dbg_value(float %118, !446, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !454)
    #dbg_value(float %117, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !616)
    #dbg_value(float %117, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !612)
    #dbg_value(float %117, !446, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !454)
    #dbg_value(float %116, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !616)
    #dbg_value(float %116, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !612)
    #dbg_value(float %116, !446, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !454)
  %119 = tail call float @llvm.floor.f32(float %92), !dbg !624
  %120 = tail call float @llvm.floor.f32(float %96), !dbg !625
  %121 = fadd float %119, %120, !dbg !626
  %122 = fptosi float %121 to i32, !dbg !627
  %123 = and i32 %122, 1, !dbg !628
  %124 = icmp eq i32 %123, 0, !dbg !627
  %125 = select i1 %124, float 0x3FC99999A0000000, float 7.500000e-01, !dbg !629
    #dbg_value(float %125, !447, !DIExpression(), !454)
    #dbg_declare(ptr poison, !275, !DIExpression(), !630)
  %126 = fmul float %117, 0x3FE99999A0000000, !dbg !631
  %127 = tail call float @llvm.fmuladd.f32(float %116, float 0x3FDEB851E0000000, float %126), !dbg !632
  %128 = tail call float @llvm.fmuladd.f32(float %118, float 0x3FD70A3D80000000, float %127), !dbg !633
  %129 = fcmp olt float %128, 0.000000e+00, !dbg !634
  br i1 %129, label %169, label %130, !dbg !635

130:                                              ; preds = %115, %130
  %131 = phi float [ %161, %130 ], [ 1.000000e+04, %115 ], !dbg !454
  %132 = phi ptr [ %162, %130 ], [ null, %115 ]
  %133 = phi i32 [ %163, %130 ], [ 0, %115 ]
    #dbg_value(float %131, !442, !DIExpression(), !454)
  %134 = getelementptr inbounds nuw i8, ptr @spheres, i32 %133, !dbg !636
    #dbg_value(ptr %132, !515, !DIExpression(), !640)
    #dbg_value(float %92, !250, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !641)
    #dbg_value(float %94, !250, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !641)
    #dbg_value(float %96, !250, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !641)
  %135 = load float, ptr %134, align 16, !dbg !636
    #dbg_value(float %135, !249, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !641)
  %136 = getelementptr inbounds nuw i8, ptr %134, i32 4, !dbg !636
  %137 = load float, ptr %136, align 4, !dbg !636
    #dbg_value(float %137, !249, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !641)
  %138 = getelementptr inbounds nuw i8, ptr %134, i32 8, !dbg !636
  %139 = load float, ptr %138, align 8, !dbg !636
    #dbg_value(float %139, !249, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !641)
    #dbg_value(float %92, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !642)
    #dbg_value(float %94, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !642)
    #dbg_value(float %96, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !642)
    #dbg_value(float -1.000000e+00, !243, !DIExpression(), !642)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !643)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !643)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !643)
    #dbg_value(float %135, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !643)
    #dbg_value(float %137, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !643)
    #dbg_value(float %139, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !643)
  %140 = fsub float %135, %92, !dbg !645
    #dbg_value(float %140, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !646)
    #dbg_value(float %140, !270, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !648)
    #dbg_value(float %140, !275, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !648)
    #dbg_value(float %140, !518, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !650)
  %141 = fsub float %137, %94, !dbg !651
    #dbg_value(float %141, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !646)
    #dbg_value(float %141, !270, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !648)
    #dbg_value(float %141, !275, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !648)
    #dbg_value(float %141, !518, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !650)
  %142 = fsub float %139, %96, !dbg !652
    #dbg_value(float %142, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !646)
    #dbg_value(float %142, !270, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !648)
    #dbg_value(float %142, !275, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !648)
    #dbg_value(float %142, !518, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !650)
  %143 = fmul float %141, 0x3FE99999A0000000, !dbg !653
  %144 = tail call float @llvm.fmuladd.f32(float %140, float 0x3FDEB851E0000000, float %143), !dbg !654
  %145 = tail call float @llvm.fmuladd.f32(float %142, float 0x3FD70A3D80000000, float %144), !dbg !655
    #dbg_value(float %145, !521, !DIExpression(), !650)
  %146 = getelementptr inbounds nuw i8, ptr %134, i32 12, !dbg !656
  %147 = load float, ptr %146, align 4, !dbg !656, !tbaa !546
  %148 = fmul float %141, %141, !dbg !657
  %149 = tail call float @llvm.fmuladd.f32(float %140, float %140, float %148), !dbg !658
  %150 = tail call float @llvm.fmuladd.f32(float %142, float %142, float %149), !dbg !659
  %151 = fneg float %150, !dbg !660
  %152 = tail call float @llvm.fmuladd.f32(float %147, float %147, float %151), !dbg !660
  %153 = tail call float @llvm.fmuladd.f32(float %145, float %145, float %152), !dbg !661
    #dbg_value(float %153, !522, !DIExpression(), !650)
  %154 = fcmp olt float %153, 0.000000e+00, !dbg !662
  %155 = tail call float @llvm.sqrt.f32(float %153), !dbg !663
  %156 = fsub float %145, %155, !dbg !663
  %157 = select i1 %154, float 1.000000e+04, float %156, !dbg !663
    #dbg_value(float %157, !523, !DIExpression(), !650)
  %158 = fcmp ogt float %157, 0x3F50624DE0000000, !dbg !664
  %159 = fcmp olt float %157, %131
  %160 = select i1 %158, i1 %159, i1 false, !dbg !665
  %161 = select i1 %160, float %157, float %131, !dbg !665
  %162 = select i1 %160, ptr %134, ptr %132, !dbg !665
    #dbg_value(float %161, !442, !DIExpression(), !454)
    #dbg_value(ptr %162, !515, !DIExpression(), !640)
  %163 = add nuw nsw i32 %133, 32, !dbg !666
    #dbg_value(!DIArgList(ptr @spheres, i32 %163), !516, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !667)
  %164 = icmp samesign ult i32 %133, 96, !dbg !668
  br i1 %164, label %130, label %165, !dbg !669, !llvm.loop !670

165:                                              ; preds = %130
  %166 = icmp eq ptr %162, null, !dbg !673
  %167 = tail call float @llvm.fmuladd.f32(float %128, float 0x3FEB333340000000, float 0x3FC3333340000000)
  %168 = select i1 %166, float %167, float 0x3FC3333340000000, !dbg !674
  br label %169, !dbg !674

169:                                              ; preds = %165, %115
  %170 = phi float [ 0x3FC3333340000000, %115 ], [ %168, %165 ], !dbg !675
    #dbg_value(float %170, !448, !DIExpression(), !454)
  br i1 %97, label %178, label %171, !dbg !676

171:                                              ; preds = %169
  %172 = getelementptr inbounds nuw i8, ptr %80, i32 16, !dbg !677
  %173 = load float, ptr %172, align 4, !dbg !678, !tbaa !121
  %174 = getelementptr inbounds nuw i8, ptr %80, i32 20, !dbg !678
  %175 = load float, ptr %174, align 4, !dbg !678, !tbaa !121
  %176 = getelementptr inbounds nuw i8, ptr %80, i32 24, !dbg !678
  %177 = load float, ptr %176, align 4, !dbg !678, !tbaa !121
  br label %178, !dbg !679

178:                                              ; preds = %169, %171
  %179 = phi float [ %177, %171 ], [ %125, %169 ], !dbg !680
  %180 = phi float [ %175, %171 ], [ %125, %169 ], !dbg !680
  %181 = phi float [ %173, %171 ], [ %125, %169 ], !dbg !680
    #dbg_value(float %181, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !681)
    #dbg_value(float %180, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !681)
    #dbg_value(float %179, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !681)
    #dbg_value(float %170, !243, !DIExpression(), !681)
  %182 = fmul float %170, %181, !dbg !683
    #dbg_value(float %182, !449, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !454)
  %183 = fmul float %170, %180, !dbg !684
    #dbg_value(float %183, !449, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !454)
  %184 = fmul float %170, %179, !dbg !685
    #dbg_value(float %184, !449, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !454)
  %185 = icmp samesign ult i32 %3, 4, !dbg !686
  br i1 %185, label %186, label %220, !dbg !687

186:                                              ; preds = %178
  call void @llvm.lifetime.start.p0(ptr nonnull %7) #8, !dbg !688
    #dbg_declare(ptr %2, !270, !DIExpression(), !689)
  %187 = fmul float %19, %117, !dbg !690
  %188 = tail call float @llvm.fmuladd.f32(float %40, float %116, float %187), !dbg !691
  %189 = tail call float @llvm.fmuladd.f32(float %42, float %118, float %188), !dbg !692
  %190 = fmul float %189, 2.000000e+00, !dbg !693
    #dbg_value(float %116, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !694)
    #dbg_value(float %117, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !694)
    #dbg_value(float %118, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !694)
    #dbg_value(float %190, !243, !DIExpression(), !694)
  %191 = fmul float %116, %190, !dbg !696
  %192 = fmul float %117, %190, !dbg !697
  %193 = fmul float %118, %190, !dbg !698
    #dbg_value(float %191, !250, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !699)
    #dbg_value(float %192, !250, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !699)
    #dbg_value(float %193, !250, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !699)
    #dbg_value(float %40, !249, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !699)
    #dbg_value(float %19, !249, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !699)
    #dbg_value(float %42, !249, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !699)
    #dbg_value(float %191, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !701)
    #dbg_value(float %192, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !701)
    #dbg_value(float %193, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !701)
    #dbg_value(float -1.000000e+00, !243, !DIExpression(), !701)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !703)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !703)
    #dbg_value(float poison, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !703)
    #dbg_value(float %40, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !703)
    #dbg_value(float %19, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !703)
    #dbg_value(float %42, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !703)
  %194 = fsub float %40, %191, !dbg !705
  store float %194, ptr %7, align 4, !dbg !706, !tbaa !378, !alias.scope !707, !DIAssignID !712
    #dbg_assign(float %194, !450, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !712, ptr %7, !DIExpression(), !456)
  %195 = getelementptr inbounds nuw i8, ptr %7, i32 4, !dbg !713
  %196 = fsub float %19, %192, !dbg !714
  store float %196, ptr %195, align 4, !dbg !706, !tbaa !385, !alias.scope !707, !DIAssignID !715
    #dbg_assign(float %196, !450, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !715, ptr %195, !DIExpression(), !456)
  %197 = getelementptr inbounds nuw i8, ptr %7, i32 8, !dbg !713
  %198 = fsub float %42, %193, !dbg !716
  store float %198, ptr %197, align 4, !dbg !706, !tbaa !387, !alias.scope !707, !DIAssignID !717
    #dbg_assign(float %198, !450, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !717, ptr %197, !DIExpression(), !456)
  %199 = add nuw nsw i32 %3, 1, !dbg !718
  call fastcc void @trace(ptr dead_on_unwind writable sret(%struct.Vec) align 4 %8, ptr noundef nonnull byval(%struct.Vec) align 4 %6, ptr noundef nonnull byval(%struct.Vec) align 4 %7, i32 noundef %199, ptr noundef %4), !dbg !719
  br i1 %97, label %203, label %200, !dbg !720

200:                                              ; preds = %186
  %201 = getelementptr inbounds nuw i8, ptr %80, i32 28, !dbg !721
  %202 = load float, ptr %201, align 4, !dbg !721, !tbaa !722
  br label %203, !dbg !723

203:                                              ; preds = %186, %200
  %204 = phi float [ %202, %200 ], [ 0x3FB99999A0000000, %186 ], !dbg !723
  %205 = load float, ptr %8, align 4, !dbg !724
    #dbg_value(float %205, !475, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !726)
  %206 = getelementptr inbounds nuw i8, ptr %8, i32 4, !dbg !724
  %207 = load float, ptr %206, align 4, !dbg !724
    #dbg_value(float %207, !475, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !726)
  %208 = getelementptr inbounds nuw i8, ptr %8, i32 8, !dbg !724
  %209 = load float, ptr %208, align 4, !dbg !724
    #dbg_value(float %209, !475, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !726)
    #dbg_value(float %182, !480, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !726)
    #dbg_value(float %183, !480, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !726)
    #dbg_value(float %184, !480, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !726)
    #dbg_value(float %204, !481, !DIExpression(), !726)
  %210 = fsub float 1.000000e+00, %204, !dbg !724
    #dbg_value(float %182, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !727)
    #dbg_value(float %183, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !727)
    #dbg_value(float %184, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !727)
    #dbg_value(float %210, !243, !DIExpression(), !727)
  %211 = fmul float %182, %210, !dbg !729
  %212 = fmul float %183, %210, !dbg !730
  %213 = fmul float %184, %210, !dbg !731
    #dbg_value(float %205, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !732)
    #dbg_value(float %207, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !732)
    #dbg_value(float %209, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !732)
    #dbg_value(float %204, !243, !DIExpression(), !732)
  %214 = fmul float %204, %205, !dbg !734
  %215 = fmul float %204, %207, !dbg !735
  %216 = fmul float %204, %209, !dbg !736
    #dbg_value(float %214, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !737)
    #dbg_value(float %215, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !737)
    #dbg_value(float %216, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !737)
    #dbg_value(float %211, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !737)
    #dbg_value(float %212, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !737)
    #dbg_value(float %213, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !737)
  %217 = fadd float %211, %214, !dbg !739
  %218 = fadd float %212, %215, !dbg !740
  %219 = fadd float %213, %216, !dbg !741
    #dbg_value(float %217, !449, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !454)
    #dbg_value(float %218, !449, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !454)
    #dbg_value(float %219, !449, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !454)
  call void @llvm.lifetime.end.p0(ptr nonnull %7) #8, !dbg !742
  br label %220, !dbg !743

220:                                              ; preds = %203, %178
  %221 = phi float [ %218, %203 ], [ %183, %178 ], !dbg !454
  %222 = phi float [ %217, %203 ], [ %182, %178 ], !dbg !454
  %223 = phi float [ %219, %203 ], [ %184, %178 ], !dbg !454
    #dbg_value(float %223, !449, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !454)
    #dbg_value(float %222, !449, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !454)
    #dbg_value(float %221, !449, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !454)
  %224 = fmul float %79, %79, !dbg !744
  %225 = tail call float @llvm.fmuladd.f32(float %79, float %79, float 6.000000e+02), !dbg !745
  %226 = fdiv float %224, %225, !dbg !746
    #dbg_value(float %29, !475, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !747)
    #dbg_value(float %30, !475, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !747)
    #dbg_value(float %31, !475, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !747)
    #dbg_value(float %222, !480, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !747)
    #dbg_value(float %221, !480, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !747)
    #dbg_value(float %223, !480, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !747)
    #dbg_value(float %226, !481, !DIExpression(), !747)
  %227 = fsub float 1.000000e+00, %226, !dbg !749
    #dbg_value(float %222, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !750)
    #dbg_value(float %221, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !750)
    #dbg_value(float %223, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !750)
    #dbg_value(float %227, !243, !DIExpression(), !750)
  %228 = fmul float %227, %222, !dbg !752
  %229 = fmul float %227, %221, !dbg !753
  %230 = fmul float %227, %223, !dbg !754
    #dbg_value(float %29, !242, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !755)
    #dbg_value(float %30, !242, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !755)
    #dbg_value(float %31, !242, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !755)
    #dbg_value(float %226, !243, !DIExpression(), !755)
  %231 = fmul float %29, %226, !dbg !757
  %232 = fmul float %30, %226, !dbg !758
  %233 = fmul float %31, %226, !dbg !759
    #dbg_value(float %231, !254, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !760)
    #dbg_value(float %232, !254, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !760)
    #dbg_value(float %233, !254, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !760)
    #dbg_value(float %228, !257, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !760)
    #dbg_value(float %229, !257, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !760)
    #dbg_value(float %230, !257, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !760)
  %234 = fadd float %231, %228, !dbg !762
  store float %234, ptr %0, align 4, !dbg !763, !tbaa !378, !alias.scope !764
  %235 = getelementptr inbounds nuw i8, ptr %0, i32 4, !dbg !769
  %236 = fadd float %232, %229, !dbg !770
  store float %236, ptr %235, align 4, !dbg !763, !tbaa !385, !alias.scope !764
  %237 = getelementptr inbounds nuw i8, ptr %0, i32 8, !dbg !769
  %238 = fadd float %233, %230, !dbg !771
  store float %238, ptr %237, align 4, !dbg !763, !tbaa !387, !alias.scope !764
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #8, !dbg !772
  br label %239

239:                                              ; preds = %220, %85
  ret void, !dbg !773
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.floor.f32(float) #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.umax.i8(i8, i8) #7

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #7

attributes #0 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+atomics,+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+atomics,+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #4 = { nofree nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+atomics,+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #5 = { nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+atomics,+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #6 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!40, !41, !42, !43}
!llvm.errno.tbaa = !{!44}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "spheres", scope: !2, file: !3, line: 14, type: !29, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, retainedTypes: !11, globals: !13, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "_src/trace.c", directory: ".")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, file: !3, line: 12, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !{!8, !9, !10}
!8 = !DIEnumerator(name: "SPHERES", value: 4)
!9 = !DIEnumerator(name: "MAX_BOUNCES", value: 4)
!10 = !DIEnumerator(name: "MAX_THREADS", value: 64)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{!14, !18, !0, !20}
!14 = !DIGlobalVariableExpression(var: !15, expr: !DIExpression(DW_OP_constu, 1176256512, DW_OP_stack_value))
!15 = distinct !DIGlobalVariable(name: "far", scope: !2, file: !3, line: 21, type: !16, isLocal: true, isDefinition: true)
!16 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!17 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!18 = !DIGlobalVariableExpression(var: !19, expr: !DIExpression(DW_OP_constu, 981668463, DW_OP_stack_value))
!19 = distinct !DIGlobalVariable(name: "near", scope: !2, file: !3, line: 21, type: !16, isLocal: true, isDefinition: true)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "sun", scope: !2, file: !3, line: 20, type: !22, isLocal: true, isDefinition: true)
!22 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !23)
!23 = !DIDerivedType(tag: DW_TAG_typedef, name: "Vec", file: !3, line: 7, baseType: !24)
!24 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 7, size: 96, elements: !25)
!25 = !{!26, !27, !28}
!26 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !24, file: !3, line: 7, baseType: !17, size: 32)
!27 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !24, file: !3, line: 7, baseType: !17, size: 32, offset: 32)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !24, file: !3, line: 7, baseType: !17, size: 32, offset: 64)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !30, size: 1024, elements: !38)
!30 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !31)
!31 = !DIDerivedType(tag: DW_TAG_typedef, name: "Sphere", file: !3, line: 10, baseType: !32)
!32 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 10, size: 256, elements: !33)
!33 = !{!34, !35, !36, !37}
!34 = !DIDerivedType(tag: DW_TAG_member, name: "center", scope: !32, file: !3, line: 10, baseType: !23, size: 96)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "radius", scope: !32, file: !3, line: 10, baseType: !17, size: 32, offset: 96)
!36 = !DIDerivedType(tag: DW_TAG_member, name: "color", scope: !32, file: !3, line: 10, baseType: !23, size: 96, offset: 128)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "mirror", scope: !32, file: !3, line: 10, baseType: !17, size: 32, offset: 224)
!38 = !{!39}
!39 = !DISubrange(count: 4)
!40 = !{i32 7, !"Dwarf Version", i32 4}
!41 = !{i32 2, !"Debug Info Version", i32 3}
!42 = !{i32 1, !"wchar_size", i32 4}
!43 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!44 = !{!45, !45, i64 0}
!45 = !{!"int", !46, i64 0}
!46 = !{!"omnipotent char", !47, i64 0}
!47 = !{!"Simple C/C++ TBAA"}
!48 = distinct !DISubprogram(name: "render", scope: !3, file: !3, line: 89, type: !49, scopeLine: 89, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !65, keyInstructions: true)
!49 = !DISubroutineType(types: !50)
!50 = !{!51, !58, !12, !12, !59, !12}
!51 = !DIDerivedType(tag: DW_TAG_typedef, name: "Stats", file: !3, line: 9, baseType: !52)
!52 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 9, size: 64, elements: !53)
!53 = !{!54, !55, !57}
!54 = !DIDerivedType(tag: DW_TAG_member, name: "rays", scope: !52, file: !3, line: 9, baseType: !6, size: 32)
!55 = !DIDerivedType(tag: DW_TAG_member, name: "deepest", scope: !52, file: !3, line: 9, baseType: !56, size: 8, offset: 32)
!56 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!57 = !DIDerivedType(tag: DW_TAG_member, name: "threads", scope: !52, file: !3, line: 9, baseType: !56, size: 8, offset: 40)
!58 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !56, size: 32)
!59 = !DIDerivedType(tag: DW_TAG_typedef, name: "Camera", file: !3, line: 8, baseType: !60)
!60 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 8, size: 224, elements: !61)
!61 = !{!62, !63, !64}
!62 = !DIDerivedType(tag: DW_TAG_member, name: "position", scope: !60, file: !3, line: 8, baseType: !23, size: 96)
!63 = !DIDerivedType(tag: DW_TAG_member, name: "target", scope: !60, file: !3, line: 8, baseType: !23, size: 96, offset: 96)
!64 = !DIDerivedType(tag: DW_TAG_member, name: "zoom", scope: !60, file: !3, line: 8, baseType: !17, size: 32, offset: 192)
!65 = !{!66, !67, !68, !69, !70, !71, !81, !93, !94, !96, !97}
!66 = !DILocalVariable(name: "pixels", arg: 1, scope: !48, file: !3, line: 89, type: !58)
!67 = !DILocalVariable(name: "width", arg: 2, scope: !48, file: !3, line: 89, type: !12)
!68 = !DILocalVariable(name: "height", arg: 3, scope: !48, file: !3, line: 89, type: !12)
!69 = !DILocalVariable(name: "camera", arg: 4, scope: !48, file: !3, line: 89, type: !59)
!70 = !DILocalVariable(name: "threads", arg: 5, scope: !48, file: !3, line: 89, type: !12)
!71 = !DILocalVariable(name: "picture", scope: !48, file: !3, line: 90, type: !72)
!72 = !DIDerivedType(tag: DW_TAG_typedef, name: "Picture", file: !3, line: 64, baseType: !73)
!73 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 64, size: 352, elements: !74)
!74 = !{!75, !76, !77, !78, !79}
!75 = !DIDerivedType(tag: DW_TAG_member, name: "pixels", scope: !73, file: !3, line: 64, baseType: !58, size: 32)
!76 = !DIDerivedType(tag: DW_TAG_member, name: "width", scope: !73, file: !3, line: 64, baseType: !12, size: 32, offset: 32)
!77 = !DIDerivedType(tag: DW_TAG_member, name: "height", scope: !73, file: !3, line: 64, baseType: !12, size: 32, offset: 64)
!78 = !DIDerivedType(tag: DW_TAG_member, name: "camera", scope: !73, file: !3, line: 64, baseType: !59, size: 224, offset: 96)
!79 = !DIDerivedType(tag: DW_TAG_member, name: "next_row", scope: !73, file: !3, line: 64, baseType: !80, size: 32, offset: 320)
!80 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !12)
!81 = !DILocalVariable(name: "painters", scope: !48, file: !3, line: 91, type: !82)
!82 = !DICompositeType(tag: DW_TAG_array_type, baseType: !83, size: 8192, elements: !91)
!83 = !DIDerivedType(tag: DW_TAG_typedef, name: "Painter", file: !3, line: 65, baseType: !84)
!84 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 65, size: 128, elements: !85)
!85 = !{!86, !88, !90}
!86 = !DIDerivedType(tag: DW_TAG_member, name: "picture", scope: !84, file: !3, line: 65, baseType: !87, size: 32)
!87 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !72, size: 32)
!88 = !DIDerivedType(tag: DW_TAG_member, name: "thread", scope: !84, file: !3, line: 65, baseType: !89, size: 32, offset: 32)
!89 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 32)
!90 = !DIDerivedType(tag: DW_TAG_member, name: "stats", scope: !84, file: !3, line: 65, baseType: !51, size: 64, offset: 64)
!91 = !{!92}
!92 = !DISubrange(count: 64)
!93 = !DILocalVariable(name: "count", scope: !48, file: !3, line: 92, type: !12)
!94 = !DILocalVariable(name: "i", scope: !95, file: !3, line: 93, type: !12)
!95 = distinct !DILexicalBlock(scope: !48, file: !3, line: 93, column: 3)
!96 = !DILocalVariable(name: "all", scope: !48, file: !3, line: 97, type: !51)
!97 = !DILocalVariable(name: "p", scope: !98, file: !3, line: 98, type: !99)
!98 = distinct !DILexicalBlock(scope: !48, file: !3, line: 98, column: 3)
!99 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !83, size: 32)
!100 = distinct !DIAssignID()
!101 = !DILocation(line: 0, scope: !48)
!102 = distinct !DIAssignID()
!103 = !DILocation(line: 89, column: 67, scope: !48)
!104 = !DILocation(line: 90, column: 3, scope: !48)
!105 = !DILocation(line: 90, column: 21, scope: !48, atomGroup: 1, atomRank: 1)
!106 = !{!107, !108, i64 0}
!107 = !{!"", !108, i64 0, !45, i64 4, !45, i64 8, !110, i64 12, !46, i64 40}
!108 = !{!"p1 omnipotent char", !109, i64 0}
!109 = !{!"any pointer", !46, i64 0}
!110 = !{!"", !111, i64 0, !111, i64 12, !112, i64 24}
!111 = !{!"", !112, i64 0, !112, i64 4, !112, i64 8}
!112 = !{!"float", !46, i64 0}
!113 = distinct !DIAssignID()
!114 = !DILocation(line: 90, column: 21, scope: !48)
!115 = !{!107, !45, i64 4}
!116 = distinct !DIAssignID()
!117 = !{!107, !45, i64 8}
!118 = distinct !DIAssignID()
!119 = !DILocation(line: 90, column: 45, scope: !48, atomGroup: 1, atomRank: 1)
!120 = !{i64 0, i64 4, !121, i64 4, i64 4, !121, i64 8, i64 4, !121, i64 12, i64 4, !121, i64 16, i64 4, !121, i64 20, i64 4, !121, i64 24, i64 4, !121}
!121 = !{!112, !112, i64 0}
!122 = distinct !DIAssignID()
!123 = !{!107, !46, i64 40}
!124 = distinct !DIAssignID()
!125 = !DILocation(line: 91, column: 3, scope: !48)
!126 = !DILocation(line: 0, scope: !95)
!127 = !DILocation(line: 93, column: 3, scope: !95, atomGroup: 38, atomRank: 1)
!128 = !DILocation(line: 94, column: 3, scope: !48)
!129 = !DILocation(line: 94, column: 26, scope: !48, atomGroup: 39, atomRank: 1)
!130 = !DILocation(line: 93, column: 41, scope: !131)
!131 = distinct !DILexicalBlock(scope: !95, file: !3, line: 93, column: 3)
!132 = !DILocation(line: 93, column: 61, scope: !131, atomGroup: 6, atomRank: 1)
!133 = !{!134, !109, i64 0}
!134 = !{!"", !109, i64 0, !109, i64 4, !135, i64 8}
!135 = !{!"", !45, i64 0, !46, i64 4, !46, i64 5}
!136 = !DILocation(line: 93, column: 37, scope: !131, atomGroup: 7, atomRank: 2)
!137 = !DILocation(line: 93, column: 21, scope: !131, atomGroup: 4, atomRank: 1)
!138 = !DILocation(line: 93, column: 3, scope: !95, atomGroup: 5, atomRank: 1)
!139 = distinct !{!139, !140, !141, !142, !143}
!140 = !DILocation(line: 93, column: 3, scope: !95)
!141 = !DILocation(line: 93, column: 64, scope: !95)
!142 = !{!"llvm.loop.mustprogress"}
!143 = !{!"llvm.loop.unroll.disable"}
!144 = !DILocation(line: 94, column: 69, scope: !48)
!145 = !DILocation(line: 94, column: 85, scope: !48)
!146 = !DILocation(line: 94, column: 53, scope: !48)
!147 = !DILocation(line: 94, column: 52, scope: !48)
!148 = !DILocation(line: 94, column: 3, scope: !48, atomGroup: 11, atomRank: 1)
!149 = !DILocation(line: 95, column: 10, scope: !48, atomGroup: 12, atomRank: 2)
!150 = !DILocation(line: 94, column: 26, scope: !48, atomGroup: 9, atomRank: 1)
!151 = distinct !{!151, !128, !152, !142, !143}
!152 = !DILocation(line: 95, column: 10, scope: !48)
!153 = !DILocation(line: 96, column: 3, scope: !48)
!154 = !DILocation(line: 97, column: 9, scope: !48)
!155 = !DILocation(line: 97, column: 9, scope: !48, atomGroup: 13, atomRank: 1)
!156 = !DILocation(line: 0, scope: !98)
!157 = !DILocation(line: 98, column: 3, scope: !98, atomGroup: 41, atomRank: 1)
!158 = !DILocation(line: 100, column: 44, scope: !159, atomGroup: 19, atomRank: 1)
!159 = distinct !DILexicalBlock(scope: !160, file: !3, line: 98, column: 58)
!160 = distinct !DILexicalBlock(scope: !98, file: !3, line: 98, column: 3)
!161 = !DILocation(line: 101, scope: !162, atomGroup: 20, atomRank: 1)
!162 = distinct !DILexicalBlock(scope: !159, file: !3, line: 101, column: 9)
!163 = !DILocation(line: 100, column: 14, scope: !159, atomGroup: 18, atomRank: 1)
!164 = !DILocation(line: 104, column: 1, scope: !48)
!165 = !DILocation(line: 104, column: 1, scope: !48, atomGroup: 25, atomRank: 1)
!166 = !DILocation(line: 99, column: 11, scope: !167, atomGroup: 17, atomRank: 2)
!167 = distinct !DILexicalBlock(scope: !159, file: !3, line: 99, column: 9)
!168 = !DILocation(line: 99, column: 11, scope: !167, atomGroup: 17, atomRank: 1)
!169 = !DILocation(line: 99, column: 40, scope: !167)
!170 = !{!134, !109, i64 4}
!171 = !DILocation(line: 99, column: 24, scope: !167)
!172 = !DILocation(line: 100, column: 20, scope: !159)
!173 = !DILocation(line: 100, column: 26, scope: !159)
!174 = !{!134, !45, i64 8}
!175 = !DILocation(line: 100, column: 14, scope: !159, atomGroup: 18, atomRank: 2)
!176 = !DILocation(line: 100, column: 61, scope: !159)
!177 = !DILocation(line: 100, column: 44, scope: !159, atomGroup: 19, atomRank: 3)
!178 = !DILocation(line: 101, column: 18, scope: !162)
!179 = !{!134, !46, i64 12}
!180 = !DILocation(line: 101, column: 26, scope: !162, atomGroup: 20, atomRank: 1)
!181 = !DILocation(line: 98, column: 54, scope: !160, atomGroup: 22, atomRank: 2)
!182 = !DILocation(line: 98, column: 33, scope: !160, atomGroup: 15, atomRank: 1)
!183 = !DILocation(line: 98, column: 3, scope: !98, atomGroup: 16, atomRank: 1)
!184 = distinct !{!184, !185, !186, !142, !143}
!185 = !DILocation(line: 98, column: 3, scope: !98)
!186 = !DILocation(line: 102, column: 3, scope: !98)
!187 = !DISubprogram(name: "pthread_create", scope: !3, file: !3, line: 4, type: !188, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!188 = !DISubroutineType(types: !189)
!189 = !{!12, !190, !191, !193, !89}
!190 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !89, size: 32)
!191 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !192, size: 32)
!192 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null)
!193 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !194, size: 32)
!194 = !DISubroutineType(types: !195)
!195 = !{!89, !89}
!196 = distinct !DISubprogram(name: "paint", scope: !3, file: !3, line: 68, type: !194, scopeLine: 68, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !197, keyInstructions: true)
!197 = !{!198, !199, !200, !201, !202, !203, !204, !205, !206, !207, !208, !210, !213, !215, !218}
!198 = !DILocalVariable(name: "argument", arg: 1, scope: !196, file: !3, line: 68, type: !89)
!199 = !DILocalVariable(name: "painter", scope: !196, file: !3, line: 69, type: !99)
!200 = !DILocalVariable(name: "picture", scope: !196, file: !3, line: 70, type: !87)
!201 = !DILocalVariable(name: "width", scope: !196, file: !3, line: 71, type: !12)
!202 = !DILocalVariable(name: "height", scope: !196, file: !3, line: 71, type: !12)
!203 = !DILocalVariable(name: "camera", scope: !196, file: !3, line: 72, type: !59)
!204 = !DILocalVariable(name: "stats", scope: !196, file: !3, line: 73, type: !51)
!205 = !DILocalVariable(name: "ahead", scope: !196, file: !3, line: 74, type: !23)
!206 = !DILocalVariable(name: "right", scope: !196, file: !3, line: 75, type: !23)
!207 = !DILocalVariable(name: "down", scope: !196, file: !3, line: 75, type: !23)
!208 = !DILocalVariable(name: "y", scope: !209, file: !3, line: 76, type: !12)
!209 = distinct !DILexicalBlock(scope: !196, file: !3, line: 76, column: 3)
!210 = !DILocalVariable(name: "pixels", scope: !211, file: !3, line: 77, type: !58)
!211 = distinct !DILexicalBlock(scope: !212, file: !3, line: 76, column: 52)
!212 = distinct !DILexicalBlock(scope: !209, file: !3, line: 76, column: 3)
!213 = !DILocalVariable(name: "x", scope: !214, file: !3, line: 78, type: !12)
!214 = distinct !DILexicalBlock(scope: !211, file: !3, line: 78, column: 5)
!215 = !DILocalVariable(name: "aside", scope: !216, file: !3, line: 79, type: !23)
!216 = distinct !DILexicalBlock(scope: !217, file: !3, line: 78, column: 37)
!217 = distinct !DILexicalBlock(scope: !214, file: !3, line: 78, column: 5)
!218 = !DILocalVariable(name: "color", scope: !216, file: !3, line: 80, type: !23)
!219 = distinct !DIAssignID()
!220 = !DILocation(line: 0, scope: !196)
!221 = distinct !DIAssignID()
!222 = distinct !DIAssignID()
!223 = !DILocation(line: 0, scope: !216)
!224 = !DILocation(line: 70, column: 31, scope: !196, atomGroup: 2, atomRank: 2)
!225 = !DILocation(line: 71, column: 24, scope: !196)
!226 = !DILocation(line: 71, column: 24, scope: !196, atomGroup: 3, atomRank: 2)
!227 = !DILocation(line: 71, column: 49, scope: !196)
!228 = !DILocation(line: 71, column: 49, scope: !196, atomGroup: 4, atomRank: 2)
!229 = !DILocation(line: 72, column: 3, scope: !196)
!230 = !DILocation(line: 72, column: 28, scope: !196)
!231 = !DILocation(line: 72, column: 28, scope: !196, atomGroup: 5, atomRank: 1)
!232 = distinct !DIAssignID()
!233 = !DILocation(line: 73, column: 3, scope: !196)
!234 = !DILocation(line: 73, column: 9, scope: !196, atomGroup: 6, atomRank: 1)
!235 = distinct !DIAssignID()
!236 = !DILocation(line: 74, column: 31, scope: !196)
!237 = !DILocation(line: 24, column: 51, scope: !238, inlinedAt: !244)
!238 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 24, type: !239, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !241, keyInstructions: true)
!239 = !DISubroutineType(types: !240)
!240 = !{!23, !23, !17}
!241 = !{!242, !243}
!242 = !DILocalVariable(name: "a", arg: 1, scope: !238, file: !3, line: 24, type: !23)
!243 = !DILocalVariable(name: "k", arg: 2, scope: !238, file: !3, line: 24, type: !17)
!244 = distinct !DILocation(line: 25, column: 46, scope: !245, inlinedAt: !251)
!245 = distinct !DISubprogram(name: "sub", scope: !3, file: !3, line: 25, type: !246, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !248, keyInstructions: true)
!246 = !DISubroutineType(types: !247)
!247 = !{!23, !23, !23}
!248 = !{!249, !250}
!249 = !DILocalVariable(name: "a", arg: 1, scope: !245, file: !3, line: 25, type: !23)
!250 = !DILocalVariable(name: "b", arg: 2, scope: !245, file: !3, line: 25, type: !23)
!251 = distinct !DILocation(line: 74, column: 20, scope: !196)
!252 = !DILocation(line: 0, scope: !245, inlinedAt: !251)
!253 = !DILocation(line: 0, scope: !238, inlinedAt: !244)
!254 = !DILocalVariable(name: "b", arg: 2, scope: !255, file: !3, line: 23, type: !23)
!255 = distinct !DISubprogram(name: "add", scope: !3, file: !3, line: 23, type: !246, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !256, keyInstructions: true)
!256 = !{!257, !254}
!257 = !DILocalVariable(name: "a", arg: 1, scope: !255, file: !3, line: 23, type: !23)
!258 = !DILocation(line: 0, scope: !255, inlinedAt: !259)
!259 = distinct !DILocation(line: 25, column: 39, scope: !245, inlinedAt: !251)
!260 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !259, atomGroup: 1, atomRank: 2)
!261 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !259, atomGroup: 1, atomRank: 2)
!262 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !259, atomGroup: 1, atomRank: 2)
!263 = !DILocalVariable(name: "a", arg: 1, scope: !264, file: !3, line: 29, type: !23)
!264 = distinct !DISubprogram(name: "unit", scope: !3, file: !3, line: 29, type: !265, scopeLine: 29, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !267, keyInstructions: true)
!265 = !DISubroutineType(types: !266)
!266 = !{!23, !23}
!267 = !{!263}
!268 = !DILocation(line: 0, scope: !264, inlinedAt: !269)
!269 = distinct !DILocation(line: 74, column: 15, scope: !196)
!270 = !DILocalVariable(name: "a", arg: 1, scope: !271, file: !3, line: 27, type: !23)
!271 = distinct !DISubprogram(name: "dot", scope: !3, file: !3, line: 27, type: !272, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !274, keyInstructions: true)
!272 = !DISubroutineType(types: !273)
!273 = !{!17, !23, !23}
!274 = !{!270, !275}
!275 = !DILocalVariable(name: "b", arg: 2, scope: !271, file: !3, line: 27, type: !23)
!276 = !DILocation(line: 0, scope: !271, inlinedAt: !277)
!277 = distinct !DILocation(line: 29, column: 62, scope: !264, inlinedAt: !269)
!278 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !277)
!279 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !277)
!280 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !277, atomGroup: 1, atomRank: 2)
!281 = !DILocation(line: 29, column: 46, scope: !264, inlinedAt: !269)
!282 = !DILocation(line: 29, column: 44, scope: !264, inlinedAt: !269)
!283 = !DILocation(line: 0, scope: !238, inlinedAt: !284)
!284 = distinct !DILocation(line: 29, column: 33, scope: !264, inlinedAt: !269)
!285 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !284, atomGroup: 1, atomRank: 2)
!286 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !284, atomGroup: 1, atomRank: 2)
!287 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !284, atomGroup: 1, atomRank: 2)
!288 = !DILocalVariable(name: "b", arg: 2, scope: !289, file: !3, line: 28, type: !23)
!289 = distinct !DISubprogram(name: "cross", scope: !3, file: !3, line: 28, type: !246, scopeLine: 28, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !290, keyInstructions: true)
!290 = !{!291, !288}
!291 = !DILocalVariable(name: "a", arg: 1, scope: !289, file: !3, line: 28, type: !23)
!292 = !DILocation(line: 0, scope: !289, inlinedAt: !293)
!293 = distinct !DILocation(line: 75, column: 20, scope: !196)
!294 = !DILocation(line: 28, column: 57, scope: !289, inlinedAt: !293)
!295 = !DILocation(line: 28, column: 57, scope: !289, inlinedAt: !293, atomGroup: 1, atomRank: 2)
!296 = !DILocation(line: 28, column: 80, scope: !289, inlinedAt: !293)
!297 = !DILocation(line: 28, column: 80, scope: !289, inlinedAt: !293, atomGroup: 1, atomRank: 2)
!298 = !DILocation(line: 28, column: 103, scope: !289, inlinedAt: !293)
!299 = !DILocation(line: 28, column: 103, scope: !289, inlinedAt: !293, atomGroup: 1, atomRank: 2)
!300 = !DILocation(line: 0, scope: !264, inlinedAt: !301)
!301 = distinct !DILocation(line: 75, column: 15, scope: !196)
!302 = !DILocation(line: 0, scope: !271, inlinedAt: !303)
!303 = distinct !DILocation(line: 29, column: 62, scope: !264, inlinedAt: !301)
!304 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !303)
!305 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !303)
!306 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !303, atomGroup: 1, atomRank: 2)
!307 = !DILocation(line: 29, column: 46, scope: !264, inlinedAt: !301)
!308 = !DILocation(line: 29, column: 44, scope: !264, inlinedAt: !301)
!309 = !DILocation(line: 0, scope: !238, inlinedAt: !310)
!310 = distinct !DILocation(line: 29, column: 33, scope: !264, inlinedAt: !301)
!311 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !310, atomGroup: 1, atomRank: 2)
!312 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !310, atomGroup: 1, atomRank: 2)
!313 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !310, atomGroup: 1, atomRank: 2)
!314 = !DILocation(line: 0, scope: !289, inlinedAt: !315)
!315 = distinct !DILocation(line: 75, column: 58, scope: !196)
!316 = !DILocation(line: 28, column: 57, scope: !289, inlinedAt: !315)
!317 = !DILocation(line: 28, column: 57, scope: !289, inlinedAt: !315, atomGroup: 1, atomRank: 2)
!318 = !DILocation(line: 28, column: 80, scope: !289, inlinedAt: !315)
!319 = !DILocation(line: 28, column: 80, scope: !289, inlinedAt: !315, atomGroup: 1, atomRank: 2)
!320 = !DILocation(line: 28, column: 103, scope: !289, inlinedAt: !315)
!321 = !DILocation(line: 28, column: 103, scope: !289, inlinedAt: !315, atomGroup: 1, atomRank: 2)
!322 = !DILocation(line: 76, column: 37, scope: !212, atomGroup: 35, atomRank: 2)
!323 = !DILocation(line: 76, column: 41, scope: !212, atomGroup: 35, atomRank: 1)
!324 = !DILocation(line: 76, column: 3, scope: !209, atomGroup: 36, atomRank: 1)
!325 = !DILocation(line: 76, column: 37, scope: !212, atomGroup: 8, atomRank: 2)
!326 = !DILocation(line: 0, scope: !209)
!327 = !DILocation(line: 76, column: 41, scope: !212, atomGroup: 8, atomRank: 1)
!328 = !DILocation(line: 76, column: 3, scope: !209, atomGroup: 9, atomRank: 1)
!329 = distinct !{!329, !330, !331, !142, !143}
!330 = !DILocation(line: 76, column: 3, scope: !209)
!331 = !DILocation(line: 83, column: 3, scope: !209)
!332 = !DILocation(line: 84, column: 12, scope: !196)
!333 = !DILocation(line: 84, column: 20, scope: !196, atomGroup: 25, atomRank: 1)
!334 = !DILocation(line: 86, column: 1, scope: !196)
!335 = !DILocation(line: 85, column: 3, scope: !196, atomGroup: 27, atomRank: 1)
!336 = !DILocation(line: 0, scope: !211)
!337 = !DILocation(line: 0, scope: !214)
!338 = !DILocation(line: 78, column: 5, scope: !214, atomGroup: 34, atomRank: 1)
!339 = !DILocation(line: 77, column: 38, scope: !211)
!340 = !DILocation(line: 77, column: 53, scope: !211)
!341 = !DILocation(line: 77, column: 45, scope: !211, atomGroup: 10, atomRank: 2)
!342 = !{!110, !112, i64 24}
!343 = !DILocation(line: 79, column: 36, scope: !216)
!344 = !DILocation(line: 79, column: 38, scope: !216)
!345 = !DILocation(line: 0, scope: !238, inlinedAt: !346)
!346 = distinct !DILocation(line: 79, column: 23, scope: !216)
!347 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !346, atomGroup: 1, atomRank: 2)
!348 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !346, atomGroup: 1, atomRank: 2)
!349 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !346, atomGroup: 1, atomRank: 2)
!350 = !DILocation(line: 0, scope: !238, inlinedAt: !351)
!351 = distinct !DILocation(line: 79, column: 55, scope: !216)
!352 = !DILocation(line: 0, scope: !255, inlinedAt: !353)
!353 = distinct !DILocation(line: 79, column: 19, scope: !216)
!354 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !353, atomGroup: 1, atomRank: 2)
!355 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !353, atomGroup: 1, atomRank: 2)
!356 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !353, atomGroup: 1, atomRank: 2)
!357 = !DILocation(line: 80, column: 7, scope: !216)
!358 = !DILocation(line: 0, scope: !238, inlinedAt: !359)
!359 = distinct !DILocation(line: 80, column: 51, scope: !216)
!360 = !DILocation(line: 0, scope: !255, inlinedAt: !361)
!361 = distinct !DILocation(line: 80, column: 47, scope: !216)
!362 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !361, atomGroup: 1, atomRank: 2)
!363 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !361, atomGroup: 1, atomRank: 2)
!364 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !361, atomGroup: 1, atomRank: 2)
!365 = !DILocation(line: 0, scope: !264, inlinedAt: !366)
!366 = distinct !DILocation(line: 80, column: 42, scope: !216)
!367 = !DILocation(line: 0, scope: !271, inlinedAt: !368)
!368 = distinct !DILocation(line: 29, column: 62, scope: !264, inlinedAt: !366)
!369 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !368)
!370 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !368)
!371 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !368, atomGroup: 1, atomRank: 2)
!372 = !DILocation(line: 29, column: 46, scope: !264, inlinedAt: !366)
!373 = !DILocation(line: 29, column: 44, scope: !264, inlinedAt: !366)
!374 = !DILocation(line: 0, scope: !238, inlinedAt: !375)
!375 = distinct !DILocation(line: 29, column: 33, scope: !264, inlinedAt: !366)
!376 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !375, atomGroup: 1, atomRank: 2)
!377 = !DILocation(line: 24, column: 48, scope: !238, inlinedAt: !375, atomGroup: 1, atomRank: 1)
!378 = !{!111, !112, i64 0}
!379 = !{!380, !382}
!380 = distinct !{!380, !381, !"scale: argument 0"}
!381 = distinct !{!381, !"scale"}
!382 = distinct !{!382, !383, !"unit: argument 0"}
!383 = distinct !{!383, !"unit"}
!384 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !375, atomGroup: 1, atomRank: 2)
!385 = !{!111, !112, i64 4}
!386 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !375, atomGroup: 1, atomRank: 2)
!387 = !{!111, !112, i64 8}
!388 = !DILocation(line: 80, column: 19, scope: !216)
!389 = !DILocation(line: 81, column: 33, scope: !216)
!390 = !DILocalVariable(name: "light", arg: 1, scope: !391, file: !3, line: 62, type: !17)
!391 = distinct !DISubprogram(name: "channel", scope: !3, file: !3, line: 62, type: !392, scopeLine: 62, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !394, keyInstructions: true)
!392 = !DISubroutineType(types: !393)
!393 = !{!56, !17}
!394 = !{!390}
!395 = !DILocation(line: 0, scope: !391, inlinedAt: !396)
!396 = distinct !DILocation(line: 81, column: 19, scope: !216)
!397 = !DILocation(line: 62, column: 58, scope: !391, inlinedAt: !396, atomGroup: 2, atomRank: 2)
!398 = !DILocation(line: 62, column: 52, scope: !391, inlinedAt: !396, atomGroup: 2, atomRank: 1)
!399 = !DILocation(line: 62, column: 52, scope: !391, inlinedAt: !396, atomGroup: 1, atomRank: 2)
!400 = !DILocation(line: 81, column: 14, scope: !216, atomGroup: 15, atomRank: 2)
!401 = !DILocation(line: 81, column: 17, scope: !216, atomGroup: 14, atomRank: 1)
!402 = !{!46, !46, i64 0}
!403 = !DILocation(line: 81, column: 63, scope: !216)
!404 = !DILocation(line: 0, scope: !391, inlinedAt: !405)
!405 = distinct !DILocation(line: 81, column: 49, scope: !216)
!406 = !DILocation(line: 62, column: 58, scope: !391, inlinedAt: !405, atomGroup: 2, atomRank: 2)
!407 = !DILocation(line: 62, column: 52, scope: !391, inlinedAt: !405, atomGroup: 2, atomRank: 1)
!408 = !DILocation(line: 62, column: 52, scope: !391, inlinedAt: !405, atomGroup: 1, atomRank: 2)
!409 = !DILocation(line: 81, column: 44, scope: !216, atomGroup: 17, atomRank: 2)
!410 = !DILocation(line: 81, column: 47, scope: !216, atomGroup: 16, atomRank: 1)
!411 = !DILocation(line: 81, column: 93, scope: !216)
!412 = !DILocation(line: 0, scope: !391, inlinedAt: !413)
!413 = distinct !DILocation(line: 81, column: 79, scope: !216)
!414 = !DILocation(line: 62, column: 58, scope: !391, inlinedAt: !413, atomGroup: 2, atomRank: 2)
!415 = !DILocation(line: 62, column: 52, scope: !391, inlinedAt: !413, atomGroup: 2, atomRank: 1)
!416 = !DILocation(line: 62, column: 52, scope: !391, inlinedAt: !413, atomGroup: 1, atomRank: 2)
!417 = !DILocation(line: 81, column: 74, scope: !216, atomGroup: 19, atomRank: 2)
!418 = !DILocation(line: 81, column: 77, scope: !216, atomGroup: 18, atomRank: 1)
!419 = !DILocation(line: 81, column: 104, scope: !216, atomGroup: 21, atomRank: 2)
!420 = !DILocation(line: 81, column: 107, scope: !216, atomGroup: 20, atomRank: 1)
!421 = !DILocation(line: 82, column: 5, scope: !217)
!422 = !DILocation(line: 78, column: 33, scope: !217, atomGroup: 22, atomRank: 2)
!423 = !DILocation(line: 78, column: 23, scope: !217, atomGroup: 12, atomRank: 1)
!424 = !DILocation(line: 78, column: 5, scope: !214, atomGroup: 13, atomRank: 1)
!425 = distinct !{!425, !426, !427, !142, !143}
!426 = !DILocation(line: 78, column: 5, scope: !214)
!427 = !DILocation(line: 82, column: 5, scope: !214)
!428 = !DISubprogram(name: "pthread_join", scope: !3, file: !3, line: 5, type: !429, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!429 = !DISubroutineType(types: !430)
!430 = !{!12, !89, !190}
!431 = distinct !DISubprogram(name: "trace", scope: !3, file: !3, line: 43, type: !432, scopeLine: 43, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !435, keyInstructions: true)
!432 = !DISubroutineType(types: !433)
!433 = !{!23, !23, !23, !12, !434}
!434 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !51, size: 32)
!435 = !{!436, !437, !438, !439, !440, !441, !442, !443, !445, !446, !447, !448, !449, !450}
!436 = !DILocalVariable(name: "from", arg: 1, scope: !431, file: !3, line: 43, type: !23)
!437 = !DILocalVariable(name: "way", arg: 2, scope: !431, file: !3, line: 43, type: !23)
!438 = !DILocalVariable(name: "depth", arg: 3, scope: !431, file: !3, line: 43, type: !12)
!439 = !DILocalVariable(name: "stats", arg: 4, scope: !431, file: !3, line: 43, type: !434)
!440 = !DILocalVariable(name: "sky", scope: !431, file: !3, line: 46, type: !23)
!441 = !DILocalVariable(name: "distance", scope: !431, file: !3, line: 47, type: !17)
!442 = !DILocalVariable(name: "to_sun", scope: !431, file: !3, line: 47, type: !17)
!443 = !DILocalVariable(name: "sphere", scope: !431, file: !3, line: 48, type: !444)
!444 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 32)
!445 = !DILocalVariable(name: "at", scope: !431, file: !3, line: 51, type: !23)
!446 = !DILocalVariable(name: "normal", scope: !431, file: !3, line: 51, type: !23)
!447 = !DILocalVariable(name: "tile", scope: !431, file: !3, line: 52, type: !17)
!448 = !DILocalVariable(name: "light", scope: !431, file: !3, line: 53, type: !17)
!449 = !DILocalVariable(name: "color", scope: !431, file: !3, line: 54, type: !23)
!450 = !DILocalVariable(name: "bounced", scope: !451, file: !3, line: 56, type: !23)
!451 = distinct !DILexicalBlock(scope: !452, file: !3, line: 55, column: 28)
!452 = distinct !DILexicalBlock(scope: !431, file: !3, line: 55, column: 7)
!453 = distinct !DIAssignID()
!454 = !DILocation(line: 0, scope: !431)
!455 = distinct !DIAssignID()
!456 = !DILocation(line: 0, scope: !451)
!457 = !DILocation(line: 43, column: 22, scope: !431)
!458 = !DILocation(line: 43, column: 32, scope: !431)
!459 = !DILocation(line: 44, column: 14, scope: !431)
!460 = !{!135, !45, i64 0}
!461 = !DILocation(line: 44, column: 14, scope: !431, atomGroup: 1, atomRank: 2)
!462 = !DILocation(line: 44, column: 14, scope: !431, atomGroup: 1, atomRank: 1)
!463 = !DILocation(line: 45, column: 22, scope: !464)
!464 = distinct !DILexicalBlock(scope: !431, file: !3, line: 45, column: 7)
!465 = !{!135, !46, i64 4}
!466 = !DILocation(line: 45, column: 15, scope: !464)
!467 = !DILocation(line: 45, column: 13, scope: !464, atomGroup: 2, atomRank: 2)
!468 = !DILocation(line: 45, column: 13, scope: !464, atomGroup: 2, atomRank: 1)
!469 = !DILocation(line: 45, column: 48, scope: !464, atomGroup: 3, atomRank: 2)
!470 = !DILocation(line: 45, column: 46, scope: !464, atomGroup: 3, atomRank: 1)
!471 = !DILocation(line: 45, column: 31, scope: !464)
!472 = !DILocation(line: 46, column: 72, scope: !431)
!473 = !DILocation(line: 46, column: 74, scope: !431, atomGroup: 5, atomRank: 2)
!474 = !DILocation(line: 46, column: 68, scope: !431, atomGroup: 5, atomRank: 1)
!475 = !DILocalVariable(name: "b", arg: 2, scope: !476, file: !3, line: 26, type: !23)
!476 = distinct !DISubprogram(name: "mix", scope: !3, file: !3, line: 26, type: !477, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !479, keyInstructions: true)
!477 = !DISubroutineType(types: !478)
!478 = !{!23, !23, !23, !17}
!479 = !{!480, !475, !481}
!480 = !DILocalVariable(name: "a", arg: 1, scope: !476, file: !3, line: 26, type: !23)
!481 = !DILocalVariable(name: "k", arg: 3, scope: !476, file: !3, line: 26, type: !17)
!482 = !DILocation(line: 0, scope: !476, inlinedAt: !483)
!483 = distinct !DILocation(line: 46, column: 13, scope: !431)
!484 = !DILocation(line: 26, column: 63, scope: !476, inlinedAt: !483)
!485 = !DILocation(line: 0, scope: !238, inlinedAt: !486)
!486 = distinct !DILocation(line: 26, column: 52, scope: !476, inlinedAt: !483)
!487 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !486, atomGroup: 1, atomRank: 2)
!488 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !486, atomGroup: 1, atomRank: 2)
!489 = !DILocation(line: 0, scope: !238, inlinedAt: !490)
!490 = distinct !DILocation(line: 26, column: 69, scope: !476, inlinedAt: !483)
!491 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !490, atomGroup: 1, atomRank: 2)
!492 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !490, atomGroup: 1, atomRank: 2)
!493 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !490, atomGroup: 1, atomRank: 2)
!494 = !DILocation(line: 0, scope: !255, inlinedAt: !495)
!495 = distinct !DILocation(line: 26, column: 48, scope: !476, inlinedAt: !483)
!496 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !495, atomGroup: 1, atomRank: 2)
!497 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !495, atomGroup: 1, atomRank: 2)
!498 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !495, atomGroup: 1, atomRank: 2)
!499 = !DILocation(line: 47, column: 26, scope: !431, atomGroup: 7, atomRank: 2)
!500 = !DILocation(line: 47, column: 20, scope: !431, atomGroup: 7, atomRank: 1)
!501 = !DILocation(line: 47, column: 38, scope: !431)
!502 = !DILocation(line: 47, column: 32, scope: !431)
!503 = !DILocation(line: 47, column: 40, scope: !431)
!504 = !DILocation(line: 47, column: 20, scope: !431)
!505 = !DILocation(line: 47, column: 20, scope: !431, atomGroup: 6, atomRank: 2)
!506 = !DILocation(line: 0, scope: !507, inlinedAt: !524)
!507 = distinct !DISubprogram(name: "hit", scope: !3, file: !3, line: 32, type: !508, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !511, keyInstructions: true)
!508 = !DISubroutineType(types: !509)
!509 = !{!444, !23, !23, !510}
!510 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 32)
!511 = !{!512, !513, !514, !515, !516, !518, !521, !522, !523}
!512 = !DILocalVariable(name: "from", arg: 1, scope: !507, file: !3, line: 32, type: !23)
!513 = !DILocalVariable(name: "way", arg: 2, scope: !507, file: !3, line: 32, type: !23)
!514 = !DILocalVariable(name: "distance", arg: 3, scope: !507, file: !3, line: 32, type: !510)
!515 = !DILocalVariable(name: "first", scope: !507, file: !3, line: 33, type: !444)
!516 = !DILocalVariable(name: "s", scope: !517, file: !3, line: 34, type: !444)
!517 = distinct !DILexicalBlock(scope: !507, file: !3, line: 34, column: 3)
!518 = !DILocalVariable(name: "to", scope: !519, file: !3, line: 35, type: !23)
!519 = distinct !DILexicalBlock(scope: !520, file: !3, line: 34, column: 63)
!520 = distinct !DILexicalBlock(scope: !517, file: !3, line: 34, column: 3)
!521 = !DILocalVariable(name: "along", scope: !519, file: !3, line: 36, type: !17)
!522 = !DILocalVariable(name: "inside", scope: !519, file: !3, line: 36, type: !17)
!523 = !DILocalVariable(name: "t", scope: !519, file: !3, line: 37, type: !17)
!524 = distinct !DILocation(line: 48, column: 26, scope: !431)
!525 = !DILocation(line: 0, scope: !271, inlinedAt: !526)
!526 = distinct !DILocation(line: 36, column: 19, scope: !519, inlinedAt: !524)
!527 = !DILocation(line: 0, scope: !517, inlinedAt: !524)
!528 = !DILocation(line: 34, column: 3, scope: !517, inlinedAt: !524, atomGroup: 29, atomRank: 1)
!529 = !DILocation(line: 24, column: 51, scope: !238, inlinedAt: !530)
!530 = distinct !DILocation(line: 25, column: 46, scope: !245, inlinedAt: !531)
!531 = distinct !DILocation(line: 35, column: 14, scope: !519, inlinedAt: !524)
!532 = !DILocation(line: 0, scope: !245, inlinedAt: !531)
!533 = !DILocation(line: 0, scope: !238, inlinedAt: !530)
!534 = !DILocation(line: 0, scope: !255, inlinedAt: !535)
!535 = distinct !DILocation(line: 25, column: 39, scope: !245, inlinedAt: !531)
!536 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !535, atomGroup: 1, atomRank: 2)
!537 = !DILocation(line: 0, scope: !271, inlinedAt: !538)
!538 = distinct !DILocation(line: 36, column: 66, scope: !519, inlinedAt: !524)
!539 = !DILocation(line: 0, scope: !519, inlinedAt: !524)
!540 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !535, atomGroup: 1, atomRank: 2)
!541 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !535, atomGroup: 1, atomRank: 2)
!542 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !526)
!543 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !526)
!544 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !526, atomGroup: 1, atomRank: 2)
!545 = !DILocation(line: 36, column: 45, scope: !519, inlinedAt: !524)
!546 = !{!547, !112, i64 12}
!547 = !{!"", !111, i64 0, !112, i64 12, !111, i64 16, !112, i64 28}
!548 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !538)
!549 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !538)
!550 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !538, atomGroup: 1, atomRank: 2)
!551 = !DILocation(line: 36, column: 64, scope: !519, inlinedAt: !524)
!552 = !DILocation(line: 36, column: 78, scope: !519, inlinedAt: !524, atomGroup: 6, atomRank: 2)
!553 = !DILocation(line: 37, column: 22, scope: !519, inlinedAt: !524, atomGroup: 8, atomRank: 2)
!554 = !DILocation(line: 37, column: 15, scope: !519, inlinedAt: !524, atomGroup: 8, atomRank: 1)
!555 = !DILocation(line: 38, column: 11, scope: !556, inlinedAt: !524, atomGroup: 9, atomRank: 2)
!556 = distinct !DILexicalBlock(scope: !519, file: !3, line: 38, column: 9)
!557 = !DILocation(line: 38, column: 18, scope: !556, inlinedAt: !524, atomGroup: 9, atomRank: 1)
!558 = !DILocation(line: 34, column: 59, scope: !520, inlinedAt: !524, atomGroup: 13, atomRank: 2)
!559 = !DILocation(line: 34, column: 37, scope: !520, inlinedAt: !524, atomGroup: 3, atomRank: 1)
!560 = !DILocation(line: 34, column: 3, scope: !517, inlinedAt: !524, atomGroup: 4, atomRank: 1)
!561 = distinct !{!561, !562, !563, !142, !143}
!562 = !DILocation(line: 34, column: 3, scope: !517, inlinedAt: !524)
!563 = !DILocation(line: 39, column: 3, scope: !517, inlinedAt: !524)
!564 = !DILocation(line: 49, column: 16, scope: !565, atomGroup: 10, atomRank: 2)
!565 = distinct !DILexicalBlock(scope: !431, file: !3, line: 49, column: 7)
!566 = !DILocation(line: 49, column: 16, scope: !565, atomGroup: 10, atomRank: 1)
!567 = !DILocation(line: 49, column: 31, scope: !565, atomGroup: 11, atomRank: 1)
!568 = !DILocation(line: 49, column: 24, scope: !565, atomGroup: 11, atomRank: 1)
!569 = !DILocation(line: 51, column: 3, scope: !431)
!570 = !DILocation(line: 0, scope: !238, inlinedAt: !571)
!571 = distinct !DILocation(line: 51, column: 22, scope: !431)
!572 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !571, atomGroup: 1, atomRank: 2)
!573 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !571, atomGroup: 1, atomRank: 2)
!574 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !571, atomGroup: 1, atomRank: 2)
!575 = !DILocation(line: 0, scope: !255, inlinedAt: !576)
!576 = distinct !DILocation(line: 51, column: 12, scope: !431)
!577 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !576, atomGroup: 1, atomRank: 2)
!578 = !DILocation(line: 23, column: 44, scope: !255, inlinedAt: !576, atomGroup: 1, atomRank: 1)
!579 = !{!580}
!580 = distinct !{!580, !581, !"add: argument 0"}
!581 = distinct !{!581, !"add"}
!582 = distinct !DIAssignID()
!583 = !DILocation(line: 23, column: 44, scope: !255, inlinedAt: !576)
!584 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !576, atomGroup: 1, atomRank: 2)
!585 = distinct !DIAssignID()
!586 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !576, atomGroup: 1, atomRank: 2)
!587 = distinct !DIAssignID()
!588 = !DILocation(line: 51, column: 54, scope: !431, atomGroup: 13, atomRank: 2)
!589 = !DILocation(line: 51, column: 54, scope: !431, atomGroup: 13, atomRank: 1)
!590 = !DILocation(line: 24, column: 51, scope: !238, inlinedAt: !591)
!591 = distinct !DILocation(line: 25, column: 46, scope: !245, inlinedAt: !592)
!592 = distinct !DILocation(line: 51, column: 68, scope: !431)
!593 = !DILocation(line: 0, scope: !245, inlinedAt: !592)
!594 = !DILocation(line: 0, scope: !238, inlinedAt: !591)
!595 = !DILocation(line: 0, scope: !255, inlinedAt: !596)
!596 = distinct !DILocation(line: 25, column: 39, scope: !245, inlinedAt: !592)
!597 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !596, atomGroup: 1, atomRank: 2)
!598 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !596, atomGroup: 1, atomRank: 2)
!599 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !596, atomGroup: 1, atomRank: 2)
!600 = !DILocation(line: 0, scope: !264, inlinedAt: !601)
!601 = distinct !DILocation(line: 51, column: 63, scope: !431)
!602 = !DILocation(line: 0, scope: !271, inlinedAt: !603)
!603 = distinct !DILocation(line: 29, column: 62, scope: !264, inlinedAt: !601)
!604 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !603)
!605 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !603)
!606 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !603, atomGroup: 1, atomRank: 2)
!607 = !DILocation(line: 29, column: 46, scope: !264, inlinedAt: !601)
!608 = !DILocation(line: 29, column: 44, scope: !264, inlinedAt: !601)
!609 = !DILocation(line: 0, scope: !238, inlinedAt: !610)
!610 = distinct !DILocation(line: 29, column: 33, scope: !264, inlinedAt: !601)
!611 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !610, atomGroup: 1, atomRank: 2)
!612 = !DILocation(line: 0, scope: !271, inlinedAt: !613)
!613 = distinct !DILocation(line: 53, column: 17, scope: !431)
!614 = !DILocation(line: 0, scope: !271, inlinedAt: !615)
!615 = distinct !DILocation(line: 53, column: 69, scope: !431)
!616 = !DILocation(line: 0, scope: !271, inlinedAt: !617)
!617 = distinct !DILocation(line: 56, column: 46, scope: !451)
!618 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !610, atomGroup: 1, atomRank: 2)
!619 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !610, atomGroup: 1, atomRank: 2)
!620 = !DILocation(line: 51, column: 54, scope: !431)
!621 = !DILocation(line: 51, scope: !431, atomGroup: 30, atomRank: 1)
!622 = !DILocation(line: 51, scope: !431, atomGroup: 31, atomRank: 1)
!623 = !DILocation(line: 51, scope: !431, atomGroup: 32, atomRank: 1)
!624 = !DILocation(line: 52, column: 22, scope: !431)
!625 = !DILocation(line: 52, column: 47, scope: !431)
!626 = !DILocation(line: 52, column: 45, scope: !431)
!627 = !DILocation(line: 52, column: 16, scope: !431)
!628 = !DILocation(line: 52, column: 71, scope: !431)
!629 = !DILocation(line: 52, column: 16, scope: !431, atomGroup: 14, atomRank: 2)
!630 = !DILocation(line: 27, column: 29, scope: !271, inlinedAt: !613)
!631 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !613)
!632 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !613)
!633 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !613, atomGroup: 1, atomRank: 2)
!634 = !DILocation(line: 53, column: 34, scope: !431, atomGroup: 16, atomRank: 2)
!635 = !DILocation(line: 53, column: 38, scope: !431, atomGroup: 16, atomRank: 1)
!636 = !DILocation(line: 24, column: 51, scope: !238, inlinedAt: !637)
!637 = distinct !DILocation(line: 25, column: 46, scope: !245, inlinedAt: !638)
!638 = distinct !DILocation(line: 35, column: 14, scope: !519, inlinedAt: !639)
!639 = distinct !DILocation(line: 53, column: 41, scope: !431)
!640 = !DILocation(line: 0, scope: !507, inlinedAt: !639)
!641 = !DILocation(line: 0, scope: !245, inlinedAt: !638)
!642 = !DILocation(line: 0, scope: !238, inlinedAt: !637)
!643 = !DILocation(line: 0, scope: !255, inlinedAt: !644)
!644 = distinct !DILocation(line: 25, column: 39, scope: !245, inlinedAt: !638)
!645 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !644, atomGroup: 1, atomRank: 2)
!646 = !DILocation(line: 0, scope: !271, inlinedAt: !647)
!647 = distinct !DILocation(line: 36, column: 19, scope: !519, inlinedAt: !639)
!648 = !DILocation(line: 0, scope: !271, inlinedAt: !649)
!649 = distinct !DILocation(line: 36, column: 66, scope: !519, inlinedAt: !639)
!650 = !DILocation(line: 0, scope: !519, inlinedAt: !639)
!651 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !644, atomGroup: 1, atomRank: 2)
!652 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !644, atomGroup: 1, atomRank: 2)
!653 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !647)
!654 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !647)
!655 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !647, atomGroup: 1, atomRank: 2)
!656 = !DILocation(line: 36, column: 45, scope: !519, inlinedAt: !639)
!657 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !649)
!658 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !649)
!659 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !649, atomGroup: 1, atomRank: 2)
!660 = !DILocation(line: 36, column: 64, scope: !519, inlinedAt: !639)
!661 = !DILocation(line: 36, column: 78, scope: !519, inlinedAt: !639, atomGroup: 6, atomRank: 2)
!662 = !DILocation(line: 37, column: 22, scope: !519, inlinedAt: !639, atomGroup: 8, atomRank: 2)
!663 = !DILocation(line: 37, column: 15, scope: !519, inlinedAt: !639, atomGroup: 8, atomRank: 1)
!664 = !DILocation(line: 38, column: 11, scope: !556, inlinedAt: !639, atomGroup: 9, atomRank: 2)
!665 = !DILocation(line: 38, column: 18, scope: !556, inlinedAt: !639, atomGroup: 9, atomRank: 1)
!666 = !DILocation(line: 34, column: 59, scope: !520, inlinedAt: !639, atomGroup: 13, atomRank: 2)
!667 = !DILocation(line: 0, scope: !517, inlinedAt: !639)
!668 = !DILocation(line: 34, column: 37, scope: !520, inlinedAt: !639, atomGroup: 3, atomRank: 1)
!669 = !DILocation(line: 34, column: 3, scope: !517, inlinedAt: !639, atomGroup: 4, atomRank: 1)
!670 = distinct !{!670, !671, !672, !142, !143}
!671 = !DILocation(line: 34, column: 3, scope: !517, inlinedAt: !639)
!672 = !DILocation(line: 39, column: 3, scope: !517, inlinedAt: !639)
!673 = !DILocation(line: 53, column: 41, scope: !431, atomGroup: 17, atomRank: 2)
!674 = !DILocation(line: 53, column: 17, scope: !431, atomGroup: 17, atomRank: 1)
!675 = !DILocation(line: 53, column: 17, scope: !431, atomGroup: 15, atomRank: 2)
!676 = !DILocation(line: 54, column: 21, scope: !431, atomGroup: 19, atomRank: 1)
!677 = !DILocation(line: 54, column: 38, scope: !431)
!678 = !DILocation(line: 54, column: 38, scope: !431, atomGroup: 18, atomRank: 1)
!679 = !DILocation(line: 54, column: 21, scope: !431)
!680 = !DILocation(line: 54, scope: !431, atomGroup: 18, atomRank: 1)
!681 = !DILocation(line: 0, scope: !238, inlinedAt: !682)
!682 = distinct !DILocation(line: 54, column: 15, scope: !431)
!683 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !682, atomGroup: 1, atomRank: 2)
!684 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !682, atomGroup: 1, atomRank: 2)
!685 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !682, atomGroup: 1, atomRank: 2)
!686 = !DILocation(line: 55, column: 13, scope: !452, atomGroup: 20, atomRank: 2)
!687 = !DILocation(line: 55, column: 13, scope: !452, atomGroup: 20, atomRank: 1)
!688 = !DILocation(line: 56, column: 5, scope: !451)
!689 = !DILocation(line: 27, column: 22, scope: !271, inlinedAt: !617)
!690 = !DILocation(line: 27, column: 57, scope: !271, inlinedAt: !617)
!691 = !DILocation(line: 27, column: 51, scope: !271, inlinedAt: !617)
!692 = !DILocation(line: 27, column: 63, scope: !271, inlinedAt: !617, atomGroup: 1, atomRank: 2)
!693 = !DILocation(line: 56, column: 44, scope: !451)
!694 = !DILocation(line: 0, scope: !238, inlinedAt: !695)
!695 = distinct !DILocation(line: 56, column: 28, scope: !451)
!696 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !695, atomGroup: 1, atomRank: 2)
!697 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !695, atomGroup: 1, atomRank: 2)
!698 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !695, atomGroup: 1, atomRank: 2)
!699 = !DILocation(line: 0, scope: !245, inlinedAt: !700)
!700 = distinct !DILocation(line: 56, column: 19, scope: !451)
!701 = !DILocation(line: 0, scope: !238, inlinedAt: !702)
!702 = distinct !DILocation(line: 25, column: 46, scope: !245, inlinedAt: !700)
!703 = !DILocation(line: 0, scope: !255, inlinedAt: !704)
!704 = distinct !DILocation(line: 25, column: 39, scope: !245, inlinedAt: !700)
!705 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !704, atomGroup: 1, atomRank: 2)
!706 = !DILocation(line: 23, column: 44, scope: !255, inlinedAt: !704, atomGroup: 1, atomRank: 1)
!707 = !{!708, !710}
!708 = distinct !{!708, !709, !"add: argument 0"}
!709 = distinct !{!709, !"add"}
!710 = distinct !{!710, !711, !"sub: argument 0"}
!711 = distinct !{!711, !"sub"}
!712 = distinct !DIAssignID()
!713 = !DILocation(line: 23, column: 44, scope: !255, inlinedAt: !704)
!714 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !704, atomGroup: 1, atomRank: 2)
!715 = distinct !DIAssignID()
!716 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !704, atomGroup: 1, atomRank: 2)
!717 = distinct !DIAssignID()
!718 = !DILocation(line: 57, column: 49, scope: !451)
!719 = !DILocation(line: 57, column: 24, scope: !451)
!720 = !DILocation(line: 57, column: 62, scope: !451, atomGroup: 22, atomRank: 1)
!721 = !DILocation(line: 57, column: 79, scope: !451)
!722 = !{!547, !112, i64 28}
!723 = !DILocation(line: 57, column: 62, scope: !451)
!724 = !DILocation(line: 26, column: 63, scope: !476, inlinedAt: !725)
!725 = distinct !DILocation(line: 57, column: 13, scope: !451)
!726 = !DILocation(line: 0, scope: !476, inlinedAt: !725)
!727 = !DILocation(line: 0, scope: !238, inlinedAt: !728)
!728 = distinct !DILocation(line: 26, column: 52, scope: !476, inlinedAt: !725)
!729 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !728, atomGroup: 1, atomRank: 2)
!730 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !728, atomGroup: 1, atomRank: 2)
!731 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !728, atomGroup: 1, atomRank: 2)
!732 = !DILocation(line: 0, scope: !238, inlinedAt: !733)
!733 = distinct !DILocation(line: 26, column: 69, scope: !476, inlinedAt: !725)
!734 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !733, atomGroup: 1, atomRank: 2)
!735 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !733, atomGroup: 1, atomRank: 2)
!736 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !733, atomGroup: 1, atomRank: 2)
!737 = !DILocation(line: 0, scope: !255, inlinedAt: !738)
!738 = distinct !DILocation(line: 26, column: 48, scope: !476, inlinedAt: !725)
!739 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !738, atomGroup: 1, atomRank: 2)
!740 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !738, atomGroup: 1, atomRank: 2)
!741 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !738, atomGroup: 1, atomRank: 2)
!742 = !DILocation(line: 58, column: 3, scope: !452)
!743 = !DILocation(line: 58, column: 3, scope: !451)
!744 = !DILocation(line: 59, column: 35, scope: !431)
!745 = !DILocation(line: 59, column: 69, scope: !431)
!746 = !DILocation(line: 59, column: 46, scope: !431)
!747 = !DILocation(line: 0, scope: !476, inlinedAt: !748)
!748 = distinct !DILocation(line: 59, column: 10, scope: !431)
!749 = !DILocation(line: 26, column: 63, scope: !476, inlinedAt: !748)
!750 = !DILocation(line: 0, scope: !238, inlinedAt: !751)
!751 = distinct !DILocation(line: 26, column: 52, scope: !476, inlinedAt: !748)
!752 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !751, atomGroup: 1, atomRank: 2)
!753 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !751, atomGroup: 1, atomRank: 2)
!754 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !751, atomGroup: 1, atomRank: 2)
!755 = !DILocation(line: 0, scope: !238, inlinedAt: !756)
!756 = distinct !DILocation(line: 26, column: 69, scope: !476, inlinedAt: !748)
!757 = !DILocation(line: 24, column: 53, scope: !238, inlinedAt: !756, atomGroup: 1, atomRank: 2)
!758 = !DILocation(line: 24, column: 62, scope: !238, inlinedAt: !756, atomGroup: 1, atomRank: 2)
!759 = !DILocation(line: 24, column: 71, scope: !238, inlinedAt: !756, atomGroup: 1, atomRank: 2)
!760 = !DILocation(line: 0, scope: !255, inlinedAt: !761)
!761 = distinct !DILocation(line: 26, column: 48, scope: !476, inlinedAt: !748)
!762 = !DILocation(line: 23, column: 49, scope: !255, inlinedAt: !761, atomGroup: 1, atomRank: 2)
!763 = !DILocation(line: 23, column: 44, scope: !255, inlinedAt: !761, atomGroup: 1, atomRank: 1)
!764 = !{!765, !767}
!765 = distinct !{!765, !766, !"add: argument 0"}
!766 = distinct !{!766, !"add"}
!767 = distinct !{!767, !768, !"mix: argument 0"}
!768 = distinct !{!768, !"mix"}
!769 = !DILocation(line: 23, column: 44, scope: !255, inlinedAt: !761)
!770 = !DILocation(line: 23, column: 60, scope: !255, inlinedAt: !761, atomGroup: 1, atomRank: 2)
!771 = !DILocation(line: 23, column: 71, scope: !255, inlinedAt: !761, atomGroup: 1, atomRank: 2)
!772 = !DILocation(line: 60, column: 1, scope: !431)
!773 = !DILocation(line: 60, column: 1, scope: !431, atomGroup: 24, atomRank: 1)
