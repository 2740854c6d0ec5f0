; Two exit tests that fold into one once %limit is hoisted, and two whose instructions must stay.
; A dead block jumps into the last loop, whose exit branch is undefined.
declare void @meet() convergent

define void @fold(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %test ]
  %next = add i32 %i, 1
  %low = icmp ult i32 %i, 100
  br i1 %low, label %test, label %done, !prof !{!"branch_weights", i32 2000, i32 1}
test:
  %limit = udiv i32 %n, 3, !hint !1 ; stays a comment
  %stop = icmp eq i32 %next, %limit
  br i1 %stop, label %done, label %head, !llvm.loop !0
done:
  ret void
}

define void @stay(i32 %n, ptr %p, i1 %c) {
entry:
  br label %head
head:
  br i1 %c, label %divide, label %done
divide:
  %q = sdiv i32 %n, 4294967295
  %a = icmp eq i32 %q, 0
  br i1 %a, label %done, label %read
read:
  %v = load i32, ptr %p
  %b = icmp eq i32 %v, 0
  br i1 %b, label %done, label %head
done:
  ret void
}

define void @together(i1 %c) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i, %head ], [ 1, %tail ]
  call void @meet()
  br i1 %c, label %head, label %tail
dead:
  br label %tail
tail:
  br i1 undef, label %head, label %done
done:
  ret void
}
!0 = distinct !{!0}
!1 = !{}
