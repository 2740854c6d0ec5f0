; ModuleID = 'kernels.c'
source_filename = "kernels.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@.str = private unnamed_addr constant [24 x i8] c"no loop needs this line\00", align 1
@secret = dso_local local_unnamed_addr global ptr @.str, align 8

; Function Attrs: nounwind uwtable
define dso_local void @report(i32 noundef %n) local_unnamed_addr #0 !dbg !13 {
entry:
  %cmp16 = icmp sgt i32 %n, 0, !dbg !16
  br i1 %cmp16, label %for.body4.preheader, label %for.cond.cleanup, !dbg !17

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void, !dbg !18

for.body4.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %i.017 = phi i32 [ %inc6, %for.cond.cleanup3 ], [ 0, %entry ]
  tail call void @flush() #3, !dbg !19
  br label %for.body4, !dbg !20

for.cond.cleanup3:                                ; preds = %for.inc
  %inc6 = add nuw nsw i32 %i.017, 1, !dbg !21
  %exitcond18.not = icmp eq i32 %inc6, %n, !dbg !22
  br i1 %exitcond18.not, label %for.cond.cleanup, label %for.body4.preheader, !dbg !23, !llvm.loop !24

for.body4:                                        ; preds = %for.body4.preheader, %for.inc
  %j.015 = phi i32 [ %inc, %for.inc ], [ 0, %for.body4.preheader ]
  %and = and i32 %j.015, %i.017, !dbg !28
  %tobool.not = icmp eq i32 %and, 0, !dbg !29
  br i1 %tobool.not, label %for.inc, label %if.then, !dbg !30

if.then:                                          ; preds = %for.body4
  tail call void @note(i32 noundef %j.015) #3, !dbg !31
  br label %for.inc, !dbg !31

for.inc:                                          ; preds = %for.body4, %if.then
  %inc = add nuw nsw i32 %j.015, 1, !dbg !32
  %exitcond.not = icmp eq i32 %inc, %n, !dbg !33
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !dbg !34, !llvm.loop !35
}

declare !dbg !38 void @flush() local_unnamed_addr #1

declare !dbg !39 void @note(i32 noundef) local_unnamed_addr #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scale(ptr noundef captures(none) %p, i64 noundef %n) local_unnamed_addr #2 !dbg !40 {
entry:
  %cmp3 = icmp sgt i64 %n, 0, !dbg !41
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !42

for.body.preheader:                               ; preds = %entry
  %min.iters.check = icmp ult i64 %n, 8, !dbg !43
  br i1 %min.iters.check, label %for.body.preheader6, label %vector.ph, !dbg !43

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %n, 9223372036854775800
  br label %vector.body, !dbg !43

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !44
  %0 = getelementptr inbounds nuw i32, ptr %p, i64 %index, !dbg !45
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !46
  %wide.load = load <4 x i32>, ptr %0, align 4, !dbg !46, !tbaa !9
  %wide.load5 = load <4 x i32>, ptr %1, align 4, !dbg !46, !tbaa !9
  %2 = mul nsw <4 x i32> %wide.load, splat (i32 3), !dbg !47
  %3 = mul nsw <4 x i32> %wide.load5, splat (i32 3), !dbg !47
  store <4 x i32> %2, ptr %0, align 4, !dbg !48, !tbaa !9
  store <4 x i32> %3, ptr %1, align 4, !dbg !48, !tbaa !9
  %index.next = add nuw i64 %index, 8, !dbg !44
  %4 = icmp eq i64 %index.next, %n.vec, !dbg !49
  br i1 %4, label %middle.block, label %vector.body, !dbg !49, !llvm.loop !50

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n, %n.vec, !dbg !49
  br i1 %cmp.n, label %for.cond.cleanup, label %for.body.preheader6, !dbg !49

for.body.preheader6:                              ; preds = %for.body.preheader, %middle.block
  %i.04.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  br label %for.body, !dbg !49

for.cond.cleanup:                                 ; preds = %for.body, %middle.block, %entry
  ret void, !dbg !53

