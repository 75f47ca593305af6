; expect: 54321
; A variadic thunk forwards calls of any signature, direct or not (I1).

@thunk_address = global ptr @thunk
@plain_address = global ptr @wide
@to_block = global ptr @block
@to_wide = global ptr @wide
@to_copy = global ptr @copy
@original = global i32 300

define i32 @block(ptr %this, ptr inalloca(i32) %args) {
  %v = load i32, ptr %args
  ret i32 %v
}

define i128 @wide(ptr %this, i8 signext %k, i128 %x) {
  %w = sext i8 %k to i128
  %r = mul i128 %x, %w
  ret i128 %r
}

define void @copy(ptr %this, ptr byval(i32) %p) {
  store i32 0, ptr %p
  ret void
}

define void @thunk(ptr %this, ...) "thunk" {
entry:
  %null = icmp eq ptr %this, null
  br i1 %null, label %join, label %load
join:
  %f = phi ptr [ %target, %load ], [ null, %entry ]
  musttail call void (ptr, ...) %f(ptr %this, ...)
  ret void
load:
  %target = load ptr, ptr %this
  br label %join
}

define void @outer_thunk(ptr %this, ...) "thunk" {
  musttail call void (ptr, ...) @thunk(ptr %this, ...)
  ret void
}

; A call that cannot reach a thunk pays nothing.
; both: @unrelated lacks pick
define void @unrelated(ptr %f) {
  call void %f(double 1.0)
  ret void
}

define i32 @test() {
  %thunk = load ptr, ptr @thunk_address
  %plain = load ptr, ptr @plain_address
  %args = alloca inalloca i32
  store i32 1, ptr %args
  %one = call i32 %thunk(ptr @to_block, ptr inalloca(i32) %args)
  %w = call i128 @outer_thunk(ptr @to_wide, i8 signext -2, i128 -10)
  call void %thunk(ptr @to_copy, ptr byval(i32) @original)
  %three = load i32, ptr @original
  %p = call i128 %plain(ptr null, i8 signext 4, i128 1000)
  %more = alloca inalloca i32
  store i32 50000, ptr %more
  %five = call i32 (ptr, ...) @thunk(ptr @to_block, ptr inalloca(i32) %more)
  %wp = add i128 %w, %p
  %low = trunc i128 %wp to i32
  %a = add i32 %one, %three
  %b = add i32 %low, %five
  %r = add i32 %a, %b
  ret i32 %r
}
