; What is known once a loop has started, or on each way into a phi.

@a = constant [2 x i8] c"a\00"
@number = constant [4 x i8] c"-42\00"
@spaced = constant [4 x i8] c" 42\00"
@room = global [8 x i8] zeroinitializer

declare i32 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @atoi(ptr)
declare ptr @strncpy(ptr, ptr, i32)
declare ptr @memchr(ptr, i32, i32)

; passes: peel,simplify,cfg

; @first_time lacks phi i1|select
define i8 @first_time(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %step = select i1 %first, i8 3, i8 7
  %t = add i8 %s, %step
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; @guarded_once lacks loop:.*icmp eq
define i8 @guarded_once(i4 %n, i4 %state) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %ready ]
  %guard = phi i4 [ %state, %entry ], [ %set, %ready ]
  %unset = icmp eq i4 %guard, 0
  br i1 %unset, label %once, label %ready
once:
  store volatile i4 %i, ptr @room
  br label %ready
ready:
  %set = phi i4 [ %guard, %loop ], [ 1, %once ]
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 0
}

; @first_two lacks %late
define i8 @first_two(i4 %m) {
entry:
  %n = zext i4 %m to i8
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %late = icmp sgt i8 %i, 1
  %step = select i1 %late, i8 3, i8 7
  %t = add i8 %s, %step
  %j = add nsw i8 %i, 1
  %more = icmp slt i8 %j, %n
  br i1 %more, label %loop, label %done
done:
  br label %end
end:
  store i8 %t, ptr @room
  ret i8 0
}

; @first_nine has %late
define i8 @first_nine(i4 %m) {
entry:
  %n = zext i4 %m to i8
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %late = icmp sgt i8 %i, 8
  %step = select i1 %late, i8 3, i8 7
  %t = add i8 %s, %step
  %j = add nsw i8 %i, 1
  %more = icmp slt i8 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; @any_time lacks icmp ult.*icmp ult
define i8 @any_time(i4 %n, i4 %k) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %seen = phi i1 [ false, %entry ], [ %now, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %hit = icmp eq i4 %i, %k
  %now = select i1 %hit, i1 true, i1 %seen
  %step = select i1 %seen, i8 3, i8 7
  %t = add i8 %s, %step
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; passes: simplify

; @stays has ret i4 5
define i4 @stays(i4 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %x = phi i4 [ 5, %entry ], [ %y, %loop ]
  %y = select i1 %c, i4 5, i4 %x
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i4 %x
}

; @changes has ret i4 %x
define i4 @changes(i4 %n, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %x = phi i4 [ 5, %entry ], [ %y, %loop ]
  %y = select i1 %c, i4 6, i4 %x
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i4 %x
}

; @both_ways lacks phi|nsw
define i4 @both_ways(i4 %x, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  %a = add nsw i4 %x, 1
  br label %join
no:
  %b = add i4 %x, 1
  br label %join
join:
  %r = phi i4 [ %a, %yes ], [ %b, %no ]
  ret i4 %r
}

; @different_ways has phi
define i4 @different_ways(i4 %x, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  %a = add i4 %x, 1
  br label %join
no:
  %b = add i4 %x, 2
  br label %join
join:
  %r = phi i4 [ %a, %yes ], [ %b, %no ]
  ret i4 %r
}

; @float_bits has phi float
; @float_bits lacks bitcast
define float @float_bits(float %x, i1 %c) {
entry:
  br i1 %c, label %yes, label %join
yes:
  %a = bitcast float %x to i32
  br label %join
join:
  %p = phi i32 [ %a, %yes ], [ 1065353216, %entry ]
  %r = bitcast i32 %p to float
  ret float %r
}

; @mixed_bits has phi i32
define i32 @mixed_bits(float %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %yes, label %join
yes:
  %a = bitcast float %x to i32
  br label %join
join:
  %p = phi i32 [ %a, %yes ], [ %y, %entry ]
  ret i32 %p
}

; @frozen_counter has freeze i4 %n.*loop:
; @frozen_counter lacks nuw
define i4 @frozen_counter(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ %n, %entry ], [ %k, %loop ]
  %j = add nuw i4 %i, 1
  %k = freeze i4 %j
  %more = icmp ult i4 %k, 9
  br i1 %more, label %loop, label %done
done:
  ret i4 %k
}

; @frozen_other has loop:.*freeze
define i4 @frozen_other(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %m, %loop ]
  %c = phi i4 [ 0, %entry ], [ %d, %loop ]
  %j = add i4 %i, 1
  %k = freeze i4 %j
  %m = xor i4 %k, %n
  %d = add i4 %c, 1
  %more = icmp ult i4 %d, 3
  br i1 %more, label %loop, label %done
done:
  ret i4 %k
}

