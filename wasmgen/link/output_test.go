package link_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func TestLayout(t *testing.T) {
	o := newObject("a.o").Data("x", wasm.Exported, wasm.Segment{Data: []byte{1}}).
		Test("sp", globalGet(wasm.StackPointerName)).
		Test("overflow", globalGet(wasm.StackPointerName), 8192, wasm.I32Sub, load)
	want := map[string]uint32{
		"__stack_low": 1024, "__stack_high": 5120, "__global_base": 5120, "__dso_handle": 5120, "x": 5120,
		"__data_end": 5121, "__heap_base": 5136, "__heap_end": 65536, "__memory_base": 0, "__table_base": 1,
	}
	config := link.Config{StackSize: 4090, MaxMemory: 3 * wasm.PageSize}
	for name := range want {
		config.Exports = append(config.Exports, name)
	}
	out := linked(t, config, o)
	m := start(t, out)
	for name, address := range want {
		if got := m.address(name); got != address {
			t.Errorf("%s is %d, want %d", name, got, address)
		}
	}
	m.expect("sp", 5120)
	m.expectTrap("overflow")
	expectCount(t, out, "(memory (;0;) 1 3)", 1)
}

func TestSections(t *testing.T) {
	part := func(name string, flags wasm.SymbolFlags, content ...byte) *object {
		o := newObject(name).Data(name, flags, wasm.Segment{Name: "list", Data: content})
		o.Customs = []wasm.Custom{{Name: "note", Data: []byte(name)}}
		return o.Data("dead"+name, 0, wasm.Segment{Name: ".data.dead", Data: []byte("dead")})
	}
	main := newObject("main.o").Test("start", addr("__start_list")).Test("stop", addr("__stop_list"))
	out := linked(t, link.Config{Strip: true}, part("a", 0, 1, 2), main, part("b", wasm.Local, 0), part("c", 0, 3))
	m := start(t, out)
	m.expect("stop", m.call("start")+4)
	m.expectBytes(m.call("start"), []byte{1, 2, 0, 3})
	expectCount(t, out, "dead", 0)
	if !bytes.HasSuffix(out.Module, []byte("\x04noteabc")) {
		t.Errorf("the module is %q", out.Module)
	}
}

func TestPositionIndependentAndThreadLocal(t *testing.T) {
	with := func(s site, reloc wasm.RelocType, op wasm.Opcode) site { s.Reloc, s.Op = reloc, op; return s }
	indirect := typed(wasm.CallIndirect, getI32)
	o := returns("f", 0, 8).Data("plain", 0, wasm.Segment{Data: []byte{5, 0, 0, 0}}).
		Data("t0", wasm.NoStrip, wasm.Segment{Flags: wasm.SegmentTLS, Size: 1}).
		Data("t", wasm.TLS, wasm.Segment{Name: ".tdata.t", Align: 3, Data: []byte{7, 0, 0, 0}}).
		Test("tls", globalGet("__tls_base"), with(addr("t"), wasm.RelocMemoryAddrTLSSLEB, wasm.I32Const),
			wasm.I32Add, load).
		Test("size", globalGet("__tls_size")).Test("align", globalGet("__tls_align")).
		Test("got", with(addr("plain"), wasm.RelocGlobalIndexLEB, wasm.GlobalGet), load).
		Test("gotFunc", with(funcAddr("f"), wasm.RelocGlobalIndexLEB, wasm.GlobalGet), indirect, table0).
		Test("rel", globalGet("__table_base"), with(funcAddr("f"), wasm.RelocTableIndexRelSLEB, wasm.I32Const),
			wasm.I32Add, indirect, table0).
		Test("locRel", addr("offset"), addr("offset"), load, wasm.I32Add, load)
	o.Data("offset", 0, wasm.Segment{
		Data: make([]byte, 4), Relocs: []wasm.Reloc{{
			Type: wasm.RelocMemoryAddrLocRel, Index: o.Index("plain", 0, void),
		}},
	})
	m := start(t, linked(t, link.Config{}, o))
	for name, want := range map[string]uint32{
		"tls": 7, "size": 12, "align": 8, "got": 5, "gotFunc": 8, "rel": 8, "locRel": 5,
	} {
		m.expect(name, want)
	}
}

