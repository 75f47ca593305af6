; ModuleID = '_src/trace.c'
source_filename = "_src/trace.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32"

%struct.Sphere = type { %struct.Vec, float, %struct.Vec, float }
%struct.Vec = type { float, float, float }
%struct.Stats = type { i32, i8 }
%struct.Camera = type { %struct.Vec, %struct.Vec, float }

@spheres = internal constant [4 x %struct.Sphere] [%struct.Sphere { %struct.Vec { float 0.000000e+00, float 1.000000e+00, float 0.000000e+00 }, float 1.000000e+00, %struct.Vec { float 0x3FECCCCCC0000000, float 0x3FECCCCCC0000000, float 0x3FEE666660000000 }, float 0x3FE6666660000000 }, %struct.Sphere { %struct.Vec { float 0xBFFE666660000000, float 0x3FE3333340000000, float 5.000000e-01 }, float 0x3FE3333340000000, %struct.Vec { float 0x3FECCCCCC0000000, float 0x3FC3333340000000, float 0x3FB99999A0000000 }, float 0x3FBEB851E0000000 }, %struct.Sphere { %struct.Vec { float 0x3FFB333340000000, float 5.000000e-01, float 0x3FECCCCCC0000000 }, float 5.000000e-01, %struct.Vec { float 0x3FB99999A0000000, float 0x3FD6666660000000, float 0x3FECCCCCC0000000 }, float 0x3FBEB851E0000000 }, %struct.Sphere { %struct.Vec { float 5.000000e-01, float 0x3FD6666660000000, float 0xBFFE666660000000 }, float 0x3FD6666660000000, %struct.Vec { float 0x3FEE666660000000, float 0x3FE6666660000000, float 0x3FB99999A0000000 }, float 0x3FD3333340000000 }], align 16, !dbg !0

; Function Attrs: nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define hidden void @render(ptr dead_on_unwind noalias writable sret(%struct.Stats) align 4 captures(none) initializes((0, 8)) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2, i32 noundef %3, ptr noundef readonly byval(%struct.Camera) align 4 captures(none) %4) local_unnamed_addr #0 !dbg !47 {
  %6 = alloca %struct.Vec, align 4, !DIAssignID !82
    #dbg_assign(i1 poison, !81, !DIExpression(), !82, ptr %6, !DIExpression(), !83)
  %7 = alloca %struct.Vec, align 4
    #dbg_value(ptr %1, !64, !DIExpression(), !84)
    #dbg_value(i32 %2, !65, !DIExpression(), !84)
    #dbg_value(i32 %3, !66, !DIExpression(), !84)
    #dbg_declare(ptr %4, !67, !DIExpression(), !85)
    #dbg_declare(ptr %0, !68, !DIExpression(), !86)
  store i64 0, ptr %0, align 4, !dbg !87
  %8 = getelementptr inbounds nuw i8, ptr %4, i32 12, !dbg !88
  %9 = load float, ptr %4, align 4, !dbg !89
    #dbg_value(float %9, !102, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !104)
  %10 = getelementptr inbounds nuw i8, ptr %4, i32 4, !dbg !89
  %11 = load float, ptr %10, align 4, !dbg !89
    #dbg_value(float %11, !102, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !104)
  %12 = getelementptr inbounds nuw i8, ptr %4, i32 8, !dbg !89
  %13 = load float, ptr %12, align 4, !dbg !89
    #dbg_value(float %13, !102, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !104)
  %14 = load float, ptr %8, align 4, !dbg !89
    #dbg_value(float %14, !101, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !104)
  %15 = getelementptr inbounds nuw i8, ptr %4, i32 16, !dbg !89
  %16 = load float, ptr %15, align 4, !dbg !89
    #dbg_value(float %16, !101, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !104)
  %17 = getelementptr inbounds nuw i8, ptr %4, i32 20, !dbg !89
  %18 = load float, ptr %17, align 4, !dbg !89
    #dbg_value(float %18, !101, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !104)
    #dbg_value(float %9, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !105)
    #dbg_value(float %11, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !105)
    #dbg_value(float %13, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !105)
    #dbg_value(float -1.000000e+00, !95, !DIExpression(), !105)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !110)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !110)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !110)
    #dbg_value(float %14, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !110)
    #dbg_value(float %16, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !110)
    #dbg_value(float %18, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !110)
  %19 = fsub float %14, %9, !dbg !112
  %20 = fsub float %16, %11, !dbg !113
  %21 = fsub float %18, %13, !dbg !114
    #dbg_value(float %19, !115, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !120)
    #dbg_value(float %19, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !128)
    #dbg_value(float %19, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !128)
    #dbg_value(float %20, !115, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !120)
    #dbg_value(float %20, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !128)
    #dbg_value(float %20, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !128)
    #dbg_value(float %21, !115, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !120)
    #dbg_value(float %21, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !128)
    #dbg_value(float %21, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !128)
  %22 = fmul float %20, %20, !dbg !130
  %23 = tail call float @llvm.fmuladd.f32(float %19, float %19, float %22), !dbg !131
  %24 = tail call float @llvm.fmuladd.f32(float %21, float %21, float %23), !dbg !132
  %25 = tail call float @llvm.sqrt.f32(float %24), !dbg !133
  %26 = fdiv float 1.000000e+00, %25, !dbg !134
    #dbg_value(float %19, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !135)
    #dbg_value(float %20, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !135)
    #dbg_value(float %21, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !135)
    #dbg_value(float %26, !95, !DIExpression(), !135)
  %27 = fmul float %19, %26, !dbg !137
    #dbg_value(float %27, !69, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !84)
  %28 = fmul float %20, %26, !dbg !138
    #dbg_value(float %28, !69, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !84)
  %29 = fmul float %21, %26, !dbg !139
    #dbg_value(float %29, !69, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !84)
    #dbg_value(float 0.000000e+00, !140, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !144)
    #dbg_value(float 1.000000e+00, !140, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !144)
    #dbg_value(float 0.000000e+00, !140, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !144)
    #dbg_value(float %27, !143, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !144)
    #dbg_value(float %28, !143, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !144)
    #dbg_value(float %29, !143, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !144)
  %30 = fneg float %29, !dbg !146
  %31 = tail call float @llvm.fmuladd.f32(float %28, float 0.000000e+00, float %30), !dbg !147
  %32 = fmul float %27, -0.000000e+00, !dbg !148
  %33 = tail call float @llvm.fmuladd.f32(float %29, float 0.000000e+00, float %32), !dbg !149
  %34 = fmul float %28, 0.000000e+00, !dbg !150
  %35 = fsub float %27, %34, !dbg !151
    #dbg_value(float %31, !115, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !152)
    #dbg_value(float %31, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !154)
    #dbg_value(float %31, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !154)
    #dbg_value(float %33, !115, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !152)
    #dbg_value(float %33, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !154)
    #dbg_value(float %33, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !154)
    #dbg_value(float %35, !115, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !152)
    #dbg_value(float %35, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !154)
    #dbg_value(float %35, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !154)
  %36 = fmul float %33, %33, !dbg !156
  %37 = tail call float @llvm.fmuladd.f32(float %31, float %31, float %36), !dbg !157
  %38 = tail call float @llvm.fmuladd.f32(float %35, float %35, float %37), !dbg !158
  %39 = tail call float @llvm.sqrt.f32(float %38), !dbg !159
  %40 = fdiv float 1.000000e+00, %39, !dbg !160
    #dbg_value(float %31, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !161)
    #dbg_value(float %33, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !161)
    #dbg_value(float %35, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !161)
    #dbg_value(float %40, !95, !DIExpression(), !161)
  %41 = fmul float %31, %40, !dbg !163
    #dbg_value(float %41, !70, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !84)
  %42 = fmul float %33, %40, !dbg !164
    #dbg_value(float %42, !70, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !84)
  %43 = fmul float %35, %40, !dbg !165
    #dbg_value(float %43, !70, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !84)
    #dbg_value(float %41, !140, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !166)
    #dbg_value(float %42, !140, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !166)
    #dbg_value(float %43, !140, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !166)
    #dbg_value(float %27, !143, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !166)
    #dbg_value(float %28, !143, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !166)
    #dbg_value(float %29, !143, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !166)
  %44 = fneg float %42, !dbg !168
  %45 = fmul float %29, %44, !dbg !168
  %46 = tail call float @llvm.fmuladd.f32(float %28, float %43, float %45), !dbg !169
    #dbg_value(float %46, !71, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !84)
  %47 = fneg float %43, !dbg !170
  %48 = fmul float %27, %47, !dbg !170
  %49 = tail call float @llvm.fmuladd.f32(float %29, float %41, float %48), !dbg !171
    #dbg_value(float %49, !71, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !84)
  %50 = fneg float %41, !dbg !172
  %51 = fmul float %28, %50, !dbg !172
  %52 = tail call float @llvm.fmuladd.f32(float %27, float %42, float %51), !dbg !173
    #dbg_value(float %52, !71, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !84)
    #dbg_value(i32 0, !72, !DIExpression(), !174)
  %53 = icmp sgt i32 %3, 0, !dbg !175
  br i1 %53, label %54, label %74, !dbg !176

54:                                               ; preds = %5
  %55 = icmp sgt i32 %2, 0
  %56 = sitofp i32 %2 to float
  %57 = fmul float %56, 5.000000e-01
  %58 = uitofp nneg i32 %3 to float
  %59 = fmul float %58, 5.000000e-01
  %60 = getelementptr inbounds nuw i8, ptr %4, i32 24
  %61 = getelementptr inbounds nuw i8, ptr %7, i32 4
  %62 = getelementptr inbounds nuw i8, ptr %7, i32 8
  %63 = getelementptr inbounds nuw i8, ptr %6, i32 4
  %64 = getelementptr inbounds nuw i8, ptr %6, i32 8
  br label %65, !dbg !176

65:                                               ; preds = %54, %75
  %66 = phi i32 [ 0, %54 ], [ %77, %75 ]
  %67 = phi ptr [ %1, %54 ], [ %76, %75 ]
    #dbg_value(i32 %66, !72, !DIExpression(), !174)
    #dbg_value(i32 0, !74, !DIExpression(), !177)
    #dbg_value(ptr %67, !64, !DIExpression(), !84)
  br i1 %55, label %68, label %75, !dbg !178

68:                                               ; preds = %65
  %69 = uitofp nneg i32 %66 to float
  %70 = fsub float %69, %59
  %71 = fmul float %46, %70
  %72 = fmul float %49, %70
  %73 = fmul float %52, %70
  br label %79, !dbg !178

74:                                               ; preds = %75, %5
  ret void, !dbg !179

75:                                               ; preds = %79, %65
  %76 = phi ptr [ %67, %65 ], [ %127, %79 ]
  %77 = add nuw nsw i32 %66, 1, !dbg !180
    #dbg_value(i32 %77, !72, !DIExpression(), !174)
    #dbg_value(ptr %76, !64, !DIExpression(), !84)
  %78 = icmp eq i32 %77, %3, !dbg !181
  br i1 %78, label %74, label %65, !dbg !182, !llvm.loop !183

