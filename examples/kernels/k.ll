; ModuleID = 'examples/kernels/k.c'
source_filename = "examples/kernels/k.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @saxpy(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, float noundef %2, i64 noundef %3) local_unnamed_addr #0 !dbg !14 {
    #dbg_value(ptr %0, !23, !DIExpression(), !29)
    #dbg_value(ptr %1, !24, !DIExpression(), !29)
    #dbg_value(float %2, !25, !DIExpression(), !29)
    #dbg_value(i64 %3, !26, !DIExpression(), !29)
    #dbg_value(i64 0, !27, !DIExpression(), !30)
  %5 = icmp sgt i64 %3, 0, !dbg !31
  br i1 %5, label %6, label %86, !dbg !33

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 4, !dbg !34
  br i1 %7, label %66, label %8, !dbg !34

8:                                                ; preds = %6
  %9 = shl i64 %3, 2, !dbg !34
  %10 = getelementptr i8, ptr %0, i64 %9, !dbg !34
  %11 = getelementptr i8, ptr %1, i64 %9, !dbg !34
  %12 = icmp ult ptr %0, %11, !dbg !34
  %13 = icmp ult ptr %1, %10, !dbg !34
  %14 = and i1 %12, %13, !dbg !34
  br i1 %14, label %66, label %15, !dbg !35

15:                                               ; preds = %8
  %16 = icmp ult i64 %3, 32, !dbg !34
  br i1 %16, label %50, label %17, !dbg !34

17:                                               ; preds = %15
  %18 = and i64 %3, 28
  %19 = and i64 %3, 9223372036854775776
  %20 = insertelement <8 x float> poison, float %2, i64 0
  %21 = shufflevector <8 x float> %20, <8 x float> poison, <8 x i32> zeroinitializer
  br label %22, !dbg !34

22:                                               ; preds = %22, %17
  %23 = phi i64 [ 0, %17 ], [ %44, %22 ], !dbg !35
  %24 = getelementptr inbounds nuw float, ptr %1, i64 %23, !dbg !36
  %25 = getelementptr inbounds nuw i8, ptr %24, i64 32, !dbg !36
  %26 = getelementptr inbounds nuw i8, ptr %24, i64 64, !dbg !36
  %27 = getelementptr inbounds nuw i8, ptr %24, i64 96, !dbg !36
  %28 = load <8 x float>, ptr %24, align 4, !dbg !36, !tbaa !37, !alias.scope !39
  %29 = load <8 x float>, ptr %25, align 4, !dbg !36, !tbaa !37, !alias.scope !39
  %30 = load <8 x float>, ptr %26, align 4, !dbg !36, !tbaa !37, !alias.scope !39
  %31 = load <8 x float>, ptr %27, align 4, !dbg !36, !tbaa !37, !alias.scope !39
  %32 = getelementptr inbounds nuw float, ptr %0, i64 %23, !dbg !42
  %33 = getelementptr inbounds nuw i8, ptr %32, i64 32, !dbg !43
  %34 = getelementptr inbounds nuw i8, ptr %32, i64 64, !dbg !43
  %35 = getelementptr inbounds nuw i8, ptr %32, i64 96, !dbg !43
  %36 = load <8 x float>, ptr %32, align 4, !dbg !43, !tbaa !37, !alias.scope !44, !noalias !39
  %37 = load <8 x float>, ptr %33, align 4, !dbg !43, !tbaa !37, !alias.scope !44, !noalias !39
  %38 = load <8 x float>, ptr %34, align 4, !dbg !43, !tbaa !37, !alias.scope !44, !noalias !39
  %39 = load <8 x float>, ptr %35, align 4, !dbg !43, !tbaa !37, !alias.scope !44, !noalias !39
  %40 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %21, <8 x float> %28, <8 x float> %36), !dbg !46
  %41 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %21, <8 x float> %29, <8 x float> %37), !dbg !46
  %42 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %21, <8 x float> %30, <8 x float> %38), !dbg !46
  %43 = tail call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %21, <8 x float> %31, <8 x float> %39), !dbg !46
  store <8 x float> %40, ptr %32, align 4, !dbg !47, !tbaa !37, !alias.scope !44, !noalias !39
  store <8 x float> %41, ptr %33, align 4, !dbg !47, !tbaa !37, !alias.scope !44, !noalias !39
  store <8 x float> %42, ptr %34, align 4, !dbg !47, !tbaa !37, !alias.scope !44, !noalias !39
  store <8 x float> %43, ptr %35, align 4, !dbg !47, !tbaa !37, !alias.scope !44, !noalias !39
  %44 = add nuw i64 %23, 32, !dbg !35
  %45 = icmp eq i64 %44, %19, !dbg !48
  br i1 %45, label %46, label %22, !dbg !48, !llvm.loop !49

