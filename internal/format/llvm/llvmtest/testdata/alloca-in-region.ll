; After a dispatch block is added, the alloca no longer dominates its lifetime markers.

declare void @llvm.lifetime.start.p0(ptr)
define void @f(i1 %c, i1 %d) {
entry:
  br i1 %c, label %a, label %b
a:
  %p = alloca i32
  br i1 %c, label %u, label %v
u:
  call void @llvm.lifetime.start.p0(ptr %p)
  br i1 %d, label %v, label %b
v:
  call void @llvm.lifetime.start.p0(ptr %p)
  br i1 %d, label %u, label %b
b:
  br i1 %d, label %a, label %x
x:
  ret void
}
define void @g(i1 %c, i1 %d) {
entry:
  br i1 %c, label %b, label %a
a:
  %p = alloca i32
  br i1 %c, label %u, label %v
u:
  call void @llvm.lifetime.start.p0(ptr %p)
  br i1 %d, label %v, label %b
v:
  call void @llvm.lifetime.start.p0(ptr %p)
  br i1 %d, label %u, label %b
b:
  br i1 %d, label %a, label %x
x:
  ret void
}
