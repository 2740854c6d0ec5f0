target datalayout = "e-p:64:64-p5:32:32-A5"
define void @f(ptr %p) {
e:
  %end = getelementptr inbounds ptr addrspace("A"), ptr %p, i32 10
  br label %h
h: ; want 40 trips | %q = %p, +1, %p + 40
  %q = phi ptr [ %p, %e ], [ %n, %h ]
  store volatile i8 0, ptr %q
  %n = getelementptr inbounds i8, ptr %q, i32 1
  %c = icmp ne ptr %n, %end
  br i1 %c, label %h, label %x
x:
  ret void
}
