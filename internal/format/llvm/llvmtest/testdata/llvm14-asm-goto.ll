; Up to LLVM 14 an asm goto jumps to a blockaddress argument, which must follow its edge when that is split.

define void @f(i1 %c) {
entry:
  br i1 %c, label %fail, label %next
next:
  callbr void asm sideeffect "", "i"(i8* blockaddress(@f, %fail)) to label %next [label %fail]
fail:
  ret void
}
