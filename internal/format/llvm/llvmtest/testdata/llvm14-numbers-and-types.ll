; Typed pointers, a numbered type that shares its name with a value, implicit labels and results,
; a block whose address is taken, and use-list orders. Folding the phi %4 renumbers what follows.
%0 = type { i32, [4 x <{ i8, %pair }>] }
%pair = type { i16, <2 x float> }
@resume = global i8* blockaddress(@walk, %14)
@counter = global i32 0

define float @walk(%0* %0, i1 %1) {
  br i1 %1, label %3, label %14

; <label>:3                                       ; preds = %3, %2
  %4 = phi i32* [ @counter, %2 ], [ %4, %3 ]
  %5 = load i32, i32* %4
  %6 = getelementptr %0, %0* %0, i64 0, i32 1, i32 %5, i32 1
  %7 = load %pair, %pair* %6
  %8 = extractvalue %pair %7, 1
  %9 = fcmp olt <2 x float> %8, zeroinitializer
  %10 = alloca %0
  extractelement <2 x i1> %9, i32 0
  br i1 %11, label %3, label %12

12:                                               ; preds = %3
  store %pair %7, %pair* %6
  call void @sink(%0* %10, <2 x i1> %9)
  %13 = extractelement <2 x float> %8, i32 1
  br label %14

14:                                               ; preds = %12, %2
  %15 = phi float [ 0.0, %2 ], [ %13, %12 ]
  ret float %15
  uselistorder %pair %7, { 1, 0 }
}

define void @sink(%0* %a, <2 x i1> %b) {
  store i32 1, i32* @counter
  ret void
}

uselistorder i32* @counter, { 1, 0 }
