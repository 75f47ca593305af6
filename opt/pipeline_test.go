package opt_test

// Facts that one pass records, and another makes untrue. These cases need a whole level, or a large input.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/refine"
)

// Inlining and hoist-early run in one round, which holds back the new attributes until it is over.
func TestInlinedLoopMayRunForEver(t *testing.T) {
	out := optimized(t, `define internal void @spin(i32 %x) {
entry:
  br label %loop
loop:
  %v = phi i32 [ %x, %entry ], [ %square, %loop ]
  %square = mul i32 %v, %v
  %found = icmp eq i32 %square, 5
  br i1 %found, label %done, label %loop
done:
  ret void
}
define void @caller(ptr noalias %p, i32 %x) mustprogress {
  call void @spin(i32 %x)
  store i32 1, ptr %p
  ret void
}
`)
	if code := definition(out, "caller"); !strings.Contains(code, "mul") || strings.Contains(code, "willreturn") {
		t.Error(code)
	}
}

// So many loops, one within another, keep the slots of rotation in memory. One then holds the address of @array.
func TestSlotMayHoldUnaddressedVariable(t *testing.T) {
	const depth = 300
	var nest strings.Builder
	for i := range depth {
		fmt.Fprintf(&nest, `head%[1]d:
  br label %%head%[2]d
latch%[2]d:
  %%again%[1]d = load volatile i1, ptr @flag
  br i1 %%again%[1]d, label %%head%[1]d, label %%latch%[1]d
`, i, i+1)
	}
	source := fmt.Sprintf(`@array = internal global [4 x i32] zeroinitializer
@flag = global i1 false
define i32 @test() {
  br label %%head0
%shead%d:
  br label %%latch%[2]d
latch0:
  br label %%test
test:
  %%i = phi i32 [ 0, %%latch0 ], [ %%next, %%step ]
  %%p = getelementptr i32, ptr @array, i32 %%i
  %%more = load volatile i1, ptr @flag
  br i1 %%more, label %%step, label %%done
step:
  %%next = add i32 %%i, 1
  br label %%test
done:
  store i32 1, ptr @array
  store i32 2, ptr %%p
  %%r = load i32, ptr @array
  ret i32 %%r
}
`, &nest, depth)
	passes := []string{"globals", "rotate", "forward-loads"}
	subject, err := refine.New(source)
	if err != nil || subject.Trials() == 0 || !strings.Contains(optimized(t, source, passes...), "load ptr") {
		t.Fatal("the case is undefined, or leaves no slot", err)
	}
	if found := subject.Check(refine.Plan{Passes: passes}); found != nil {
		t.Error(found)
	}
}
