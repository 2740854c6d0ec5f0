; This blockaddress is only an argument, as the constraints have a label of their own.
define void @f(i1 %c) {
e:
  br i1 %c, label %a, label %x
a:
  callbr void asm "", "i,!i,~{memory}"(ptr blockaddress(@f, %x)) to label %a [label %x]
x:
  ret void
}