func TestTags(t *testing.T) {
	throw := at(wasm.Throw, wasm.RelocTagIndexLEB, "tag", wasm.TagSymbol, takeI32)
	catch := throw
	catch.Op = wasm.Opcode(wasm.Catch)
	defining := func(t wasm.FuncType) *object {
		o := newObject("tag.o")
		o.Tags = []wasm.Tag{{Type: o.Type(t)}}
		o.Define("tag", wasm.TagSymbol, wasm.Weak, 0)
		return o
	}
	thrower := defining(takeI32).Func("f", 0, void, 6, throw)
	catcher := defining(takeI32).Test("test", wasm.TryTable, "\x40\x01", catch, "\x00", call("f", void), wasm.End, 0)
	start(t, linked(t, link.Config{}, thrower, catcher)).expect("test", 6)
	if err := linkError[*link.SymbolError](t, link.Config{}, defining(void), thrower, catcher); err.Name != "tag" {
		t.Error(err)
	}
}

// Random segments, with many zeros and shared tails, must all be found in memory, even in a dirty one.
func TestDataArrives(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 30 {
		o := newObject("a.o")
		o.Features = feature.BulkMemory * feature.Set(round%2)
		for i := range 60 {
			s := wasm.Segment{Align: uint8(random.IntN(8))}
			for range random.IntN(5) {
				s.Data = append(append(s.Data, make([]byte, random.IntN(70))...), byte(random.IntN(3)))
			}
			s.Size = uint32(len(s.Data) + random.IntN(2)*random.IntN(100))
			if i%2 == 0 {
				text := fmt.Appendf(nil, "%b%s", random.IntN(32), "a long common tail"[:18*random.IntN(2)])
				s = wasm.Segment{Flags: wasm.SegmentStrings, Data: text[random.IntN(2):]}
				s.Size = uint32(len(s.Data) + 1 + random.IntN(5)/4)
			}
			o.Data(fmt.Sprint(i), wasm.Exported, s)
		}
		r := newRuntime(t)
		host := startIn(t, r, linked(t, link.Config{}), "env")
		host.Memory().Write(0, bytes.Repeat([]byte{0xaa}, wasm.PageSize))
		m := startIn(t, r, linked(t, link.Config{StackSize: 16, ImportMemory: round%3 > 0, Strip: round%5 == 0}, o), "")
		for i, s := range o.Segments {
			address := m.address(fmt.Sprint(i))
			m.expectBytes(address, slices.Concat(s.Data, make([]byte, int(s.Size)-len(s.Data))))
			if address%(1<<s.Align) != 0 {
				t.Errorf("%d is not aligned to 2^%d", address, s.Align)
			}
		}
	}
}

func TestStringsMerge(t *testing.T) {
	o := newObject("a.o")
	for i, text := range []string{"world", "hello world", "", "world", "hello"} {
		o.Data(fmt.Sprint(i), wasm.NoStrip, wasm.Segment{Flags: wasm.SegmentStrings, Data: []byte(text + "\x00")})
	}
	o.Data("variable", wasm.NoStrip, wasm.Segment{Data: []byte("world\x00")})
	expectCount(t, linked(t, link.Config{}, o), `"world\00hello world\00hello")`, 1)
}

func TestZerosCostNothing(t *testing.T) {
	o := newObject("a.o").Data("a", wasm.NoStrip, wasm.Segment{Size: 1 << 30}).
		Data("b", wasm.NoStrip, wasm.Segment{Data: []byte{1}, Size: 1 << 30}).
		Data("c", wasm.NoStrip, wasm.Segment{Data: slices.Concat([]byte{2}, make([]byte, 1000), []byte{3})})
	for _, imported := range []bool{false, true} {
		if out := linked(t, link.Config{ImportMemory: imported, Strip: true}, o); len(out.Module) > 250 {
			t.Errorf("the module has %d bytes", len(out.Module))
		}
	}
}

