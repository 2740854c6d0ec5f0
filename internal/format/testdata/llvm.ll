; ModuleID = 'loops.c'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @matmul(i32 noundef %n, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef writeonly captures(none) %c) local_unnamed_addr #0 !dbg !13 {
entry:
  %cmp40 = icmp sgt i32 %n, 0, !dbg !16
  br i1 %cmp40, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup, !dbg !17

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %wide.trip.count56 = zext nneg i32 %n to i64, !dbg !18
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader, !dbg !17

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv51 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next52, %for.cond.cleanup3 ]
  %0 = trunc i64 %indvars.iv51 to i32, !dbg !19
  %1 = mul i32 %n, %0, !dbg !19
  %2 = zext i32 %1 to i64, !dbg !19
  %invariant.gep = getelementptr inbounds float, ptr %a, i64 %2
  %arrayidx17.idx = shl nsw i64 %indvars.iv51, 8
  %invariant.gep60 = getelementptr inbounds i8, ptr %c, i64 %arrayidx17.idx, !dbg !19
  br label %for.cond5.preheader, !dbg !19

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void, !dbg !20

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %indvars.iv46 = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next47, %for.cond.cleanup7 ]
  %invariant.gep58 = getelementptr inbounds float, ptr %b, i64 %indvars.iv46, !dbg !21
  br label %for.body8, !dbg !21

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %indvars.iv.next52 = add nuw nsw i64 %indvars.iv51, 1, !dbg !22
  %exitcond57.not = icmp eq i64 %indvars.iv.next52, %wide.trip.count56, !dbg !18
  br i1 %exitcond57.not, label %for.cond.cleanup, label %for.cond1.preheader, !dbg !23, !llvm.loop !24

for.cond.cleanup7:                                ; preds = %for.body8
  %gep61 = getelementptr inbounds float, ptr %invariant.gep60, i64 %indvars.iv46, !dbg !29
  store float %5, ptr %gep61, align 4, !dbg !30, !tbaa !31
  %indvars.iv.next47 = add nuw nsw i64 %indvars.iv46, 1, !dbg !33
  %exitcond50.not = icmp eq i64 %indvars.iv.next47, 64, !dbg !34
  br i1 %exitcond50.not, label %for.cond.cleanup3, label %for.cond5.preheader, !dbg !35, !llvm.loop !36

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %indvars.iv = phi i64 [ 0, %for.cond5.preheader ], [ %indvars.iv.next, %for.body8 ]
  %sum.037 = phi float [ 0.000000e+00, %for.cond5.preheader ], [ %5, %for.body8 ]
  %gep = getelementptr inbounds float, ptr %invariant.gep, i64 %indvars.iv, !dbg !38
  %3 = load float, ptr %gep, align 4, !dbg !38, !tbaa !31
  %.idx = shl nsw i64 %indvars.iv, 8, !dbg !39
  %gep59 = getelementptr inbounds i8, ptr %invariant.gep58, i64 %.idx, !dbg !39
  %4 = load float, ptr %gep59, align 4, !dbg !39, !tbaa !31
  %5 = tail call float @llvm.fmuladd.f32(float %3, float %4, float %sum.037), !dbg !40
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !41
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !42
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !dbg !43, !llvm.loop !44
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable
define dso_local void @duff(ptr noundef %to, ptr noundef readonly captures(none) %from, i32 noundef %count) local_unnamed_addr #2 !dbg !46 {
entry:
  %add = add nsw i32 %count, 3, !dbg !47
  %div = sdiv i32 %add, 4, !dbg !48
  %rem = srem i32 %count, 4, !dbg !49
  switch i32 %rem, label %sw.epilog [
    i32 0, label %do.body
    i32 3, label %sw.bb1
    i32 2, label %sw.bb3
    i32 1, label %sw.bb5
  ], !dbg !50

do.body:                                          ; preds = %entry, %sw.bb5
  %from.addr.0 = phi ptr [ %from, %entry ], [ %incdec.ptr6, %sw.bb5 ]
  %n.0 = phi i32 [ %div, %entry ], [ %dec, %sw.bb5 ], !dbg !51
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %from.addr.0, i64 2, !dbg !52
  %0 = load i16, ptr %from.addr.0, align 2, !dbg !53, !tbaa !54
  store volatile i16 %0, ptr %to, align 2, !dbg !56, !tbaa !54
  br label %sw.bb1, !dbg !57

