define void @straight() {
  ret void
}

define void @nest(i32 %n, i1 %skip) {
entry:
  br i1 %skip, label %done, label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner.latch ]
  br label %inner.latch
inner.latch:
  %j.next = add nuw nsw i32 %j, 1
  %more = icmp ult i32 %j.next, 64
  br i1 %more, label %inner, label %outer.latch
outer.latch:
  %i.next = add nsw i32 %i, 1
  %again = icmp slt i32 %i.next, %n
  br i1 %again, label %outer, label %done
done:
  ret void
}

define void @twoentries(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %c, label %a, label %done
done:
  ret void
}

define void @"</script><img src=x onerror=alert(1)>"() {
entry:
  br label %"</script><img src=x onerror=alert(2)>"
"</script><img src=x onerror=alert(2)>":
  br i1 true, label %"</script><img src=x onerror=alert(2)>", label %"'><img src=x>\22&amp;\00"
"'><img src=x>\22&amp;\00":
  ret void
}
