package link_test

import (
	"testing"

	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func TestStartup(t *testing.T) {
	body, ctors, dtors := call("body", void), call(link.CallCtorsName, void), call(link.CallDtorsName, void)
	for name, c := range map[string]struct {
		entry string
		code  []any // of the entry point; nil if there is none
		want  uint32
	}{
		"old start file":          {"_start", []any{body}, 12389},
		"new start file":          {"_start", []any{ctors, body, dtors}, 12389},
		"only destructors called": {"_start", []any{body, dtors}, 12389},
		"reactor":                 {"", nil, 123},
		"reactor start file":      {"", []any{ctors, body}, 1238},
		"own _initialize":         {"", []any{body}, 1238},
		"constructors run once":   {"", []any{ctors, ctors}, 123},
	} {
		t.Run(name, func(t *testing.T) {
			a := newObject("a.o").WithLog().Logger("body", 0, 8).Logger(link.CallDtorsName, 0, 9).Ctor("second", 200, 2)
			b := newObject("b.o").Ctor("third", 200, 3).Ctor("first", 100, 1)
			entry := c.entry
			if entry == "" {
				entry = link.InitializeName
			}
			if c.code != nil {
				a.Func(entry, wasm.Exported, void, c.code...)
			}
			m := start(t, linked(t, link.Config{Entry: c.entry}, a, b))
			m.call(entry)
			m.expect("getLog", c.want)
		})
	}
}

func TestEntryKeepsItsSignature(t *testing.T) {
	o := newObject("a.o").WithLog().Ctor("c", 1, 5).Logger(link.CallDtorsName, 0, 9).
		Func("go", 0, unary, wasm.LocalGet, "\x00", addr("log"), load, wasm.I32Add)
	o.Func("result", 0, getI32, 1).InitFuncs = append(o.InitFuncs, wasm.InitFunc{Symbol: o.Index("result", 0, void)})
	if got := start(t, linked(t, link.Config{Entry: "go"}, o)).call("go", 10); got != 15 {
		t.Errorf("got %d", got)
	}
}

func TestOnlyLiveConstructorsRun(t *testing.T) {
	main := callsF().WithLog().Func("dead", 0, getI32, call("g", getI32))
	lib := library(t, returns("f", 0, 0).Ctor("used", 1, 1), returns("g", 0, 0).Ctor("unused", 1, 2))
	group := func(digit int) *object { return newObject("c.o").Ctor("init", 2, digit).InComdat() }
	m := start(t, linked(t, link.Config{}, main, lib, group(3), group(4)))
	m.call(link.InitializeName)
	m.expect("getLog", 13)
}