sw.bb1:                                           ; preds = %entry, %do.body
  %from.addr.1 = phi ptr [ %incdec.ptr, %do.body ], [ %from, %entry ]
  %n.1 = phi i32 [ %n.0, %do.body ], [ %div, %entry ], !dbg !58
  %incdec.ptr2 = getelementptr inbounds nuw i8, ptr %from.addr.1, i64 2, !dbg !59
  %1 = load i16, ptr %from.addr.1, align 2, !dbg !60, !tbaa !54
  store volatile i16 %1, ptr %to, align 2, !dbg !61, !tbaa !54
  br label %sw.bb3, !dbg !62

sw.bb3:                                           ; preds = %entry, %sw.bb1
  %from.addr.2 = phi ptr [ %incdec.ptr2, %sw.bb1 ], [ %from, %entry ]
  %n.2 = phi i32 [ %n.1, %sw.bb1 ], [ %div, %entry ], !dbg !58
  %incdec.ptr4 = getelementptr inbounds nuw i8, ptr %from.addr.2, i64 2, !dbg !63
  %2 = load i16, ptr %from.addr.2, align 2, !dbg !64, !tbaa !54
  store volatile i16 %2, ptr %to, align 2, !dbg !65, !tbaa !54
  br label %sw.bb5, !dbg !66

sw.bb5:                                           ; preds = %entry, %sw.bb3
  %from.addr.3 = phi ptr [ %incdec.ptr4, %sw.bb3 ], [ %from, %entry ]
  %n.3 = phi i32 [ %n.2, %sw.bb3 ], [ %div, %entry ], !dbg !58
  %incdec.ptr6 = getelementptr inbounds nuw i8, ptr %from.addr.3, i64 2, !dbg !67
  %3 = load i16, ptr %from.addr.3, align 2, !dbg !68, !tbaa !54
  store volatile i16 %3, ptr %to, align 2, !dbg !69, !tbaa !54
  %dec = add nsw i32 %n.3, -1, !dbg !70
  %cmp = icmp sgt i32 %n.3, 1, !dbg !71
  br i1 %cmp, label %do.body, label %sw.epilog, !dbg !72, !llvm.loop !73

