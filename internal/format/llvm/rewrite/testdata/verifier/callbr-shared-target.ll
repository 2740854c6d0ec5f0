; The loop's only exit is a pad of its callbr, and must not get a phi for %i.
declare i32 @llvm.callbr.landingpad.i32(i32)
define i32 @f(i32 %n) {
e:
  br label %a
a:
  %i = add i32 %n, 1
  %r = callbr i32 asm "", "=r,!i"() to label %a [label %x]
x:
  %z = call i32 @llvm.callbr.landingpad.i32(i32 %r)
  ret i32 %i
}
