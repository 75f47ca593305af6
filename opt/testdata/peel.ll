; Loops whose first iterations differ.

@room = global [8 x i8] zeroinitializer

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