for.body:                                         ; preds = %for.body.preheader6, %for.body
  %i.04 = phi i64 [ %inc, %for.body ], [ %i.04.ph, %for.body.preheader6 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %p, i64 %i.04, !dbg !45
  %5 = load i32, ptr %arrayidx, align 4, !dbg !46, !tbaa !9
  %mul = mul nsw i32 %5, 3, !dbg !47
  store i32 %mul, ptr %arrayidx, align 4, !dbg !48, !tbaa !9
  %inc = add nuw nsw i64 %i.04, 1, !dbg !44
  %exitcond.not = icmp eq i64 %inc, %n, !dbg !54
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !49, !llvm.loop !55
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @twice(ptr noundef captures(none) %p, i64 noundef %n) local_unnamed_addr #2 !dbg !56 {
entry:
  %cmp3.i = icmp sgt i64 %n, 0, !dbg !57
  br i1 %cmp3.i, label %for.body.i.preheader, label %scale.exit, !dbg !59

for.body.i.preheader:                             ; preds = %entry
  %min.iters.check = icmp ult i64 %n, 8, !dbg !60
  br i1 %min.iters.check, label %for.body.i.preheader2, label %vector.ph, !dbg !60

vector.ph:                                        ; preds = %for.body.i.preheader
  %n.vec = and i64 %n, 9223372036854775800
  br label %vector.body, !dbg !60

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !61
  %0 = getelementptr inbounds nuw i32, ptr %p, i64 %index, !dbg !62
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !63
  %wide.load = load <4 x i32>, ptr %0, align 4, !dbg !63, !tbaa !9
  %wide.load1 = load <4 x i32>, ptr %1, align 4, !dbg !63, !tbaa !9
  %2 = mul nsw <4 x i32> %wide.load, splat (i32 3), !dbg !64
  %3 = mul nsw <4 x i32> %wide.load1, splat (i32 3), !dbg !64
  store <4 x i32> %2, ptr %0, align 4, !dbg !65, !tbaa !9
  store <4 x i32> %3, ptr %1, align 4, !dbg !65, !tbaa !9
  %index.next = add nuw i64 %index, 8, !dbg !61
  %4 = icmp eq i64 %index.next, %n.vec, !dbg !66
  br i1 %4, label %middle.block, label %vector.body, !dbg !66, !llvm.loop !67

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n, %n.vec, !dbg !66
  br i1 %cmp.n, label %scale.exit, label %for.body.i.preheader2, !dbg !66

for.body.i.preheader2:                            ; preds = %for.body.i.preheader, %middle.block
  %i.04.i.ph = phi i64 [ 0, %for.body.i.preheader ], [ %n.vec, %middle.block ]
  br label %for.body.i, !dbg !66

for.body.i:                                       ; preds = %for.body.i.preheader2, %for.body.i
  %i.04.i = phi i64 [ %inc.i, %for.body.i ], [ %i.04.i.ph, %for.body.i.preheader2 ]
  %arrayidx.i = getelementptr inbounds nuw i32, ptr %p, i64 %i.04.i, !dbg !62
  %5 = load i32, ptr %arrayidx.i, align 4, !dbg !63, !tbaa !9
  %mul.i = mul nsw i32 %5, 3, !dbg !64
  store i32 %mul.i, ptr %arrayidx.i, align 4, !dbg !65, !tbaa !9
  %inc.i = add nuw nsw i64 %i.04.i, 1, !dbg !61
  %exitcond.not.i = icmp eq i64 %inc.i, %n, !dbg !68
  br i1 %exitcond.not.i, label %scale.exit, label %for.body.i, !dbg !66, !llvm.loop !69

scale.exit:                                       ; preds = %for.body.i, %middle.block, %entry
  ret void, !dbg !70
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "clang", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "kernels.c", directory: ".", checksumkind: CSK_MD5, checksum: "060f24c9f6e0c7fb0927cabc741ea70d")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!"clang"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "report", scope: !1, file: !1, line: 7, type: !14, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !DILocation(line: 8, column: 21, scope: !13, atomGroup: 15, atomRank: 1)
!17 = !DILocation(line: 8, column: 3, scope: !13, atomGroup: 16, atomRank: 1)
!18 = !DILocation(line: 15, column: 1, scope: !13, atomGroup: 12, atomRank: 1)
!19 = !DILocation(line: 9, column: 5, scope: !13)
!20 = !DILocation(line: 11, column: 5, scope: !13)
!21 = !DILocation(line: 8, column: 27, scope: !13, atomGroup: 10, atomRank: 2)
!22 = !DILocation(line: 8, column: 21, scope: !13, atomGroup: 2, atomRank: 1)
!23 = !DILocation(line: 8, column: 3, scope: !13, atomGroup: 3, atomRank: 1)
!24 = distinct !{!24, !25, !26, !27}
!25 = !DILocation(line: 8, column: 3, scope: !13)
!26 = !DILocation(line: 14, column: 3, scope: !13)
!27 = !{!"llvm.loop.mustprogress"}
!28 = !DILocation(line: 12, column: 13, scope: !13)
!29 = !DILocation(line: 12, column: 13, scope: !13, atomGroup: 7, atomRank: 2)
!30 = !DILocation(line: 12, column: 13, scope: !13, atomGroup: 7, atomRank: 1)
!31 = !DILocation(line: 13, column: 9, scope: !13)
!32 = !DILocation(line: 11, column: 29, scope: !13, atomGroup: 8, atomRank: 2)
!33 = !DILocation(line: 11, column: 23, scope: !13, atomGroup: 5, atomRank: 1)
!34 = !DILocation(line: 11, column: 5, scope: !13, atomGroup: 6, atomRank: 1)
!35 = distinct !{!35, !20, !36, !27, !37}
!36 = !DILocation(line: 13, column: 15, scope: !13)
!37 = !{!"llvm.loop.unroll.disable"}
!38 = !DISubprogram(name: "flush", scope: !1, file: !1, line: 5, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!39 = !DISubprogram(name: "note", scope: !1, file: !1, line: 5, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!40 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 17, type: !14, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!41 = !DILocation(line: 18, column: 22, scope: !40, atomGroup: 17, atomRank: 1)
!42 = !DILocation(line: 18, column: 3, scope: !40, atomGroup: 18, atomRank: 1)
!43 = !DILocation(line: 18, column: 3, scope: !40)
!44 = !DILocation(line: 18, column: 28, scope: !40, atomGroup: 5, atomRank: 2)
!45 = !DILocation(line: 19, column: 5, scope: !40)
!46 = !DILocation(line: 19, column: 10, scope: !40)
!47 = !DILocation(line: 19, column: 10, scope: !40, atomGroup: 4, atomRank: 2)
!48 = !DILocation(line: 19, column: 10, scope: !40, atomGroup: 4, atomRank: 1)
!49 = !DILocation(line: 18, column: 3, scope: !40, atomGroup: 3, atomRank: 1)
!50 = distinct !{!50, !27, !51, !52}
!51 = !{!"llvm.loop.isvectorized", i32 1}
!52 = !{!"llvm.loop.unroll.runtime.disable"}
!53 = !DILocation(line: 20, column: 1, scope: !40, atomGroup: 7, atomRank: 1)
!54 = !DILocation(line: 18, column: 22, scope: !40, atomGroup: 2, atomRank: 1)
!55 = distinct !{!55, !27, !52, !51}
!56 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 22, type: !14, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!57 = !DILocation(line: 18, column: 22, scope: !40, inlinedAt: !58, atomGroup: 17, atomRank: 1)
!58 = distinct !DILocation(line: 22, column: 30, scope: !56)
!59 = !DILocation(line: 18, column: 3, scope: !40, inlinedAt: !58, atomGroup: 18, atomRank: 1)
!60 = !DILocation(line: 18, column: 3, scope: !40, inlinedAt: !58)
!61 = !DILocation(line: 18, column: 28, scope: !40, inlinedAt: !58, atomGroup: 5, atomRank: 2)
!62 = !DILocation(line: 19, column: 5, scope: !40, inlinedAt: !58)
!63 = !DILocation(line: 19, column: 10, scope: !40, inlinedAt: !58)
!64 = !DILocation(line: 19, column: 10, scope: !40, inlinedAt: !58, atomGroup: 4, atomRank: 2)
!65 = !DILocation(line: 19, column: 10, scope: !40, inlinedAt: !58, atomGroup: 4, atomRank: 1)
!66 = !DILocation(line: 18, column: 3, scope: !40, inlinedAt: !58, atomGroup: 3, atomRank: 1)
!67 = distinct !{!67, !27, !51, !52}
!68 = !DILocation(line: 18, column: 22, scope: !40, inlinedAt: !58, atomGroup: 2, atomRank: 1)
!69 = distinct !{!69, !27, !52, !51}
!70 = !DILocation(line: 22, column: 43, scope: !56, atomGroup: 1, atomRank: 1)
