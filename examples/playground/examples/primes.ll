; Prints the primes below 50. As in a simple front end's IR, every variable
; is in memory; the optimizer moves them out. The C library is built in.
@format = private constant [13 x i8] c"%d is prime\0A\00"

declare i32 @printf(ptr, ...)

define internal i1 @is_prime(i32 %n) {
entry:
  %divisor = alloca i32
  store i32 2, ptr %divisor
  br label %test
test:
  %d = load i32, ptr %divisor
  %square = mul i32 %d, %d
  %past = icmp sgt i32 %square, %n
  br i1 %past, label %done, label %divide
divide:
  %rest = srem i32 %n, %d
  %next = add i32 %d, 1
  store i32 %next, ptr %divisor
  %divides = icmp eq i32 %rest, 0
  br i1 %divides, label %done, label %test
done:
  ret i1 %past
}

define i32 @main() {
entry:
  %counter = alloca i32
  store i32 2, ptr %counter
  br label %test
test:
  %n = load i32, ptr %counter
  %prime = call i1 @is_prime(i32 %n)
  br i1 %prime, label %print, label %step
print:
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  br label %step
step:
  %next = add i32 %n, 1
  store i32 %next, ptr %counter
  %more = icmp slt i32 %next, 50
  br i1 %more, label %test, label %done
done:
  ret i32 0
}