79:                                               ; preds = %68, %79
  %80 = phi i32 [ 0, %68 ], [ %128, %79 ]
  %81 = phi ptr [ %67, %68 ], [ %127, %79 ]
    #dbg_value(i32 %80, !74, !DIExpression(), !177)
    #dbg_value(ptr %81, !64, !DIExpression(), !84)
  %82 = uitofp nneg i32 %80 to float, !dbg !188
  %83 = fsub float %82, %57, !dbg !189
    #dbg_value(float %41, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !190)
    #dbg_value(float %42, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !190)
    #dbg_value(float %43, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !190)
    #dbg_value(float %83, !95, !DIExpression(), !190)
  %84 = fmul float %41, %83, !dbg !192
  %85 = fmul float %42, %83, !dbg !193
  %86 = fmul float %43, %83, !dbg !194
    #dbg_value(float %46, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !195)
    #dbg_value(float %49, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !195)
    #dbg_value(float %52, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !195)
    #dbg_value(float %70, !95, !DIExpression(), !195)
    #dbg_value(float %71, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !197)
    #dbg_value(float %72, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !197)
    #dbg_value(float %73, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !197)
    #dbg_value(float %84, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !197)
    #dbg_value(float %85, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !197)
    #dbg_value(float %86, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !197)
  %87 = fadd float %71, %84, !dbg !199
    #dbg_value(float %87, !78, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !83)
  %88 = fadd float %72, %85, !dbg !200
    #dbg_value(float %88, !78, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !83)
  %89 = fadd float %73, %86, !dbg !201
    #dbg_value(float %89, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !83)
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #3, !dbg !202
  %90 = load float, ptr %60, align 4, !dbg !203, !tbaa !204
  %91 = fmul float %90, %58, !dbg !208
    #dbg_value(float %27, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !209)
    #dbg_value(float %28, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !209)
    #dbg_value(float %29, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !209)
    #dbg_value(float %91, !95, !DIExpression(), !209)
  %92 = fmul float %27, %91, !dbg !211
  %93 = fmul float %28, %91, !dbg !212
  %94 = fmul float %29, %91, !dbg !213
    #dbg_value(float %87, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !214)
    #dbg_value(float %88, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !214)
    #dbg_value(float %89, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !214)
    #dbg_value(float %92, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !214)
    #dbg_value(float %93, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !214)
    #dbg_value(float %94, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !214)
  %95 = fadd float %87, %92, !dbg !216
  %96 = fadd float %88, %93, !dbg !217
  %97 = fadd float %89, %94, !dbg !218
    #dbg_value(float %95, !115, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !219)
    #dbg_value(float %95, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !221)
    #dbg_value(float %95, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !221)
    #dbg_value(float %96, !115, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !219)
    #dbg_value(float %96, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !221)
    #dbg_value(float %96, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !221)
    #dbg_value(float %97, !115, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !219)
    #dbg_value(float %97, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !221)
    #dbg_value(float %97, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !221)
  %98 = fmul float %96, %96, !dbg !223
  %99 = tail call float @llvm.fmuladd.f32(float %95, float %95, float %98), !dbg !224
  %100 = tail call float @llvm.fmuladd.f32(float %97, float %97, float %99), !dbg !225
  %101 = tail call float @llvm.sqrt.f32(float %100), !dbg !226
  %102 = fdiv float 1.000000e+00, %101, !dbg !227
    #dbg_value(float %95, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !228)
    #dbg_value(float %96, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !228)
    #dbg_value(float %97, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !228)
    #dbg_value(float %102, !95, !DIExpression(), !228)
  %103 = fmul float %95, %102, !dbg !230
  store float %103, ptr %7, align 4, !dbg !231, !tbaa !232, !alias.scope !233
  %104 = fmul float %96, %102, !dbg !238
  store float %104, ptr %61, align 4, !dbg !231, !tbaa !239, !alias.scope !233
  %105 = fmul float %97, %102, !dbg !240
  store float %105, ptr %62, align 4, !dbg !231, !tbaa !241, !alias.scope !233
  call fastcc void @trace(ptr dead_on_unwind writable sret(%struct.Vec) align 4 %6, ptr noundef nonnull byval(%struct.Vec) align 4 %4, ptr noundef nonnull byval(%struct.Vec) align 4 %7, i32 noundef 0, ptr noundef nonnull %0), !dbg !242
  %106 = load float, ptr %6, align 4, !dbg !243, !tbaa !232
    #dbg_value(float %106, !244, !DIExpression(), !249)
  %107 = fcmp olt float %106, 1.000000e+00, !dbg !251
  %108 = tail call float @llvm.sqrt.f32(float %106), !dbg !252
  %109 = fmul float %108, 2.550000e+02, !dbg !252
  %110 = select i1 %107, float %109, float 2.550000e+02, !dbg !252
  %111 = fptoui float %110 to i8, !dbg !253
  %112 = getelementptr inbounds nuw i8, ptr %81, i32 1, !dbg !254
    #dbg_value(ptr %112, !64, !DIExpression(), !84)
  store i8 %111, ptr %81, align 1, !dbg !255, !tbaa !256
  %113 = load float, ptr %63, align 4, !dbg !257, !tbaa !239
    #dbg_value(float %113, !244, !DIExpression(), !258)
  %114 = fcmp olt float %113, 1.000000e+00, !dbg !260
  %115 = tail call float @llvm.sqrt.f32(float %113), !dbg !261
  %116 = fmul float %115, 2.550000e+02, !dbg !261
  %117 = select i1 %114, float %116, float 2.550000e+02, !dbg !261
  %118 = fptoui float %117 to i8, !dbg !262
  %119 = getelementptr inbounds nuw i8, ptr %81, i32 2, !dbg !263
    #dbg_value(ptr %119, !64, !DIExpression(), !84)
  store i8 %118, ptr %112, align 1, !dbg !264, !tbaa !256
  %120 = load float, ptr %64, align 4, !dbg !265, !tbaa !241
    #dbg_value(float %120, !244, !DIExpression(), !266)
  %121 = fcmp olt float %120, 1.000000e+00, !dbg !268
  %122 = tail call float @llvm.sqrt.f32(float %120), !dbg !269
  %123 = fmul float %122, 2.550000e+02, !dbg !269
  %124 = select i1 %121, float %123, float 2.550000e+02, !dbg !269
  %125 = fptoui float %124 to i8, !dbg !270
  %126 = getelementptr inbounds nuw i8, ptr %81, i32 3, !dbg !271
    #dbg_value(ptr %126, !64, !DIExpression(), !84)
  store i8 %125, ptr %119, align 1, !dbg !272, !tbaa !256
  %127 = getelementptr inbounds nuw i8, ptr %81, i32 4, !dbg !273
    #dbg_value(ptr %127, !64, !DIExpression(), !84)
  store i8 -1, ptr %126, align 1, !dbg !274, !tbaa !256
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #3, !dbg !275
  %128 = add nuw nsw i32 %80, 1, !dbg !276
    #dbg_value(i32 %128, !74, !DIExpression(), !177)
  %129 = icmp eq i32 %128, %2, !dbg !277
  br i1 %129, label %75, label %79, !dbg !278, !llvm.loop !279
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal fastcc void @trace(ptr dead_on_unwind noalias nonnull writable writeonly sret(%struct.Vec) align 4 captures(none) %0, ptr noundef readonly byval(%struct.Vec) align 4 captures(none) %1, ptr noundef readonly byval(%struct.Vec) align 4 captures(none) %2, i32 noundef range(i32 0, 5) %3, ptr noundef captures(none) %4) unnamed_addr #0 !dbg !282 {
  %6 = alloca %struct.Vec, align 4, !DIAssignID !304
    #dbg_assign(i1 poison, !296, !DIExpression(), !304, ptr %6, !DIExpression(), !305)
  %7 = alloca %struct.Vec, align 4, !DIAssignID !306
    #dbg_assign(i1 poison, !301, !DIExpression(), !306, ptr %7, !DIExpression(), !307)
  %8 = alloca %struct.Vec, align 4
    #dbg_declare(ptr %1, !287, !DIExpression(), !308)
    #dbg_declare(ptr %2, !288, !DIExpression(), !309)
    #dbg_value(i32 %3, !289, !DIExpression(), !305)
    #dbg_value(ptr %4, !290, !DIExpression(), !305)
  %9 = load i32, ptr %4, align 4, !dbg !310, !tbaa !311
  %10 = add i32 %9, 1, !dbg !313
  store i32 %10, ptr %4, align 4, !dbg !314, !tbaa !311
  %11 = getelementptr inbounds nuw i8, ptr %4, i32 4, !dbg !315
  %12 = load i8, ptr %11, align 4, !dbg !315, !tbaa !317
  %13 = zext i8 %12 to i32, !dbg !318
  %14 = icmp samesign ugt i32 %3, %13, !dbg !319
  br i1 %14, label %15, label %17, !dbg !320

15:                                               ; preds = %5
  %16 = trunc nuw nsw i32 %3 to i8, !dbg !321
  store i8 %16, ptr %11, align 4, !dbg !322, !tbaa !317
  br label %17, !dbg !323

17:                                               ; preds = %15, %5
  %18 = getelementptr inbounds nuw i8, ptr %2, i32 4, !dbg !324
  %19 = load float, ptr %18, align 4, !dbg !324, !tbaa !239
  %20 = fcmp ogt float %19, 0.000000e+00, !dbg !325
  %21 = tail call float @llvm.sqrt.f32(float %19), !dbg !326
  %22 = select i1 %20, float %21, float 0.000000e+00, !dbg !326
    #dbg_value(float 0x3FC3333340000000, !327, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !334)
    #dbg_value(float 0x3FD6666660000000, !327, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !334)
    #dbg_value(float 0x3FEB333340000000, !327, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !334)
    #dbg_value(float 0x3FEB333340000000, !332, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !334)
    #dbg_value(float 0x3FECCCCCC0000000, !332, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !334)
    #dbg_value(float 1.000000e+00, !332, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !334)
    #dbg_value(float %22, !333, !DIExpression(), !334)
  %23 = fsub float 1.000000e+00, %22, !dbg !336
    #dbg_value(float 0x3FEB333340000000, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !337)
    #dbg_value(float 0x3FECCCCCC0000000, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !337)
    #dbg_value(float 1.000000e+00, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !337)
    #dbg_value(float %23, !95, !DIExpression(), !337)
  %24 = fmul float %23, 0x3FEB333340000000, !dbg !339
  %25 = fmul float %23, 0x3FECCCCCC0000000, !dbg !340
    #dbg_value(float 0x3FC3333340000000, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !341)
    #dbg_value(float 0x3FD6666660000000, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !341)
    #dbg_value(float 0x3FEB333340000000, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !341)
    #dbg_value(float %22, !95, !DIExpression(), !341)
  %26 = fmul float %22, 0x3FC3333340000000, !dbg !343
  %27 = fmul float %22, 0x3FD6666660000000, !dbg !344
  %28 = fmul float %22, 0x3FEB333340000000, !dbg !345
    #dbg_value(float %26, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !346)
    #dbg_value(float %27, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !346)
    #dbg_value(float %28, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !346)
    #dbg_value(float %24, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !346)
    #dbg_value(float %25, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !346)
    #dbg_value(float %23, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !346)
  %29 = fadd float %26, %24, !dbg !348
    #dbg_value(float %29, !291, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !305)
  %30 = fadd float %27, %25, !dbg !349
    #dbg_value(float %30, !291, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !305)
  %31 = fadd float %23, %28, !dbg !350
    #dbg_value(float %31, !291, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !305)
  %32 = fcmp olt float %19, 0.000000e+00, !dbg !351
  br i1 %32, label %33, label %38, !dbg !352

33:                                               ; preds = %17
  %34 = getelementptr inbounds nuw i8, ptr %1, i32 4, !dbg !353
  %35 = load float, ptr %34, align 4, !dbg !353, !tbaa !239
  %36 = fneg float %35, !dbg !354
  %37 = fdiv float %36, %19, !dbg !355
  br label %38, !dbg !356

38:                                               ; preds = %17, %33
  %39 = phi float [ %37, %33 ], [ 1.000000e+04, %17 ], !dbg !357
    #dbg_value(float %39, !292, !DIExpression(), !305)
    #dbg_value(float 1.000000e+04, !293, !DIExpression(), !305)
  %40 = load float, ptr %2, align 4, !dbg !358
    #dbg_value(float %40, !365, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !358)
    #dbg_value(float %40, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !377)
    #dbg_value(float %19, !365, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !358)
    #dbg_value(float %19, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !377)
  %41 = getelementptr inbounds nuw i8, ptr %2, i32 8, !dbg !358
  %42 = load float, ptr %41, align 4, !dbg !358
    #dbg_value(float %42, !365, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !358)
    #dbg_value(float %42, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !377)
  %43 = load float, ptr %1, align 4, !dbg !358
    #dbg_value(float %43, !364, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !358)
  %44 = getelementptr inbounds nuw i8, ptr %1, i32 4, !dbg !358
  %45 = load float, ptr %44, align 4, !dbg !358
    #dbg_value(float %45, !364, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !358)
  %46 = getelementptr inbounds nuw i8, ptr %1, i32 8, !dbg !358
  %47 = load float, ptr %46, align 4, !dbg !358
    #dbg_value(float %47, !364, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !358)
    #dbg_value(ptr poison, !366, !DIExpression(), !358)
    #dbg_value(ptr null, !367, !DIExpression(), !358)
    #dbg_value(ptr @spheres, !368, !DIExpression(), !379)
  br label %48, !dbg !380

