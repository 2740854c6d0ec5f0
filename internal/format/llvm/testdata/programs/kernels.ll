; ModuleID = 'kernels.c'
source_filename = "kernels.c"

@.str = private unnamed_addr constant [4 x i8] c"%u\0A\00", align 1, !dbg !0
@main.a = internal global [37 x i32] zeroinitializer, align 16, !dbg !7
@main.items = internal global [3 x { i16, [6 x i8], double }] [{ i16, [6 x i8], double } { i16 1, [6 x i8] zeroinitializer, double 2.500000e+00 }, { i16, [6 x i8], double } { i16 4, [6 x i8] zeroinitializer, double 7.250000e+00 }, { i16, [6 x i8], double } { i16 -1, [6 x i8] zeroinitializer, double 9.000000e+00 }], align 16, !dbg !15
@.str.1 = private unnamed_addr constant [13 x i8] c"%d %g %d %u\0A\00", align 1, !dbg !26
@.str.2 = private unnamed_addr constant [10 x i8] c"a b #c\0Ade\00", align 1, !dbg !31

; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @sum(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !54 {
    #dbg_value(ptr %0, !60, !DIExpression(), !65)
    #dbg_value(i32 %1, !61, !DIExpression(), !65)
    #dbg_value(i32 0, !62, !DIExpression(), !65)
    #dbg_value(i32 0, !63, !DIExpression(), !66)
  %3 = icmp sgt i32 %1, 0, !dbg !67
  br i1 %3, label %4, label %23, !dbg !69

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !70
  %6 = icmp ult i32 %1, 4, !dbg !71
  br i1 %6, label %20, label %7, !dbg !71

7:                                                ; preds = %4
  %8 = and i64 %5, 2147483644
  br label %9, !dbg !71

9:                                                ; preds = %9, %7
  %10 = phi i64 [ 0, %7 ], [ %15, %9 ], !dbg !72
  %11 = phi <4 x i32> [ zeroinitializer, %7 ], [ %14, %9 ]
  %12 = getelementptr inbounds nuw i32, ptr %0, i64 %10, !dbg !73
  %13 = load <4 x i32>, ptr %12, align 4, !dbg !73, !tbaa !50
  %14 = add <4 x i32> %13, %11, !dbg !74
  %15 = add nuw i64 %10, 4, !dbg !72
  %16 = icmp eq i64 %15, %8, !dbg !75
  br i1 %16, label %17, label %9, !dbg !75, !llvm.loop !76

17:                                               ; preds = %9
  %18 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %14), !dbg !75
  %19 = icmp eq i64 %8, %5, !dbg !75
  br i1 %19, label %23, label %20, !dbg !75

20:                                               ; preds = %4, %17
  %21 = phi i64 [ 0, %4 ], [ %8, %17 ]
  %22 = phi i32 [ 0, %4 ], [ %18, %17 ]
  br label %25, !dbg !71

23:                                               ; preds = %25, %17, %2
  %24 = phi i32 [ 0, %2 ], [ %18, %17 ], [ %30, %25 ], !dbg !65
  ret i32 %24, !dbg !81

25:                                               ; preds = %20, %25
  %26 = phi i64 [ %31, %25 ], [ %21, %20 ]
  %27 = phi i32 [ %30, %25 ], [ %22, %20 ]
    #dbg_value(i64 %26, !63, !DIExpression(), !66)
    #dbg_value(i32 %27, !62, !DIExpression(), !65)
  %28 = getelementptr inbounds nuw i32, ptr %0, i64 %26, !dbg !73
  %29 = load i32, ptr %28, align 4, !dbg !73, !tbaa !50
  %30 = add nsw i32 %29, %27, !dbg !74
    #dbg_value(i32 %30, !62, !DIExpression(), !65)
  %31 = add nuw nsw i64 %26, 1, !dbg !72
    #dbg_value(i64 %31, !63, !DIExpression(), !66)
  %32 = icmp eq i64 %31, %5, !dbg !70
  br i1 %32, label %23, label %25, !dbg !75, !llvm.loop !82
}

; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local double @heaviest(ptr noundef readonly captures(address) %0, ptr noundef readnone captures(address) %1) local_unnamed_addr #0 !dbg !84 {
    #dbg_value(ptr %0, !90, !DIExpression(), !93)
    #dbg_value(ptr %1, !91, !DIExpression(), !93)
    #dbg_value(double 0.000000e+00, !92, !DIExpression(), !93)
  %3 = icmp eq ptr %0, %1, !dbg !94
  br i1 %3, label %16, label %4, !dbg !97

4:                                                ; preds = %2, %9
  %5 = phi double [ %13, %9 ], [ 0.000000e+00, %2 ]
  %6 = phi ptr [ %14, %9 ], [ %0, %2 ]
    #dbg_value(double %5, !92, !DIExpression(), !93)
    #dbg_value(ptr %6, !90, !DIExpression(), !93)
  %7 = load i16, ptr %6, align 8, !dbg !98, !tbaa !101
  %8 = icmp slt i16 %7, 0, !dbg !105
  br i1 %8, label %16, label %9, !dbg !106

9:                                                ; preds = %4
  %10 = getelementptr inbounds nuw i8, ptr %6, i64 8, !dbg !107
  %11 = load double, ptr %10, align 8, !dbg !107, !tbaa !109
  %12 = fcmp ogt double %11, %5, !dbg !110
  %13 = select i1 %12, double %11, double %5, !dbg !111
    #dbg_value(double %13, !92, !DIExpression(), !93)
  %14 = getelementptr inbounds nuw i8, ptr %6, i64 16, !dbg !112
    #dbg_value(ptr %14, !90, !DIExpression(), !93)
  %15 = icmp eq ptr %14, %1, !dbg !113
  br i1 %15, label %16, label %4, !dbg !114, !llvm.loop !115

16:                                               ; preds = %9, %4, %2
  %17 = phi double [ 0.000000e+00, %2 ], [ %5, %4 ], [ %13, %9 ], !dbg !93
  ret double %17, !dbg !118
}

; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @words(ptr noundef readonly captures(none) %0) local_unnamed_addr #0 !dbg !119 {
    #dbg_value(ptr %0, !125, !DIExpression(), !127)
    #dbg_value(i32 0, !126, !DIExpression(), !127)
  br label %2, !dbg !128

2:                                                ; preds = %19, %1
  %3 = phi ptr [ %10, %19 ], [ %0, %1 ]
  %4 = phi i32 [ %20, %19 ], [ 0, %1 ]
  br label %6, !dbg !129

5:                                                ; preds = %14, %14
  br label %6, !dbg !129

6:                                                ; preds = %2, %5
  %7 = phi ptr [ %15, %5 ], [ %3, %2 ]
  br label %8, !dbg !129

8:                                                ; preds = %12, %6
  %9 = phi ptr [ %7, %6 ], [ %10, %12 ]
    #dbg_value(i32 %4, !126, !DIExpression(), !127)
    #dbg_value(ptr %9, !125, !DIExpression(), !127)
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 1, !dbg !131
    #dbg_value(ptr %10, !125, !DIExpression(), !127)
  %11 = load i8, ptr %9, align 1, !dbg !133, !tbaa !134
  switch i8 %11, label %19 [
    i8 0, label %13
    i8 32, label %12
    i8 9, label %12
    i8 35, label %14
  ], !dbg !135

12:                                               ; preds = %8, %8
  br label %8, !dbg !131, !llvm.loop !136

13:                                               ; preds = %8
  ret i32 %4, !dbg !138

14:                                               ; preds = %8, %17
  %15 = phi ptr [ %18, %17 ], [ %10, %8 ], !dbg !140
    #dbg_value(ptr %15, !125, !DIExpression(), !127)
  %16 = load i8, ptr %15, align 1, !dbg !141, !tbaa !134
  switch i8 %16, label %17 [
    i8 0, label %5
    i8 10, label %5
  ], !dbg !142, !llvm.loop !136

