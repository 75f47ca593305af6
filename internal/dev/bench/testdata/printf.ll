; A hundred lines as a simple front end writes them: every variable is in memory.
%Stats = type { i32, i64 }

@format = private constant [33 x i8] c"%s: %d primes, sum %lld, %.2f%%\0A\00"
@title = private constant [10 x i8] c"below 100\00"

declare i32 @printf(ptr, ...)

define i1 @is_prime(i32 %n) {
entry:
  %d = alloca i32
  store i32 2, ptr %d
  br label %test

test:
  %d1 = load i32, ptr %d
  %square = mul i32 %d1, %d1
  %more = icmp sle i32 %square, %n
  br i1 %more, label %body, label %yes

body:
  %d2 = load i32, ptr %d
  %rest = srem i32 %n, %d2
  %divides = icmp eq i32 %rest, 0
  br i1 %divides, label %no, label %step

step:
  %d3 = load i32, ptr %d
  %next = add i32 %d3, 1
  store i32 %next, ptr %d
  br label %test

yes:
  ret i1 true

no:
  ret i1 false
}

define void @record(ptr %stats, i32 %n) {
entry:
  %count = getelementptr %Stats, ptr %stats, i32 0, i32 0
  %old_count = load i32, ptr %count
  %new_count = add i32 %old_count, 1
  store i32 %new_count, ptr %count
  %sum = getelementptr %Stats, ptr %stats, i32 0, i32 1
  %old_sum = load i64, ptr %sum
  %wide = sext i32 %n to i64
  %new_sum = add i64 %old_sum, %wide
  store i64 %new_sum, ptr %sum
  ret void
}

define void @report(ptr byval(%Stats) %stats, i32 %limit) {
entry:
  %count_at = getelementptr %Stats, ptr %stats, i32 0, i32 0
  %count = load i32, ptr %count_at
  %sum_at = getelementptr %Stats, ptr %stats, i32 0, i32 1
  %sum = load i64, ptr %sum_at
  %part = sitofp i32 %count to double
  %whole = sitofp i32 %limit to double
  %share = fdiv double %part, %whole
  %percent = fmul double %share, 100.0
  call i32 (ptr, ...) @printf(ptr @format, ptr @title, i32 %count, i64 %sum, double %percent)
  ret void
}

define i32 @main() {
entry:
  %stats = alloca %Stats
  %n = alloca i32
  store %Stats zeroinitializer, ptr %stats
  store i32 2, ptr %n
  br label %test

test:
  %n1 = load i32, ptr %n
  %more = icmp slt i32 %n1, 100
  br i1 %more, label %body, label %done

body:
  %n2 = load i32, ptr %n
  %prime = call i1 @is_prime(i32 %n2)
  br i1 %prime, label %found, label %step

found:
  %n3 = load i32, ptr %n
  call void @record(ptr %stats, i32 %n3)
  br label %step

step:
  %n4 = load i32, ptr %n
  %next = add i32 %n4, 1
  store i32 %next, ptr %n
  br label %test

done:
  call void @report(ptr byval(%Stats) %stats, i32 100)
  ret i32 0
}