48:                                               ; preds = %48, %38
  %49 = phi float [ %39, %38 ], [ %79, %48 ], !dbg !305
  %50 = phi ptr [ null, %38 ], [ %80, %48 ]
  %51 = phi i32 [ 0, %38 ], [ %81, %48 ]
    #dbg_value(float %49, !292, !DIExpression(), !305)
  %52 = getelementptr inbounds nuw i8, ptr @spheres, i32 %51, !dbg !381
    #dbg_value(ptr %50, !367, !DIExpression(), !358)
    #dbg_value(float %43, !102, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !384)
    #dbg_value(float %45, !102, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !384)
    #dbg_value(float %47, !102, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !384)
  %53 = load float, ptr %52, align 16, !dbg !381
    #dbg_value(float %53, !101, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !384)
  %54 = getelementptr inbounds nuw i8, ptr %52, i32 4, !dbg !381
  %55 = load float, ptr %54, align 4, !dbg !381
    #dbg_value(float %55, !101, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !384)
  %56 = getelementptr inbounds nuw i8, ptr %52, i32 8, !dbg !381
  %57 = load float, ptr %56, align 8, !dbg !381
    #dbg_value(float %57, !101, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !384)
    #dbg_value(float %43, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !385)
    #dbg_value(float %45, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !385)
    #dbg_value(float %47, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !385)
    #dbg_value(float -1.000000e+00, !95, !DIExpression(), !385)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !386)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !386)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !386)
    #dbg_value(float %53, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !386)
    #dbg_value(float %55, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !386)
    #dbg_value(float %57, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !386)
  %58 = fsub float %53, %43, !dbg !388
    #dbg_value(float %58, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !377)
    #dbg_value(float %58, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !389)
    #dbg_value(float %58, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !389)
    #dbg_value(float %58, !370, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !391)
  %59 = fsub float %55, %45, !dbg !392
    #dbg_value(float %59, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !377)
    #dbg_value(float %59, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !389)
    #dbg_value(float %59, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !389)
    #dbg_value(float %59, !370, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !391)
  %60 = fsub float %57, %47, !dbg !393
    #dbg_value(float %60, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !377)
    #dbg_value(float %60, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !389)
    #dbg_value(float %60, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !389)
    #dbg_value(float %60, !370, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !391)
  %61 = fmul float %19, %59, !dbg !394
  %62 = tail call float @llvm.fmuladd.f32(float %58, float %40, float %61), !dbg !395
  %63 = tail call float @llvm.fmuladd.f32(float %60, float %42, float %62), !dbg !396
    #dbg_value(float %63, !373, !DIExpression(), !391)
  %64 = getelementptr inbounds nuw i8, ptr %52, i32 12, !dbg !397
  %65 = load float, ptr %64, align 4, !dbg !397, !tbaa !398
  %66 = fmul float %59, %59, !dbg !400
  %67 = tail call float @llvm.fmuladd.f32(float %58, float %58, float %66), !dbg !401
  %68 = tail call float @llvm.fmuladd.f32(float %60, float %60, float %67), !dbg !402
  %69 = fneg float %68, !dbg !403
  %70 = tail call float @llvm.fmuladd.f32(float %65, float %65, float %69), !dbg !403
  %71 = tail call float @llvm.fmuladd.f32(float %63, float %63, float %70), !dbg !404
    #dbg_value(float %71, !374, !DIExpression(), !391)
  %72 = fcmp olt float %71, 0.000000e+00, !dbg !405
  %73 = tail call float @llvm.sqrt.f32(float %71), !dbg !406
  %74 = fsub float %63, %73, !dbg !406
  %75 = select i1 %72, float 1.000000e+04, float %74, !dbg !406
    #dbg_value(float %75, !375, !DIExpression(), !391)
  %76 = fcmp ogt float %75, 0x3F50624DE0000000, !dbg !407
  %77 = fcmp olt float %75, %49
  %78 = select i1 %76, i1 %77, i1 false, !dbg !409
  %79 = select i1 %78, float %75, float %49, !dbg !409
  %80 = select i1 %78, ptr %52, ptr %50, !dbg !409
    #dbg_value(float %79, !292, !DIExpression(), !305)
    #dbg_value(ptr %80, !367, !DIExpression(), !358)
  %81 = add nuw nsw i32 %51, 32, !dbg !410
    #dbg_value(!DIArgList(ptr @spheres, i32 %81), !368, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !379)
  %82 = icmp samesign ult i32 %51, 96, !dbg !411
  br i1 %82, label %48, label %83, !dbg !412, !llvm.loop !413

83:                                               ; preds = %48
    #dbg_value(ptr %80, !294, !DIExpression(), !305)
  %84 = fcmp ult float %79, 1.000000e+04, !dbg !416
  br i1 %84, label %88, label %85, !dbg !418

85:                                               ; preds = %83
  store float %29, ptr %0, align 4, !dbg !419, !tbaa !420
  %86 = getelementptr inbounds nuw i8, ptr %0, i32 4, !dbg !419
  store float %30, ptr %86, align 4, !dbg !419, !tbaa !420
  %87 = getelementptr inbounds nuw i8, ptr %0, i32 8, !dbg !419
  store float %31, ptr %87, align 4, !dbg !419, !tbaa !420
  br label %239, !dbg !421

88:                                               ; preds = %83
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #3, !dbg !422
    #dbg_value(float %40, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !423)
    #dbg_value(float %19, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !423)
    #dbg_value(float %42, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !423)
    #dbg_value(float %79, !95, !DIExpression(), !423)
  %89 = fmul float %40, %79, !dbg !425
  %90 = fmul float %19, %79, !dbg !426
  %91 = fmul float %42, %79, !dbg !427
    #dbg_value(float %89, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !428)
    #dbg_value(float %90, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !428)
    #dbg_value(float %91, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !428)
    #dbg_value(float %43, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !428)
    #dbg_value(float %45, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !428)
    #dbg_value(float %47, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !428)
  %92 = fadd float %43, %89, !dbg !430
  store float %92, ptr %6, align 4, !dbg !431, !tbaa !232, !alias.scope !432, !DIAssignID !435
    #dbg_assign(float %92, !296, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !435, ptr %6, !DIExpression(), !305)
  %93 = getelementptr inbounds nuw i8, ptr %6, i32 4, !dbg !436
  %94 = fadd float %45, %90, !dbg !437
  store float %94, ptr %93, align 4, !dbg !431, !tbaa !239, !alias.scope !432, !DIAssignID !438
    #dbg_assign(float %94, !296, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !438, ptr %93, !DIExpression(), !305)
  %95 = getelementptr inbounds nuw i8, ptr %6, i32 8, !dbg !436
  %96 = fadd float %47, %91, !dbg !439
  store float %96, ptr %95, align 4, !dbg !431, !tbaa !241, !alias.scope !432, !DIAssignID !440
    #dbg_assign(float %96, !296, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !440, ptr %95, !DIExpression(), !305)
  %97 = icmp eq ptr %80, null, !dbg !441
  br i1 %97, label %115, label %98, !dbg !442

98:                                               ; preds = %88
  %99 = load float, ptr %80, align 4, !dbg !443
    #dbg_value(float %99, !102, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !446)
  %100 = getelementptr inbounds nuw i8, ptr %80, i32 4, !dbg !443
  %101 = load float, ptr %100, align 4, !dbg !443
    #dbg_value(float %101, !102, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !446)
  %102 = getelementptr inbounds nuw i8, ptr %80, i32 8, !dbg !443
  %103 = load float, ptr %102, align 4, !dbg !443
    #dbg_value(float %103, !102, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !446)
    #dbg_value(float %92, !101, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !446)
    #dbg_value(float %94, !101, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !446)
    #dbg_value(float %96, !101, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !446)
    #dbg_value(float %99, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !447)
    #dbg_value(float %101, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !447)
    #dbg_value(float %103, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !447)
    #dbg_value(float -1.000000e+00, !95, !DIExpression(), !447)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !448)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !448)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !448)
    #dbg_value(float %92, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !448)
    #dbg_value(float %94, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !448)
    #dbg_value(float %96, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !448)
  %104 = fsub float %92, %99, !dbg !450
  %105 = fsub float %94, %101, !dbg !451
  %106 = fsub float %96, %103, !dbg !452
    #dbg_value(float %104, !115, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !453)
    #dbg_value(float %104, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !455)
    #dbg_value(float %104, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !455)
    #dbg_value(float %105, !115, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !453)
    #dbg_value(float %105, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !455)
    #dbg_value(float %105, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !455)
    #dbg_value(float %106, !115, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !453)
    #dbg_value(float %106, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !455)
    #dbg_value(float %106, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !455)
  %107 = fmul float %105, %105, !dbg !457
  %108 = tail call float @llvm.fmuladd.f32(float %104, float %104, float %107), !dbg !458
  %109 = tail call float @llvm.fmuladd.f32(float %106, float %106, float %108), !dbg !459
  %110 = tail call float @llvm.sqrt.f32(float %109), !dbg !460
  %111 = fdiv float 1.000000e+00, %110, !dbg !461
    #dbg_value(float %104, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !462)
    #dbg_value(float %105, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !462)
    #dbg_value(float %106, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !462)
    #dbg_value(float %111, !95, !DIExpression(), !462)
  %112 = fmul float %104, %111, !dbg !464
    #dbg_value(float %112, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !465)
    #dbg_value(float %112, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !467)
    #dbg_value(float %112, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !469)
    #dbg_value(float %112, !297, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !305)
  %113 = fmul float %105, %111, !dbg !471
    #dbg_value(float %113, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !465)
    #dbg_value(float %113, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !467)
    #dbg_value(float %113, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !469)
    #dbg_value(float %113, !297, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !305)
  %114 = fmul float %106, %111, !dbg !472
    #dbg_value(float %114, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !465)
    #dbg_value(float %114, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !467)
    #dbg_value(float %114, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !469)
    #dbg_value(float %114, !297, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !305)
  br label %115, !dbg !473

115:                                              ; preds = %88, %98
  %116 = phi float [ %112, %98 ], [ 0.000000e+00, %88 ], !dbg !474
  %117 = phi float [ %113, %98 ], [ 1.000000e+00, %88 ], !dbg !475
  %118 = phi float [ %114, %98 ], [ 0.000000e+00, %88 ], !dbg !476
    #dbg_value(float %118, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !469)
    #dbg_value(float %118, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !465)
    #dbg_value(float %118, !297, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !305)
    #dbg_value(float %117, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !469)
    #dbg_value(float %117, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !465)
    #dbg_value(float %117, !297, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !305)
    #dbg_value(float %116, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !469)
    #dbg_value(float %116, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !465)
    #dbg_value(float %116, !297, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !305)
  %119 = tail call float @llvm.floor.f32(float %92), !dbg !477
  %120 = tail call float @llvm.floor.f32(float %96), !dbg !478
  %121 = fadd float %119, %120, !dbg !479
  %122 = fptosi float %121 to i32, !dbg !480
  %123 = and i32 %122, 1, !dbg !481
  %124 = icmp eq i32 %123, 0, !dbg !480
  %125 = select i1 %124, float 0x3FC99999A0000000, float 7.500000e-01, !dbg !482
    #dbg_value(float %125, !298, !DIExpression(), !305)
    #dbg_declare(ptr poison, !127, !DIExpression(), !483)
  %126 = fmul float %117, 0x3FE99999A0000000, !dbg !484
  %127 = tail call float @llvm.fmuladd.f32(float %116, float 0x3FDEB851E0000000, float %126), !dbg !485
  %128 = tail call float @llvm.fmuladd.f32(float %118, float 0x3FD70A3D80000000, float %127), !dbg !486
  %129 = fcmp olt float %128, 0.000000e+00, !dbg !487
  br i1 %129, label %169, label %130, !dbg !488

