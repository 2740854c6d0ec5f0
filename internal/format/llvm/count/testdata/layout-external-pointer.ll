target datalayout = "e-m:e-p:32:32-pe200:64:64:64:32-i64:64-n32-S128"
define void @f(ptr %p) {
e:
  %end = getelementptr inbounds ptr addrspace(200), ptr %p, i32 10
  br label %h
h: ; want 80 trips | %q = %p, +1, %p + 80
  %q = phi ptr [ %p, %e ], [ %n, %h ]
  store volatile i8 0, ptr %q
  %n = getelementptr inbounds i8, ptr %q, i32 1
  %c = icmp ne ptr %n, %end
  br i1 %c, label %h, label %x
x:
  ret void
}
