; Three attributes change how a call is passed. Read the ABI table
; and the remarks, then compare -O0 with -O2. This is a library.
%Box = type { [8 x i32] }

declare void @elsewhere(ptr byval(%Box))

; byval: the callee gets a copy. This one only reads it.
define internal i32 @pick(ptr byval(%Box) %box, i32 %i) noinline {
  %at = getelementptr i32, ptr %box, i32 %i
  %item = load i32, ptr %at
  ret i32 %item
}

; So the first call needs no copy. The second callee may write.
define i32 @share(ptr align 4 %box, i32 %i) {
  %item = call i32 @pick(ptr byval(%Box) %box, i32 %i)
  call void @elsewhere(ptr byval(%Box) %box)
  ret i32 %item
}

; signext: the sender extends an integer, so the receiver need not.
define signext i8 @halve(i8 signext %n) {
  %wide = sext i8 %n to i32
  %half = ashr i32 %wide, 1
  %narrow = trunc i32 %half to i8
  ret i8 %narrow
}

; returned: the result is the argument, so no caller has to keep it.
declare ptr @fill(ptr returned, i32)

define ptr @fill_twice(ptr %buffer) {
  call ptr @fill(ptr %buffer, i32 1)
  call ptr @fill(ptr %buffer, i32 2)
  ret ptr %buffer
}