130:                                              ; preds = %115, %130
  %131 = phi float [ %161, %130 ], [ 1.000000e+04, %115 ], !dbg !305
  %132 = phi ptr [ %162, %130 ], [ null, %115 ]
  %133 = phi i32 [ %163, %130 ], [ 0, %115 ]
    #dbg_value(float %131, !293, !DIExpression(), !305)
  %134 = getelementptr inbounds nuw i8, ptr @spheres, i32 %133, !dbg !489
    #dbg_value(ptr %132, !367, !DIExpression(), !493)
    #dbg_value(float %92, !102, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !494)
    #dbg_value(float %94, !102, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !494)
    #dbg_value(float %96, !102, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !494)
  %135 = load float, ptr %134, align 16, !dbg !489
    #dbg_value(float %135, !101, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !494)
  %136 = getelementptr inbounds nuw i8, ptr %134, i32 4, !dbg !489
  %137 = load float, ptr %136, align 4, !dbg !489
    #dbg_value(float %137, !101, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !494)
  %138 = getelementptr inbounds nuw i8, ptr %134, i32 8, !dbg !489
  %139 = load float, ptr %138, align 8, !dbg !489
    #dbg_value(float %139, !101, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !494)
    #dbg_value(float %92, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !495)
    #dbg_value(float %94, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !495)
    #dbg_value(float %96, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !495)
    #dbg_value(float -1.000000e+00, !95, !DIExpression(), !495)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !496)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !496)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !496)
    #dbg_value(float %135, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !496)
    #dbg_value(float %137, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !496)
    #dbg_value(float %139, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !496)
  %140 = fsub float %135, %92, !dbg !498
    #dbg_value(float %140, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !499)
    #dbg_value(float %140, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !501)
    #dbg_value(float %140, !127, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !501)
    #dbg_value(float %140, !370, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !503)
  %141 = fsub float %137, %94, !dbg !504
    #dbg_value(float %141, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !499)
    #dbg_value(float %141, !122, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !501)
    #dbg_value(float %141, !127, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !501)
    #dbg_value(float %141, !370, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !503)
  %142 = fsub float %139, %96, !dbg !505
    #dbg_value(float %142, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !499)
    #dbg_value(float %142, !122, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !501)
    #dbg_value(float %142, !127, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !501)
    #dbg_value(float %142, !370, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !503)
  %143 = fmul float %141, 0x3FE99999A0000000, !dbg !506
  %144 = tail call float @llvm.fmuladd.f32(float %140, float 0x3FDEB851E0000000, float %143), !dbg !507
  %145 = tail call float @llvm.fmuladd.f32(float %142, float 0x3FD70A3D80000000, float %144), !dbg !508
    #dbg_value(float %145, !373, !DIExpression(), !503)
  %146 = getelementptr inbounds nuw i8, ptr %134, i32 12, !dbg !509
  %147 = load float, ptr %146, align 4, !dbg !509, !tbaa !398
  %148 = fmul float %141, %141, !dbg !510
  %149 = tail call float @llvm.fmuladd.f32(float %140, float %140, float %148), !dbg !511
  %150 = tail call float @llvm.fmuladd.f32(float %142, float %142, float %149), !dbg !512
  %151 = fneg float %150, !dbg !513
  %152 = tail call float @llvm.fmuladd.f32(float %147, float %147, float %151), !dbg !513
  %153 = tail call float @llvm.fmuladd.f32(float %145, float %145, float %152), !dbg !514
    #dbg_value(float %153, !374, !DIExpression(), !503)
  %154 = fcmp olt float %153, 0.000000e+00, !dbg !515
  %155 = tail call float @llvm.sqrt.f32(float %153), !dbg !516
  %156 = fsub float %145, %155, !dbg !516
  %157 = select i1 %154, float 1.000000e+04, float %156, !dbg !516
    #dbg_value(float %157, !375, !DIExpression(), !503)
  %158 = fcmp ogt float %157, 0x3F50624DE0000000, !dbg !517
  %159 = fcmp olt float %157, %131
  %160 = select i1 %158, i1 %159, i1 false, !dbg !518
  %161 = select i1 %160, float %157, float %131, !dbg !518
  %162 = select i1 %160, ptr %134, ptr %132, !dbg !518
    #dbg_value(float %161, !293, !DIExpression(), !305)
    #dbg_value(ptr %162, !367, !DIExpression(), !493)
  %163 = add nuw nsw i32 %133, 32, !dbg !519
    #dbg_value(!DIArgList(ptr @spheres, i32 %163), !368, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !520)
  %164 = icmp samesign ult i32 %133, 96, !dbg !521
  br i1 %164, label %130, label %165, !dbg !522, !llvm.loop !523

165:                                              ; preds = %130
  %166 = icmp eq ptr %162, null, !dbg !526
  %167 = tail call float @llvm.fmuladd.f32(float %128, float 0x3FEB333340000000, float 0x3FC3333340000000)
  %168 = select i1 %166, float %167, float 0x3FC3333340000000, !dbg !527
  br label %169, !dbg !527

169:                                              ; preds = %165, %115
  %170 = phi float [ 0x3FC3333340000000, %115 ], [ %168, %165 ], !dbg !528
    #dbg_value(float %170, !299, !DIExpression(), !305)
  br i1 %97, label %178, label %171, !dbg !529

171:                                              ; preds = %169
  %172 = getelementptr inbounds nuw i8, ptr %80, i32 16, !dbg !530
  %173 = load float, ptr %172, align 4, !dbg !531, !tbaa !420
  %174 = getelementptr inbounds nuw i8, ptr %80, i32 20, !dbg !531
  %175 = load float, ptr %174, align 4, !dbg !531, !tbaa !420
  %176 = getelementptr inbounds nuw i8, ptr %80, i32 24, !dbg !531
  %177 = load float, ptr %176, align 4, !dbg !531, !tbaa !420
  br label %178, !dbg !532

178:                                              ; preds = %169, %171
  %179 = phi float [ %177, %171 ], [ %125, %169 ], !dbg !533
  %180 = phi float [ %175, %171 ], [ %125, %169 ], !dbg !533
  %181 = phi float [ %173, %171 ], [ %125, %169 ], !dbg !533
    #dbg_value(float %181, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !534)
    #dbg_value(float %180, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !534)
    #dbg_value(float %179, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !534)
    #dbg_value(float %170, !95, !DIExpression(), !534)
  %182 = fmul float %170, %181, !dbg !536
    #dbg_value(float %182, !300, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !305)
  %183 = fmul float %170, %180, !dbg !537
    #dbg_value(float %183, !300, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !305)
  %184 = fmul float %170, %179, !dbg !538
    #dbg_value(float %184, !300, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !305)
  %185 = icmp samesign ult i32 %3, 4, !dbg !539
  br i1 %185, label %186, label %220, !dbg !540

186:                                              ; preds = %178
  call void @llvm.lifetime.start.p0(ptr nonnull %7) #3, !dbg !541
    #dbg_declare(ptr %2, !122, !DIExpression(), !542)
  %187 = fmul float %19, %117, !dbg !543
  %188 = tail call float @llvm.fmuladd.f32(float %40, float %116, float %187), !dbg !544
  %189 = tail call float @llvm.fmuladd.f32(float %42, float %118, float %188), !dbg !545
  %190 = fmul float %189, 2.000000e+00, !dbg !546
    #dbg_value(float %116, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !547)
    #dbg_value(float %117, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !547)
    #dbg_value(float %118, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !547)
    #dbg_value(float %190, !95, !DIExpression(), !547)
  %191 = fmul float %116, %190, !dbg !549
  %192 = fmul float %117, %190, !dbg !550
  %193 = fmul float %118, %190, !dbg !551
    #dbg_value(float %191, !102, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !552)
    #dbg_value(float %192, !102, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !552)
    #dbg_value(float %193, !102, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !552)
    #dbg_value(float %40, !101, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !552)
    #dbg_value(float %19, !101, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !552)
    #dbg_value(float %42, !101, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !552)
    #dbg_value(float %191, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !554)
    #dbg_value(float %192, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !554)
    #dbg_value(float %193, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !554)
    #dbg_value(float -1.000000e+00, !95, !DIExpression(), !554)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !556)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !556)
    #dbg_value(float poison, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !556)
    #dbg_value(float %40, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !556)
    #dbg_value(float %19, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !556)
    #dbg_value(float %42, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !556)
  %194 = fsub float %40, %191, !dbg !558
  store float %194, ptr %7, align 4, !dbg !559, !tbaa !232, !alias.scope !560, !DIAssignID !565
    #dbg_assign(float %194, !301, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !565, ptr %7, !DIExpression(), !307)
  %195 = getelementptr inbounds nuw i8, ptr %7, i32 4, !dbg !566
  %196 = fsub float %19, %192, !dbg !567
  store float %196, ptr %195, align 4, !dbg !559, !tbaa !239, !alias.scope !560, !DIAssignID !568
    #dbg_assign(float %196, !301, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !568, ptr %195, !DIExpression(), !307)
  %197 = getelementptr inbounds nuw i8, ptr %7, i32 8, !dbg !566
  %198 = fsub float %42, %193, !dbg !569
  store float %198, ptr %197, align 4, !dbg !559, !tbaa !241, !alias.scope !560, !DIAssignID !570
    #dbg_assign(float %198, !301, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !570, ptr %197, !DIExpression(), !307)
  %199 = add nuw nsw i32 %3, 1, !dbg !571
  call fastcc void @trace(ptr dead_on_unwind writable sret(%struct.Vec) align 4 %8, ptr noundef nonnull byval(%struct.Vec) align 4 %6, ptr noundef nonnull byval(%struct.Vec) align 4 %7, i32 noundef %199, ptr noundef nonnull %4), !dbg !572
  br i1 %97, label %203, label %200, !dbg !573

200:                                              ; preds = %186
  %201 = getelementptr inbounds nuw i8, ptr %80, i32 28, !dbg !574
  %202 = load float, ptr %201, align 4, !dbg !574, !tbaa !575
  br label %203, !dbg !576

203:                                              ; preds = %186, %200
  %204 = phi float [ %202, %200 ], [ 0x3FB99999A0000000, %186 ], !dbg !576
  %205 = load float, ptr %8, align 4, !dbg !577
    #dbg_value(float %205, !327, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !579)
  %206 = getelementptr inbounds nuw i8, ptr %8, i32 4, !dbg !577
  %207 = load float, ptr %206, align 4, !dbg !577
    #dbg_value(float %207, !327, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !579)
  %208 = getelementptr inbounds nuw i8, ptr %8, i32 8, !dbg !577
  %209 = load float, ptr %208, align 4, !dbg !577
    #dbg_value(float %209, !327, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !579)
    #dbg_value(float %182, !332, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !579)
    #dbg_value(float %183, !332, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !579)
    #dbg_value(float %184, !332, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !579)
    #dbg_value(float %204, !333, !DIExpression(), !579)
  %210 = fsub float 1.000000e+00, %204, !dbg !577
    #dbg_value(float %182, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !580)
    #dbg_value(float %183, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !580)
    #dbg_value(float %184, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !580)
    #dbg_value(float %210, !95, !DIExpression(), !580)
  %211 = fmul float %182, %210, !dbg !582
  %212 = fmul float %183, %210, !dbg !583
  %213 = fmul float %184, %210, !dbg !584
    #dbg_value(float %205, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !585)
    #dbg_value(float %207, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !585)
    #dbg_value(float %209, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !585)
    #dbg_value(float %204, !95, !DIExpression(), !585)
  %214 = fmul float %204, %205, !dbg !587
  %215 = fmul float %204, %207, !dbg !588
  %216 = fmul float %204, %209, !dbg !589
    #dbg_value(float %214, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !590)
    #dbg_value(float %215, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !590)
    #dbg_value(float %216, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !590)
    #dbg_value(float %211, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !590)
    #dbg_value(float %212, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !590)
    #dbg_value(float %213, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !590)
  %217 = fadd float %211, %214, !dbg !592
  %218 = fadd float %212, %215, !dbg !593
  %219 = fadd float %213, %216, !dbg !594
    #dbg_value(float %217, !300, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !305)
    #dbg_value(float %218, !300, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !305)
    #dbg_value(float %219, !300, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !305)
  call void @llvm.lifetime.end.p0(ptr nonnull %7) #3, !dbg !595
  br label %220, !dbg !596

220:                                              ; preds = %203, %178
  %221 = phi float [ %218, %203 ], [ %183, %178 ], !dbg !305
  %222 = phi float [ %217, %203 ], [ %182, %178 ], !dbg !305
  %223 = phi float [ %219, %203 ], [ %184, %178 ], !dbg !305
    #dbg_value(float %223, !300, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !305)
    #dbg_value(float %222, !300, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !305)
    #dbg_value(float %221, !300, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !305)
  %224 = fmul float %79, %79, !dbg !597
  %225 = tail call float @llvm.fmuladd.f32(float %79, float %79, float 6.000000e+02), !dbg !598
  %226 = fdiv float %224, %225, !dbg !599
    #dbg_value(float %29, !327, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !600)
    #dbg_value(float %30, !327, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !600)
    #dbg_value(float %31, !327, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !600)
    #dbg_value(float %222, !332, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !600)
    #dbg_value(float %221, !332, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !600)
    #dbg_value(float %223, !332, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !600)
    #dbg_value(float %226, !333, !DIExpression(), !600)
  %227 = fsub float 1.000000e+00, %226, !dbg !602
    #dbg_value(float %222, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !603)
    #dbg_value(float %221, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !603)
    #dbg_value(float %223, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !603)
    #dbg_value(float %227, !95, !DIExpression(), !603)
  %228 = fmul float %227, %222, !dbg !605
  %229 = fmul float %227, %221, !dbg !606
  %230 = fmul float %227, %223, !dbg !607
    #dbg_value(float %29, !94, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !608)
    #dbg_value(float %30, !94, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !608)
    #dbg_value(float %31, !94, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !608)
    #dbg_value(float %226, !95, !DIExpression(), !608)
  %231 = fmul float %29, %226, !dbg !610
  %232 = fmul float %30, %226, !dbg !611
  %233 = fmul float %31, %226, !dbg !612
    #dbg_value(float %231, !106, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !613)
    #dbg_value(float %232, !106, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !613)
    #dbg_value(float %233, !106, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !613)
    #dbg_value(float %228, !109, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !613)
    #dbg_value(float %229, !109, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !613)
    #dbg_value(float %230, !109, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !613)
  %234 = fadd float %231, %228, !dbg !615
  store float %234, ptr %0, align 4, !dbg !616, !tbaa !232, !alias.scope !617
  %235 = getelementptr inbounds nuw i8, ptr %0, i32 4, !dbg !622
  %236 = fadd float %232, %229, !dbg !623
  store float %236, ptr %235, align 4, !dbg !616, !tbaa !239, !alias.scope !617
  %237 = getelementptr inbounds nuw i8, ptr %0, i32 8, !dbg !622
  %238 = fadd float %233, %230, !dbg !624
  store float %238, ptr %237, align 4, !dbg !616, !tbaa !241, !alias.scope !617
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #3, !dbg !625
  br label %239