func TestDataSegmentLimit(t *testing.T) {
	sparse := bytes.Repeat(append(make([]byte, link.MinGap), 1), link.MaxDataSegments+1)
	out := linked(t, link.Config{}, newObject("a.o").Data("a", wasm.Exported, wasm.Segment{Data: sparse}))
	expectCount(t, out, "(data", 1)
	m := start(t, out)
	m.expectBytes(m.address("a"), sparse)
}

func TestNothingUnused(t *testing.T) {
	o := returns("f", wasm.Exported, 1).Func("dead", 0, unary, globalGet(wasm.StackPointerName),
		typed(wasm.CallIndirect, getI32), table0)
	want := wasm.Header + "\x01\x05\x01\x60\x00\x01\x7f" + "\x03\x02\x01\x00" + "\x05\x03\x01\x00\x11" +
		"\x07\x0e\x02\x06memory\x02\x00\x01f\x00\x00" + "\x0a\x06\x01\x04\x00\x41\x01\x0b"
	if got := linked(t, link.Config{Entry: "f", Strip: true}, o).Module; string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestFrequentIndicesAreShort(t *testing.T) {
	const n = 200
	o := newObject("a.o")
	var code []any
	for i := range n {
		// Each has a type of its own, which a block uses too: that index is signed.
		sig := wasm.FuncType{Results: slices.Repeat([]wasm.ValType{wasm.I32}, 2+i)}
		o.Func(fmt.Sprint(i), 0, sig, typed(wasm.Block, sig), wasm.Unreachable, wasm.End)
		code = append(code, funcAddr(fmt.Sprint(i)), wasm.Drop)
	}
	o.Func("hot", 0, getI32, 3)
	size := func(uses int) int {
		hot := slices.Repeat([]any{call("hot", getI32), funcAddr("hot"), typed(wasm.CallIndirect, getI32),
			table0, wasm.I32Add, wasm.Return}, uses)
		out := linked(t, link.Config{}, o, newObject("b.o").Test("test", slices.Concat(code, hot)...))
		start(t, out).expect("test", 6)
		return len(out.Module)
	}
	if perUse := size(6) - size(5); perUse != 9 {
		t.Errorf("three instructions with an index and two without take %d bytes", perUse)
	}
}

func TestIdenticalFunctionsMerge(t *testing.T) {
	o := newObject("a.o")
	for i, n := range []int{11, 11, 12} {
		name := func(s string) string { return fmt.Sprint(s, i) }
		o.Test(name("test"), call(name("middle"), getI32)).
			Func(name("middle"), 0, getI32, 0, wasm.If, "\x40", call(name("middle"), getI32), wasm.Return,
				wasm.End, call(name("leaf"), getI32)).
			Func(name("leaf"), 0, getI32, n)
	}
	o.Test("sameAddress", funcAddr("leaf0"), funcAddr("leaf1"), wasm.I32Eq).
		Test("indirect", funcAddr("leaf1"), typed(wasm.CallIndirect, getI32), table0).
		Func("otherType", wasm.Exported, unary, 11)
	for strip, funcs := range map[bool]int{false: 13, true: 10} {
		out := linked(t, link.Config{Strip: strip}, o)
		expectCount(t, out, "\n  (func", funcs)
		m := start(t, out)
		for name, want := range map[string]uint32{
			"test0": 11, "test1": 11, "test2": 12, "sameAddress": 0, "indirect": 11,
		} {
			m.expect(name, want)
		}
	}
}

func TestNames(t *testing.T) {
	o := newObject("a.o").Test("test", call("bad\xff", getI32)).Func("bad\xff", wasm.Local, getI32,
		globalGet(wasm.StackPointerName))
	out := linked(t, link.Config{}, o)
	start(t, out).expect("test", ir.LinkedUnusedLowBytes+link.DefaultStackSize)
	expectCount(t, out, "call $bad_", 1)
	expectCount(t, out, "global.get $__stack_pointer", 1)
	expectCount(t, linked(t, link.Config{Strip: true}, o), "$", 0)
}