46:                                               ; preds = %22
  %47 = icmp eq i64 %3, %19, !dbg !48
  br i1 %47, label %86, label %48, !dbg !48

48:                                               ; preds = %46
  %49 = icmp eq i64 %18, 0
  br i1 %49, label %66, label %50, !prof !53

50:                                               ; preds = %15, %48
  %51 = phi i64 [ %19, %48 ], [ 0, %15 ]
  %52 = and i64 %3, 9223372036854775804
  %53 = insertelement <4 x float> poison, float %2, i64 0
  %54 = shufflevector <4 x float> %53, <4 x float> poison, <4 x i32> zeroinitializer
  br label %55

55:                                               ; preds = %55, %50
  %56 = phi i64 [ %51, %50 ], [ %62, %55 ], !dbg !35
  %57 = getelementptr inbounds nuw float, ptr %1, i64 %56, !dbg !36
  %58 = load <4 x float>, ptr %57, align 4, !dbg !36, !tbaa !37, !alias.scope !39
  %59 = getelementptr inbounds nuw float, ptr %0, i64 %56, !dbg !42
  %60 = load <4 x float>, ptr %59, align 4, !dbg !43, !tbaa !37, !alias.scope !44, !noalias !39
  %61 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %54, <4 x float> %58, <4 x float> %60), !dbg !46
  store <4 x float> %61, ptr %59, align 4, !dbg !47, !tbaa !37, !alias.scope !44, !noalias !39
  %62 = add nuw i64 %56, 4, !dbg !35
  %63 = icmp eq i64 %62, %52, !dbg !48
  br i1 %63, label %64, label %55, !dbg !48, !llvm.loop !54

64:                                               ; preds = %55
  %65 = icmp eq i64 %3, %52, !dbg !48
  br i1 %65, label %86, label %66, !dbg !48

66:                                               ; preds = %8, %6, %48, %64
  %67 = phi i64 [ 0, %6 ], [ 0, %8 ], [ %19, %48 ], [ %52, %64 ]
  %68 = sub nsw i64 %3, %67, !dbg !34
  %69 = and i64 %68, 7, !dbg !34
  %70 = icmp eq i64 %69, 0, !dbg !34
  br i1 %70, label %82, label %71, !dbg !34

71:                                               ; preds = %66, %71
  %72 = phi i64 [ %79, %71 ], [ %67, %66 ]
  %73 = phi i64 [ %80, %71 ], [ 0, %66 ]
    #dbg_value(i64 %72, !27, !DIExpression(), !30)
  %74 = getelementptr inbounds nuw float, ptr %1, i64 %72, !dbg !36
  %75 = load float, ptr %74, align 4, !dbg !36, !tbaa !37
  %76 = getelementptr inbounds nuw float, ptr %0, i64 %72, !dbg !42
  %77 = load float, ptr %76, align 4, !dbg !43, !tbaa !37
  %78 = tail call float @llvm.fmuladd.f32(float %2, float %75, float %77), !dbg !55
  store float %78, ptr %76, align 4, !dbg !56, !tbaa !37
  %79 = add nuw nsw i64 %72, 1, !dbg !57
    #dbg_value(i64 %79, !27, !DIExpression(), !30)
  %80 = add i64 %73, 1, !dbg !58
  %81 = icmp eq i64 %80, %69, !dbg !58
  br i1 %81, label %82, label %71, !dbg !58, !llvm.loop !59

82:                                               ; preds = %71, %66
  %83 = phi i64 [ %67, %66 ], [ %79, %71 ]
  %84 = sub nsw i64 %67, %3, !dbg !34
  %85 = icmp ugt i64 %84, -8, !dbg !34
  br i1 %85, label %86, label %87, !dbg !34

86:                                               ; preds = %82, %87, %46, %64, %4
  ret void, !dbg !61

