package pipeline

import (
	"slices"
	"testing"
)

func TestOrderIsChecked(t *testing.T) {
	index := func(name string) int {
		return slices.IndexFunc(stages[:], func(s stage) bool { return s.name == name })
	}
	for _, pair := range [][2]string{
		{"resolve", "merge"}, {"describe", "adapt-calls"}, {"internalize", "unwind"}, {"unwind", "optimize"},
		{"optimize", "elide-copies"}, {"elide-copies", "lower-abi"}, {"lower-pads", "generate"}, {"link", "attach"},
	} {
		table := stages
		i, k := index(pair[0]), index(pair[1])
		if table[i], table[k] = table[k], table[i]; checkOrder(table[:]) == nil {
			t.Errorf("%s and %s can change places", pair[0], pair[1])
		}
	}
}
