package link

// String merging. Sorted by their reversed text, strings that end alike are neighbours,
// and one that is the tail of another takes no space: "ld" lies inside "world".

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// stringText returns a string's bytes without the zeros that end it, which Data may omit.
func stringText(s *wasm.Segment) []byte { return bytes.TrimRight(s.Data, "\x00") }

func isMergeable(s *wasm.Segment) bool {
	return s.Flags&wasm.SegmentStrings != 0 && s.Align == 0 && len(s.Relocs) == 0 &&
		uint64(len(stringText(s)))+1 == uint64(s.Size)
}

type mergedString struct {
	tail  uint64 // the last bytes of text, reversed, which settle most comparisons
	text  []byte
	index int
}

func compareReversed(a, b *mergedString) int {
	if a.tail != b.tail {
		return cmp.Compare(a.tail, b.tail)
	}
	for i, j := len(a.text)-1, len(b.text)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a.text[i] != b.text[j] {
			return cmp.Compare(a.text[i], b.text[j])
		}
	}
	return cmp.Or(cmp.Compare(len(a.text), len(b.text)), cmp.Compare(b.index, a.index))
}

// storeStrings places the strings that are not the tail of another, in order, and the rest inside them.
func (l *layout) storeStrings(segments []*segment) {
	all := make([]mergedString, len(segments))
	sorted := make([]*mergedString, len(segments))
	for i, s := range segments {
		str := &all[i]
		str.text, str.index = stringText(s.def), i
		for k := range min(len(str.text), 8) {
			str.tail |= uint64(str.text[len(str.text)-1-k]) << (56 - 8*k)
		}
		sorted[i] = str
	}
	slices.SortFunc(sorted, compareReversed)

	hosts := make([]*segment, len(segments))
	var host *mergedString
	for _, str := range slices.Backward(sorted) {
		if host == nil || !bytes.HasSuffix(host.text, str.text) {
			host = str
		}
		hosts[str.index] = segments[host.index]
	}
	for i, s := range segments {
		if hosts[i] == s {
			l.store(s)
		}
	}
	for i, s := range segments {
		s.address = hosts[i].address + hosts[i].def.Size - s.def.Size
	}
}
