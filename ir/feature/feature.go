// Package feature names the extensions of WebAssembly that code may use.
package feature

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// A Set is a set of extensions to the 1.0 core.
type Set uint32

// The features, in the order of their tool-conventions names.
const (
	Atomics Set = 1 << iota
	BulkMemory
	BulkMemoryOpt        // memory.copy and memory.fill alone; part of BulkMemory
	CallIndirectOverlong // a padded table index in call_indirect; part of ReferenceTypes
	ExceptionHandling
	ExtendedConst
	FP16
	GC
	MultiMemory
	MultiValue
	MutableGlobals
	NontrappingFPToInt
	ReferenceTypes
	RelaxedSIMD
	SignExt
	SIMD128
	TailCall
	WideArithmetic
)

// Default is the set of clang 22's generic CPU.
const Default = BulkMemory | BulkMemoryOpt | CallIndirectOverlong | MultiValue |
	MutableGlobals | NontrappingFPToInt | ReferenceTypes | SignExt

// cpus has the processors that LLVM 22 knows for wasm, beside the generic one.
var cpus = map[string]Set{
	"mvp": 0,
	"lime1": BulkMemoryOpt | CallIndirectOverlong | ExtendedConst | MultiValue | MutableGlobals |
		NontrappingFPToInt | SignExt,
	"bleeding-edge": (1<<len(names) - 1) &^ WideArithmetic,
}

// OfCPU returns the features of a value of LLVM's target-cpu attribute, and whether they are not just [Default].
func OfCPU(name string) (Set, bool) {
	if set, ok := cpus[name]; ok {
		return set, true
	}
	return Default, false
}

// Stated returns the features that LLVM's target-cpu and target-features attributes spell.
// Unlike [Set.Apply], it passes over unknown names, and leaves a part on when its whole is turned off.
func Stated(cpu, list string) Set {
	set, _ := OfCPU(cpu)
	for item := range strings.SplitSeq(list, ",") {
		if name, on := strings.CutPrefix(item, "+"); on {
			set |= Named(name)
		} else {
			set &^= Named(strings.TrimPrefix(item, "-"))
		}
	}
	for _, p := range parts {
		if set.Has(p.whole) {
			set |= p.part
		}
	}
	if set&(RelaxedSIMD|FP16) != 0 {
		set |= SIMD128
	}
	return set
}

// names is indexed by bit number.
var names = [...]string{
	"atomics", "bulk-memory", "bulk-memory-opt", "call-indirect-overlong", "exception-handling",
	"extended-const", "fp16", "gc", "multimemory", "multivalue", "mutable-globals",
	"nontrapping-fptoint", "reference-types", "relaxed-simd", "sign-ext", "simd128",
	"tail-call", "wide-arithmetic",
}

// parts lists the features that were split from a larger one.
var parts = [...]struct{ whole, part Set }{
	{BulkMemory, BulkMemoryOpt},
	{ReferenceTypes, CallIndirectOverlong},
}

// Named returns the feature with a tool-conventions name, or none if it is unknown.
func Named(name string) Set {
	if i := slices.Index(names[:], name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether f holds all of g.
func (f Set) Has(g Set) bool { return f&g == g }

// Apply returns f changed by a list such as "+simd128,-bulk-memory", from left to right.
// The item "mvp" turns everything off. A part follows its whole, so "-bulk-memory" also
// removes bulk-memory-opt; removing a part removes the whole.
func (f Set) Apply(list string) (Set, error) {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		if item == "mvp" {
			f = 0
			continue
		}
		name, off := strings.CutPrefix(item, "-")
		if !off {
			name = strings.TrimPrefix(name, "+")
		}
		g := Named(name)
		if g == 0 {
			return 0, fmt.Errorf("unknown feature %q; the features are %s", name, strings.Join(names[:], ", "))
		}
		for _, p := range parts {
			if g == p.whole || off && g == p.part {
				g = p.whole | p.part
			}
		}
		if off {
			f &^= g
		} else {
			f |= g
		}
	}
	return f, nil
}

// Names returns the names of the features in f, sorted.
func (f Set) Names() []string {
	var list []string
	for f &= 1<<len(names) - 1; f != 0; f &= f - 1 {
		list = append(list, names[bits.TrailingZeros32(uint32(f))])
	}
	return list
}

// String returns f in the form "+sign-ext,+simd128", or "mvp" if it is empty.
func (f Set) String() string {
	if f == 0 {
		return "mvp"
	}
	return "+" + strings.Join(f.Names(), ",+")
}
