; An indirectbr keeps the inner loop's exit to the header shared, until separation moves its other edge.

define void @f(i1 %c, ptr %t) {
entry:
  br label %h
h:
  %p = phi i32 [0, %entry], [%p, %j], [1, %i]
  br label %i
i:
  br i1 %c, label %h, label %j
j:
  indirectbr ptr %t, [label %h, label %i]
}