17:                                               ; preds = %14
  %18 = getelementptr inbounds nuw i8, ptr %15, i64 1, !dbg !143
    #dbg_value(ptr %18, !125, !DIExpression(), !127)
  br label %14, !dbg !144, !llvm.loop !145

19:                                               ; preds = %8
  %20 = add nuw nsw i32 %4, 1, !dbg !147
    #dbg_value(i32 %20, !126, !DIExpression(), !127)
  br label %2, !dbg !148, !llvm.loop !136
}

; Function Attrs: nofree noinline nounwind uwtable
define dso_local range(i32 0, 105) i32 @tangle(i32 noundef %0) local_unnamed_addr #1 !dbg !149 {
    #dbg_value(i32 %0, !154, !DIExpression(), !157)
  %2 = and i32 %0, 1, !dbg !158
  %3 = icmp eq i32 %2, 0, !dbg !160
  br i1 %3, label %4, label %9, !dbg !161

4:                                                ; preds = %9, %1
  %5 = phi i32 [ %12, %9 ], [ %0, %1 ]
    #dbg_value(i32 %5, !154, !DIExpression(), !157)
    #dbg_label(!155, !162)
  %6 = lshr i32 %5, 1, !dbg !163
    #dbg_value(i32 %6, !154, !DIExpression(), !157)
  %7 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %6), !dbg !164
  %8 = icmp ult i32 %5, 4, !dbg !165
  br i1 %8, label %17, label %9, !dbg !167

9:                                                ; preds = %4, %1
  %10 = phi i32 [ %0, %1 ], [ %6, %4 ]
    #dbg_value(i32 %10, !154, !DIExpression(), !157)
    #dbg_label(!156, !168)
  %11 = urem i32 %10, 3, !dbg !169
  %12 = sub nuw i32 %10, %11, !dbg !170
    #dbg_value(i32 %12, !154, !DIExpression(), !157)
  %13 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %12), !dbg !171
  %14 = icmp ugt i32 %12, 4, !dbg !172
  br i1 %14, label %4, label %15, !dbg !174

15:                                               ; preds = %9
  %16 = add nuw nsw i32 %12, 100, !dbg !175
  br label %17, !dbg !176

17:                                               ; preds = %4, %15
  %18 = phi i32 [ %16, %15 ], [ %6, %4 ], !dbg !157
  ret i32 %18, !dbg !177
}

; Function Attrs: nofree nounwind
declare !dbg !178 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #2

; Function Attrs: nofree nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #3 !dbg !9 {
    #dbg_value(i32 0, !37, !DIExpression(), !181)
  br label %1, !dbg !182

1:                                                ; preds = %1, %0
  %2 = phi i64 [ 0, %0 ], [ %7, %1 ], !dbg !183
  %3 = phi <4 x i64> [ <i64 0, i64 1, i64 2, i64 3>, %0 ], [ %8, %1 ]
  %4 = mul nuw nsw <4 x i64> %3, %3, !dbg !185
  %5 = getelementptr inbounds nuw i32, ptr @main.a, i64 %2, !dbg !186
  %6 = trunc nuw <4 x i64> %4 to <4 x i32>, !dbg !187
  store <4 x i32> %6, ptr %5, align 16, !dbg !187, !tbaa !50, !llvm.access.group !188
  %7 = add nuw i64 %2, 4, !dbg !183
  %8 = add nuw nsw <4 x i64> %3, splat (i64 4)
  %9 = icmp eq i64 %7, 36, !dbg !189
  br i1 %9, label %16, label %1, !dbg !189, !llvm.loop !190

10:                                               ; preds = %16
  %11 = tail call i32 @sum(ptr noundef nonnull @main.a, i32 noundef 37), !dbg !192
  %12 = tail call double @heaviest(ptr noundef nonnull @main.items, ptr noundef nonnull getelementptr inbounds nuw (i8, ptr @main.items, i64 48)), !dbg !193
  %13 = tail call i32 @words(ptr noundef nonnull @.str.2), !dbg !194
  %14 = tail call i32 @tangle(i32 noundef 99), !dbg !195
  %15 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.1, i32 noundef %11, double noundef %12, i32 noundef %13, i32 noundef %14), !dbg !196
  ret i32 0, !dbg !197

