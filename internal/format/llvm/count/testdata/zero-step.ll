; With %k = 0, %lim is poison, but the first exit is taken before anything branches on it.
define i32 @f(i32 %from, i32 %n, i32 %k) {
start:
  %lim = sub nuw i32 %k, 1
  br label %top
top: ; want min(max(1, uint32(%n)), max(1, (uint32(%k) - uint32(%from) - 1) / max(1, uint32(%k)) + 2)) trips, min(max(0, uint32(%n) - 1), max(1, (uint32(%k) - uint32(%from) - 1) / max(1, uint32(%k)) + 2)) iterations | %i = %from, +%k, uint32(%k) - 1 | %t = 1, +1, uint32(%n)
  %i = phi i32 [ %from, %start ], [ %i1, %next ]
  %t = phi i32 [ 1, %start ], [ %t1, %next ]
  %more = icmp ult i32 %t, %n
  br i1 %more, label %next, label %out
next:
  %i1 = add nuw i32 %i, %k
  %t1 = add nuw i32 %t, 1
  %in = icmp ule i32 %i, %lim
  br i1 %in, label %top, label %out
out:
  ret i32 %t
}
define i32 @main() {
  %r = call i32 @f(i32 0, i32 1, i32 0)
  ret i32 %r
}
