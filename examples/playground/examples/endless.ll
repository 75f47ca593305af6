; This never ends. It runs in a worker, so the page stays alive: press Stop.
@text = private constant [12 x i8] c"Spinning...\00"

declare i32 @puts(ptr)
declare i32 @fflush(ptr)

define i32 @main() {
entry:
  call i32 @puts(ptr @text)
  call i32 @fflush(ptr null)
  br label %loop
loop:
  br label %loop
}
