; expect: 1200006
; An inalloca block is passed in place, and released even without a stackrestore (I1).

%Args = type <{ ptr, i32, [64 x i32] }>

; both: @self has nonnull
; both: @self has dereferenceable\(264\)
define i32 @self(ptr inalloca(%Args) %args) {
  %stored = load ptr, ptr %args
  %same = icmp eq ptr %stored, %args
  %field = getelementptr %Args, ptr %args, i32 0, i32 1
  %v = load i32, ptr %field
  %r = select i1 %same, i32 %v, i32 -1
  ret i32 %r
}

define void @fill(ptr %args, i32 %v) {
  store ptr %args, ptr %args
  %field = getelementptr %Args, ptr %args, i32 0, i32 1
  store i32 %v, ptr %field
  ret void
}

; Blocks that nest are never live twice, so both are in the frame.
; both: @nested lacks stacksave|stackrestore|(?s)br .*alloca
define i32 @nested() {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %more, %call ]
  %mark = call ptr @llvm.stacksave.p0()
  %outer = alloca inalloca %Args
  call void @fill(ptr %outer, i32 1)
  %inner = alloca inalloca %Args
  call void @fill(ptr %inner, i32 2)
  br label %call
call:
  %a = call i32 @self(ptr inalloca(%Args) %inner)
  %b = call i32 @self(ptr inalloca(%Args) %outer)
  call void @llvm.stackrestore.p0(ptr %mark)
  %ab = add i32 %a, %b
  %more = add i32 %sum, %ab
  %done = icmp eq i32 %more, 300000
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

; Either of two blocks reaches the call, 600,000 times.
; both: @merged has (?s)@self.*stackrestore
define i32 @merged() {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %more, %call ]
  %rest = urem i32 %sum, 3
  %even = icmp eq i32 %rest, 0
  br i1 %even, label %left, label %right
left:
  %x = alloca inalloca %Args
  call void @fill(ptr %x, i32 1)
  br label %call
right:
  %y = alloca inalloca %Args
  call void @fill(ptr %y, i32 2)
  br label %call
call:
  %args = phi ptr [ %x, %left ], [ %y, %right ]
  %v = call i32 @self(ptr inalloca(%Args) %args)
  %more = add i32 %sum, %v
  %done = icmp eq i32 %more, 900000
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

; Two blocks of one alloca are live at once, so they cannot share a slot.
; both: @twice has (?s)br .*alloca
define i32 @twice() {
entry:
  br label %loop
loop:
  %older = phi ptr [ null, %entry ], [ %args, %loop ]
  %n = phi i32 [ 2, %entry ], [ 3, %loop ]
  %args = alloca inalloca %Args
  call void @fill(ptr %args, i32 %n)
  %done = icmp eq i32 %n, 3
  br i1 %done, label %exit, label %loop
exit:
  %a = call i32 @self(ptr inalloca(%Args) %args)
  %b = call i32 @self(ptr inalloca(%Args) %older)
  %r = mul i32 %a, %b
  ret i32 %r
}

define i32 @test() {
  %a = call i32 @nested()
  %b = call i32 @merged()
  %c = call i32 @twice()
  %ab = add i32 %a, %b
  %r = add i32 %ab, %c
  ret i32 %r
}

declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