87:                                               ; preds = %82, %87
  %88 = phi i64 [ %136, %87 ], [ %83, %82 ]
    #dbg_value(i64 %88, !27, !DIExpression(), !30)
  %89 = getelementptr inbounds nuw float, ptr %1, i64 %88, !dbg !36
  %90 = load float, ptr %89, align 4, !dbg !36, !tbaa !37
  %91 = getelementptr inbounds nuw float, ptr %0, i64 %88, !dbg !42
  %92 = load float, ptr %91, align 4, !dbg !43, !tbaa !37
  %93 = tail call float @llvm.fmuladd.f32(float %2, float %90, float %92), !dbg !46
  store float %93, ptr %91, align 4, !dbg !47, !tbaa !37
  %94 = add nuw nsw i64 %88, 1, !dbg !35
    #dbg_value(i64 %94, !27, !DIExpression(), !30)
  %95 = getelementptr inbounds nuw float, ptr %1, i64 %94, !dbg !36
  %96 = load float, ptr %95, align 4, !dbg !36, !tbaa !37
  %97 = getelementptr inbounds nuw float, ptr %0, i64 %94, !dbg !42
  %98 = load float, ptr %97, align 4, !dbg !43, !tbaa !37
  %99 = tail call float @llvm.fmuladd.f32(float %2, float %96, float %98), !dbg !62
  store float %99, ptr %97, align 4, !dbg !63, !tbaa !37
  %100 = add nuw nsw i64 %88, 2, !dbg !64
    #dbg_value(i64 %100, !27, !DIExpression(), !30)
  %101 = getelementptr inbounds nuw float, ptr %1, i64 %100, !dbg !36
  %102 = load float, ptr %101, align 4, !dbg !36, !tbaa !37
  %103 = getelementptr inbounds nuw float, ptr %0, i64 %100, !dbg !42
  %104 = load float, ptr %103, align 4, !dbg !43, !tbaa !37
  %105 = tail call float @llvm.fmuladd.f32(float %2, float %102, float %104), !dbg !65
  store float %105, ptr %103, align 4, !dbg !66, !tbaa !37
  %106 = add nuw nsw i64 %88, 3, !dbg !67
    #dbg_value(i64 %106, !27, !DIExpression(), !30)
  %107 = getelementptr inbounds nuw float, ptr %1, i64 %106, !dbg !36
  %108 = load float, ptr %107, align 4, !dbg !36, !tbaa !37
  %109 = getelementptr inbounds nuw float, ptr %0, i64 %106, !dbg !42
  %110 = load float, ptr %109, align 4, !dbg !43, !tbaa !37
  %111 = tail call float @llvm.fmuladd.f32(float %2, float %108, float %110), !dbg !68
  store float %111, ptr %109, align 4, !dbg !69, !tbaa !37
  %112 = add nuw nsw i64 %88, 4, !dbg !70
    #dbg_value(i64 %112, !27, !DIExpression(), !30)
  %113 = getelementptr inbounds nuw float, ptr %1, i64 %112, !dbg !36
  %114 = load float, ptr %113, align 4, !dbg !36, !tbaa !37
  %115 = getelementptr inbounds nuw float, ptr %0, i64 %112, !dbg !42
  %116 = load float, ptr %115, align 4, !dbg !43, !tbaa !37
  %117 = tail call float @llvm.fmuladd.f32(float %2, float %114, float %116), !dbg !71
  store float %117, ptr %115, align 4, !dbg !72, !tbaa !37
  %118 = add nuw nsw i64 %88, 5, !dbg !73
    #dbg_value(i64 %118, !27, !DIExpression(), !30)
  %119 = getelementptr inbounds nuw float, ptr %1, i64 %118, !dbg !36
  %120 = load float, ptr %119, align 4, !dbg !36, !tbaa !37
  %121 = getelementptr inbounds nuw float, ptr %0, i64 %118, !dbg !42
  %122 = load float, ptr %121, align 4, !dbg !43, !tbaa !37
  %123 = tail call float @llvm.fmuladd.f32(float %2, float %120, float %122), !dbg !74
  store float %123, ptr %121, align 4, !dbg !75, !tbaa !37
  %124 = add nuw nsw i64 %88, 6, !dbg !76
    #dbg_value(i64 %124, !27, !DIExpression(), !30)
  %125 = getelementptr inbounds nuw float, ptr %1, i64 %124, !dbg !36
  %126 = load float, ptr %125, align 4, !dbg !36, !tbaa !37
  %127 = getelementptr inbounds nuw float, ptr %0, i64 %124, !dbg !42
  %128 = load float, ptr %127, align 4, !dbg !43, !tbaa !37
  %129 = tail call float @llvm.fmuladd.f32(float %2, float %126, float %128), !dbg !77
  store float %129, ptr %127, align 4, !dbg !78, !tbaa !37
  %130 = add nuw nsw i64 %88, 7, !dbg !79
    #dbg_value(i64 %130, !27, !DIExpression(), !30)
  %131 = getelementptr inbounds nuw float, ptr %1, i64 %130, !dbg !36
  %132 = load float, ptr %131, align 4, !dbg !36, !tbaa !37
  %133 = getelementptr inbounds nuw float, ptr %0, i64 %130, !dbg !42
  %134 = load float, ptr %133, align 4, !dbg !43, !tbaa !37
  %135 = tail call float @llvm.fmuladd.f32(float %2, float %132, float %134), !dbg !80
  store float %135, ptr %133, align 4, !dbg !81, !tbaa !37
  %136 = add nuw nsw i64 %88, 8, !dbg !82
    #dbg_value(i64 %136, !27, !DIExpression(), !30)
  %137 = icmp eq i64 %136, %3, !dbg !83
  br i1 %137, label %86, label %87, !dbg !84, !llvm.loop !85
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write) uwtable
define dso_local void @zero(ptr noundef writeonly captures(none) %0, i64 noundef %1) local_unnamed_addr #2 !dbg !87 {
    #dbg_value(ptr %0, !93, !DIExpression(), !97)
    #dbg_value(i64 %1, !94, !DIExpression(), !97)
    #dbg_value(i64 0, !95, !DIExpression(), !98)
  %3 = icmp sgt i64 %1, 0, !dbg !99
  br i1 %3, label %4, label %6, !dbg !101