239:                                              ; preds = %220, %85
  ret void, !dbg !626
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.floor.f32(float) #2

attributes #0 = { nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!39, !40, !41, !42}
!llvm.errno.tbaa = !{!43}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "spheres", scope: !2, file: !3, line: 11, type: !28, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, retainedTypes: !10, globals: !12, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "_src/trace.c", directory: ".")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, file: !3, line: 9, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "SPHERES", value: 4)
!9 = !DIEnumerator(name: "MAX_BOUNCES", value: 4)
!10 = !{!11}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{!13, !17, !0, !19}
!13 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression(DW_OP_constu, 1176256512, DW_OP_stack_value))
!14 = distinct !DIGlobalVariable(name: "far", scope: !2, file: !3, line: 18, type: !15, isLocal: true, isDefinition: true)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!16 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!17 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression(DW_OP_constu, 981668463, DW_OP_stack_value))
!18 = distinct !DIGlobalVariable(name: "near", scope: !2, file: !3, line: 18, type: !15, isLocal: true, isDefinition: true)
!19 = !DIGlobalVariableExpression(var: !20, expr: !DIExpression())
!20 = distinct !DIGlobalVariable(name: "sun", scope: !2, file: !3, line: 17, type: !21, isLocal: true, isDefinition: true)
!21 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !22)
!22 = !DIDerivedType(tag: DW_TAG_typedef, name: "Vec", file: !3, line: 4, baseType: !23)
!23 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 4, size: 96, elements: !24)
!24 = !{!25, !26, !27}
!25 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !23, file: !3, line: 4, baseType: !16, size: 32)
!26 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !23, file: !3, line: 4, baseType: !16, size: 32, offset: 32)
!27 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !23, file: !3, line: 4, baseType: !16, size: 32, offset: 64)
!28 = !DICompositeType(tag: DW_TAG_array_type, baseType: !29, size: 1024, elements: !37)
!29 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !30)
!30 = !DIDerivedType(tag: DW_TAG_typedef, name: "Sphere", file: !3, line: 7, baseType: !31)
!31 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 7, size: 256, elements: !32)
!32 = !{!33, !34, !35, !36}
!33 = !DIDerivedType(tag: DW_TAG_member, name: "center", scope: !31, file: !3, line: 7, baseType: !22, size: 96)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "radius", scope: !31, file: !3, line: 7, baseType: !16, size: 32, offset: 96)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "color", scope: !31, file: !3, line: 7, baseType: !22, size: 96, offset: 128)
!36 = !DIDerivedType(tag: DW_TAG_member, name: "mirror", scope: !31, file: !3, line: 7, baseType: !16, size: 32, offset: 224)
!37 = !{!38}
!38 = !DISubrange(count: 4)
!39 = !{i32 7, !"Dwarf Version", i32 4}
!40 = !{i32 2, !"Debug Info Version", i32 3}
!41 = !{i32 1, !"wchar_size", i32 4}
!42 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!43 = !{!44, !44, i64 0}
!44 = !{!"int", !45, i64 0}
!45 = !{!"omnipotent char", !46, i64 0}
!46 = !{!"Simple C/C++ TBAA"}
!47 = distinct !DISubprogram(name: "render", scope: !3, file: !3, line: 62, type: !48, scopeLine: 62, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !63, keyInstructions: true)
!48 = !DISubroutineType(types: !49)
!49 = !{!50, !56, !11, !11, !57}
!50 = !DIDerivedType(tag: DW_TAG_typedef, name: "Stats", file: !3, line: 6, baseType: !51)
!51 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 6, size: 64, elements: !52)
!52 = !{!53, !54}
!53 = !DIDerivedType(tag: DW_TAG_member, name: "rays", scope: !51, file: !3, line: 6, baseType: !6, size: 32)
!54 = !DIDerivedType(tag: DW_TAG_member, name: "deepest", scope: !51, file: !3, line: 6, baseType: !55, size: 8, offset: 32)
!55 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !55, size: 32)
!57 = !DIDerivedType(tag: DW_TAG_typedef, name: "Camera", file: !3, line: 5, baseType: !58)
!58 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 5, size: 224, elements: !59)
!59 = !{!60, !61, !62}
!60 = !DIDerivedType(tag: DW_TAG_member, name: "position", scope: !58, file: !3, line: 5, baseType: !22, size: 96)
!61 = !DIDerivedType(tag: DW_TAG_member, name: "target", scope: !58, file: !3, line: 5, baseType: !22, size: 96, offset: 96)
!62 = !DIDerivedType(tag: DW_TAG_member, name: "zoom", scope: !58, file: !3, line: 5, baseType: !16, size: 32, offset: 192)
!63 = !{!64, !65, !66, !67, !68, !69, !70, !71, !72, !74, !78, !81}
!64 = !DILocalVariable(name: "pixels", arg: 1, scope: !47, file: !3, line: 62, type: !56)
!65 = !DILocalVariable(name: "width", arg: 2, scope: !47, file: !3, line: 62, type: !11)
!66 = !DILocalVariable(name: "height", arg: 3, scope: !47, file: !3, line: 62, type: !11)
!67 = !DILocalVariable(name: "camera", arg: 4, scope: !47, file: !3, line: 62, type: !57)
!68 = !DILocalVariable(name: "stats", scope: !47, file: !3, line: 63, type: !50)
!69 = !DILocalVariable(name: "ahead", scope: !47, file: !3, line: 64, type: !22)
!70 = !DILocalVariable(name: "right", scope: !47, file: !3, line: 65, type: !22)
!71 = !DILocalVariable(name: "down", scope: !47, file: !3, line: 65, type: !22)
!72 = !DILocalVariable(name: "y", scope: !73, file: !3, line: 66, type: !11)
!73 = distinct !DILexicalBlock(scope: !47, file: !3, line: 66, column: 3)
!74 = !DILocalVariable(name: "x", scope: !75, file: !3, line: 67, type: !11)
!75 = distinct !DILexicalBlock(scope: !76, file: !3, line: 67, column: 5)
!76 = distinct !DILexicalBlock(scope: !77, file: !3, line: 66, column: 36)
!77 = distinct !DILexicalBlock(scope: !73, file: !3, line: 66, column: 3)
!78 = !DILocalVariable(name: "aside", scope: !79, file: !3, line: 68, type: !22)
!79 = distinct !DILexicalBlock(scope: !80, file: !3, line: 67, column: 37)
!80 = distinct !DILexicalBlock(scope: !75, file: !3, line: 67, column: 5)
!81 = !DILocalVariable(name: "color", scope: !79, file: !3, line: 69, type: !22)
!82 = distinct !DIAssignID()
!83 = !DILocation(line: 0, scope: !79)
!84 = !DILocation(line: 0, scope: !47)
!85 = !DILocation(line: 62, column: 67, scope: !47)
!86 = !DILocation(line: 63, column: 9, scope: !47)
!87 = !DILocation(line: 63, column: 9, scope: !47, atomGroup: 1, atomRank: 1)
!88 = !DILocation(line: 64, column: 31, scope: !47)
!89 = !DILocation(line: 21, column: 51, scope: !90, inlinedAt: !96)
!90 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 21, type: !91, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !93, keyInstructions: true)
!91 = !DISubroutineType(types: !92)
!92 = !{!22, !22, !16}
!93 = !{!94, !95}
!94 = !DILocalVariable(name: "a", arg: 1, scope: !90, file: !3, line: 21, type: !22)
!95 = !DILocalVariable(name: "k", arg: 2, scope: !90, file: !3, line: 21, type: !16)
!96 = distinct !DILocation(line: 22, column: 46, scope: !97, inlinedAt: !103)
!97 = distinct !DISubprogram(name: "sub", scope: !3, file: !3, line: 22, type: !98, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !100, keyInstructions: true)
!98 = !DISubroutineType(types: !99)
!99 = !{!22, !22, !22}
!100 = !{!101, !102}
!101 = !DILocalVariable(name: "a", arg: 1, scope: !97, file: !3, line: 22, type: !22)
!102 = !DILocalVariable(name: "b", arg: 2, scope: !97, file: !3, line: 22, type: !22)
!103 = distinct !DILocation(line: 64, column: 20, scope: !47)
!104 = !DILocation(line: 0, scope: !97, inlinedAt: !103)
!105 = !DILocation(line: 0, scope: !90, inlinedAt: !96)
!106 = !DILocalVariable(name: "b", arg: 2, scope: !107, file: !3, line: 20, type: !22)
!107 = distinct !DISubprogram(name: "add", scope: !3, file: !3, line: 20, type: !98, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !108, keyInstructions: true)
!108 = !{!109, !106}
!109 = !DILocalVariable(name: "a", arg: 1, scope: !107, file: !3, line: 20, type: !22)
!110 = !DILocation(line: 0, scope: !107, inlinedAt: !111)
!111 = distinct !DILocation(line: 22, column: 39, scope: !97, inlinedAt: !103)
!112 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !111, atomGroup: 1, atomRank: 2)
!113 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !111, atomGroup: 1, atomRank: 2)
!114 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !111, atomGroup: 1, atomRank: 2)
!115 = !DILocalVariable(name: "a", arg: 1, scope: !116, file: !3, line: 26, type: !22)
!116 = distinct !DISubprogram(name: "unit", scope: !3, file: !3, line: 26, type: !117, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !119, keyInstructions: true)
!117 = !DISubroutineType(types: !118)
!118 = !{!22, !22}
!119 = !{!115}
!120 = !DILocation(line: 0, scope: !116, inlinedAt: !121)
!121 = distinct !DILocation(line: 64, column: 15, scope: !47)
!122 = !DILocalVariable(name: "a", arg: 1, scope: !123, file: !3, line: 24, type: !22)
!123 = distinct !DISubprogram(name: "dot", scope: !3, file: !3, line: 24, type: !124, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !126, keyInstructions: true)
!124 = !DISubroutineType(types: !125)
!125 = !{!16, !22, !22}
!126 = !{!122, !127}
!127 = !DILocalVariable(name: "b", arg: 2, scope: !123, file: !3, line: 24, type: !22)
!128 = !DILocation(line: 0, scope: !123, inlinedAt: !129)
!129 = distinct !DILocation(line: 26, column: 62, scope: !116, inlinedAt: !121)
!130 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !129)
!131 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !129)
!132 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !129, atomGroup: 1, atomRank: 2)
!133 = !DILocation(line: 26, column: 46, scope: !116, inlinedAt: !121)
!134 = !DILocation(line: 26, column: 44, scope: !116, inlinedAt: !121)
!135 = !DILocation(line: 0, scope: !90, inlinedAt: !136)
!136 = distinct !DILocation(line: 26, column: 33, scope: !116, inlinedAt: !121)
!137 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !136, atomGroup: 1, atomRank: 2)
!138 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !136, atomGroup: 1, atomRank: 2)
!139 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !136, atomGroup: 1, atomRank: 2)
!140 = !DILocalVariable(name: "b", arg: 2, scope: !141, file: !3, line: 25, type: !22)
!141 = distinct !DISubprogram(name: "cross", scope: !3, file: !3, line: 25, type: !98, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !142, keyInstructions: true)
!142 = !{!143, !140}
!143 = !DILocalVariable(name: "a", arg: 1, scope: !141, file: !3, line: 25, type: !22)
!144 = !DILocation(line: 0, scope: !141, inlinedAt: !145)
!145 = distinct !DILocation(line: 65, column: 20, scope: !47)
!146 = !DILocation(line: 25, column: 57, scope: !141, inlinedAt: !145)
!147 = !DILocation(line: 25, column: 57, scope: !141, inlinedAt: !145, atomGroup: 1, atomRank: 2)
!148 = !DILocation(line: 25, column: 80, scope: !141, inlinedAt: !145)
!149 = !DILocation(line: 25, column: 80, scope: !141, inlinedAt: !145, atomGroup: 1, atomRank: 2)
!150 = !DILocation(line: 25, column: 103, scope: !141, inlinedAt: !145)
!151 = !DILocation(line: 25, column: 103, scope: !141, inlinedAt: !145, atomGroup: 1, atomRank: 2)
!152 = !DILocation(line: 0, scope: !116, inlinedAt: !153)
!153 = distinct !DILocation(line: 65, column: 15, scope: !47)
!154 = !DILocation(line: 0, scope: !123, inlinedAt: !155)
!155 = distinct !DILocation(line: 26, column: 62, scope: !116, inlinedAt: !153)
!156 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !155)
!157 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !155)
!158 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !155, atomGroup: 1, atomRank: 2)
!159 = !DILocation(line: 26, column: 46, scope: !116, inlinedAt: !153)
!160 = !DILocation(line: 26, column: 44, scope: !116, inlinedAt: !153)
!161 = !DILocation(line: 0, scope: !90, inlinedAt: !162)
!162 = distinct !DILocation(line: 26, column: 33, scope: !116, inlinedAt: !153)
!163 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !162, atomGroup: 1, atomRank: 2)
!164 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !162, atomGroup: 1, atomRank: 2)
!165 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !162, atomGroup: 1, atomRank: 2)
!166 = !DILocation(line: 0, scope: !141, inlinedAt: !167)
!167 = distinct !DILocation(line: 65, column: 58, scope: !47)
!168 = !DILocation(line: 25, column: 57, scope: !141, inlinedAt: !167)
!169 = !DILocation(line: 25, column: 57, scope: !141, inlinedAt: !167, atomGroup: 1, atomRank: 2)
!170 = !DILocation(line: 25, column: 80, scope: !141, inlinedAt: !167)
!171 = !DILocation(line: 25, column: 80, scope: !141, inlinedAt: !167, atomGroup: 1, atomRank: 2)
!172 = !DILocation(line: 25, column: 103, scope: !141, inlinedAt: !167)
!173 = !DILocation(line: 25, column: 103, scope: !141, inlinedAt: !167, atomGroup: 1, atomRank: 2)
!174 = !DILocation(line: 0, scope: !73)
!175 = !DILocation(line: 66, column: 21, scope: !77, atomGroup: 32, atomRank: 1)
!176 = !DILocation(line: 66, column: 3, scope: !73, atomGroup: 33, atomRank: 1)
!177 = !DILocation(line: 0, scope: !75)
!178 = !DILocation(line: 67, column: 5, scope: !75, atomGroup: 31, atomRank: 1)
!179 = !DILocation(line: 74, column: 1, scope: !47, atomGroup: 22, atomRank: 1)
!180 = !DILocation(line: 66, column: 32, scope: !77, atomGroup: 19, atomRank: 2)
!181 = !DILocation(line: 66, column: 21, scope: !77, atomGroup: 4, atomRank: 1)
!182 = !DILocation(line: 66, column: 3, scope: !73, atomGroup: 5, atomRank: 1)
!183 = distinct !{!183, !184, !185, !186, !187}
!184 = !DILocation(line: 66, column: 3, scope: !73)
!185 = !DILocation(line: 72, column: 3, scope: !73)
!186 = !{!"llvm.loop.mustprogress"}
!187 = !{!"llvm.loop.unroll.disable"}
!188 = !DILocation(line: 68, column: 36, scope: !79)
!189 = !DILocation(line: 68, column: 38, scope: !79)
!190 = !DILocation(line: 0, scope: !90, inlinedAt: !191)
!191 = distinct !DILocation(line: 68, column: 23, scope: !79)
!192 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !191, atomGroup: 1, atomRank: 2)
!193 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !191, atomGroup: 1, atomRank: 2)
!194 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !191, atomGroup: 1, atomRank: 2)
!195 = !DILocation(line: 0, scope: !90, inlinedAt: !196)
!196 = distinct !DILocation(line: 68, column: 55, scope: !79)
!197 = !DILocation(line: 0, scope: !107, inlinedAt: !198)
!198 = distinct !DILocation(line: 68, column: 19, scope: !79)
!199 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !198, atomGroup: 1, atomRank: 2)
!200 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !198, atomGroup: 1, atomRank: 2)
!201 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !198, atomGroup: 1, atomRank: 2)
!202 = !DILocation(line: 69, column: 7, scope: !79)
!203 = !DILocation(line: 69, column: 71, scope: !79)
!204 = !{!205, !207, i64 24}
!205 = !{!"", !206, i64 0, !206, i64 12, !207, i64 24}
!206 = !{!"", !207, i64 0, !207, i64 4, !207, i64 8}
!207 = !{!"float", !45, i64 0}
!208 = !DILocation(line: 69, column: 76, scope: !79)
!209 = !DILocation(line: 0, scope: !90, inlinedAt: !210)
!210 = distinct !DILocation(line: 69, column: 51, scope: !79)
!211 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !210, atomGroup: 1, atomRank: 2)
!212 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !210, atomGroup: 1, atomRank: 2)
!213 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !210, atomGroup: 1, atomRank: 2)
!214 = !DILocation(line: 0, scope: !107, inlinedAt: !215)
!215 = distinct !DILocation(line: 69, column: 47, scope: !79)
!216 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !215, atomGroup: 1, atomRank: 2)
!217 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !215, atomGroup: 1, atomRank: 2)
!218 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !215, atomGroup: 1, atomRank: 2)
!219 = !DILocation(line: 0, scope: !116, inlinedAt: !220)
!220 = distinct !DILocation(line: 69, column: 42, scope: !79)
!221 = !DILocation(line: 0, scope: !123, inlinedAt: !222)
!222 = distinct !DILocation(line: 26, column: 62, scope: !116, inlinedAt: !220)
!223 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !222)
!224 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !222)
!225 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !222, atomGroup: 1, atomRank: 2)
!226 = !DILocation(line: 26, column: 46, scope: !116, inlinedAt: !220)
!227 = !DILocation(line: 26, column: 44, scope: !116, inlinedAt: !220)
!228 = !DILocation(line: 0, scope: !90, inlinedAt: !229)
!229 = distinct !DILocation(line: 26, column: 33, scope: !116, inlinedAt: !220)
!230 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !229, atomGroup: 1, atomRank: 2)
!231 = !DILocation(line: 21, column: 48, scope: !90, inlinedAt: !229, atomGroup: 1, atomRank: 1)
!232 = !{!206, !207, i64 0}
!233 = !{!234, !236}
!234 = distinct !{!234, !235, !"scale: argument 0"}
!235 = distinct !{!235, !"scale"}
!236 = distinct !{!236, !237, !"unit: argument 0"}
!237 = distinct !{!237, !"unit"}
!238 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !229, atomGroup: 1, atomRank: 2)
!239 = !{!206, !207, i64 4}
!240 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !229, atomGroup: 1, atomRank: 2)
!241 = !{!206, !207, i64 8}
!242 = !DILocation(line: 69, column: 19, scope: !79)
!243 = !DILocation(line: 70, column: 33, scope: !79)
!244 = !DILocalVariable(name: "light", arg: 1, scope: !245, file: !3, line: 59, type: !16)
!245 = distinct !DISubprogram(name: "channel", scope: !3, file: !3, line: 59, type: !246, scopeLine: 59, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !248, keyInstructions: true)
!246 = !DISubroutineType(types: !247)
!247 = !{!55, !16}
!248 = !{!244}
!249 = !DILocation(line: 0, scope: !245, inlinedAt: !250)
!250 = distinct !DILocation(line: 70, column: 19, scope: !79)
!251 = !DILocation(line: 59, column: 58, scope: !245, inlinedAt: !250, atomGroup: 2, atomRank: 2)
!252 = !DILocation(line: 59, column: 52, scope: !245, inlinedAt: !250, atomGroup: 2, atomRank: 1)
!253 = !DILocation(line: 59, column: 52, scope: !245, inlinedAt: !250, atomGroup: 1, atomRank: 2)
!254 = !DILocation(line: 70, column: 14, scope: !79, atomGroup: 10, atomRank: 2)
!255 = !DILocation(line: 70, column: 17, scope: !79, atomGroup: 9, atomRank: 1)
!256 = !{!45, !45, i64 0}
!257 = !DILocation(line: 70, column: 63, scope: !79)
!258 = !DILocation(line: 0, scope: !245, inlinedAt: !259)
!259 = distinct !DILocation(line: 70, column: 49, scope: !79)
!260 = !DILocation(line: 59, column: 58, scope: !245, inlinedAt: !259, atomGroup: 2, atomRank: 2)
!261 = !DILocation(line: 59, column: 52, scope: !245, inlinedAt: !259, atomGroup: 2, atomRank: 1)
!262 = !DILocation(line: 59, column: 52, scope: !245, inlinedAt: !259, atomGroup: 1, atomRank: 2)
!263 = !DILocation(line: 70, column: 44, scope: !79, atomGroup: 12, atomRank: 2)
!264 = !DILocation(line: 70, column: 47, scope: !79, atomGroup: 11, atomRank: 1)
!265 = !DILocation(line: 70, column: 93, scope: !79)
!266 = !DILocation(line: 0, scope: !245, inlinedAt: !267)
!267 = distinct !DILocation(line: 70, column: 79, scope: !79)
!268 = !DILocation(line: 59, column: 58, scope: !245, inlinedAt: !267, atomGroup: 2, atomRank: 2)
!269 = !DILocation(line: 59, column: 52, scope: !245, inlinedAt: !267, atomGroup: 2, atomRank: 1)
!270 = !DILocation(line: 59, column: 52, scope: !245, inlinedAt: !267, atomGroup: 1, atomRank: 2)
!271 = !DILocation(line: 70, column: 74, scope: !79, atomGroup: 14, atomRank: 2)
!272 = !DILocation(line: 70, column: 77, scope: !79, atomGroup: 13, atomRank: 1)
!273 = !DILocation(line: 70, column: 104, scope: !79, atomGroup: 16, atomRank: 2)
!274 = !DILocation(line: 70, column: 107, scope: !79, atomGroup: 15, atomRank: 1)
!275 = !DILocation(line: 71, column: 5, scope: !80)
!276 = !DILocation(line: 67, column: 33, scope: !80, atomGroup: 17, atomRank: 2)
!277 = !DILocation(line: 67, column: 23, scope: !80, atomGroup: 7, atomRank: 1)
!278 = !DILocation(line: 67, column: 5, scope: !75, atomGroup: 8, atomRank: 1)
!279 = distinct !{!279, !280, !281, !186, !187}
!280 = !DILocation(line: 67, column: 5, scope: !75)
!281 = !DILocation(line: 71, column: 5, scope: !75)
!282 = distinct !DISubprogram(name: "trace", scope: !3, file: !3, line: 40, type: !283, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !286, keyInstructions: true)
!283 = !DISubroutineType(types: !284)
!284 = !{!22, !22, !22, !11, !285}
!285 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 32)
!286 = !{!287, !288, !289, !290, !291, !292, !293, !294, !296, !297, !298, !299, !300, !301}
!287 = !DILocalVariable(name: "from", arg: 1, scope: !282, file: !3, line: 40, type: !22)
!288 = !DILocalVariable(name: "way", arg: 2, scope: !282, file: !3, line: 40, type: !22)
!289 = !DILocalVariable(name: "depth", arg: 3, scope: !282, file: !3, line: 40, type: !11)
!290 = !DILocalVariable(name: "stats", arg: 4, scope: !282, file: !3, line: 40, type: !285)
!291 = !DILocalVariable(name: "sky", scope: !282, file: !3, line: 43, type: !22)
!292 = !DILocalVariable(name: "distance", scope: !282, file: !3, line: 44, type: !16)
!293 = !DILocalVariable(name: "to_sun", scope: !282, file: !3, line: 44, type: !16)
!294 = !DILocalVariable(name: "sphere", scope: !282, file: !3, line: 45, type: !295)
!295 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !29, size: 32)
!296 = !DILocalVariable(name: "at", scope: !282, file: !3, line: 48, type: !22)
!297 = !DILocalVariable(name: "normal", scope: !282, file: !3, line: 48, type: !22)
!298 = !DILocalVariable(name: "tile", scope: !282, file: !3, line: 49, type: !16)
!299 = !DILocalVariable(name: "light", scope: !282, file: !3, line: 50, type: !16)
!300 = !DILocalVariable(name: "color", scope: !282, file: !3, line: 51, type: !22)
!301 = !DILocalVariable(name: "bounced", scope: !302, file: !3, line: 53, type: !22)
!302 = distinct !DILexicalBlock(scope: !303, file: !3, line: 52, column: 28)
!303 = distinct !DILexicalBlock(scope: !282, file: !3, line: 52, column: 7)
!304 = distinct !DIAssignID()
!305 = !DILocation(line: 0, scope: !282)
!306 = distinct !DIAssignID()
!307 = !DILocation(line: 0, scope: !302)
!308 = !DILocation(line: 40, column: 22, scope: !282)
!309 = !DILocation(line: 40, column: 32, scope: !282)
!310 = !DILocation(line: 41, column: 14, scope: !282)
!311 = !{!312, !44, i64 0}
!312 = !{!"", !44, i64 0, !45, i64 4}
!313 = !DILocation(line: 41, column: 14, scope: !282, atomGroup: 1, atomRank: 2)
!314 = !DILocation(line: 41, column: 14, scope: !282, atomGroup: 1, atomRank: 1)
!315 = !DILocation(line: 42, column: 22, scope: !316)
!316 = distinct !DILexicalBlock(scope: !282, file: !3, line: 42, column: 7)
!317 = !{!312, !45, i64 4}
!318 = !DILocation(line: 42, column: 15, scope: !316)
!319 = !DILocation(line: 42, column: 13, scope: !316, atomGroup: 2, atomRank: 2)
!320 = !DILocation(line: 42, column: 13, scope: !316, atomGroup: 2, atomRank: 1)
!321 = !DILocation(line: 42, column: 48, scope: !316, atomGroup: 3, atomRank: 2)
!322 = !DILocation(line: 42, column: 46, scope: !316, atomGroup: 3, atomRank: 1)
!323 = !DILocation(line: 42, column: 31, scope: !316)
!324 = !DILocation(line: 43, column: 72, scope: !282)
!325 = !DILocation(line: 43, column: 74, scope: !282, atomGroup: 5, atomRank: 2)
!326 = !DILocation(line: 43, column: 68, scope: !282, atomGroup: 5, atomRank: 1)
!327 = !DILocalVariable(name: "b", arg: 2, scope: !328, file: !3, line: 23, type: !22)
!328 = distinct !DISubprogram(name: "mix", scope: !3, file: !3, line: 23, type: !329, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !331, keyInstructions: true)
!329 = !DISubroutineType(types: !330)
!330 = !{!22, !22, !22, !16}
!331 = !{!332, !327, !333}
!332 = !DILocalVariable(name: "a", arg: 1, scope: !328, file: !3, line: 23, type: !22)
!333 = !DILocalVariable(name: "k", arg: 3, scope: !328, file: !3, line: 23, type: !16)
!334 = !DILocation(line: 0, scope: !328, inlinedAt: !335)
!335 = distinct !DILocation(line: 43, column: 13, scope: !282)
!336 = !DILocation(line: 23, column: 63, scope: !328, inlinedAt: !335)
!337 = !DILocation(line: 0, scope: !90, inlinedAt: !338)
!338 = distinct !DILocation(line: 23, column: 52, scope: !328, inlinedAt: !335)
!339 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !338, atomGroup: 1, atomRank: 2)
!340 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !338, atomGroup: 1, atomRank: 2)
!341 = !DILocation(line: 0, scope: !90, inlinedAt: !342)
!342 = distinct !DILocation(line: 23, column: 69, scope: !328, inlinedAt: !335)
!343 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !342, atomGroup: 1, atomRank: 2)
!344 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !342, atomGroup: 1, atomRank: 2)
!345 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !342, atomGroup: 1, atomRank: 2)
!346 = !DILocation(line: 0, scope: !107, inlinedAt: !347)
!347 = distinct !DILocation(line: 23, column: 48, scope: !328, inlinedAt: !335)
!348 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !347, atomGroup: 1, atomRank: 2)
!349 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !347, atomGroup: 1, atomRank: 2)
!350 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !347, atomGroup: 1, atomRank: 2)
!351 = !DILocation(line: 44, column: 26, scope: !282, atomGroup: 7, atomRank: 2)
!352 = !DILocation(line: 44, column: 20, scope: !282, atomGroup: 7, atomRank: 1)
!353 = !DILocation(line: 44, column: 38, scope: !282)
!354 = !DILocation(line: 44, column: 32, scope: !282)
!355 = !DILocation(line: 44, column: 40, scope: !282)
!356 = !DILocation(line: 44, column: 20, scope: !282)
!357 = !DILocation(line: 44, column: 20, scope: !282, atomGroup: 6, atomRank: 2)
!358 = !DILocation(line: 0, scope: !359, inlinedAt: !376)
!359 = distinct !DISubprogram(name: "hit", scope: !3, file: !3, line: 29, type: !360, scopeLine: 29, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !363, keyInstructions: true)
!360 = !DISubroutineType(types: !361)
!361 = !{!295, !22, !22, !362}
!362 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 32)
!363 = !{!364, !365, !366, !367, !368, !370, !373, !374, !375}
!364 = !DILocalVariable(name: "from", arg: 1, scope: !359, file: !3, line: 29, type: !22)
!365 = !DILocalVariable(name: "way", arg: 2, scope: !359, file: !3, line: 29, type: !22)
!366 = !DILocalVariable(name: "distance", arg: 3, scope: !359, file: !3, line: 29, type: !362)
!367 = !DILocalVariable(name: "first", scope: !359, file: !3, line: 30, type: !295)
!368 = !DILocalVariable(name: "s", scope: !369, file: !3, line: 31, type: !295)
!369 = distinct !DILexicalBlock(scope: !359, file: !3, line: 31, column: 3)
!370 = !DILocalVariable(name: "to", scope: !371, file: !3, line: 32, type: !22)
!371 = distinct !DILexicalBlock(scope: !372, file: !3, line: 31, column: 63)
!372 = distinct !DILexicalBlock(scope: !369, file: !3, line: 31, column: 3)
!373 = !DILocalVariable(name: "along", scope: !371, file: !3, line: 33, type: !16)
!374 = !DILocalVariable(name: "inside", scope: !371, file: !3, line: 33, type: !16)
!375 = !DILocalVariable(name: "t", scope: !371, file: !3, line: 34, type: !16)
!376 = distinct !DILocation(line: 45, column: 26, scope: !282)
!377 = !DILocation(line: 0, scope: !123, inlinedAt: !378)
!378 = distinct !DILocation(line: 33, column: 19, scope: !371, inlinedAt: !376)
!379 = !DILocation(line: 0, scope: !369, inlinedAt: !376)
!380 = !DILocation(line: 31, column: 3, scope: !369, inlinedAt: !376, atomGroup: 26, atomRank: 1)
!381 = !DILocation(line: 21, column: 51, scope: !90, inlinedAt: !382)
!382 = distinct !DILocation(line: 22, column: 46, scope: !97, inlinedAt: !383)
!383 = distinct !DILocation(line: 32, column: 14, scope: !371, inlinedAt: !376)
!384 = !DILocation(line: 0, scope: !97, inlinedAt: !383)
!385 = !DILocation(line: 0, scope: !90, inlinedAt: !382)
!386 = !DILocation(line: 0, scope: !107, inlinedAt: !387)
!387 = distinct !DILocation(line: 22, column: 39, scope: !97, inlinedAt: !383)
!388 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !387, atomGroup: 1, atomRank: 2)
!389 = !DILocation(line: 0, scope: !123, inlinedAt: !390)
!390 = distinct !DILocation(line: 33, column: 66, scope: !371, inlinedAt: !376)
!391 = !DILocation(line: 0, scope: !371, inlinedAt: !376)
!392 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !387, atomGroup: 1, atomRank: 2)
!393 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !387, atomGroup: 1, atomRank: 2)
!394 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !378)
!395 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !378)
!396 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !378, atomGroup: 1, atomRank: 2)
!397 = !DILocation(line: 33, column: 45, scope: !371, inlinedAt: !376)
!398 = !{!399, !207, i64 12}
!399 = !{!"", !206, i64 0, !207, i64 12, !206, i64 16, !207, i64 28}
!400 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !390)
!401 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !390)
!402 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !390, atomGroup: 1, atomRank: 2)
!403 = !DILocation(line: 33, column: 64, scope: !371, inlinedAt: !376)
!404 = !DILocation(line: 33, column: 78, scope: !371, inlinedAt: !376, atomGroup: 6, atomRank: 2)
!405 = !DILocation(line: 34, column: 22, scope: !371, inlinedAt: !376, atomGroup: 8, atomRank: 2)
!406 = !DILocation(line: 34, column: 15, scope: !371, inlinedAt: !376, atomGroup: 8, atomRank: 1)
!407 = !DILocation(line: 35, column: 11, scope: !408, inlinedAt: !376, atomGroup: 9, atomRank: 2)
!408 = distinct !DILexicalBlock(scope: !371, file: !3, line: 35, column: 9)
!409 = !DILocation(line: 35, column: 18, scope: !408, inlinedAt: !376, atomGroup: 9, atomRank: 1)
!410 = !DILocation(line: 31, column: 59, scope: !372, inlinedAt: !376, atomGroup: 13, atomRank: 2)
!411 = !DILocation(line: 31, column: 37, scope: !372, inlinedAt: !376, atomGroup: 3, atomRank: 1)
!412 = !DILocation(line: 31, column: 3, scope: !369, inlinedAt: !376, atomGroup: 4, atomRank: 1)
!413 = distinct !{!413, !414, !415, !186, !187}
!414 = !DILocation(line: 31, column: 3, scope: !369, inlinedAt: !376)
!415 = !DILocation(line: 36, column: 3, scope: !369, inlinedAt: !376)
!416 = !DILocation(line: 46, column: 16, scope: !417, atomGroup: 10, atomRank: 2)
!417 = distinct !DILexicalBlock(scope: !282, file: !3, line: 46, column: 7)
!418 = !DILocation(line: 46, column: 16, scope: !417, atomGroup: 10, atomRank: 1)
!419 = !DILocation(line: 46, column: 31, scope: !417, atomGroup: 11, atomRank: 1)
!420 = !{!207, !207, i64 0}
!421 = !DILocation(line: 46, column: 24, scope: !417, atomGroup: 11, atomRank: 1)
!422 = !DILocation(line: 48, column: 3, scope: !282)
!423 = !DILocation(line: 0, scope: !90, inlinedAt: !424)
!424 = distinct !DILocation(line: 48, column: 22, scope: !282)
!425 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !424, atomGroup: 1, atomRank: 2)
!426 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !424, atomGroup: 1, atomRank: 2)
!427 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !424, atomGroup: 1, atomRank: 2)
!428 = !DILocation(line: 0, scope: !107, inlinedAt: !429)
!429 = distinct !DILocation(line: 48, column: 12, scope: !282)
!430 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !429, atomGroup: 1, atomRank: 2)
!431 = !DILocation(line: 20, column: 44, scope: !107, inlinedAt: !429, atomGroup: 1, atomRank: 1)
!432 = !{!433}
!433 = distinct !{!433, !434, !"add: argument 0"}
!434 = distinct !{!434, !"add"}
!435 = distinct !DIAssignID()
!436 = !DILocation(line: 20, column: 44, scope: !107, inlinedAt: !429)
!437 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !429, atomGroup: 1, atomRank: 2)
!438 = distinct !DIAssignID()
!439 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !429, atomGroup: 1, atomRank: 2)
!440 = distinct !DIAssignID()
!441 = !DILocation(line: 48, column: 54, scope: !282, atomGroup: 13, atomRank: 2)
!442 = !DILocation(line: 48, column: 54, scope: !282, atomGroup: 13, atomRank: 1)
!443 = !DILocation(line: 21, column: 51, scope: !90, inlinedAt: !444)
!444 = distinct !DILocation(line: 22, column: 46, scope: !97, inlinedAt: !445)
!445 = distinct !DILocation(line: 48, column: 68, scope: !282)
!446 = !DILocation(line: 0, scope: !97, inlinedAt: !445)
!447 = !DILocation(line: 0, scope: !90, inlinedAt: !444)
!448 = !DILocation(line: 0, scope: !107, inlinedAt: !449)
!449 = distinct !DILocation(line: 22, column: 39, scope: !97, inlinedAt: !445)
!450 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !449, atomGroup: 1, atomRank: 2)
!451 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !449, atomGroup: 1, atomRank: 2)
!452 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !449, atomGroup: 1, atomRank: 2)
!453 = !DILocation(line: 0, scope: !116, inlinedAt: !454)
!454 = distinct !DILocation(line: 48, column: 63, scope: !282)
!455 = !DILocation(line: 0, scope: !123, inlinedAt: !456)
!456 = distinct !DILocation(line: 26, column: 62, scope: !116, inlinedAt: !454)
!457 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !456)
!458 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !456)
!459 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !456, atomGroup: 1, atomRank: 2)
!460 = !DILocation(line: 26, column: 46, scope: !116, inlinedAt: !454)
!461 = !DILocation(line: 26, column: 44, scope: !116, inlinedAt: !454)
!462 = !DILocation(line: 0, scope: !90, inlinedAt: !463)
!463 = distinct !DILocation(line: 26, column: 33, scope: !116, inlinedAt: !454)
!464 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !463, atomGroup: 1, atomRank: 2)
!465 = !DILocation(line: 0, scope: !123, inlinedAt: !466)
!466 = distinct !DILocation(line: 50, column: 17, scope: !282)
!467 = !DILocation(line: 0, scope: !123, inlinedAt: !468)
!468 = distinct !DILocation(line: 50, column: 69, scope: !282)
!469 = !DILocation(line: 0, scope: !123, inlinedAt: !470)
!470 = distinct !DILocation(line: 53, column: 46, scope: !302)
!471 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !463, atomGroup: 1, atomRank: 2)
!472 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !463, atomGroup: 1, atomRank: 2)
!473 = !DILocation(line: 48, column: 54, scope: !282)
!474 = !DILocation(line: 48, scope: !282, atomGroup: 27, atomRank: 1)
!475 = !DILocation(line: 48, scope: !282, atomGroup: 28, atomRank: 1)
!476 = !DILocation(line: 48, scope: !282, atomGroup: 29, atomRank: 1)
!477 = !DILocation(line: 49, column: 22, scope: !282)
!478 = !DILocation(line: 49, column: 47, scope: !282)
!479 = !DILocation(line: 49, column: 45, scope: !282)
!480 = !DILocation(line: 49, column: 16, scope: !282)
!481 = !DILocation(line: 49, column: 71, scope: !282)
!482 = !DILocation(line: 49, column: 16, scope: !282, atomGroup: 14, atomRank: 2)
!483 = !DILocation(line: 24, column: 29, scope: !123, inlinedAt: !466)
!484 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !466)
!485 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !466)
!486 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !466, atomGroup: 1, atomRank: 2)
!487 = !DILocation(line: 50, column: 34, scope: !282, atomGroup: 16, atomRank: 2)
!488 = !DILocation(line: 50, column: 38, scope: !282, atomGroup: 16, atomRank: 1)
!489 = !DILocation(line: 21, column: 51, scope: !90, inlinedAt: !490)
!490 = distinct !DILocation(line: 22, column: 46, scope: !97, inlinedAt: !491)
!491 = distinct !DILocation(line: 32, column: 14, scope: !371, inlinedAt: !492)
!492 = distinct !DILocation(line: 50, column: 41, scope: !282)
!493 = !DILocation(line: 0, scope: !359, inlinedAt: !492)
!494 = !DILocation(line: 0, scope: !97, inlinedAt: !491)
!495 = !DILocation(line: 0, scope: !90, inlinedAt: !490)
!496 = !DILocation(line: 0, scope: !107, inlinedAt: !497)
!497 = distinct !DILocation(line: 22, column: 39, scope: !97, inlinedAt: !491)
!498 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !497, atomGroup: 1, atomRank: 2)
!499 = !DILocation(line: 0, scope: !123, inlinedAt: !500)
!500 = distinct !DILocation(line: 33, column: 19, scope: !371, inlinedAt: !492)
!501 = !DILocation(line: 0, scope: !123, inlinedAt: !502)
!502 = distinct !DILocation(line: 33, column: 66, scope: !371, inlinedAt: !492)
!503 = !DILocation(line: 0, scope: !371, inlinedAt: !492)
!504 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !497, atomGroup: 1, atomRank: 2)
!505 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !497, atomGroup: 1, atomRank: 2)
!506 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !500)
!507 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !500)
!508 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !500, atomGroup: 1, atomRank: 2)
!509 = !DILocation(line: 33, column: 45, scope: !371, inlinedAt: !492)
!510 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !502)
!511 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !502)
!512 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !502, atomGroup: 1, atomRank: 2)
!513 = !DILocation(line: 33, column: 64, scope: !371, inlinedAt: !492)
!514 = !DILocation(line: 33, column: 78, scope: !371, inlinedAt: !492, atomGroup: 6, atomRank: 2)
!515 = !DILocation(line: 34, column: 22, scope: !371, inlinedAt: !492, atomGroup: 8, atomRank: 2)
!516 = !DILocation(line: 34, column: 15, scope: !371, inlinedAt: !492, atomGroup: 8, atomRank: 1)
!517 = !DILocation(line: 35, column: 11, scope: !408, inlinedAt: !492, atomGroup: 9, atomRank: 2)
!518 = !DILocation(line: 35, column: 18, scope: !408, inlinedAt: !492, atomGroup: 9, atomRank: 1)
!519 = !DILocation(line: 31, column: 59, scope: !372, inlinedAt: !492, atomGroup: 13, atomRank: 2)
!520 = !DILocation(line: 0, scope: !369, inlinedAt: !492)
!521 = !DILocation(line: 31, column: 37, scope: !372, inlinedAt: !492, atomGroup: 3, atomRank: 1)
!522 = !DILocation(line: 31, column: 3, scope: !369, inlinedAt: !492, atomGroup: 4, atomRank: 1)
!523 = distinct !{!523, !524, !525, !186, !187}
!524 = !DILocation(line: 31, column: 3, scope: !369, inlinedAt: !492)
!525 = !DILocation(line: 36, column: 3, scope: !369, inlinedAt: !492)
!526 = !DILocation(line: 50, column: 41, scope: !282, atomGroup: 17, atomRank: 2)
!527 = !DILocation(line: 50, column: 17, scope: !282, atomGroup: 17, atomRank: 1)
!528 = !DILocation(line: 50, column: 17, scope: !282, atomGroup: 15, atomRank: 2)
!529 = !DILocation(line: 51, column: 21, scope: !282, atomGroup: 19, atomRank: 1)
!530 = !DILocation(line: 51, column: 38, scope: !282)
!531 = !DILocation(line: 51, column: 38, scope: !282, atomGroup: 18, atomRank: 1)
!532 = !DILocation(line: 51, column: 21, scope: !282)
!533 = !DILocation(line: 51, scope: !282, atomGroup: 18, atomRank: 1)
!534 = !DILocation(line: 0, scope: !90, inlinedAt: !535)
!535 = distinct !DILocation(line: 51, column: 15, scope: !282)
!536 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !535, atomGroup: 1, atomRank: 2)
!537 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !535, atomGroup: 1, atomRank: 2)
!538 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !535, atomGroup: 1, atomRank: 2)
!539 = !DILocation(line: 52, column: 13, scope: !303, atomGroup: 20, atomRank: 2)
!540 = !DILocation(line: 52, column: 13, scope: !303, atomGroup: 20, atomRank: 1)
!541 = !DILocation(line: 53, column: 5, scope: !302)
!542 = !DILocation(line: 24, column: 22, scope: !123, inlinedAt: !470)
!543 = !DILocation(line: 24, column: 57, scope: !123, inlinedAt: !470)
!544 = !DILocation(line: 24, column: 51, scope: !123, inlinedAt: !470)
!545 = !DILocation(line: 24, column: 63, scope: !123, inlinedAt: !470, atomGroup: 1, atomRank: 2)
!546 = !DILocation(line: 53, column: 44, scope: !302)
!547 = !DILocation(line: 0, scope: !90, inlinedAt: !548)
!548 = distinct !DILocation(line: 53, column: 28, scope: !302)
!549 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !548, atomGroup: 1, atomRank: 2)
!550 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !548, atomGroup: 1, atomRank: 2)
!551 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !548, atomGroup: 1, atomRank: 2)
!552 = !DILocation(line: 0, scope: !97, inlinedAt: !553)
!553 = distinct !DILocation(line: 53, column: 19, scope: !302)
!554 = !DILocation(line: 0, scope: !90, inlinedAt: !555)
!555 = distinct !DILocation(line: 22, column: 46, scope: !97, inlinedAt: !553)
!556 = !DILocation(line: 0, scope: !107, inlinedAt: !557)
!557 = distinct !DILocation(line: 22, column: 39, scope: !97, inlinedAt: !553)
!558 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !557, atomGroup: 1, atomRank: 2)
!559 = !DILocation(line: 20, column: 44, scope: !107, inlinedAt: !557, atomGroup: 1, atomRank: 1)
!560 = !{!561, !563}
!561 = distinct !{!561, !562, !"add: argument 0"}
!562 = distinct !{!562, !"add"}
!563 = distinct !{!563, !564, !"sub: argument 0"}
!564 = distinct !{!564, !"sub"}
!565 = distinct !DIAssignID()
!566 = !DILocation(line: 20, column: 44, scope: !107, inlinedAt: !557)
!567 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !557, atomGroup: 1, atomRank: 2)
!568 = distinct !DIAssignID()
!569 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !557, atomGroup: 1, atomRank: 2)
!570 = distinct !DIAssignID()
!571 = !DILocation(line: 54, column: 49, scope: !302)
!572 = !DILocation(line: 54, column: 24, scope: !302)
!573 = !DILocation(line: 54, column: 62, scope: !302, atomGroup: 22, atomRank: 1)
!574 = !DILocation(line: 54, column: 79, scope: !302)
!575 = !{!399, !207, i64 28}
!576 = !DILocation(line: 54, column: 62, scope: !302)
!577 = !DILocation(line: 23, column: 63, scope: !328, inlinedAt: !578)
!578 = distinct !DILocation(line: 54, column: 13, scope: !302)
!579 = !DILocation(line: 0, scope: !328, inlinedAt: !578)
!580 = !DILocation(line: 0, scope: !90, inlinedAt: !581)
!581 = distinct !DILocation(line: 23, column: 52, scope: !328, inlinedAt: !578)
!582 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !581, atomGroup: 1, atomRank: 2)
!583 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !581, atomGroup: 1, atomRank: 2)
!584 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !581, atomGroup: 1, atomRank: 2)
!585 = !DILocation(line: 0, scope: !90, inlinedAt: !586)
!586 = distinct !DILocation(line: 23, column: 69, scope: !328, inlinedAt: !578)
!587 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !586, atomGroup: 1, atomRank: 2)
!588 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !586, atomGroup: 1, atomRank: 2)
!589 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !586, atomGroup: 1, atomRank: 2)
!590 = !DILocation(line: 0, scope: !107, inlinedAt: !591)
!591 = distinct !DILocation(line: 23, column: 48, scope: !328, inlinedAt: !578)
!592 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !591, atomGroup: 1, atomRank: 2)
!593 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !591, atomGroup: 1, atomRank: 2)
!594 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !591, atomGroup: 1, atomRank: 2)
!595 = !DILocation(line: 55, column: 3, scope: !303)
!596 = !DILocation(line: 55, column: 3, scope: !302)
!597 = !DILocation(line: 56, column: 35, scope: !282)
!598 = !DILocation(line: 56, column: 69, scope: !282)
!599 = !DILocation(line: 56, column: 46, scope: !282)
!600 = !DILocation(line: 0, scope: !328, inlinedAt: !601)
!601 = distinct !DILocation(line: 56, column: 10, scope: !282)
!602 = !DILocation(line: 23, column: 63, scope: !328, inlinedAt: !601)
!603 = !DILocation(line: 0, scope: !90, inlinedAt: !604)
!604 = distinct !DILocation(line: 23, column: 52, scope: !328, inlinedAt: !601)
!605 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !604, atomGroup: 1, atomRank: 2)
!606 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !604, atomGroup: 1, atomRank: 2)
!607 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !604, atomGroup: 1, atomRank: 2)
!608 = !DILocation(line: 0, scope: !90, inlinedAt: !609)
!609 = distinct !DILocation(line: 23, column: 69, scope: !328, inlinedAt: !601)
!610 = !DILocation(line: 21, column: 53, scope: !90, inlinedAt: !609, atomGroup: 1, atomRank: 2)
!611 = !DILocation(line: 21, column: 62, scope: !90, inlinedAt: !609, atomGroup: 1, atomRank: 2)
!612 = !DILocation(line: 21, column: 71, scope: !90, inlinedAt: !609, atomGroup: 1, atomRank: 2)
!613 = !DILocation(line: 0, scope: !107, inlinedAt: !614)
!614 = distinct !DILocation(line: 23, column: 48, scope: !328, inlinedAt: !601)
!615 = !DILocation(line: 20, column: 49, scope: !107, inlinedAt: !614, atomGroup: 1, atomRank: 2)
!616 = !DILocation(line: 20, column: 44, scope: !107, inlinedAt: !614, atomGroup: 1, atomRank: 1)
!617 = !{!618, !620}
!618 = distinct !{!618, !619, !"add: argument 0"}
!619 = distinct !{!619, !"add"}
!620 = distinct !{!620, !621, !"mix: argument 0"}
!621 = distinct !{!621, !"mix"}
!622 = !DILocation(line: 20, column: 44, scope: !107, inlinedAt: !614)
!623 = !DILocation(line: 20, column: 60, scope: !107, inlinedAt: !614, atomGroup: 1, atomRank: 2)
!624 = !DILocation(line: 20, column: 71, scope: !107, inlinedAt: !614, atomGroup: 1, atomRank: 2)
!625 = !DILocation(line: 57, column: 1, scope: !282)
!626 = !DILocation(line: 57, column: 1, scope: !282, atomGroup: 24, atomRank: 1)