; @guarded_count lacks select|add
define i8 @guarded_count(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %n = call i8 @llvm.ctpop.i8(i8 %x)
  %r = select i1 %zero, i8 0, i8 %n
  ret i8 %r
}

; @guarded_poison has cttz.i8.i8 %x, i1 false
define i8 @guarded_poison(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %n = call i8 @llvm.cttz.i8(i8 %x, i1 true)
  %r = select i1 %zero, i8 8, i8 %n
  ret i8 %r
}

; @guarded_otherwise has select
define i8 @guarded_otherwise(i8 %x) {
  %zero = icmp eq i8 %x, 0
  %n = call i8 @llvm.cttz.i8(i8 %x, i1 true)
  %r = select i1 %zero, i8 9, i8 %n
  ret i8 %r
}

; @length_of_half has none:.*ctlz.i8.i8 %half.*some:.*ctlz.i8.i8 %x
define i8 @length_of_half(i8 %x) {
  %half = lshr i8 %x, 1
  %zero = icmp ult i8 %x, 1
  br i1 %zero, label %none, label %some
some:
  %n = call i8 @llvm.ctlz.i8(i8 %half, i1 false)
  ret i8 %n
none:
  %m = call i8 @llvm.ctlz.i8(i8 %half, i1 false)
  ret i8 %m
}

; @linear_choice lacks select
define i8 @linear_choice(i8 %y) {
  %x = lshr i8 %y, 6
  %is0 = icmp eq i8 %x, 0
  %is1 = icmp eq i8 %x, 1
  %is2 = icmp eq i8 %x, 2
  %a = select i1 %is2, i8 7, i8 10
  %b = select i1 %is1, i8 4, i8 %a
  %r = select i1 %is0, i8 1, i8 %b
  ret i8 %r
}

; @bent_choice has select
define i8 @bent_choice(i8 %y) {
  %x = lshr i8 %y, 6
  %is0 = icmp eq i8 %x, 0
  %is1 = icmp eq i8 %x, 1
  %is2 = icmp eq i8 %x, 2
  %a = select i1 %is2, i8 7, i8 11
  %b = select i1 %is1, i8 4, i8 %a
  %r = select i1 %is0, i8 1, i8 %b
  ret i8 %r
}

; @other_bits has none:.*ctpop.i8.i8 %rest.*some:.*ctpop.i8.i8 %x
define i8 @other_bits(i8 %x) {
  %less = add i8 %x, -1
  %rest = and i8 %x, %less
  %zero = icmp eq i8 %x, 0
  br i1 %zero, label %none, label %some
some:
  %n = call i8 @llvm.ctpop.i8(i8 %rest)
  ret i8 %n
none:
  %m = call i8 @llvm.ctpop.i8(i8 %rest)
  ret i8 %m
}

; @union_less_common has xor i4 %a, %b
define i4 @union_less_common(i4 %a, i4 %b) {
  %x = or i4 %a, %b
  %y = and i4 %b, %a
  %r = sub i4 %x, %y
  ret i4 %r
}

; @common_less_union has sub
define i4 @common_less_union(i4 %a, i4 %b) {
  %x = or i4 %a, %b
  %y = and i4 %b, %a
  %r = sub i4 %y, %x
  ret i4 %r
}

; @checked_further lacks icmp ult i4 %near
define i1 @checked_further(i4 %i, i4 %n) {
  %far = add nuw i4 %i, 3
  %a = icmp ult i4 %far, %n
  br i1 %a, label %yes, label %no
yes:
  %near = add i4 %i, 2
  %r = icmp ult i4 %near, %n
  ret i1 %r
no:
  ret i1 false
}

; @checked_with_wrap has icmp ult i4 %near
define i1 @checked_with_wrap(i4 %i, i4 %n) {
  %far = add i4 %i, 3
  %a = icmp ult i4 %far, %n
  br i1 %a, label %yes, label %no
yes:
  %near = add i4 %i, 2
  %r = icmp ult i4 %near, %n
  ret i1 %r
no:
  ret i1 false
}

; @offset_is_null has icmp eq ptr %p, null
define i1 @offset_is_null(ptr %p, i32 %i) {
  %q = getelementptr inbounds i8, ptr %p, i32 %i
  %r = icmp eq ptr %q, null
  ret i1 %r
}

; @wild_offset_is_null has icmp eq ptr %q, null
define i1 @wild_offset_is_null(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %r = icmp eq ptr %q, null
  ret i1 %r
}

