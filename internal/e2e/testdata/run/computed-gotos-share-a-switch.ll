; expect: -193056266
; Many computed jumps share one switch, but for those whose target has a phi or uses a value of theirs.
target triple = "wasm32-unknown-unknown"
@to = global ptr null
@sum = global i32 0

define void @step(ptr %next, i32 %n) noinline {
  store ptr %next, ptr @to
  %old = load i32, ptr @sum
  %twice = shl i32 %old, 1
  %new = xor i32 %twice, %n
  store i32 %new, ptr @sum
  ret void
}

define i32 @test() {
entry:
  call void @step(ptr blockaddress(@test, %h1), i32 0)
  %t = load ptr, ptr @to
  indirectbr ptr %t, [label %h1, label %h2, label %h3, label %h4, label %h5, label %h6, label %h7, label %h8, label %h9, label %h10, label %h11, label %h12, label %h13, label %h14, label %h15, label %h16, label %h17, label %h18, label %h19, label %h20, label %h21, label %h22, label %h23, label %h24, label %h25, label %h26, label %h27, label %h28, label %h29, label %h30, label %h31, label %h32, label %h33, label %h34, label %h35, label %h36, label %h37, label %h38, label %h39, label %h40]
h1:
  call void @step(ptr blockaddress(@test, %h2), i32 1)
  %t1 = load ptr, ptr @to
  indirectbr ptr %t1, [label %h1, label %h2]
h2:
  call void @step(ptr blockaddress(@test, %h3), i32 2)
  %t2 = load ptr, ptr @to
  indirectbr ptr %t2, [label %h1, label %h3]
h3:
  call void @step(ptr blockaddress(@test, %h4), i32 3)
  %t3 = load ptr, ptr @to
  indirectbr ptr %t3, [label %h1, label %h4]
h4:
  call void @step(ptr blockaddress(@test, %h5), i32 4)
  %t4 = load ptr, ptr @to
  indirectbr ptr %t4, [label %h1, label %h5]
h5:
  call void @step(ptr blockaddress(@test, %h6), i32 5)
  %t5 = load ptr, ptr @to
  indirectbr ptr %t5, [label %h1, label %h6]
h6:
  call void @step(ptr blockaddress(@test, %h7), i32 6)
  %t6 = load ptr, ptr @to
  indirectbr ptr %t6, [label %h1, label %h7]
h7:
  call void @step(ptr blockaddress(@test, %h8), i32 7)
  %t7 = load ptr, ptr @to
  indirectbr ptr %t7, [label %h1, label %h8]
h8:
  call void @step(ptr blockaddress(@test, %h9), i32 8)
  %t8 = load ptr, ptr @to
  indirectbr ptr %t8, [label %h1, label %h9]
h9:
  call void @step(ptr blockaddress(@test, %h10), i32 9)
  %t9 = load ptr, ptr @to
  indirectbr ptr %t9, [label %h1, label %h10]
h10:
  call void @step(ptr blockaddress(@test, %h11), i32 10)
  %t10 = load ptr, ptr @to
  indirectbr ptr %t10, [label %h1, label %h11]
h11:
  call void @step(ptr blockaddress(@test, %h12), i32 11)
  %t11 = load ptr, ptr @to
  indirectbr ptr %t11, [label %h1, label %h12]
h12:
  call void @step(ptr blockaddress(@test, %h13), i32 12)
  %t12 = load ptr, ptr @to
  indirectbr ptr %t12, [label %h1, label %h13]
h13:
  call void @step(ptr blockaddress(@test, %h14), i32 13)
  %t13 = load ptr, ptr @to
  indirectbr ptr %t13, [label %h1, label %h14]
h14:
  call void @step(ptr blockaddress(@test, %h15), i32 14)
  %t14 = load ptr, ptr @to
  indirectbr ptr %t14, [label %h1, label %h15]
h15:
  call void @step(ptr blockaddress(@test, %h16), i32 15)
  %t15 = load ptr, ptr @to
  indirectbr ptr %t15, [label %h1, label %h16]
h16:
  call void @step(ptr blockaddress(@test, %h17), i32 16)
  %t16 = load ptr, ptr @to
  indirectbr ptr %t16, [label %h1, label %h17]
h17:
  call void @step(ptr blockaddress(@test, %h18), i32 17)
  %t17 = load ptr, ptr @to
  indirectbr ptr %t17, [label %h1, label %h18]
h18:
  call void @step(ptr blockaddress(@test, %h19), i32 18)
  %t18 = load ptr, ptr @to
  indirectbr ptr %t18, [label %h1, label %h19]
h19:
  call void @step(ptr blockaddress(@test, %h20), i32 19)
  %t19 = load ptr, ptr @to
  indirectbr ptr %t19, [label %h1, label %h20]
h20:
  %p = phi i32 [1, %entry], [77, %h19]
  call void @step(ptr blockaddress(@test, %h21), i32 %p)
  %t20 = load ptr, ptr @to
  indirectbr ptr %t20, [label %h1, label %h21]
h21:
  call void @step(ptr blockaddress(@test, %h22), i32 21)
  %t21 = load ptr, ptr @to
  indirectbr ptr %t21, [label %h1, label %h22]
h22:
  call void @step(ptr blockaddress(@test, %h23), i32 22)
  %t22 = load ptr, ptr @to
  indirectbr ptr %t22, [label %h1, label %h23]
h23:
  call void @step(ptr blockaddress(@test, %h24), i32 23)
  %t23 = load ptr, ptr @to
  indirectbr ptr %t23, [label %h1, label %h24]
h24:
  call void @step(ptr blockaddress(@test, %h25), i32 24)
  %t24 = load ptr, ptr @to
  indirectbr ptr %t24, [label %h1, label %h25]
h25:
  call void @step(ptr blockaddress(@test, %h26), i32 25)
  %t25 = load ptr, ptr @to
  indirectbr ptr %t25, [label %h1, label %h26]
h26:
  call void @step(ptr blockaddress(@test, %h27), i32 26)
  %t26 = load ptr, ptr @to
  indirectbr ptr %t26, [label %h1, label %h27]
h27:
  call void @step(ptr blockaddress(@test, %h28), i32 27)
  %t27 = load ptr, ptr @to
  indirectbr ptr %t27, [label %h1, label %h28]
h28:
  call void @step(ptr blockaddress(@test, %h29), i32 28)
  %t28 = load ptr, ptr @to
  indirectbr ptr %t28, [label %h1, label %h29]
h29:
  call void @step(ptr blockaddress(@test, %h30), i32 29)
  %t29 = load ptr, ptr @to
  indirectbr ptr %t29, [label %h1, label %h30]
h30:
  call void @step(ptr blockaddress(@test, %h31), i32 30)
  %t30 = load ptr, ptr @to
  indirectbr ptr %t30, [label %h1, label %h31]
h31:
  call void @step(ptr blockaddress(@test, %h32), i32 31)
  %t31 = load ptr, ptr @to
  indirectbr ptr %t31, [label %h1, label %h32]
h32:
  call void @step(ptr blockaddress(@test, %h33), i32 32)
  %t32 = load ptr, ptr @to
  indirectbr ptr %t32, [label %h1, label %h33]
h33:
  call void @step(ptr blockaddress(@test, %h34), i32 33)
  %t33 = load ptr, ptr @to
  indirectbr ptr %t33, [label %h1, label %h34]
h34:
  call void @step(ptr blockaddress(@test, %h35), i32 34)
  %t34 = load ptr, ptr @to
  indirectbr ptr %t34, [label %h1, label %h35]
h35:
  call void @step(ptr blockaddress(@test, %h36), i32 35)
  %t35 = load ptr, ptr @to
  indirectbr ptr %t35, [label %h1, label %h36]
h36:
  call void @step(ptr blockaddress(@test, %h37), i32 36)
  %t36 = load ptr, ptr @to
  indirectbr ptr %t36, [label %h1, label %h37]
h37:
  call void @step(ptr blockaddress(@test, %h38), i32 37)
  %t37 = load ptr, ptr @to
  indirectbr ptr %t37, [label %h1, label %h38]
h38:
  call void @step(ptr blockaddress(@test, %h39), i32 38)
  %t38 = load ptr, ptr @to
  indirectbr ptr %t38, [label %h1, label %h39]
h39:
  call void @step(ptr blockaddress(@test, %h40), i32 39)
  %t39 = load ptr, ptr @to
  indirectbr ptr %t39, [label %h1, label %h40]
h40:
  call void @step(ptr blockaddress(@test, %last), i32 40)
  %t40 = load ptr, ptr @to
  %own = load i32, ptr @sum
  indirectbr ptr %t40, [label %h1, label %last]
last:
  ret i32 %own
}
