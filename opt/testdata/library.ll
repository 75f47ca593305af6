@out = global [16 x i8] c"................"
@word = global [8 x i8] c"seventy\00"
@string = private constant [3 x i8] c"%s\00"
@character = private constant [3 x i8] c"%c\00"
@number = private constant [3 x i8] c"%d\00"
@text = private constant [7 x i8] c"eleven\00"
@empty = private constant [1 x i8] c"\00"
@blanks = private constant [5 x i8] c" \09,z\00"

declare i32 @sprintf(ptr, ptr, ...)
declare i32 @snprintf(ptr, i32, ptr, ...)
declare i32 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i32)
declare i32 @memcmp(ptr, ptr, i32)
declare ptr @strchr(ptr, i32)
declare ptr @memchr(ptr, i32, i32)
declare i32 @isdigit(i32)

; passes: library,simplify

; @print_string has strlen.*memcpy
; @print_string lacks printf
define i32 @print_string(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr @out, ptr @string, ptr @word)
  ret i32 %n
}

; @print_character has ret i32 1
define i32 @print_character(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr @out, ptr @character, i32 %i)
  ret i32 %n
}

; @print_text has ret i32 6
define i32 @print_text(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr @out, ptr @text)
  ret i32 %n
}

; @print_number has sprintf
define i32 @print_number(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr @out, ptr @number, i32 %i)
  ret i32 %n
}

; @print_cut lacks printf
define i32 @print_cut(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 (ptr, i32, ptr, ...) @snprintf(ptr @out, i32 4, ptr @string, ptr @word)
  ret i32 %n
}

; @print_cut_text has ret i32 6
define i32 @print_cut_text(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 (ptr, i32, ptr, ...) @snprintf(ptr @out, i32 6, ptr @text)
  ret i32 %n
}

; @print_unknown_size has snprintf
define i32 @print_unknown_size(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %size = and i32 %i, 7
  %n = call i32 (ptr, i32, ptr, ...) @snprintf(ptr @out, i32 %size, ptr @text)
  ret i32 %n
}

; @is_empty lacks call
define i32 @is_empty(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @strlen(ptr @word)
  %t = icmp eq i32 %n, 0
  %r = zext i1 %t to i32
  ret i32 %r
}

; @length has strlen
define i32 @length(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @strlen(ptr @word)
  ret i32 %n
}

; @equals_empty lacks call
define i32 @equals_empty(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @strcmp(ptr @word, ptr @empty)
  %t = icmp eq i32 %n, 0
  %r = zext i1 %t to i32
  ret i32 %r
}

; @same_initial lacks call
define i32 @same_initial(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @strncmp(ptr @word, ptr @text, i32 1)
  %t = icmp eq i32 %n, 0
  %r = zext i1 %t to i32
  ret i32 %r
}

; @same_start has strncmp
define i32 @same_start(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @strncmp(ptr @word, ptr @text, i32 3)
  %t = icmp eq i32 %n, 0
  %r = zext i1 %t to i32
  ret i32 %r
}

; @same_two lacks call
define i1 @same_two(i8 %c) {
  store i8 %c, ptr @word
  %n = call i32 @strncmp(ptr @word, ptr @text, i32 2)
  %t = icmp slt i32 %n, 0
  ret i1 %t
}

; @same_seven lacks call
define i32 @same_seven(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @memcmp(ptr @word, ptr @text, i32 7)
  %t = icmp eq i32 %n, 0
  %r = zext i1 %t to i32
  ret i32 %r
}

; @order_of_seven has memcmp
define i32 @order_of_seven(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @memcmp(ptr @word, ptr @text, i32 7)
  %r = ashr i32 %n, 31
  ret i32 %r
}

; @is_blank lacks call
define i32 @is_blank(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %p = call ptr @strchr(ptr @blanks, i32 %i)
  %t = icmp eq ptr %p, null
  %r = zext i1 %t to i32
  ret i32 %r
}

; @is_among_three lacks call
define i32 @is_among_three(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %s = sext i8 %c to i32
  %p = call ptr @memchr(ptr @blanks, i32 %s, i32 3)
  %t = icmp eq ptr %p, null
  %r = zext i1 %t to i32
  ret i32 %r
}

; @which_blank has strchr
define ptr @which_blank(i8 %c) {
  %i = zext i8 %c to i32
  %p = call ptr @strchr(ptr @blanks, i32 %i)
  ret ptr %p
}

; @find_comma lacks call
define i8 @find_comma() {
  %p = call ptr @strchr(ptr @blanks, i32 44)
  %r = load i8, ptr %p
  ret i8 %r
}

; @is_digit lacks call
define i32 @is_digit(i8 %c) {
  store i8 %c, ptr @word
  %i = zext i8 %c to i32
  %n = call i32 @isdigit(i32 %i)
  %t = icmp eq i32 %n, 0
  %r = zext i1 %t to i32
  ret i32 %r
}
