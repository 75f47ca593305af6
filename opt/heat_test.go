package opt_test

import (
	"strings"
	"testing"
)

// The same callee is inlined where loops lead to its caller, and not where only a table does.
func TestInliningFollowsHeat(t *testing.T) {
	calls := strings.Repeat("  call void @step()\n", 2)
	out := optimized(t, `@sink = global i32 0
@table = global ptr @listed
define internal void @step() {
`+strings.Repeat("  store volatile i32 1, ptr @sink\n", 28)+`  ret void
}
define internal void @listed() {
`+calls+`  ret void
}
define internal void @repeated() noinline {
`+calls+`  ret void
}
define void @run() {
entry:
  br label %loop
loop:
  call void @repeated()
  %again = load volatile i1, ptr @sink
  br i1 %again, label %loop, label %done
done:
  ret void
}
`)
	if hot, cold := definition(out, "repeated"), definition(out, "listed"); strings.Contains(hot, "@step") ||
		!strings.Contains(cold, "@step") {
		t.Error(out)
	}
}
