; ModuleID = 'kernels.c'
source_filename = "kernels.c"

%struct.item = type { i16, double }

@.str = private unnamed_addr constant [4 x i8] c"%u\0A\00", align 1
@main.a = internal global [37 x i32] zeroinitializer, align 16
@main.items = internal global [3 x %struct.item] [%struct.item { i16 1, double 2.500000e+00 }, %struct.item { i16 4, double 7.250000e+00 }, %struct.item { i16 -1, double 9.000000e+00 }], align 16
@.str.1 = private unnamed_addr constant [13 x i8] c"%d %g %d %u\0A\00", align 1
@.str.2 = private unnamed_addr constant [10 x i8] c"a b #c\0Ade\00", align 1

; Function Attrs: nofree noinline norecurse nosync nounwind readonly uwtable
define dso_local i32 @sum(i32* nocapture noundef readonly %a, i32 noundef %n) local_unnamed_addr #0 {
entry:
  %cmp6 = icmp sgt i32 %n, 0
  br i1 %cmp6, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  %s.0.lcssa = phi i32 [ 0, %entry ], [ %add, %for.body ]
  ret i32 %s.0.lcssa

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %s.07 = phi i32 [ 0, %for.body.preheader ], [ %add, %for.body ]
  %arrayidx = getelementptr inbounds i32, i32* %a, i64 %indvars.iv
  %0 = load i32, i32* %arrayidx, align 4, !tbaa !5
  %add = add nsw i32 %0, %s.07
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !9
}

; Function Attrs: nofree noinline norecurse nosync nounwind readonly uwtable
define dso_local double @heaviest(%struct.item* noundef readonly %from, %struct.item* noundef readnone %to) local_unnamed_addr #0 {
entry:
  %cmp.not14 = icmp eq %struct.item* %from, %to
  br i1 %cmp.not14, label %for.end, label %for.body

for.body:                                         ; preds = %entry, %if.end
  %best.016 = phi double [ %best.1, %if.end ], [ 0.000000e+00, %entry ]
  %from.addr.015 = phi %struct.item* [ %incdec.ptr, %if.end ], [ %from, %entry ]
  %key = getelementptr inbounds %struct.item, %struct.item* %from.addr.015, i64 0, i32 0
  %0 = load i16, i16* %key, align 8, !tbaa !12
  %cmp1 = icmp slt i16 %0, 0
  br i1 %cmp1, label %for.end, label %if.end

if.end:                                           ; preds = %for.body
  %weight = getelementptr inbounds %struct.item, %struct.item* %from.addr.015, i64 0, i32 1
  %1 = load double, double* %weight, align 8, !tbaa !16
  %cmp3 = fcmp ogt double %1, %best.016
  %best.1 = select i1 %cmp3, double %1, double %best.016
  %incdec.ptr = getelementptr inbounds %struct.item, %struct.item* %from.addr.015, i64 1
  %cmp.not = icmp eq %struct.item* %incdec.ptr, %to
  br i1 %cmp.not, label %for.end, label %for.body, !llvm.loop !17

for.end:                                          ; preds = %if.end, %for.body, %entry
  %best.0.lcssa = phi double [ 0.000000e+00, %entry ], [ %best.1, %if.end ], [ %best.016, %for.body ]
  ret double %best.0.lcssa
}

; Function Attrs: nofree noinline norecurse nosync nounwind readonly uwtable
define dso_local i32 @words(i8* nocapture noundef readonly %s) local_unnamed_addr #0 {
entry:
  br label %for.cond.outer.outer

for.cond.outer.outer:                             ; preds = %sw.default, %entry
  %s.addr.0.ph.ph = phi i8* [ %incdec.ptr, %sw.default ], [ %s, %entry ]
  %n.0.ph.ph = phi i32 [ %inc, %sw.default ], [ 0, %entry ]
  br label %for.cond.outer

for.cond.outer.loopexit:                          ; preds = %while.cond, %while.cond
  br label %for.cond.outer

for.cond.outer:                                   ; preds = %for.cond.outer.outer, %for.cond.outer.loopexit
  %s.addr.0.ph = phi i8* [ %s.addr.1, %for.cond.outer.loopexit ], [ %s.addr.0.ph.ph, %for.cond.outer.outer ]
  br label %for.cond

for.cond:                                         ; preds = %for.cond.backedge, %for.cond.outer
  %s.addr.0 = phi i8* [ %s.addr.0.ph, %for.cond.outer ], [ %incdec.ptr, %for.cond.backedge ]
  %incdec.ptr = getelementptr inbounds i8, i8* %s.addr.0, i64 1
  %0 = load i8, i8* %s.addr.0, align 1, !tbaa !18
  %conv = sext i8 %0 to i32
  switch i32 %conv, label %sw.default [
    i32 0, label %sw.bb
    i32 32, label %for.cond.backedge
    i32 9, label %for.cond.backedge
    i32 35, label %while.cond
  ]

for.cond.backedge:                                ; preds = %for.cond, %for.cond
  br label %for.cond, !llvm.loop !19

sw.bb:                                            ; preds = %for.cond
  ret i32 %n.0.ph.ph

while.cond:                                       ; preds = %for.cond, %while.body
  %s.addr.1 = phi i8* [ %incdec.ptr6, %while.body ], [ %incdec.ptr, %for.cond ]
  %1 = load i8, i8* %s.addr.1, align 1, !tbaa !18
  switch i8 %1, label %while.body [
    i8 0, label %for.cond.outer.loopexit
    i8 10, label %for.cond.outer.loopexit
  ], !llvm.loop !19

