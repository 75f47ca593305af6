package wasm

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// Features is a set of extensions to the 1.0 core.
type Features uint32

// The features, in the order of their tool-conventions names.
const (
	Atomics Features = 1 << iota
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

// DefaultFeatures are those of clang 22's generic CPU.
const DefaultFeatures = BulkMemory | BulkMemoryOpt | CallIndirectOverlong | MultiValue |
	MutableGlobals | NontrappingFPToInt | ReferenceTypes | SignExt

// featureNames is indexed by bit number.
var featureNames = [...]string{
	"atomics", "bulk-memory", "bulk-memory-opt", "call-indirect-overlong", "exception-handling",
	"extended-const", "fp16", "gc", "multimemory", "multivalue", "mutable-globals",
	"nontrapping-fptoint", "reference-types", "relaxed-simd", "sign-ext", "simd128",
	"tail-call", "wide-arithmetic",
}

// featureParts lists the features that were split from a larger one.
var featureParts = [...]struct{ whole, part Features }{
	{BulkMemory, BulkMemoryOpt},
	{ReferenceTypes, CallIndirectOverlong},
}

// FeatureNamed returns the feature with a tool-conventions name, or none if it is unknown.
func FeatureNamed(name string) Features {
	if i := slices.Index(featureNames[:], name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether f holds all of g.
func (f Features) Has(g Features) bool { return f&g == g }

// Apply returns f changed by a list such as "+simd128,-bulk-memory", from left to right.
// The item "mvp" turns everything off. A part follows its whole, so "-bulk-memory" also
// removes bulk-memory-opt; removing a part removes the whole.
func (f Features) Apply(list string) (Features, error) {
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
		g := FeatureNamed(name)
		if g == 0 {
			return 0, fmt.Errorf("unknown feature %q; the features are %s", name, strings.Join(featureNames[:], ", "))
		}
		for _, p := range featureParts {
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
func (f Features) Names() []string {
	var names []string
	for f &= 1<<len(featureNames) - 1; f != 0; f &= f - 1 {
		names = append(names, featureNames[bits.TrailingZeros32(uint32(f))])
	}
	return names
}

// String returns f in the form "+sign-ext,+simd128", or "mvp" if it is empty.
func (f Features) String() string {
	if f == 0 {
		return "mvp"
	}
	return "+" + strings.Join(f.Names(), ",+")
}

const (
	featuresSection = "target_features"
	featureUsed     = '+'
	featureBanned   = '-'
)

// AppendSection appends the custom section that says a module uses f, unless f is empty.
func (f Features) AppendSection(b []byte) []byte {
	if f == 0 {
		return b
	}
	names := f.Names()
	content := AppendUleb(nil, uint64(len(names)))
	for _, name := range names {
		content = AppendName(append(content, featureUsed), name)
	}
	return AppendCustom(b, featuresSection, content)
}