4:                                                ; preds = %2
  %5 = shl nuw i64 %1, 2, !dbg !102
  tail call void @llvm.memset.p0.i64(ptr align 4 %0, i8 0, i64 %5, i1 false), !dbg !103, !tbaa !10
    #dbg_value(i64 poison, !95, !DIExpression(), !98)
  br label %6, !dbg !104

6:                                                ; preds = %4, %2
  ret void, !dbg !104
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local float @sum(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !105 {
    #dbg_value(ptr %0, !109, !DIExpression(), !114)
    #dbg_value(i32 %1, !110, !DIExpression(), !114)
    #dbg_value(float 0.000000e+00, !111, !DIExpression(), !114)
    #dbg_value(i32 0, !112, !DIExpression(), !115)
  %3 = icmp sgt i32 %1, 0, !dbg !116
  br i1 %3, label %4, label %26, !dbg !118

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !119
  %6 = and i64 %5, 7, !dbg !120
  %7 = icmp ult i32 %1, 8, !dbg !120
  br i1 %7, label %12, label %8, !dbg !120

8:                                                ; preds = %4
  %9 = and i64 %5, 2147483640, !dbg !120
  br label %28, !dbg !120

10:                                               ; preds = %28
  %11 = icmp eq i64 %6, 0, !dbg !120
  br i1 %11, label %26, label %12, !dbg !120

12:                                               ; preds = %10, %4
  %13 = phi i64 [ 0, %4 ], [ %63, %10 ]
  %14 = phi float [ 0.000000e+00, %4 ], [ %62, %10 ]
  %15 = icmp ne i64 %6, 0, !dbg !121
  tail call void @llvm.assume(i1 %15), !dbg !121
  br label %16, !dbg !121

16:                                               ; preds = %16, %12
  %17 = phi i64 [ %13, %12 ], [ %23, %16 ]
  %18 = phi float [ %14, %12 ], [ %22, %16 ]
  %19 = phi i64 [ 0, %12 ], [ %24, %16 ]
    #dbg_value(i64 %17, !112, !DIExpression(), !115)
    #dbg_value(float %18, !111, !DIExpression(), !114)
  %20 = getelementptr inbounds nuw float, ptr %0, i64 %17, !dbg !122
  %21 = load float, ptr %20, align 4, !dbg !122, !tbaa !37
  %22 = fadd float %18, %21, !dbg !123
    #dbg_value(float %22, !111, !DIExpression(), !114)
  %23 = add nuw nsw i64 %17, 1, !dbg !124
    #dbg_value(i64 %23, !112, !DIExpression(), !115)
  %24 = add i64 %19, 1, !dbg !125
  %25 = icmp eq i64 %24, %6, !dbg !125
  br i1 %25, label %26, label %16, !dbg !125, !llvm.loop !126

26:                                               ; preds = %10, %16, %2
  %27 = phi float [ 0.000000e+00, %2 ], [ %62, %10 ], [ %22, %16 ], !dbg !114
  ret float %27, !dbg !127

28:                                               ; preds = %28, %8
  %29 = phi i64 [ 0, %8 ], [ %63, %28 ]
  %30 = phi float [ 0.000000e+00, %8 ], [ %62, %28 ]
  %31 = phi i64 [ 0, %8 ], [ %64, %28 ]
    #dbg_value(i64 %29, !112, !DIExpression(), !115)
    #dbg_value(float %30, !111, !DIExpression(), !114)
  %32 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %33 = load float, ptr %32, align 4, !dbg !122, !tbaa !37
  %34 = fadd float %30, %33, !dbg !128
    #dbg_value(float %34, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 1, DW_OP_or, DW_OP_stack_value), !115)
  %35 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %36 = getelementptr inbounds nuw i8, ptr %35, i64 4, !dbg !122
  %37 = load float, ptr %36, align 4, !dbg !122, !tbaa !37
  %38 = fadd float %34, %37, !dbg !129
    #dbg_value(float %38, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 2, DW_OP_or, DW_OP_stack_value), !115)
  %39 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 8, !dbg !122
  %41 = load float, ptr %40, align 4, !dbg !122, !tbaa !37
  %42 = fadd float %38, %41, !dbg !130
    #dbg_value(float %42, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 3, DW_OP_or, DW_OP_stack_value), !115)
  %43 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %44 = getelementptr inbounds nuw i8, ptr %43, i64 12, !dbg !122
  %45 = load float, ptr %44, align 4, !dbg !122, !tbaa !37
  %46 = fadd float %42, %45, !dbg !131
    #dbg_value(float %46, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 4, DW_OP_or, DW_OP_stack_value), !115)
  %47 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %48 = getelementptr inbounds nuw i8, ptr %47, i64 16, !dbg !122
  %49 = load float, ptr %48, align 4, !dbg !122, !tbaa !37
  %50 = fadd float %46, %49, !dbg !132
    #dbg_value(float %50, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 5, DW_OP_or, DW_OP_stack_value), !115)
  %51 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 20, !dbg !122
  %53 = load float, ptr %52, align 4, !dbg !122, !tbaa !37
  %54 = fadd float %50, %53, !dbg !133
    #dbg_value(float %54, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 6, DW_OP_or, DW_OP_stack_value), !115)
  %55 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %56 = getelementptr inbounds nuw i8, ptr %55, i64 24, !dbg !122
  %57 = load float, ptr %56, align 4, !dbg !122, !tbaa !37
  %58 = fadd float %54, %57, !dbg !134
    #dbg_value(float %58, !111, !DIExpression(), !114)
    #dbg_value(i64 %29, !112, !DIExpression(DW_OP_constu, 7, DW_OP_or, DW_OP_stack_value), !115)
  %59 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !122
  %60 = getelementptr inbounds nuw i8, ptr %59, i64 28, !dbg !122
  %61 = load float, ptr %60, align 4, !dbg !122, !tbaa !37
  %62 = fadd float %58, %61, !dbg !135
    #dbg_value(float %62, !111, !DIExpression(), !114)
  %63 = add nuw nsw i64 %29, 8, !dbg !136
    #dbg_value(i64 %63, !112, !DIExpression(), !115)
  %64 = add i64 %31, 8, !dbg !137
  %65 = icmp eq i64 %64, %9, !dbg !137
  br i1 %65, label %10, label %28, !dbg !137, !llvm.loop !138
}

; Function Attrs: nounwind uwtable
define dso_local void @decode(ptr noundef captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #4 !dbg !140 {
    #dbg_value(ptr %0, !144, !DIExpression(), !149)
    #dbg_value(i32 %1, !145, !DIExpression(), !149)
    #dbg_value(i32 %2, !146, !DIExpression(), !149)
    #dbg_value(i32 0, !147, !DIExpression(), !150)
  %4 = icmp sgt i32 %1, 0, !dbg !151
  br i1 %4, label %5, label %7, !dbg !153

5:                                                ; preds = %3
  %6 = zext nneg i32 %1 to i64, !dbg !154
  br label %8, !dbg !155

7:                                                ; preds = %8, %3
  ret void, !dbg !156

8:                                                ; preds = %5, %8
  %9 = phi i64 [ 0, %5 ], [ %14, %8 ]
    #dbg_value(i64 %9, !147, !DIExpression(), !150)
  %10 = getelementptr inbounds nuw i32, ptr %0, i64 %9, !dbg !157
  %11 = load i32, ptr %10, align 4, !dbg !157, !tbaa !10
  %12 = tail call i32 @lookup(i32 noundef %11) #10, !dbg !158
  %13 = sdiv i32 %12, %2, !dbg !159
  store i32 %13, ptr %10, align 4, !dbg !160, !tbaa !10
  %14 = add nuw nsw i64 %9, 1, !dbg !161
    #dbg_value(i64 %14, !147, !DIExpression(), !150)
  %15 = icmp eq i64 %14, %6, !dbg !154
  br i1 %15, label %7, label %8, !dbg !162, !llvm.loop !163
}

declare !dbg !165 i32 @lookup(i32 noundef) local_unnamed_addr #5

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable
define dso_local float @dot4(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #6 !dbg !168 {
    #dbg_value(ptr %0, !172, !DIExpression(), !177)
    #dbg_value(ptr %1, !173, !DIExpression(), !177)
    #dbg_value(float 0.000000e+00, !174, !DIExpression(), !177)
    #dbg_value(i32 0, !175, !DIExpression(), !178)
    #dbg_value(i64 0, !175, !DIExpression(), !178)
    #dbg_value(float 0.000000e+00, !174, !DIExpression(), !177)
  %3 = load float, ptr %0, align 4, !dbg !179, !tbaa !37
  %4 = load float, ptr %1, align 4, !dbg !181, !tbaa !37
  %5 = tail call float @llvm.fmuladd.f32(float %3, float %4, float 0.000000e+00), !dbg !182
    #dbg_value(float %5, !174, !DIExpression(), !177)
    #dbg_value(i64 1, !175, !DIExpression(), !178)
  %6 = getelementptr inbounds nuw i8, ptr %0, i64 4, !dbg !179
  %7 = load float, ptr %6, align 4, !dbg !179, !tbaa !37
  %8 = getelementptr inbounds nuw i8, ptr %1, i64 4, !dbg !181
  %9 = load float, ptr %8, align 4, !dbg !181, !tbaa !37
  %10 = tail call float @llvm.fmuladd.f32(float %7, float %9, float %5), !dbg !183
    #dbg_value(float %10, !174, !DIExpression(), !177)
    #dbg_value(i64 2, !175, !DIExpression(), !178)
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !179
  %12 = load float, ptr %11, align 4, !dbg !179, !tbaa !37
  %13 = getelementptr inbounds nuw i8, ptr %1, i64 8, !dbg !181
  %14 = load float, ptr %13, align 4, !dbg !181, !tbaa !37
  %15 = tail call float @llvm.fmuladd.f32(float %12, float %14, float %10), !dbg !184
    #dbg_value(float %15, !174, !DIExpression(), !177)
    #dbg_value(i64 3, !175, !DIExpression(), !178)
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 12, !dbg !179
  %17 = load float, ptr %16, align 4, !dbg !179, !tbaa !37
  %18 = getelementptr inbounds nuw i8, ptr %1, i64 12, !dbg !181
  %19 = load float, ptr %18, align 4, !dbg !181, !tbaa !37
  %20 = tail call float @llvm.fmuladd.f32(float %17, float %19, float %15), !dbg !185
    #dbg_value(float %20, !174, !DIExpression(), !177)
    #dbg_value(i64 4, !175, !DIExpression(), !178)
  ret float %20, !dbg !186
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #7

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x float> @llvm.fmuladd.v8f32(<8 x float>, <8 x float>, <8 x float>) #8

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #8

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #9

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #3 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #4 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #5 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #6 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="haswell" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+rdrnd,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave,+xsaveopt" }
attributes #7 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #8 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #10 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "examples/kernels/k.c", directory: ".", checksumkind: CSK_MD5, checksum: "14d5cd67b9ab49d82ca0a21ff62a9d55")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = distinct !DISubprogram(name: "saxpy", scope: !1, file: !1, line: 7, type: !15, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !22, keyInstructions: true)
!15 = !DISubroutineType(types: !16)
!16 = !{null, !17, !19, !18, !21}
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64)
!18 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64)
!20 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!21 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!22 = !{!23, !24, !25, !26, !27}
!23 = !DILocalVariable(name: "y", arg: 1, scope: !14, file: !1, line: 7, type: !17)
!24 = !DILocalVariable(name: "x", arg: 2, scope: !14, file: !1, line: 7, type: !19)
!25 = !DILocalVariable(name: "a", arg: 3, scope: !14, file: !1, line: 7, type: !18)
!26 = !DILocalVariable(name: "n", arg: 4, scope: !14, file: !1, line: 7, type: !21)
!27 = !DILocalVariable(name: "i", scope: !28, file: !1, line: 9, type: !21)
!28 = distinct !DILexicalBlock(scope: !14, file: !1, line: 9, column: 3)
!29 = !DILocation(line: 0, scope: !14)
!30 = !DILocation(line: 0, scope: !28)
!31 = !DILocation(line: 9, column: 22, scope: !32, atomGroup: 10, atomRank: 1)
!32 = distinct !DILexicalBlock(scope: !28, file: !1, line: 9, column: 3)
!33 = !DILocation(line: 9, column: 3, scope: !28, atomGroup: 11, atomRank: 1)
!34 = !DILocation(line: 9, column: 3, scope: !28)
!35 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 5, atomRank: 2)
!36 = !DILocation(line: 10, column: 17, scope: !32)
!37 = !{!38, !38, i64 0}
!38 = !{!"float", !12, i64 0}
!39 = !{!40}
!40 = distinct !{!40, !41}
!41 = distinct !{!41, !"LVerDomain"}
!42 = !DILocation(line: 10, column: 5, scope: !32)
!43 = !DILocation(line: 10, column: 10, scope: !32)
!44 = !{!45}
!45 = distinct !{!45, !41}
!46 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 4, atomRank: 2)
!47 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 4, atomRank: 1)
!48 = !DILocation(line: 9, column: 3, scope: !28, atomGroup: 3, atomRank: 1)
!49 = distinct !{!49, !50, !51, !52}
!50 = !{!"llvm.loop.mustprogress"}
!51 = !{!"llvm.loop.isvectorized", i32 1}
!52 = !{!"llvm.loop.unroll.runtime.disable"}
!53 = !{!"branch_weights", i32 4, i32 28}
!54 = distinct !{!54, !50, !51, !52}
!55 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 32, atomRank: 2)
!56 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 32, atomRank: 1)
!57 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 33, atomRank: 2)
!58 = !DILocation(line: 9, column: 3, scope: !28, atomGroup: 35, atomRank: 1)
!59 = distinct !{!59, !60}
!60 = !{!"llvm.loop.unroll.disable"}
!61 = !DILocation(line: 11, column: 1, scope: !14, atomGroup: 7, atomRank: 1)
!62 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 36, atomRank: 2)
!63 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 36, atomRank: 1)
!64 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 37, atomRank: 2)
!65 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 40, atomRank: 2)
!66 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 40, atomRank: 1)
!67 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 41, atomRank: 2)
!68 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 44, atomRank: 2)
!69 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 44, atomRank: 1)
!70 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 45, atomRank: 2)
!71 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 48, atomRank: 2)
!72 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 48, atomRank: 1)
!73 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 49, atomRank: 2)
!74 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 52, atomRank: 2)
!75 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 52, atomRank: 1)
!76 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 53, atomRank: 2)
!77 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 56, atomRank: 2)
!78 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 56, atomRank: 1)
!79 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 57, atomRank: 2)
!80 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 60, atomRank: 2)
!81 = !DILocation(line: 10, column: 10, scope: !32, atomGroup: 60, atomRank: 1)
!82 = !DILocation(line: 9, column: 28, scope: !32, atomGroup: 61, atomRank: 2)
!83 = !DILocation(line: 9, column: 22, scope: !32, atomGroup: 62, atomRank: 1)
!84 = !DILocation(line: 9, column: 3, scope: !28, atomGroup: 63, atomRank: 1)
!85 = distinct !{!85, !34, !86, !50, !51}
!86 = !DILocation(line: 10, column: 20, scope: !28)
!87 = distinct !DISubprogram(name: "zero", scope: !1, file: !1, line: 13, type: !88, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !92, keyInstructions: true)
!88 = !DISubroutineType(types: !89)
!89 = !{null, !90, !21}
!90 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !91, size: 64)
!91 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!92 = !{!93, !94, !95}
!93 = !DILocalVariable(name: "p", arg: 1, scope: !87, file: !1, line: 13, type: !90)
!94 = !DILocalVariable(name: "n", arg: 2, scope: !87, file: !1, line: 13, type: !21)
!95 = !DILocalVariable(name: "i", scope: !96, file: !1, line: 14, type: !21)
!96 = distinct !DILexicalBlock(scope: !87, file: !1, line: 14, column: 3)
!97 = !DILocation(line: 0, scope: !87)
!98 = !DILocation(line: 0, scope: !96)
!99 = !DILocation(line: 14, column: 22, scope: !100, atomGroup: 12, atomRank: 1)
!100 = distinct !DILexicalBlock(scope: !96, file: !1, line: 14, column: 3)
!101 = !DILocation(line: 14, column: 3, scope: !96, atomGroup: 13, atomRank: 1)
!102 = !DILocation(line: 14, column: 3, scope: !96)
!103 = !DILocation(line: 15, column: 10, scope: !100, atomGroup: 4, atomRank: 1)
!104 = !DILocation(line: 16, column: 1, scope: !87, atomGroup: 7, atomRank: 1)
!105 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 18, type: !106, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !108, keyInstructions: true)
!106 = !DISubroutineType(types: !107)
!107 = !{!18, !19, !91}
!108 = !{!109, !110, !111, !112}
!109 = !DILocalVariable(name: "x", arg: 1, scope: !105, file: !1, line: 18, type: !19)
!110 = !DILocalVariable(name: "n", arg: 2, scope: !105, file: !1, line: 18, type: !91)
!111 = !DILocalVariable(name: "s", scope: !105, file: !1, line: 19, type: !18)
!112 = !DILocalVariable(name: "i", scope: !113, file: !1, line: 20, type: !91)
!113 = distinct !DILexicalBlock(scope: !105, file: !1, line: 20, column: 3)
!114 = !DILocation(line: 0, scope: !105)
!115 = !DILocation(line: 0, scope: !113)
!116 = !DILocation(line: 20, column: 21, scope: !117, atomGroup: 14, atomRank: 1)
!117 = distinct !DILexicalBlock(scope: !113, file: !1, line: 20, column: 3)
!118 = !DILocation(line: 20, column: 3, scope: !113, atomGroup: 15, atomRank: 1)
!119 = !DILocation(line: 20, column: 21, scope: !117, atomGroup: 3, atomRank: 1)
!120 = !DILocation(line: 20, column: 3, scope: !113)
!121 = !DILocation(line: 20, column: 3, scope: !113, atomGroup: 4, atomRank: 1)
!122 = !DILocation(line: 21, column: 10, scope: !117)
!123 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 64, atomRank: 2)
!124 = !DILocation(line: 20, column: 27, scope: !117, atomGroup: 65, atomRank: 2)
!125 = !DILocation(line: 20, column: 3, scope: !113, atomGroup: 67, atomRank: 1)
!126 = distinct !{!126, !60}
!127 = !DILocation(line: 22, column: 3, scope: !105, atomGroup: 9, atomRank: 1)
!128 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 5, atomRank: 2)
!129 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 68, atomRank: 2)
!130 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 72, atomRank: 2)
!131 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 76, atomRank: 2)
!132 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 80, atomRank: 2)
!133 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 84, atomRank: 2)
!134 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 88, atomRank: 2)
!135 = !DILocation(line: 21, column: 7, scope: !117, atomGroup: 92, atomRank: 2)
!136 = !DILocation(line: 20, column: 27, scope: !117, atomGroup: 93, atomRank: 2)
!137 = !DILocation(line: 20, column: 3, scope: !113, atomGroup: 95, atomRank: 1)
!138 = distinct !{!138, !120, !139, !50}
!139 = !DILocation(line: 21, column: 13, scope: !113)
!140 = distinct !DISubprogram(name: "decode", scope: !1, file: !1, line: 25, type: !141, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !143, keyInstructions: true)
!141 = !DISubroutineType(types: !142)
!142 = !{null, !90, !91, !91}
!143 = !{!144, !145, !146, !147}
!144 = !DILocalVariable(name: "keys", arg: 1, scope: !140, file: !1, line: 25, type: !90)
!145 = !DILocalVariable(name: "n", arg: 2, scope: !140, file: !1, line: 25, type: !91)
!146 = !DILocalVariable(name: "scale", arg: 3, scope: !140, file: !1, line: 25, type: !91)
!147 = !DILocalVariable(name: "i", scope: !148, file: !1, line: 26, type: !91)
!148 = distinct !DILexicalBlock(scope: !140, file: !1, line: 26, column: 3)
!149 = !DILocation(line: 0, scope: !140)
!150 = !DILocation(line: 0, scope: !148)
!151 = !DILocation(line: 26, column: 21, scope: !152, atomGroup: 16, atomRank: 1)
!152 = distinct !DILexicalBlock(scope: !148, file: !1, line: 26, column: 3)
!153 = !DILocation(line: 26, column: 3, scope: !148, atomGroup: 17, atomRank: 1)
!154 = !DILocation(line: 26, column: 21, scope: !152, atomGroup: 2, atomRank: 1)
!155 = !DILocation(line: 26, column: 3, scope: !148)
!156 = !DILocation(line: 28, column: 1, scope: !140, atomGroup: 7, atomRank: 1)
!157 = !DILocation(line: 27, column: 22, scope: !152)
!158 = !DILocation(line: 27, column: 15, scope: !152)
!159 = !DILocation(line: 27, column: 31, scope: !152, atomGroup: 4, atomRank: 2)
!160 = !DILocation(line: 27, column: 13, scope: !152, atomGroup: 4, atomRank: 1)
!161 = !DILocation(line: 26, column: 27, scope: !152, atomGroup: 5, atomRank: 2)
!162 = !DILocation(line: 26, column: 3, scope: !148, atomGroup: 3, atomRank: 1)
!163 = distinct !{!163, !155, !164, !50}
!164 = !DILocation(line: 27, column: 33, scope: !148)
!165 = !DISubprogram(name: "lookup", scope: !1, file: !1, line: 5, type: !166, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!166 = !DISubroutineType(types: !167)
!167 = !{!91, !91}
!168 = distinct !DISubprogram(name: "dot4", scope: !1, file: !1, line: 30, type: !169, scopeLine: 30, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !171, keyInstructions: true)
!169 = !DISubroutineType(types: !170)
!170 = !{!18, !19, !19}
!171 = !{!172, !173, !174, !175}
!172 = !DILocalVariable(name: "a", arg: 1, scope: !168, file: !1, line: 30, type: !19)
!173 = !DILocalVariable(name: "b", arg: 2, scope: !168, file: !1, line: 30, type: !19)
!174 = !DILocalVariable(name: "s", scope: !168, file: !1, line: 31, type: !18)
!175 = !DILocalVariable(name: "i", scope: !176, file: !1, line: 32, type: !91)
!176 = distinct !DILexicalBlock(scope: !168, file: !1, line: 32, column: 3)
!177 = !DILocation(line: 0, scope: !168)
!178 = !DILocation(line: 0, scope: !176)
!179 = !DILocation(line: 33, column: 10, scope: !180)
!180 = distinct !DILexicalBlock(scope: !176, file: !1, line: 32, column: 3)
!181 = !DILocation(line: 33, column: 17, scope: !180)
!182 = !DILocation(line: 33, column: 7, scope: !180, atomGroup: 5, atomRank: 2)
!183 = !DILocation(line: 33, column: 7, scope: !180, atomGroup: 20, atomRank: 2)
!184 = !DILocation(line: 33, column: 7, scope: !180, atomGroup: 24, atomRank: 2)
!185 = !DILocation(line: 33, column: 7, scope: !180, atomGroup: 28, atomRank: 2)
!186 = !DILocation(line: 34, column: 3, scope: !168, atomGroup: 9, atomRank: 1)
