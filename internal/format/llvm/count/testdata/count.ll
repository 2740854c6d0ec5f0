target datalayout = "e-i64:64"
%item = type { i8, i64, i16 }
@table = global [10 x %item] zeroinitializer

define void @unguarded(i32 %n) {
entry:
  br label %loop
loop: ; want max(1, %n - 2) trips | %i = 2, +1, %n
  %i = phi i32 [ 2, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @guarded_and_widened(i32 %n) {
entry:
  %wide = zext i32 %n to i64
  %go = icmp sgt i32 %n, 0
  br i1 %go, label %loop, label %done
loop: ; want %n trips | %i = 0, +1, %n
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %wide
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @truncated(i32 %n) {
entry:
  br label %loop
loop: ; want uint32(%n - 1) + 1 trips | %i = 0, +1, %n
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %low = trunc i64 %next to i32
  %more = icmp ne i32 %low, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @vectorised(i64 %n) {
entry:
  %whole = and i64 %n, -8
  %go = icmp sgt i64 %n, 7
  br i1 %go, label %loop, label %done
loop: ; want %n / 8 trips | %i = 0, +8, 8 * (%n / 8)
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i64 %i, 8
  %more = icmp ne i64 %next, %whole
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @remainder(i32 %n) {
entry:
  %rest = and i32 %n, 3
  %some = icmp ne i32 %rest, 0
  call void @llvm.assume(i1 %some)
  br label %loop
loop: ; want %n mod 4 trips | %i = 0, +1, %n mod 4
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %rest
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @down_by_three(i32 %n) {
entry:
  %go = icmp sgt i32 %n, 0
  br i1 %go, label %loop, label %done
loop: ; want (%n + 2) / 3 trips | %i = %n, -3, 0
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, -3
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @wraps_to_its_bound() {
entry:
  br label %loop
loop: ; want 171 trips | %i = 0, +3, 1
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 3
  %more = icmp ne i8 %next, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @all_64_bits() {
entry:
  br label %loop
loop: ; want 18446744073709551616 trips | %i = 0, +1, 0
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @shifts() {
entry:
  br label %loop
loop: ; want 10 trips
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = shl i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @pointer(ptr %begin, ptr %end) {
entry:
  br label %loop
loop: ; want (%end - %begin) / 24 trips | %i = %begin, +24, %end
  %i = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds %item, ptr %i, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @global() {
entry:
  br label %loop
loop: ; want 5 trips | %i = @table, +48, @table + 240
  %i = phi ptr [ @table, %entry ], [ %next, %loop ]
  %next = getelementptr %item, ptr %i, i64 2
  %more = icmp ne ptr %next, getelementptr inbounds ([10 x %item], ptr @table, i64 1, i64 0)
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @two_tests(i32 %n) {
entry:
  br label %loop
loop: ; want min(16, max(1, %n)) trips | %i = 0, +1, %n
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %a = icmp slt i32 %next, %n
  %b = icmp ult i32 %next, 16
  %more = select i1 %a, i1 %b, i1 false
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @search(ptr %p) {
entry:
  br label %loop
loop: ; want at most 64 trips | the exit depends on %miss, which is loaded from memory in the loop | %i = 0, +1, 64
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i1, ptr %p, i64 %i
  %miss = load i1, ptr %at
  %next = add i64 %i, 1
  %a = icmp ult i64 %next, 64
  %more = and i1 %a, %miss
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @may_wrap(i8 %n) {
entry:
  br label %loop
loop: ; want %i may wrap around | else uint8(%n) + 1 trips | %i = 0, +1, uint8(%n)
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ule i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @must_progress(i8 %n) {
entry:
  br label %loop
loop: ; want uint8(%n) + 1 trips | %i = 0, +1, uint8(%n)
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ule i8 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

define void @progresses_by_calling(i8 %n) mustprogress {
entry:
  br label %loop
loop: ; want %i may wrap around | else uint8(%n) + 1 trips | %i = 0, +1, uint8(%n)
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @work()
  %next = add i8 %i, 1
  %more = icmp ule i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @steps_over() {
entry:
  br label %loop
loop: ; want the counter steps over its bound | %i = 0, +2, 7
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, 7
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @floats() {
entry:
  br label %loop
loop: ; want the exit test compares floating-point numbers
  %i = phi float [ 0.0, %entry ], [ %next, %loop ]
  %next = fadd float %i, 1.0
  %more = fcmp olt float %next, 8.0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @switches(i8 %n) {
entry:
  br label %loop
loop: ; want min(uint8(9 - %n) + 1, uint8(5 - %n) + 1) trips | %i = %n, +1, 9
  %i = phi i8 [ %n, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  switch i8 %i, label %loop [ i8 9, label %done
                              i8 5, label %done ]
done:
  ret void
}

define void @checked() {
entry:
  br label %loop
loop: ; want 500 trips | %i = 1000, -2, 0
  %i = phi i32 [ 1000, %entry ], [ %next, %loop ]
  %pair = call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %i, i32 2)
  %next = extractvalue { i32, i1 } %pair, 0
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @breaks_its_promise() {
entry:
  br label %loop
loop: ; want 5 trips | %i = 4, -1, 100
  %i = phi i8 [ 4, %entry ], [ %next, %loop ]
  %next = add nuw i8 %i, -1
  %more = icmp ult i8 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @two_ways_in(i1 %c) {
entry:
  br i1 %c, label %loop, label %side
side:
  br label %loop
loop: ; want max(1, 10 - %i) trips | %i = %i, +1, 10
  %i = phi i32 [ 0, %entry ], [ 4, %side ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unrolled(i32 %n) {
entry:
  %wide = zext i32 %n to i64
  %whole = and i64 %wide, 2147483644
  %go = icmp sgt i32 %n, 3
  br i1 %go, label %loop, label %done
loop: ; want %n / 4 trips | %i = 0, +4, 4 * (%n / 4)
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 4
  %more = icmp ne i64 %next, %whole
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @rust_slice(ptr %p, i64 noundef range(i64 0, 2305843009213693952) %len) {
entry:
  %whole = and i64 %len, 2305843009213693944
  %few = icmp ult i64 %len, 8
  br i1 %few, label %done, label %loop
loop: ; want %len / 8 trips | %i = 0, +8, 8 * (%len / 8)
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i64 %i, 8
  %last = icmp eq i64 %next, %whole
  br i1 %last, label %done, label %loop
done:
  ret void
}

define void @range_may_be_poison(i64 range(i64 0, 100) %n) {
entry:
  br label %loop
loop: ; want max(1, uint64(%n)) trips | %i = 0, +1, uint64(%n)
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @loaded_range(ptr %p) {
entry:
  %n = load i64, ptr %p, !range !2, !noundef !3
  br label %loop
loop: ; want %n + 1 trips | %i = 0, +1, %n
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ule i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @rust_inclusive(i32 %a, i32 %n) {
entry:
  %empty = icmp sgt i32 %a, %n
  br i1 %empty, label %done, label %loop
loop: ; want %n - %a + 1 trips | %i = %a, +1, %n
  %i = phi i32 [ %a, %entry ], [ %next, %loop ]
  %last = icmp sge i32 %i, %n
  %more = xor i1 %last, true
  %step = zext i1 %more to i32
  %next = add nsw i32 %i, %step
  %past = icmp sgt i32 %next, %n
  %stop = select i1 %last, i1 true, i1 %past
  br i1 %stop, label %done, label %loop
done:
  ret void
}

define void @rust_inclusive_constant() {
entry:
  br label %loop
loop: ; want 301 trips | %i = 0, +1, 300
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %last = icmp eq i32 %i, 300
  %up = add nuw i32 %i, 1
  %next = select i1 %last, i32 300, i32 %up
  br i1 %last, label %done, label %loop
done:
  ret void
}

define void @tests_at_the_top() {
entry:
  br label %loop
loop: ; want 31 trips, 30 iterations | %i = 0, +1, 30
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 30
  br i1 %more, label %body, label %done
body:
  call void @work()
  %next = add nsw i32 %i, 1
  br label %loop
done:
  ret void
}

define void @tests_in_the_middle() {
entry:
  br label %loop
loop: ; want 31 trips | %i = 0, +1, 30
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @work()
  %more = icmp slt i32 %i, 30
  br i1 %more, label %body, label %done
body:
  %next = add nsw i32 %i, 1
  br label %loop
done:
  ret void
}

define void @tests_before_an_empty_latch() {
entry:
  br label %loop
loop: ; want 30 trips | %i = 0, +1, 30
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 30
  br i1 %more, label %latch, label %done
latch:
  br label %loop
done:
  ret void
}

define void @counts_down_in_its_test() {
entry:
  br label %loop
loop: ; want 31 trips, 30 iterations | %n = 30, -1, 0
  %n = phi i32 [ 30, %entry ], [ %next, %body ]
  %next = add nsw i32 %n, -1
  %more = icmp ne i32 %n, 0
  br i1 %more, label %body, label %done
body:
  call void @work()
  br label %loop
done:
  ret void
}

define void @steps_in_both_arms(i1 %c) {
entry:
  br label %loop
loop: ; want 129 trips | %i = 0, +1
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %left, label %right
left:
  %a = add nuw nsw i64 %i, 1
  br label %latch
right:
  %b = add i64 %i, 1
  br label %latch
latch:
  %next = phi i64 [ %a, %left ], [ %b, %right ]
  %last = icmp eq i64 %next, 129
  br i1 %last, label %done, label %loop
done:
  ret void
}

define void @steps_differently_in_each_arm(i1 %c) {
entry:
  br label %loop
loop: ; want %next does not change by a fixed step
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %left, label %right
left:
  %a = add nuw nsw i64 %i, 1
  br label %latch
right:
  %b = add i64 %i, 2
  br label %latch
latch:
  %next = phi i64 [ %a, %left ], [ %b, %right ]
  %last = icmp eq i64 %next, 129
  br i1 %last, label %done, label %loop
done:
  ret void
}

declare void @work()
declare void @llvm.assume(i1)
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{i64 0, i64 1000}
!3 = !{}
