@factor = external global i32

define i32 @twice(i32 %x) {
  %factor = load i32, ptr @factor
  %product = mul i32 %x, %factor
  ret i32 %product
}
