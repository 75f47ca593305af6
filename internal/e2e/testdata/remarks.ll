; A comment after a call has the end of each remark on its copies at -O2, in order, between bars.
%Box = type { [32 x i32] }
%Pair = type { i32, i32 }

@constant = internal constant %Box zeroinitializer

declare void @outside(ptr byval(%Box))
declare void @keep(ptr)
declare void @list(i32, ...)
declare void @owns(ptr inalloca(%Pair))

define internal i32 @first(ptr byval(%Box) %box) alwaysinline {
  %x = load i32, ptr %box
  ret i32 %x
}

define internal void @second_escapes(ptr byval(%Box) %read, ptr byval(%Box) %kept) alwaysinline {
  %x = load ptr, ptr %read
  call void @keep(ptr %x)
  call void @keep(ptr %kept)
  ret void
}

define internal i32 @scribble(ptr byval(%Box) %box, i32 %i) alwaysinline {
  %at = getelementptr i32, ptr %box, i32 %i
  store i32 1, ptr %at
  %x = load i32, ptr %box
  ret i32 %x
}

define internal i32 @middle(ptr %p, i32 %i) alwaysinline {
  %x = call i32 @scribble(ptr byval(%Box) %p, i32 %i) ; stays: the call is inlined, but the body indexes it by a variable
  ret i32 %x
}

define i32 @inlined(ptr align 4 %p, ptr align 4 %q, i32 %i) {
  %x = call i32 @first(ptr byval(%Box) %p) ; 1 of @first is removed: the call is inlined, and the body needs no copy in memory
  call void @second_escapes(ptr byval(%Box) %p, ptr byval(%Box) %q) ; 1 of @second_escapes is removed: the call is inlined, and the body needs no copy in memory | 2 of @second_escapes stays: the call is inlined, but the body passes its address on
  %y = call i32 @middle(ptr %p, i32 %i)
  %sum = add i32 %x, %y
  ret i32 %sum
}

define internal i32 @three(ptr byval(%Box) %unused, ptr byval(%Pair) %pair, ptr byval(%Box) %box) noinline {
  %x = load i32, ptr %pair
  %at = getelementptr i32, ptr %pair, i32 1
  %y = load i32, ptr %at
  %sum = add i32 %x, %y
  %item = getelementptr i32, ptr %box, i32 %sum
  %z = load i32, ptr %item
  ret i32 %z
}

define i32 @renumbered(ptr align 4 %p, ptr align 4 %q) {
  %x = call i32 @three(ptr byval(%Box) %p, ptr byval(%Pair) %q, ptr byval(%Box) %p) ; 1 of @three is not passed: the callee does not use it, so no copy is made | 2 of @three is not copied: the callee takes 2 of its parts as values | 3 of @three is removed: the callee only reads it, and nothing changes it meanwhile
  ret i32 %x
}

define internal void @hands_on(ptr %p) alwaysinline {
  call void @outside(ptr byval(%Box) %p) ; dies at the call (in @temporary) | the operand is not a temporary (in @lasting)
  ret void
}

define void @temporary(i32 %x) {
  %t = alloca %Box
  store i32 %x, ptr %t
  call void @hands_on(ptr %t)
  ret void
}

define void @lasting(ptr align 4 %p, ptr %f) {
  call void @hands_on(ptr %p)
  call void %f(ptr byval(%Box) %p) ; of an indirect call stays: the callee's body is not known, and the operand is not a temporary
  call void (i32, ...) @list(i32 1, ptr byval(%Box) %p) ; 2 of @list stays: the callee's body is not known, and the operand is not a temporary
  br i1 false, label %never, label %end
never:
  call void @outside(ptr byval(%Box) %p) ; is removed with the call, which is never made, has no effect or repeats another
  br label %end
end:
  ret void
}

define internal void @unused(ptr %p) {
  call void @outside(ptr byval(%Box) %p) ; is removed with @unused, which nothing needs
  ret void
}

define void @jumps(ptr byval(%Box) %box) noinline {
  musttail call void @outside(ptr byval(%Box) %box) ; is removed: a musttail call hands on the caller's own argument
  ret void
}

define void @moves(ptr byval(%Box) %box) {
  musttail call void @outside(ptr byval(%Box) @constant) ; stays: a musttail call passes it in the caller's own argument memory
  ret void
}

define void @calls_a_jumper(i32 %x) {
  %t = alloca %Box
  store i32 %x, ptr %t
  call void @jumps(ptr byval(%Box) %t) ; stays: a musttail call in the callee may overwrite it
  ret void
}

define void @in_place(i32 %x) {
  %block = alloca inalloca %Pair
  store i32 %x, ptr %block
  call void @owns(ptr inalloca(%Pair) %block) ; is not copied: the caller builds its 8 bytes in place
  ret void
}
