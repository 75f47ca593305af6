// Package profile lowers the counters of -fprofile-instr-generate, and the maps of -fcoverage-mapping, to what
// LLVM 22 puts in an object. So a profile runtime finds the counters, and llvm-cov reads the linked module.
//
//	call @llvm.instrprof.increment(@__profn_f, hash, 2, 1)   =>   @__profc_f[1] += 1
//
// Beside its counters, each function gets a record that describes them, and an entry in a list of names.
package profile

import (
	"cmp"
	"crypto/md5"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

const (
	namePrefix   = "__profn_"
	unusedNames  = "__llvm_coverage_names" // lists those of the functions that have a map but no code
	runtimeName  = "__llvm_profile_runtime"
	mostCounters = 1 << 24
	counterSize  = 8
	counterAlign = ir.Align(3)
)

// The layout of a record, which is that of InstrProfData.inc in version 10 of the raw format.
const (
	nameHashOffset    = 0
	codeHashOffset    = 8
	countersOffset    = 16
	bitmapOffset      = 20
	numCountersOffset = 32
	bitmapSizeOffset  = 44
	recordSize        = 48
)

// A function is what is counted under one name.
type function struct {
	name             *ir.Variable
	hash             uint64
	numCounters      int64
	counters, bitmap *ir.Variable
	group            *ir.Comdat // a second record of an inline function would count its calls twice
}

type lowering struct {
	m         *ir.Module
	functions []*function
	byName    map[*ir.Global]*function
}

// Count replaces all of llvm.instrprof.* in a module that has just been read. The symbols
// that it adds are then resolved like any other, so that copies of an inline function share counters.
func Count(m *ir.Module) error {
	isIntrinsic := func(g *ir.Global) bool { return g != nil && strings.HasPrefix(g.Name, ir.ProfilePrefix) }
	if m.Lookup(unusedNames) == nil && !slices.ContainsFunc(m.Globals, isIntrinsic) {
		return nil
	}
	var calls []*ir.Value
	for _, f := range m.Definitions() {
		for _, b := range f.Blocks {
			for v := range b.Values() {
				if v.Op == ir.OpCall && isIntrinsic(v.Arg(0).Global()) {
					calls = append(calls, v)
				}
			}
		}
	}
	l := &lowering{m: m, byName: map[*ir.Global]*function{}}
	for _, step := range []func(*ir.Value) error{l.declare, l.lower} {
		for _, v := range calls {
			if err := step(v); err != nil {
				return err
			}
		}
	}
	l.describe()
	var err error
	for _, g := range m.Globals {
		g.References(func(target *ir.Global) {
			if isIntrinsic(target) {
				err = m.Sources.Errorf(g.Pos, "@%s can only be called", target.Name)
			}
		})
	}
	m.RemoveGlobals(isIntrinsic)
	return err
}

// parameters has the types that follow the name and the hash.
var parameters = map[string][]*ir.Type{
	"increment": {ir.I32, ir.I32}, "increment.step": {ir.I32, ir.I32, ir.I64}, "cover": {ir.I32, ir.I32},
	"mcdc.parameters": {ir.I32}, "mcdc.tvbitmap.update": {ir.I32, ir.Ptr},
}

func kindOf(call *ir.Value) string {
	return strings.TrimPrefix(call.Arg(0).Global().Name, ir.ProfilePrefix)
}

func isName(g *ir.Global) bool { return g != nil && g.Var != nil && g.Var.Init != nil }

// declare checks a call, and makes the variable that it counts in.
func (l *lowering) declare(v *ir.Value) error {
	kind, call := kindOf(v), v.Call()
	switch {
	case parameters[kind] == nil:
		return l.m.Sources.Errorf(v.Pos, "unsupported intrinsic @%s%s", ir.ProfilePrefix, kind)
	case l.m.Layout.IsWide():
		return l.m.Sources.Errorf(v.Pos, "profile counters are unsupported in IR for a 64-bit host")
	case call.Sig != ir.Func(ir.Void, append([]*ir.Type{ir.Ptr, ir.I64}, parameters[kind]...), false),
		!isName(call.Arg(0).Global()), !call.Arg(1).IsWordConst(),
		!call.Arg(2).IsWordConst(), call.Arg(2).Imm > mostCounters, call.Tail == ir.TailMust:
		return l.wrongCall(v)
	}
	f, count := l.byName[call.Arg(0).Global()], int64(call.Arg(2).Imm)
	if f == nil {
		f = &function{name: call.Arg(0).Global().Var, hash: call.Arg(1).Imm}
		l.functions, l.byName[&f.name.Global] = append(l.functions, f), f
	}
	switch {
	case kind == "mcdc.parameters" && f.bitmap == nil:
		f.bitmap = l.variable(f, "__profbm_", "__llvm_prf_bits", (count+7)/8, 0)
	case kind == "cover" && f.counters == nil: // a byte that is cleared once the code has run
		f.numCounters, f.counters = count, l.variable(f, "__profc_", "__llvm_prf_cnts", count, 0)
		f.counters.Init.Bytes = slices.Repeat([]byte{0xff}, int(count))
	case strings.HasPrefix(kind, "increment") && f.counters == nil:
		f.numCounters, f.counters = count, l.variable(f, "__profc_", "__llvm_prf_cnts", count*counterSize, counterAlign)
	}
	return nil
}

func (l *lowering) wrongCall(v *ir.Value) error {
	return l.m.Sources.Errorf(v.Pos, "wrong arguments or result type for @%s", v.Arg(0).Global().Name)
}

// variable has the linkage of the name, which the front end has chosen to go with the function's.
func (l *lowering) variable(f *function, prefix, section string, size int64, align ir.Align) *ir.Variable {
	v := l.m.NewVariable(prefix+strings.TrimPrefix(f.name.Name, namePrefix), size, align)
	v.Linkage, v.Hidden, v.Pos, v.Section, v.Init = f.name.Linkage, f.name.Hidden, f.name.Pos, section, &ir.Data{}
	if v.Retained, v.NoStrip = true, true; !v.Linkage.IsLocal() {
		f.group = cmp.Or(f.group, &ir.Comdat{Name: f.name.Name, Selection: "any"})
		v.Comdat = f.group
	}
	return v
}

func (l *lowering) lower(v *ir.Value) error {
	call, at := v.Call(), ir.Before(v)
	f, kind := l.byName[call.Arg(0).Global()], kindOf(v)
	switch kind {
	case "mcdc.parameters":
	case "mcdc.tvbitmap.update":
		if f.bitmap == nil {
			return l.wrongCall(v)
		}
		bit := at.Binary(ir.OpAdd, at.Load(ir.I32, call.Arg(3), 0), call.Arg(2))
		p := at.PtrAdd(at.Func.Address(&f.bitmap.Global, 0), at.BinaryInt(ir.OpLShr, bit, 3), 0)
		mask := at.Binary(ir.OpShl, at.Func.Int(ir.I8, 1), at.Cast(ir.OpTrunc, at.BinaryInt(ir.OpAnd, bit, 7), ir.I8))
		at.Store(p, at.Binary(ir.OpOr, at.Load(ir.I8, p, 0), mask), 0)
	default:
		index, size := call.Arg(3), int64(counterSize)
		if kind == "cover" {
			size = 1
		}
		if !index.IsWordConst() || int64(index.Imm+1)*size > f.counters.Size {
			return l.wrongCall(v)
		}
		p, step := at.Func.Address(&f.counters.Global, int64(index.Imm)*size), at.Func.Int(ir.I64, 1)
		if kind == "increment.step" {
			step = call.Arg(4)
		}
		if kind == "cover" {
			at.Store(p, at.Func.Zero(ir.I8), 0)
		} else {
			at.Store(p, at.Binary(ir.OpAdd, at.Load(ir.I64, p, counterAlign), step), counterAlign)
		}
	}
	v.Remove()
	return nil
}

// describe adds the records, the names, and the reference that loads the runtime.
func (l *lowering) describe() {
	var names []string
	for _, f := range l.functions {
		if names = append(names, textOf(f.name)); f.counters != nil {
			l.addRecord(f)
		}
	}
	if g := l.m.Lookup(unusedNames); isName(g) {
		for _, r := range g.Var.Init.Relocs {
			if isName(r.Global) {
				names = append(names, textOf(r.Global.Var))
			}
		}
		l.m.Rename(g, unusedNames+".listed")
	}
	if len(names) == 0 {
		return
	}
	joined := strings.Join(names, "\x01")
	data := append(append(binary.AppendUvarint(nil, uint64(len(joined))), 0), joined...) // 0: not compressed
	list := l.m.NewVariable("__llvm_prf_nm", int64(len(data)), 0)
	list.Linkage, list.Constant, list.Section, list.Init = ir.Private, true, "__llvm_prf_names", &ir.Data{Bytes: data}
	list.Retained, list.NoStrip = true, true

	runtime := l.m.Lookup(runtimeName)
	if runtime == nil {
		runtime = &l.m.NewVariable(runtimeName, ir.I32.StoreSize(), 0).Global
	}
	user := l.m.NewVariable(runtimeName+".user", ir.Ptr.StoreSize(), 0)
	user.Linkage, user.Constant, user.Retained, user.NoStrip = ir.Private, true, true, true
	user.Init = &ir.Data{Relocs: []ir.Reloc{{Address: ir.Address{Global: runtime}}}}
}

func textOf(v *ir.Variable) string { return string(v.Init.Bytes) }

func (l *lowering) addRecord(f *function) {
	record, data := l.variable(f, "__profd_", "__llvm_prf_data", recordSize, counterAlign), make([]byte, recordSize)
	sum := md5.Sum([]byte(textOf(f.name)))
	copy(data[nameHashOffset:codeHashOffset], sum[:])
	binary.LittleEndian.PutUint64(data[codeHashOffset:], f.hash)
	binary.LittleEndian.PutUint32(data[numCountersOffset:], uint32(f.numCounters))
	record.Init.Bytes = data
	pointAt := func(at int64, v *ir.Variable) { // by its distance from the start of the record
		record.Init.Relocs = append(record.Init.Relocs,
			ir.Reloc{At: at, Address: ir.Address{Global: &v.Global, Offset: at}, Relative: true})
	}
	if pointAt(countersOffset, f.counters); f.bitmap != nil {
		pointAt(bitmapOffset, f.bitmap)
		binary.LittleEndian.PutUint32(data[bitmapSizeOffset:], uint32(f.bitmap.Size))
	}
}

// MoveMaps makes custom sections of the coverage maps, which only tools read. It comes after merging, which
// leaves one map for each function.
func MoveMaps(m *ir.Module) {
	for _, g := range m.Globals {
		if (g.Section == "__llvm_covfun" || g.Section == "__llvm_covmap") && isName(g) {
			data := g.Var.Init.Dense(counterAlign.Up(g.Var.Size))
			m.Sections = append(m.Sections, ir.CustomSection{Name: g.Section, Data: data, Place: g.Place})
			g.Section, g.Retained, g.NoStrip, g.Linkage, g.Hidden, g.Comdat = "", false, false, ir.Private, false, nil
		}
	}
}
