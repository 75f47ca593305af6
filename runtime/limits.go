package runtime

import (
	"fmt"
	"time"

	"github.com/irwasm/irwasm/abi/iface"
)

// Limits caps what each instance of a module may use. A zero Memory or Time sets no cap.
type Limits struct {
	// Memory is the most linear memory in bytes, rounded down to pages of 64 KiB. Beyond it, the
	// program's allocations fail. Its tables and the engine's call stack may each take an eighth
	// as much again, or 8 MiB if that is more.
	Memory uint64
	// Time is the longest that one run or call may take, whether it computes or waits.
	// Beyond it, the program ends with an error that wraps [context.DeadlineExceeded].
	Time time.Duration
	// Threads is the most threads that may run beside the first; 0 means 128, and a negative number none.
	// They share the limit on memory, and each must end when the call that started it must.
	Threads int
	// Unchecked leaves out the checks by which a program that computes can be stopped, which makes it
	// a few percent faster. Until it next calls the host, it then ignores its context and holds up
	// each garbage collection, and with that the whole process. It cannot go with a limit,
	// and does nothing to a module with a shared memory.
	Unchecked bool
}

// allowance returns how many bytes the tables may take, and likewise the call stack. It is 0 for any number.
func (l Limits) allowance() uint64 {
	if l.Memory == 0 {
		return 0
	}
	return max(l.Memory/8, 8<<20)
}

// checkValues refuses a struct or array that would outgrow the allowance once each member is a Go value.
func (l Limits) checkValues(funcs []*iface.Func) error {
	most := int64(l.allowance() / 8)
	for _, f := range funcs {
		for _, v := range append([]iface.Value{f.Result}, f.Params...) {
			if most > 0 && v.Type != nil && v.Type.Size > most {
				return fmt.Errorf("%s passes a value of %d bytes, too many for the memory limit", f.Name, v.Type.Size)
			}
		}
	}
	return nil
}
