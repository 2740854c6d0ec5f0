target datalayout = "e-i64:64-z7"
define void @f(ptr %p) {
e:
  %end = getelementptr inbounds { i32, i64 }, ptr %p, i32 10
  br label %h
h: ; want the exit test compares values of type ptr, and the module's data layout is missing or not understood
  %q = phi ptr [ %p, %e ], [ %n, %h ]
  store volatile i8 0, ptr %q
  %n = getelementptr inbounds i8, ptr %q, i32 1
  %c = icmp ne ptr %n, %end
  br i1 %c, label %h, label %x
x:
  ret void
}
