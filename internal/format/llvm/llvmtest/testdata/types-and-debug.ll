; A type alias hides a vector, a debug record follows its value out of the loop, an intrinsic is
; convergent without saying so, and a chain of trivial phis folds to its start.
%V = type <2 x i32>
declare void @llvm.amdgcn.s.barrier()
declare void @use(...)

define void @types(%V %v, ptr addrspace(1) %p, i1 %c) !dbg !3 {
entry:
  br label %h
h:
  %same = icmp eq %V %v, zeroinitializer
  %fields = getelementptr { i8, i8 }, ptr addrspace(1) %p, %V %v, <2 x i32> <i32 1, i32 1>
  %x = extractelement %V %v, i32 0, !dbg !7
  br i1 %c, label %h, label %out
out:
    #dbg_value(i32 %x, !5, !DIExpression(), !7)
  call void (...) @use(<2 x i1> %same, <2 x ptr addrspace(1)> %fields, i32 %x)
  ret void
}

define void @barrier(i1 %c) {
entry:
  br label %h
h:
  %i = phi i32 [ 0, %entry ], [ %i, %h ], [ 1, %t ]
  call void @llvm.amdgcn.s.barrier()
  br i1 %c, label %h, label %t
t:
  br label %h
}

define i32 @chain(i32 %first, i1 %c) {
entry:
  br label %a
a:
  %p = phi i32 [ %first, %entry ], [ %p, %a ]
  br i1 %c, label %a, label %b
b:
  %q = phi i32 [ %p, %a ], [ %q, %b ]
  call void (...) @use(i32 %p, i32 %q)
  br i1 %c, label %b, label %out
out:
  ret i32 %q
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "t.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "types", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, column: 3, scope: !3)
