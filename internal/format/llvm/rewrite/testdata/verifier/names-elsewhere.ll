; The names that the new blocks would get belong to values in blocks that no step looks at.
define i32 @f(i1 %c) {
e:
  br i1 %c, label %h, label %x
h:
  br i1 %c, label %h, label %x
x:
  br label %far ; %x.loopexit = only a comment
far:
  %h.preheader = add i32 1, 2
  ret i32 %h.preheader
}
define i32 @g(i1 %c) {
e:
  br i1 %c, label %h, label %x
h:
  br i1 %c, label %h, label %x
x:
  br label %far
far:
  %"h\2Epreheader" = add i32 1, 2
  %x.loopexit ; a comment
  = add i32 %h.preheader, 2
  ret i32 %x.loopexit
}