16:                                               ; preds = %1, %16
  %17 = phi i64 [ %21, %16 ], [ 36, %1 ]
    #dbg_value(i64 %17, !37, !DIExpression(), !181)
  %18 = mul nuw nsw i64 %17, %17, !dbg !185
  %19 = getelementptr inbounds nuw i32, ptr @main.a, i64 %17, !dbg !186
  %20 = trunc nuw i64 %18 to i32, !dbg !187
  store i32 %20, ptr %19, align 4, !dbg !187, !tbaa !50, !llvm.access.group !188
  %21 = add nuw nsw i64 %17, 1, !dbg !183
    #dbg_value(i64 %21, !37, !DIExpression(), !181)
  %22 = icmp eq i64 %21, 37, !dbg !198
  br i1 %22, label %10, label %16, !dbg !189, !llvm.loop !199
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #4

attributes #0 = { nofree noinline norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { nofree noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!13}
!llvm.module.flags = !{!42, !43, !44, !45, !46, !47, !48}
!llvm.ident = !{!49}
!llvm.errno.tbaa = !{!50}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 37, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "kernels.c", directory: "/src", checksumkind: CSK_MD5, checksum: "ae1742e13adafeb2391151561794e56c")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 32, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 4)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "a", scope: !9, file: !2, line: 46, type: !39, isLocal: true, isDefinition: true)
!9 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 45, type: !10, scopeLine: 45, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !13, retainedNodes: !36, keyInstructions: true)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !14, splitDebugInlining: false, nameTableKind: None)
!14 = !{!0, !7, !15, !26, !31}
!15 = !DIGlobalVariableExpression(var: !16, expr: !DIExpression())
!16 = distinct !DIGlobalVariable(name: "items", scope: !9, file: !2, line: 47, type: !17, isLocal: true, isDefinition: true)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !18, size: 384, elements: !24)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "item", file: !2, line: 7, size: 128, elements: !19)
!19 = !{!20, !22}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "key", scope: !18, file: !2, line: 7, baseType: !21, size: 16)
!21 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "weight", scope: !18, file: !2, line: 7, baseType: !23, size: 64, offset: 64)
!23 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!24 = !{!25}
!25 = !DISubrange(count: 3)
!26 = !DIGlobalVariableExpression(var: !27, expr: !DIExpression())
!27 = distinct !DIGlobalVariable(scope: null, file: !2, line: 50, type: !28, isLocal: true, isDefinition: true)
!28 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 104, elements: !29)
!29 = !{!30}
!30 = !DISubrange(count: 13)
!31 = !DIGlobalVariableExpression(var: !32, expr: !DIExpression())
!32 = distinct !DIGlobalVariable(scope: null, file: !2, line: 50, type: !33, isLocal: true, isDefinition: true)
!33 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 80, elements: !34)
!34 = !{!35}
!35 = !DISubrange(count: 10)
!36 = !{!37}
!37 = !DILocalVariable(name: "i", scope: !38, file: !2, line: 49, type: !12)
!38 = distinct !DILexicalBlock(scope: !9, file: !2, line: 49, column: 3)
!39 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 1184, elements: !40)
!40 = !{!41}
!41 = !DISubrange(count: 37)
!42 = !{i32 7, !"Dwarf Version", i32 5}
!43 = !{i32 2, !"Debug Info Version", i32 3}
!44 = !{i32 1, !"wchar_size", i32 4}
!45 = !{i32 8, !"PIC Level", i32 2}
!46 = !{i32 7, !"PIE Level", i32 2}
!47 = !{i32 7, !"uwtable", i32 2}
!48 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!49 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!50 = !{!51, !51, i64 0}
!51 = !{!"int", !52, i64 0}
!52 = !{!"omnipotent char", !53, i64 0}
!53 = !{!"Simple C/C++ TBAA"}
!54 = distinct !DISubprogram(name: "sum", scope: !2, file: !2, line: 9, type: !55, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !13, retainedNodes: !59, keyInstructions: true)
!55 = !DISubroutineType(types: !56)
!56 = !{!12, !57, !12}
!57 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !58, size: 64)
!58 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!59 = !{!60, !61, !62, !63}
!60 = !DILocalVariable(name: "a", arg: 1, scope: !54, file: !2, line: 9, type: !57)
!61 = !DILocalVariable(name: "n", arg: 2, scope: !54, file: !2, line: 9, type: !12)
!62 = !DILocalVariable(name: "s", scope: !54, file: !2, line: 10, type: !12)
!63 = !DILocalVariable(name: "i", scope: !64, file: !2, line: 11, type: !12)
!64 = distinct !DILexicalBlock(scope: !54, file: !2, line: 11, column: 3)
!65 = !DILocation(line: 0, scope: !54)
!66 = !DILocation(line: 0, scope: !64)
!67 = !DILocation(line: 11, column: 21, scope: !68, atomGroup: 13, atomRank: 1)
!68 = distinct !DILexicalBlock(scope: !64, file: !2, line: 11, column: 3)
!69 = !DILocation(line: 11, column: 3, scope: !64, atomGroup: 14, atomRank: 1)
!70 = !DILocation(line: 11, column: 21, scope: !68, atomGroup: 3, atomRank: 1)
!71 = !DILocation(line: 11, column: 3, scope: !64)
!72 = !DILocation(line: 11, column: 27, scope: !68, atomGroup: 6, atomRank: 2)
!73 = !DILocation(line: 11, column: 36, scope: !68)
!74 = !DILocation(line: 11, column: 33, scope: !68, atomGroup: 5, atomRank: 2)
!75 = !DILocation(line: 11, column: 3, scope: !64, atomGroup: 4, atomRank: 1)
!76 = distinct !{!76, !77, !78, !79, !80}
!77 = !{!"llvm.loop.mustprogress"}
!78 = !{!"llvm.loop.unroll.disable"}
!79 = !{!"llvm.loop.isvectorized", i32 1}
!80 = !{!"llvm.loop.unroll.runtime.disable"}
!81 = !DILocation(line: 12, column: 3, scope: !54, atomGroup: 9, atomRank: 1)
!82 = distinct !{!82, !71, !83, !77, !78, !79}
!83 = !DILocation(line: 11, column: 39, scope: !64)
!84 = distinct !DISubprogram(name: "heaviest", scope: !2, file: !2, line: 15, type: !85, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !13, retainedNodes: !89, keyInstructions: true)
!85 = !DISubroutineType(types: !86)
!86 = !{!23, !87, !87}
!87 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !88, size: 64)
!88 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!89 = !{!90, !91, !92}
!90 = !DILocalVariable(name: "from", arg: 1, scope: !84, file: !2, line: 15, type: !87)
!91 = !DILocalVariable(name: "to", arg: 2, scope: !84, file: !2, line: 15, type: !87)
!92 = !DILocalVariable(name: "best", scope: !84, file: !2, line: 16, type: !23)
!93 = !DILocation(line: 0, scope: !84)
!94 = !DILocation(line: 17, column: 15, scope: !95, atomGroup: 15, atomRank: 1)
!95 = distinct !DILexicalBlock(scope: !96, file: !2, line: 17, column: 3)
!96 = distinct !DILexicalBlock(scope: !84, file: !2, line: 17, column: 3)
!97 = !DILocation(line: 17, column: 3, scope: !96, atomGroup: 16, atomRank: 1)
!98 = !DILocation(line: 18, column: 15, scope: !99)
!99 = distinct !DILexicalBlock(scope: !100, file: !2, line: 18, column: 9)
!100 = distinct !DILexicalBlock(scope: !95, file: !2, line: 17, column: 30)
!101 = !{!102, !103, i64 0}
!102 = !{!"item", !103, i64 0, !104, i64 8}
!103 = !{!"short", !52, i64 0}
!104 = !{!"double", !52, i64 0}
!105 = !DILocation(line: 18, column: 19, scope: !99, atomGroup: 4, atomRank: 2)
!106 = !DILocation(line: 18, column: 19, scope: !99, atomGroup: 4, atomRank: 1)
!107 = !DILocation(line: 19, column: 15, scope: !108)
!108 = distinct !DILexicalBlock(scope: !100, file: !2, line: 19, column: 9)
!109 = !{!102, !104, i64 8}
!110 = !DILocation(line: 19, column: 22, scope: !108, atomGroup: 6, atomRank: 2)
!111 = !DILocation(line: 19, column: 22, scope: !108, atomGroup: 6, atomRank: 1)
!112 = !DILocation(line: 17, column: 26, scope: !95, atomGroup: 8, atomRank: 2)
!113 = !DILocation(line: 17, column: 15, scope: !95, atomGroup: 2, atomRank: 1)
!114 = !DILocation(line: 17, column: 3, scope: !96, atomGroup: 3, atomRank: 1)
!115 = distinct !{!115, !116, !117, !77, !78}
!116 = !DILocation(line: 17, column: 3, scope: !96)
!117 = !DILocation(line: 20, column: 3, scope: !96)
!118 = !DILocation(line: 21, column: 3, scope: !84, atomGroup: 11, atomRank: 1)
!119 = distinct !DISubprogram(name: "words", scope: !2, file: !2, line: 24, type: !120, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !13, retainedNodes: !124, keyInstructions: true)
!120 = !DISubroutineType(types: !121)
!121 = !{!12, !122}
!122 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !123, size: 64)
!123 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!124 = !{!125, !126}
!125 = !DILocalVariable(name: "s", arg: 1, scope: !119, file: !2, line: 24, type: !122)
!126 = !DILocalVariable(name: "n", scope: !119, file: !2, line: 25, type: !12)
!127 = !DILocation(line: 0, scope: !119)
!128 = !DILocation(line: 26, column: 3, scope: !119)
!129 = !DILocation(line: 26, column: 3, scope: !130)
!130 = distinct !DILexicalBlock(scope: !119, file: !2, line: 26, column: 3)
!131 = !DILocation(line: 26, column: 22, scope: !132, atomGroup: 2, atomRank: 2)
!132 = distinct !DILexicalBlock(scope: !130, file: !2, line: 26, column: 3)
!133 = !DILocation(line: 26, column: 20, scope: !132, atomGroup: 3, atomRank: 3)
!134 = !{!52, !52, i64 0}
!135 = !DILocation(line: 26, column: 12, scope: !132, atomGroup: 3, atomRank: 1)
!136 = distinct !{!136, !129, !137, !78}
!137 = !DILocation(line: 31, column: 3, scope: !130)
!138 = !DILocation(line: 27, column: 13, scope: !139, atomGroup: 12, atomRank: 1)
!139 = distinct !DILexicalBlock(scope: !132, file: !2, line: 26, column: 26)
!140 = !DILocation(line: 0, scope: !132)
!141 = !DILocation(line: 29, column: 22, scope: !139)
!142 = !DILocation(line: 29, column: 25, scope: !139, atomGroup: 6, atomRank: 1)
!143 = !DILocation(line: 29, column: 41, scope: !139, atomGroup: 8, atomRank: 2)
!144 = !DILocation(line: 29, column: 15, scope: !139)
!145 = distinct !{!145, !144, !146, !77, !78}
!146 = !DILocation(line: 29, column: 41, scope: !139)
!147 = !DILocation(line: 30, column: 15, scope: !139, atomGroup: 10, atomRank: 2)
!148 = !DILocation(line: 31, column: 3, scope: !139)
!149 = distinct !DISubprogram(name: "tangle", scope: !2, file: !2, line: 34, type: !150, scopeLine: 34, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !13, retainedNodes: !153, keyInstructions: true)
!150 = !DISubroutineType(types: !151)
!151 = !{!152, !152}
!152 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!153 = !{!154, !155, !156}
!154 = !DILocalVariable(name: "x", arg: 1, scope: !149, file: !2, line: 34, type: !152)
!155 = !DILabel(scope: !149, name: "even", file: !2, line: 36, column: 1)
!156 = !DILabel(scope: !149, name: "odd", file: !2, line: 39, column: 1)
!157 = !DILocation(line: 0, scope: !149)
!158 = !DILocation(line: 35, column: 9, scope: !159)
!159 = distinct !DILexicalBlock(scope: !149, file: !2, line: 35, column: 7)
!160 = !DILocation(line: 35, column: 9, scope: !159, atomGroup: 1, atomRank: 2)
!161 = !DILocation(line: 35, column: 9, scope: !159, atomGroup: 1, atomRank: 1)
!162 = !DILocation(line: 36, column: 1, scope: !149)
!163 = !DILocation(line: 37, column: 20, scope: !149, atomGroup: 3, atomRank: 2)
!164 = !DILocation(line: 37, column: 3, scope: !149)
!165 = !DILocation(line: 38, column: 9, scope: !166, atomGroup: 4, atomRank: 2)
!166 = distinct !DILexicalBlock(scope: !149, file: !2, line: 38, column: 7)
!167 = !DILocation(line: 38, column: 9, scope: !166, atomGroup: 4, atomRank: 1)
!168 = !DILocation(line: 39, column: 1, scope: !149)
!169 = !DILocation(line: 40, column: 25, scope: !149)
!170 = !DILocation(line: 40, column: 20, scope: !149, atomGroup: 6, atomRank: 2)
!171 = !DILocation(line: 40, column: 3, scope: !149)
!172 = !DILocation(line: 41, column: 9, scope: !173, atomGroup: 7, atomRank: 2)
!173 = distinct !DILexicalBlock(scope: !149, file: !2, line: 41, column: 7)
!174 = !DILocation(line: 41, column: 9, scope: !173, atomGroup: 7, atomRank: 1)
!175 = !DILocation(line: 42, column: 12, scope: !149, atomGroup: 9, atomRank: 2)
!176 = !DILocation(line: 42, column: 3, scope: !149, atomGroup: 9, atomRank: 1)
!177 = !DILocation(line: 43, column: 1, scope: !149, atomGroup: 10, atomRank: 1)
!178 = !DISubprogram(name: "printf", scope: !2, file: !2, line: 4, type: !179, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!179 = !DISubroutineType(types: !180)
!180 = !{!12, !122, null}
!181 = !DILocation(line: 0, scope: !38)
!182 = !DILocation(line: 49, column: 3, scope: !38)
!183 = !DILocation(line: 49, column: 28, scope: !184, atomGroup: 5, atomRank: 2)
!184 = distinct !DILexicalBlock(scope: !38, file: !2, line: 49, column: 3)
!185 = !DILocation(line: 49, column: 41, scope: !184, atomGroup: 4, atomRank: 2)
!186 = !DILocation(line: 49, column: 32, scope: !184)
!187 = !DILocation(line: 49, column: 37, scope: !184, atomGroup: 4, atomRank: 1)
!188 = distinct !{}
!189 = !DILocation(line: 49, column: 3, scope: !38, atomGroup: 3, atomRank: 1)
!190 = distinct !{!190, !77, !191, !78, !79, !80}
!191 = !{!"llvm.loop.parallel_accesses", !188}
!192 = !DILocation(line: 50, column: 27, scope: !9)
!193 = !DILocation(line: 50, column: 39, scope: !9)
!194 = !DILocation(line: 50, column: 67, scope: !9)
!195 = !DILocation(line: 50, column: 88, scope: !9)
!196 = !DILocation(line: 50, column: 3, scope: !9)
!197 = !DILocation(line: 51, column: 1, scope: !9, atomGroup: 7, atomRank: 1)
!198 = !DILocation(line: 49, column: 21, scope: !184, atomGroup: 2, atomRank: 1)
!199 = distinct !{!199, !77, !191, !78, !80, !79}