; @counts_down lacks icmp ult i4 %less
define i1 @counts_down(i4 %i, i4 %n) {
entry:
  %in = icmp ult i4 %i, %n
  br i1 %in, label %check, label %out
check:
  %some = icmp ne i4 %i, 0
  br i1 %some, label %loop, label %out
loop:
  %j = phi i4 [ %i, %check ], [ %less, %next ]
  %less = add i4 %j, -1
  %ok = icmp ult i4 %less, %n
  br i1 %ok, label %next, label %out
next:
  %more = icmp ne i4 %less, 0
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; @counts_down_from_zero has icmp ult i4 %less
define i1 @counts_down_from_zero(i4 %i, i4 %n) {
entry:
  %in = icmp ult i4 %i, %n
  br i1 %in, label %loop, label %out
loop:
  %j = phi i4 [ %i, %entry ], [ %less, %next ]
  %less = add i4 %j, -1
  %ok = icmp ult i4 %less, %n
  br i1 %ok, label %next, label %out
next:
  %more = icmp ne i4 %less, 0
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; @checked_on_each_edge lacks icmp ult i4 %j
define i1 @checked_on_each_edge(i4 %i, i4 %n) {
entry:
  %in = icmp ult i4 %i, %n
  br i1 %in, label %loop, label %out
loop:
  %j = phi i4 [ %i, %entry ], [ %k, %next ]
  %ok = icmp ult i4 %j, %n
  br i1 %ok, label %next, label %out
next:
  %k = add nuw i4 %j, 3
  %more = icmp ugt i4 %n, %k
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; @checked_on_one_edge has icmp ult i4 %j
define i1 @checked_on_one_edge(i4 %i, i4 %n) {
entry:
  br label %loop
loop:
  %j = phi i4 [ %i, %entry ], [ %k, %next ]
  %ok = icmp ult i4 %j, %n
  br i1 %ok, label %next, label %out
next:
  %k = add nuw i4 %j, 3
  %more = icmp ugt i4 %n, %k
  br i1 %more, label %loop, label %done
done:
  ret i1 true
out:
  ret i1 false
}

; passes: thread,simplify

; @last_round lacks phi i1
define i4 @last_round(i4 %n) {
entry:
  br label %loop
loop:
  %go = phi i1 [ true, %entry ], [ false, %body ], [ true, %next ]
  %i = phi i4 [ 0, %entry ], [ %i, %body ], [ %j, %next ]
  br i1 %go, label %body, label %done
body:
  %end = icmp eq i4 %i, %n
  br i1 %end, label %loop, label %next
next:
  %j = add i4 %i, 1
  br label %loop
done:
  ret i4 %i
}

; passes: counters

; @short_run has add nuw i8 %i
define i8 @short_run() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 3, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %t = xor i8 %s, %i
  %j = add i8 %i, 1
  %more = icmp ne i8 %j, 200
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; @run_past_zero lacks nuw
define i8 @run_past_zero() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 200, %entry ], [ %j, %loop ]
  %s = phi i8 [ 0, %entry ], [ %t, %loop ]
  %t = xor i8 %s, %i
  %j = add i8 %i, 1
  %more = icmp ne i8 %j, 3
  br i1 %more, label %loop, label %done
done:
  ret i8 %t
}

; passes: hoist

define weak i4 @think(i4 %x) memory(none) nounwind {
  ret i4 %x
}

; @thinks_first has @think.*loop:
define i4 @thinks_first(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  %t = call i4 @think(i4 %n)
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %t
  br i1 %more, label %loop, label %done
done:
  ret i4 %j
}

; @acts_first has loop:.*@think
define i4 @acts_first(i4 %n) {
entry:
  br label %loop
loop:
  %i = phi i4 [ 0, %entry ], [ %j, %loop ]
  store i4 %i, ptr @room
  %t = call i4 @think(i4 %n)
  %j = add i4 %i, 1
  %more = icmp ult i4 %i, %t
  br i1 %more, label %loop, label %done
done:
  ret i4 %j
}

; passes: forward-loads

@kept = global ptr null

declare noalias ptr @allocate()

; @older_pointer has ret i32 1
define i32 @older_pointer(ptr %at) {
  %old = load ptr, ptr %at
  %new = call ptr @allocate()
  store ptr %new, ptr @kept
  store i32 1, ptr %new
  store i32 2, ptr %old
  %r = load i32, ptr %new
  ret i32 %r
}

; @newer_pointer has ret i32 %r
define i32 @newer_pointer(ptr %at) {
  %new = call ptr @allocate()
  store ptr %new, ptr @kept
  %other = load ptr, ptr %at
  store i32 1, ptr %new
  store i32 2, ptr %other
  %r = load i32, ptr %new
  ret i32 %r
}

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
