; Draws the Mandelbrot set. A complex number is a struct that is passed by value.
%Complex = type { double, double }

@shades = private constant [16 x i8] c"  ..,,:;-=+*x%#@"

declare i32 @putchar(i32)

; z * z + c
define internal %Complex @iterate(%Complex %z, %Complex %c) {
  %x = extractvalue %Complex %z, 0
  %y = extractvalue %Complex %z, 1
  %cx = extractvalue %Complex %c, 0
  %cy = extractvalue %Complex %c, 1
  %xx = fmul double %x, %x
  %yy = fmul double %y, %y
  %xy = fmul double %x, %y
  %real = fsub double %xx, %yy
  %imaginary = fadd double %xy, %xy
  %new.x = fadd double %real, %cx
  %new.y = fadd double %imaginary, %cy
  %half = insertvalue %Complex poison, double %new.x, 0
  %whole = insertvalue %Complex %half, double %new.y, 1
  ret %Complex %whole
}

; How many turns, up to 15, it takes c to escape.
define internal i32 @turns(%Complex %c) {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %more, %loop ]
  %z = phi %Complex [ %c, %entry ], [ %next, %loop ]
  %next = call %Complex @iterate(%Complex %z, %Complex %c)
  %x = extractvalue %Complex %next, 0
  %size = call double @llvm.fabs.f64(double %x)
  %near = fcmp olt double %size, 4.0
  %more = add i32 %n, 1
  %early = icmp ult i32 %n, 15
  %again = and i1 %near, %early
  br i1 %again, label %loop, label %done
done:
  ret i32 %n
}

define i32 @main() {
entry:
  br label %row
row:
  %y = phi double [ -1.0, %entry ], [ %next.y, %end ]
  %start = insertvalue %Complex poison, double %y, 1
  br label %cell
cell:
  %x = phi double [ -2.25, %row ], [ %next.x, %cell ]
  %c = insertvalue %Complex %start, double %x, 0
  %n = call i32 @turns(%Complex %c)
  %at = getelementptr i8, ptr @shades, i32 %n
  %shade = load i8, ptr %at
  %char = zext i8 %shade to i32
  call i32 @putchar(i32 %char)
  %next.x = fadd double %x, 0.0625
  %more.cells = fcmp olt double %next.x, 1.0
  br i1 %more.cells, label %cell, label %end
end:
  call i32 @putchar(i32 10)
  %next.y = fadd double %y, 0.2
  %more.rows = fcmp olt double %next.y, 1.1
  br i1 %more.rows, label %row, label %done
done:
  ret i32 0
}