sw.epilog:                                        ; preds = %sw.bb5, %entry
  ret void, !dbg !76
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loops.c", directory: ".", checksumkind: CSK_MD5, checksum: "c56d97f8c4b78e0d7bfe71799014822b")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "matmul", scope: !1, file: !1, line: 4, type: !14, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !DILocation(line: 5, column: 21, scope: !13, atomGroup: 24, atomRank: 1)
!17 = !DILocation(line: 5, column: 3, scope: !13, atomGroup: 25, atomRank: 1)
!18 = !DILocation(line: 5, column: 21, scope: !13, atomGroup: 2, atomRank: 1)
!19 = !DILocation(line: 6, column: 5, scope: !13, atomGroup: 23, atomRank: 1)
!20 = !DILocation(line: 12, column: 1, scope: !13, atomGroup: 19, atomRank: 1)
!21 = !DILocation(line: 8, column: 7, scope: !13)
!22 = !DILocation(line: 5, column: 27, scope: !13, atomGroup: 17, atomRank: 2)
!23 = !DILocation(line: 5, column: 3, scope: !13, atomGroup: 3, atomRank: 1)
!24 = distinct !{!24, !25, !26, !27, !28}
!25 = !DILocation(line: 5, column: 3, scope: !13)
!26 = !DILocation(line: 11, column: 5, scope: !13)
!27 = !{!"llvm.loop.mustprogress"}
!28 = !{!"llvm.loop.unroll.disable"}
!29 = !DILocation(line: 10, column: 7, scope: !13)
!30 = !DILocation(line: 10, column: 21, scope: !13, atomGroup: 14, atomRank: 1)
!31 = !{!32, !32, i64 0}
!32 = !{!"float", !11, i64 0}
!33 = !DILocation(line: 6, column: 30, scope: !13, atomGroup: 15, atomRank: 2)
!34 = !DILocation(line: 6, column: 23, scope: !13, atomGroup: 5, atomRank: 1)
!35 = !DILocation(line: 6, column: 5, scope: !13, atomGroup: 6, atomRank: 1)
!36 = distinct !{!36, !37, !26, !27, !28}
!37 = !DILocation(line: 6, column: 5, scope: !13)
!38 = !DILocation(line: 9, column: 16, scope: !13)
!39 = !DILocation(line: 9, column: 31, scope: !13)
!40 = !DILocation(line: 9, column: 13, scope: !13, atomGroup: 11, atomRank: 2)
!41 = !DILocation(line: 8, column: 31, scope: !13, atomGroup: 12, atomRank: 2)
!42 = !DILocation(line: 8, column: 25, scope: !13, atomGroup: 9, atomRank: 1)
!43 = !DILocation(line: 8, column: 7, scope: !13, atomGroup: 10, atomRank: 1)
!44 = distinct !{!44, !21, !45, !27, !28}
!45 = !DILocation(line: 9, column: 43, scope: !13)
!46 = distinct !DISubprogram(name: "duff", scope: !1, file: !1, line: 14, type: !14, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!47 = !DILocation(line: 15, column: 18, scope: !46)
!48 = !DILocation(line: 15, column: 23, scope: !46, atomGroup: 1, atomRank: 2)
!49 = !DILocation(line: 16, column: 17, scope: !46, atomGroup: 2, atomRank: 2)
!50 = !DILocation(line: 16, column: 3, scope: !46, atomGroup: 2, atomRank: 1)
!51 = !DILocation(line: 0, scope: !46)
!52 = !DILocation(line: 17, column: 27, scope: !46, atomGroup: 4, atomRank: 2)
!53 = !DILocation(line: 17, column: 22, scope: !46, atomGroup: 3, atomRank: 2)
!54 = !{!55, !55, i64 0}
!55 = !{!"short", !11, i64 0}
!56 = !DILocation(line: 17, column: 20, scope: !46, atomGroup: 3, atomRank: 1)
!57 = !DILocation(line: 17, column: 16, scope: !46)
!58 = !DILocation(line: 15, column: 7, scope: !46, atomGroup: 1, atomRank: 1)
!59 = !DILocation(line: 18, column: 27, scope: !46, atomGroup: 6, atomRank: 2)
!60 = !DILocation(line: 18, column: 22, scope: !46, atomGroup: 5, atomRank: 2)
!61 = !DILocation(line: 18, column: 20, scope: !46, atomGroup: 5, atomRank: 1)
!62 = !DILocation(line: 18, column: 16, scope: !46)
!63 = !DILocation(line: 19, column: 27, scope: !46, atomGroup: 8, atomRank: 2)
!64 = !DILocation(line: 19, column: 22, scope: !46, atomGroup: 7, atomRank: 2)
!65 = !DILocation(line: 19, column: 20, scope: !46, atomGroup: 7, atomRank: 1)
!66 = !DILocation(line: 19, column: 16, scope: !46)
!67 = !DILocation(line: 20, column: 27, scope: !46, atomGroup: 10, atomRank: 2)
!68 = !DILocation(line: 20, column: 22, scope: !46, atomGroup: 9, atomRank: 2)
!69 = !DILocation(line: 20, column: 20, scope: !46, atomGroup: 9, atomRank: 1)
!70 = !DILocation(line: 21, column: 20, scope: !46, atomGroup: 11, atomRank: 2)
!71 = !DILocation(line: 21, column: 24, scope: !46, atomGroup: 12, atomRank: 1)
!72 = !DILocation(line: 21, column: 11, scope: !46, atomGroup: 13, atomRank: 1)
!73 = distinct !{!73, !74, !75, !27, !28}
!74 = !DILocation(line: 17, column: 11, scope: !46)
!75 = !DILocation(line: 21, column: 27, scope: !46)
!76 = !DILocation(line: 23, column: 1, scope: !46, atomGroup: 14, atomRank: 1)
