target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p) {
e:
  %end = getelementptr inbounds { i32, i64 }, ptr %p, i32 10
  br label %h
h: ; want 160 trips | %q = %p, +1, %p + 160
  %q = phi ptr [ %p, %e ], [ %n, %h ]
  store volatile i8 0, ptr %q
  %n = getelementptr inbounds i8, ptr %q, i32 1
  %c = icmp ne ptr %n, %end
  br i1 %c, label %h, label %x
x:
  ret void
}