while.body:                                       ; preds = %while.cond
  %incdec.ptr6 = getelementptr inbounds i8, i8* %s.addr.1, i64 1
  br label %while.cond, !llvm.loop !20

sw.default:                                       ; preds = %for.cond
  %inc = add nuw nsw i32 %n.0.ph.ph, 1
  br label %for.cond.outer.outer, !llvm.loop !19
}

; Function Attrs: nofree noinline nounwind uwtable
define dso_local i32 @tangle(i32 noundef %x) local_unnamed_addr #1 {
entry:
  %and = and i32 %x, 1
  %tobool.not = icmp eq i32 %and, 0
  br i1 %tobool.not, label %even, label %odd

even:                                             ; preds = %odd, %entry
  %x.addr.0 = phi i32 [ %sub, %odd ], [ %x, %entry ]
  %div = lshr i32 %x.addr.0, 1
  %call = call i32 (i8*, ...) @printf(i8* noundef nonnull dereferenceable(1) getelementptr inbounds ([4 x i8], [4 x i8]* @.str, i64 0, i64 0), i32 noundef %div)
  %cmp = icmp ult i32 %x.addr.0, 4
  br i1 %cmp, label %return, label %odd

odd:                                              ; preds = %even, %entry
  %x.addr.1 = phi i32 [ %x, %entry ], [ %div, %even ]
  %rem = urem i32 %x.addr.1, 3
  %sub = sub i32 %x.addr.1, %rem
  %call3 = call i32 (i8*, ...) @printf(i8* noundef nonnull dereferenceable(1) getelementptr inbounds ([4 x i8], [4 x i8]* @.str, i64 0, i64 0), i32 noundef %sub)
  %cmp4 = icmp ugt i32 %sub, 4
  br i1 %cmp4, label %even, label %if.end6

if.end6:                                          ; preds = %odd
  %add = add i32 %sub, 100
  br label %return

return:                                           ; preds = %even, %if.end6
  %retval.0 = phi i32 [ %add, %if.end6 ], [ %div, %even ]
  ret i32 %retval.0
}

; Function Attrs: nofree nounwind
declare noundef i32 @printf(i8* nocapture noundef readonly, ...) local_unnamed_addr #2

; Function Attrs: nofree nounwind uwtable
define dso_local i32 @main() local_unnamed_addr #3 {
entry:
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %entry
  %index = phi i64 [ 0, %entry ], [ %index.next, %vector.body ]
  %vec.ind12 = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %vec.ind.next13, %vector.body ]
  %0 = mul nsw <4 x i32> %vec.ind12, %vec.ind12
  %1 = getelementptr inbounds [37 x i32], [37 x i32]* @main.a, i64 0, i64 %index
  %2 = bitcast i32* %1 to <4 x i32>*
  store <4 x i32> %0, <4 x i32>* %2, align 16, !tbaa !5, !llvm.access.group !21
  %index.next = add nuw i64 %index, 4
  %vec.ind.next13 = add <4 x i32> %vec.ind12, <i32 4, i32 4, i32 4, i32 4>
  %3 = icmp eq i64 %index.next, 36
  br i1 %3, label %for.body, label %vector.body, !llvm.loop !22

for.cond.cleanup:                                 ; preds = %for.body
  %call = call i32 @sum(i32* noundef getelementptr inbounds ([37 x i32], [37 x i32]* @main.a, i64 0, i64 0), i32 noundef 37)
  %call1 = call double @heaviest(%struct.item* noundef getelementptr inbounds ([3 x %struct.item], [3 x %struct.item]* @main.items, i64 0, i64 0), %struct.item* noundef getelementptr inbounds ([3 x %struct.item], [3 x %struct.item]* @main.items, i64 1, i64 0))
  %call2 = call i32 @words(i8* noundef getelementptr inbounds ([10 x i8], [10 x i8]* @.str.2, i64 0, i64 0))
  %call3 = call i32 @tangle(i32 noundef 99)
  %call4 = call i32 (i8*, ...) @printf(i8* noundef nonnull dereferenceable(1) getelementptr inbounds ([13 x i8], [13 x i8]* @.str.1, i64 0, i64 0), i32 noundef %call, double noundef %call1, i32 noundef %call2, i32 noundef %call3)
  ret i32 0

for.body:                                         ; preds = %vector.body, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ 36, %vector.body ]
  %4 = trunc i64 %indvars.iv to i32
  %mul = mul nsw i32 %4, %4
  %arrayidx = getelementptr inbounds [37 x i32], [37 x i32]* @main.a, i64 0, i64 %indvars.iv
  store i32 %mul, i32* %arrayidx, align 4, !tbaa !5, !llvm.access.group !21
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 37
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !25
}

attributes #0 = { nofree noinline norecurse nosync nounwind readonly uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { nofree noinline nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { nofree nounwind "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { nofree nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 1}
!4 = !{!"Debian clang version 14.0.6"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = distinct !{!9, !10, !11}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.unroll.disable"}
!12 = !{!13, !14, i64 0}
!13 = !{!"item", !14, i64 0, !15, i64 8}
!14 = !{!"short", !7, i64 0}
!15 = !{!"double", !7, i64 0}
!16 = !{!13, !15, i64 8}
!17 = distinct !{!17, !10, !11}
!18 = !{!7, !7, i64 0}
!19 = distinct !{!19, !11}
!20 = distinct !{!20, !10, !11}
!21 = distinct !{}
!22 = distinct !{!22, !10, !23, !11, !24}
!23 = !{!"llvm.loop.parallel_accesses", !21}
!24 = !{!"llvm.loop.isvectorized", i32 1}
!25 = distinct !{!25, !10, !23, !11, !26, !24}
!26 = !{!"llvm.loop.unroll.runtime.disable"}
