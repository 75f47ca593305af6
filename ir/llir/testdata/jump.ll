; The readers number blocks differently, so this is compared by running it.
@labels = constant [2 x i8*] [i8* blockaddress(@jump, %second), i8* blockaddress(@jump, %first)]

define i32 @jump(i32 %i) {
entry:
  %slot = getelementptr [2 x i8*], [2 x i8*]* @labels, i32 0, i32 %i
  %where = load i8*, i8** %slot
  indirectbr i8* %where, [label %first, label %second]
first:
  ret i32 10
second:
  ret i32 20
}
