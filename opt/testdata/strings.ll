; Constant strings, and loops that measure one.

@a = constant [2 x i8] c"a\00"
@number = constant [4 x i8] c"-42\00"
@spaced = constant [4 x i8] c" 42\00"
declare i32 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @atoi(ptr)
declare ptr @strncpy(ptr, ptr, i32)
declare ptr @memchr(ptr, i32, i32)

; passes: library,simplify

; @one_letter lacks call
define i32 @one_letter(ptr %p) {
  %r = call i32 @strcmp(ptr %p, ptr @a)
  ret i32 %r
}

; @three_letters has call
define i32 @three_letters(ptr %p) {
  %r = call i32 @strcmp(ptr %p, ptr @number)
  ret i32 %r
}

; @parsed has ret i32 -42
define i32 @parsed() {
  %r = call i32 @atoi(ptr @number)
  ret i32 %r
}

; @not_parsed has call
define i32 @not_parsed() {
  %r = call i32 @atoi(ptr @spaced)
  ret i32 %r
}

; @padded has memcpy.*i32 3,.*memset.*i32 13,
define void @padded(ptr %p) {
  %r = call ptr @strncpy(ptr %p, ptr @number, i32 16)
  ret void
}

; @found_in_two lacks call
define ptr @found_in_two(i32 %c) {
  %r = call ptr @memchr(ptr @number, i32 %c, i32 2)
  ret ptr %r
}

; passes: library,string-lengths

; @end_of has @strlen
define ptr @end_of(ptr %s) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %s, %entry ], [ %q, %loop ]
  %c = load i8, ptr %p
  %q = getelementptr i8, ptr %p, i32 1
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret ptr %p
}

; @end_of_pairs lacks @strlen
define ptr @end_of_pairs(ptr %s) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %s, %entry ], [ %q, %loop ]
  %c = load i8, ptr %p
  %q = getelementptr i8, ptr %p, i32 2
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret ptr %p
}
