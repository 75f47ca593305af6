// Package remarks follows each by-value argument of the input through a compilation,
// and says in the end what became of its copy. It also collects the remarks that need no following.
//
// A call is known by its position, which its clones share, and an argument by its number in the input.
// No remark changes the code.
package remarks

import (
	"fmt"
	"slices"
	"sync"

	"github.com/irwasm/irwasm/ir"
)

// A Log is the remarks of one compilation. It is nil if nobody wants them, which its users check.
// Workers may call its methods at once.
type Log struct {
	emit func(ir.Pos, string)

	mu      sync.Mutex
	calls   map[ir.Pos][]*argument
	inlined map[*ir.Function]bool
	numbers map[*ir.Function][]int // for each present parameter, its index in the input
	params  map[parameter]*Tally
}

type parameter struct {
	function string
	index    int
}

// A Tally sums up what became of one parameter of the input.
type Tally struct {
	Calls, Copies    int // those of the input that pass it by value, and those of them whose copy stays
	ExtensionDropped bool
}

// New returns a log that hands each remark to emit, in no order and perhaps more than once.
func New(emit func(ir.Pos, string)) *Log {
	return &Log{
		emit: emit, calls: map[ir.Pos][]*argument{}, inlined: map[*ir.Function]bool{},
		numbers: map[*ir.Function][]int{}, params: map[parameter]*Tally{},
	}
}

// Printf makes a remark.
func (l *Log) Printf(pos ir.Pos, format string, args ...any) {
	l.emit(pos, fmt.Sprintf(format, args...))
}

// Number returns the number, from 1, that parameter i of f has in the input.
func (l *Log) Number(f *ir.Function, i int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.original(f, i) + 1
}

func (l *Log) original(f *ir.Function, i int) int {
	if numbers := l.numbers[f]; 0 <= i && i < len(numbers) {
		return numbers[i]
	}
	return i
}

// Renumber notes that f gets other parameters, each of which is or comes from the one at the index in from.
func (l *Log) Renumber(f *ir.Function, from []int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	numbers := slices.Clone(from)
	for i, old := range from {
		numbers[i] = l.original(f, old)
	}
	l.numbers[f] = numbers
}

// DropExtension notes that parameter i of f, or for -1 its result, is no longer extended.
func (l *Log) DropExtension(f *ir.Function, i int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tally(f.Name, l.original(f, i)).ExtensionDropped = true
}

// Tally tells of parameter i of the named function, or for -1 of its result, after [Log.Finish].
func (l *Log) Tally(function string, i int) Tally { return *l.tally(function, i) }

func (l *Log) tally(function string, i int) *Tally {
	key := parameter{function, i}
	if l.params[key] == nil {
		l.params[key] = new(Tally)
	}
	return l.params[key]
}
