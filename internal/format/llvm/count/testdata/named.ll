; Debug records of either kind give names and signs, for as long as they hold.
define void @f(i32 %0, i32 %1) {
entry:
    #dbg_value(i32 %0, !1, !DIExpression(), !9)
  call void @llvm.dbg.value(metadata i32 %1, metadata !2, metadata !DIExpression()), !dbg !9
  %sum = add nuw i32 %0, %1
  br label %loop
loop: ; want max(1, width + margin) trips | x = 0, +1, width + margin
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    #dbg_value(i32 %i, !3, !DIExpression(), !9)
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %sum
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @reassigned(i32 %0) {
entry:
    #dbg_value(i32 %0, !1, !DIExpression(), !9)
    #dbg_value(i32 7, !1, !DIExpression(), !9)
  br label %loop
loop: ; want max(1, uint32(%0)) trips | %i = 0, +1, uint32(%0)
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @slice(i64 %0) {
entry:
    #dbg_value(i64 %0, !11, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !9)
    #dbg_value(ptr poison, !11, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !9)
  br label %loop
loop: ; want max(1, v.len()) trips | %i = 0, +1, v.len()
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @slice_replaced(i64 %0) {
entry:
    #dbg_value(i64 %0, !11, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !9)
    #dbg_value(ptr poison, !11, !DIExpression(), !9)
  br label %loop
loop: ; want max(1, uint64(%0)) trips | %i = 0, +1, uint64(%0)
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @in_scope(i32 %0) {
entry:
    #dbg_value(i32 %0, !22, !DIExpression(), !25)
  br label %loop
loop: ; want max(1, n) trips | %i = 0, +1, n
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %0
  br i1 %more, label %loop, label %done, !dbg !25
done:
  ret void
}

define void @hidden(i32 %0) {
entry:
    #dbg_value(i32 %0, !22, !DIExpression(), !25)
  br label %loop
loop: ; want max(1, n@1) trips | %i = 0, +1, n@1
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %0
  br i1 %more, label %loop, label %done, !dbg !26
done:
  ret void
}

define void @in_the_caller(i32 %0) {
entry:
    #dbg_value(i32 %0, !22, !DIExpression(), !25)
  br label %loop
loop: ; want max(1, outer::n) trips | %i = 0, +1, outer::n
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %0
  br i1 %more, label %loop, label %done, !dbg !27
done:
  ret void
}

define void @out_of_scope(i32 %0) {
entry:
    #dbg_value(i32 %0, !23, !DIExpression(), !25)
  br label %loop
loop: ; want max(1, n@4) trips | %i = 0, +1, n@4
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %0
  br i1 %more, label %loop, label %done, !dbg !28
done:
  ret void
}

!1 = !DILocalVariable(name: "width", type: !4)
!2 = !DILocalVariable(name: "margin", type: !5)
!3 = !DILocalVariable(name: "x", type: !5)
!4 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint32_t", baseType: !5)
!5 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!9 = !DILocation(line: 1, scope: !10)
!11 = !DILocalVariable(name: "v", type: !12)
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "&[u8]", size: 128, elements: !{!13})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "length", baseType: !14, size: 64, offset: 64)
!14 = !DIBasicType(name: "usize", size: 64, encoding: DW_ATE_unsigned)

; The inner n has been optimised away, but is retained.
!20 = distinct !DISubprogram(name: "outer<int>", retainedNodes: !{!22, !23})
!21 = distinct !DILexicalBlock(scope: !20, line: 3)
!22 = !DILocalVariable(name: "n", scope: !20, line: 1, type: !5)
!23 = !DILocalVariable(name: "n", scope: !21, line: 4, type: !5)
!24 = distinct !DISubprogram(name: "inner")
!25 = !DILocation(line: 2, scope: !20)
!26 = !DILocation(line: 5, scope: !21)
!27 = !DILocation(line: 30, scope: !24, inlinedAt: !25)
!28 = !DILocation(line: 9, scope: !20)
