declare void @"llvm.gc\72oot"(ptr, ptr)
define void @f(i1 %c) gc "shadow-stack" {
e:
  br label %l
l:
  %a = alloca ptr
  br i1 %c, label %l, label %x
x:
  %b = bitcast ptr %a to ptr
  call void @"llvm.gc\72oot"(ptr %b, ptr null)
  ret void
}
