; Prints its first argument, $KEY and a word of its input. It exits with argc if the clock and randomness work.
@format = constant [10 x i8] c"%s %s %s\0A\00"
@key = constant [4 x i8] c"KEY\00"
@word = constant [5 x i8] c"%15s\00"
@buffer = global [16 x i8] zeroinitializer

declare i32 @printf(ptr, ...)
declare i32 @scanf(ptr, ...)
declare ptr @getenv(ptr)
declare i64 @time(ptr)
declare i32 @getentropy(ptr, i32)

define i32 @main(i32 %argc, ptr %argv) {
  %at = getelementptr ptr, ptr %argv, i32 1
  %first = load ptr, ptr %at
  %value = call ptr @getenv(ptr @key)
  call i32 (ptr, ...) @scanf(ptr @word, ptr @buffer)
  call i32 (ptr, ...) @printf(ptr @format, ptr %first, ptr %value, ptr @buffer)
  %failed = call i32 @getentropy(ptr @buffer, i32 8)
  %now = call i64 @time(ptr null)
  %late = icmp sgt i64 %now, 1600000000
  %status = select i1 %late, i32 %argc, i32 99
  %sum = add i32 %status, %failed
  ret i32 %sum
}
