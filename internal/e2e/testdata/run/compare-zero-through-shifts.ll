; expect: 1111
; wazero sees through a shift by zero, and must still not fuse an and with its ordering against zero.
@input = internal global i32 6

define i32 @test() {
entry:
  %x = load volatile i32, ptr @input
  %zero = shl i32 0, 0
  %a = and i32 %x, 3
  %first = icmp slt i32 %zero, %a
  br i1 %first, label %shifted, label %wrong
shifted:
  %b = and i32 %x, 3
  %same = lshr i32 %b, 0
  %once = mul i32 %same, 1
  %second = icmp slt i32 %zero, %once
  br i1 %second, label %unsigned, label %wrong
unsigned:
  %c = and i32 %x, 3
  %third = icmp ugt i32 %c, 0
  br i1 %third, label %never, label %wrong
never:
  %d = and i32 %x, 3
  %fourth = icmp ult i32 %d, 0
  br i1 %fourth, label %wrong, label %right
right:
  ret i32 1111
wrong:
  ret i32 0
}
