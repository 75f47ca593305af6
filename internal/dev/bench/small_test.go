package main

import (
	"strconv"
	"testing"
)

func TestHelloWorldIsUnderOneKilobyte(t *testing.T) {
	rows, err := smallPrograms(1)
	if err != nil {
		t.Fatal(err)
	}
	if size, err := strconv.Atoi(rows[1][1]); err != nil || size >= 1000 {
		t.Errorf("got\n%s", rows)
	}
}
