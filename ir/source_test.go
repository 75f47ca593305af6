package ir_test

import (
	"testing"
	"unsafe"

	"github.com/irwasm/irwasm/ir"
)

func TestErrorsHaveTheirPlaceAndOutlastTheInput(t *testing.T) {
	data := []byte("one\r\n\nçà va\n")
	var sources ir.Sources
	base, err := sources.AddText("in.ll", unsafe.String(&data[0], len(data))) // as package text shares it
	if err != nil {
		t.Fatal(err)
	}
	wanted := map[ir.Pos]ir.Error{
		0:  {Line: 1, Column: 1, SourceLine: "one"},
		4:  {Line: 1, Column: 5, SourceLine: "one"},
		5:  {Line: 2, Column: 1},
		11: {Line: 3, Column: 4, SourceLine: "çà va"},
		14: {Line: 4, Column: 1},
	}
	got := map[ir.Pos]*ir.Error{}
	for offset := range wanted {
		got[offset] = sources.Errorf(base+offset, "")
	}
	clear(data)
	for offset, want := range wanted {
		if want.File = "in.ll"; *got[offset] != want {
			t.Errorf("at %d: got %+v, want %+v", offset, *got[offset], want)
		}
	}
}
