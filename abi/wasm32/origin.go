package wasm32

// IR for another target keeps that target's variadic arguments and headers, which one merged module cannot show.

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/ir"
)

// An Origin is what lowering must know of the targets that the inputs were made for.
type Origin struct {
	triple string // of the input whose style is furthest from the C library's
	style  varargStyle
	mixed  bool // other inputs have other styles

	// These describe a 64-bit host.
	windows, sysV, appleArm bool
}

// A varargStyle is what the rules for laying out variadic arguments differ in, among 32-bit targets.
type varargStyle struct {
	quadAlign ir.Align // of an fp128; Emscripten's is 8 bytes
	foreign   bool     // it is a processor's
	x86       bool     // slots are aligned to four bytes, and byval arguments are in place
}

// libraryStyle is that of the C libraries that irwasm links.
var libraryStyle = varargStyle{quadAlign: ir.Wasm32.AlignOf(ir.F128)}

var (
	x86Triple     = lazy.Regexp(`^i[3-6]86-`)
	foreignTriple = lazy.Regexp(`^(i[3-6]86-|arm|thumb|aarch64_32|riscv32|loongarch32)`)
	oddListTriple = lazy.Regexp(`^(x86_64|aarch64-|powerpc|hexagon|xtensa|mips|csky|xcore|sparc|arc(-|$)|nvptx)`)
)

// hasOddList reports whether m is for a 32-bit target whose va_list is more than a pointer, or steps as no style does.
// The ABIs of ARM and RISC-V that align a double to four bytes show only in the alignment of their stack.
func hasOddList(m *ir.Module, style varargStyle) bool {
	packsDoubles := style.foreign && !style.x86 && strings.Contains(m.Layout.Spec, "-S32")
	return packsDoubles || oddListTriple().MatchString(m.Triple)
}

// styleOf returns the style that clang has spelled out in the va_args of m.
func styleOf(m *ir.Module) varargStyle {
	if strings.HasPrefix(m.Triple, "wasm") && !m.Layout.IsWide() {
		return varargStyle{quadAlign: m.Layout.AlignOf(ir.F128)}
	}
	return varargStyle{libraryStyle.quadAlign, foreignTriple().MatchString(m.Triple), x86Triple().MatchString(m.Triple)}
}

// OriginOf looks at the inputs before they are merged. It refuses what only their own target's code could serve.
// isOwn reports whether the program, and no C library, defines a symbol.
func OriginOf(inputs []*ir.Module, isOwn func(name string) bool) (*Origin, error) {
	o := &Origin{style: libraryStyle}
	var styles []varargStyle
	for _, m := range inputs {
		if m.Triple == "" { // not from a C compiler, so it has only the instruction va_arg, which follows any style
			continue
		}
		style := styleOf(m)
		if styles = append(styles, style); style.x86 || style != libraryStyle && !o.style.foreign {
			o.triple, o.style = m.Triple, style
		}
		if err := checkForeignInput(m, style, isOwn); err != nil {
			return nil, err
		}
	}
	o.mixed = len(slices.Compact(styles)) > 1
	if i := slices.IndexFunc(inputs, func(m *ir.Module) bool { return m.Definition(ir.HostSymbol) != nil }); i >= 0 {
		o.setHost(inputs[i].Definition(ir.HostSymbol).Var)
	}
	return o, nil
}

// setHost reads the three bytes that the reader of IR has stored: the form of a va_list, and two sizes.
func (o *Origin) setHost(described *ir.Variable) {
	const pointerList, sysVList = 0, 1
	var said [3]byte
	if described != nil {
		copy(said[:], described.Init.Bytes)
	}
	list, long, longDouble := said[0], said[1], said[2]
	o.windows, o.sysV, o.appleArm = long == 4, list == sysVList, list == pointerList && long == 8 && longDouble == 8
}

// hostBound lists the functions whose structs, flags, units or error numbers are not the same in WASI's headers.
var hostBound = strings.Fields(`__errno_location open openat fcntl stat lstat fstat fstatat readdir time clock
	clock_gettime gettimeofday timespec_get nanosleep gmtime gmtime_r localtime localtime_r ctime ctime_r mktime`)

func checkForeignInput(m *ir.Module, style varargStyle, isOwn func(name string) bool) error {
	isOdd := hasOddList(m, style)
	if !style.foreign && !isOdd {
		return nil
	}
	for _, f := range m.Definitions() {
		for _, b := range f.Blocks {
			for v := range b.Values() {
				switch {
				case v.Op == ir.OpVAStart && isOdd:
					return m.Sources.Errorf(v.Pos, "unsupported va_list of %s: compile the source for wasm32-wasi",
						m.Triple)
				case v.IsCall() && isHostBound(v.Call(), v.Call().Target()) && !isOwn(v.Call().Target().Name):
					return m.Sources.Errorf(v.Pos, "unsupported call of @%s in IR for %s, whose headers disagree with "+
						"WASI's about it: compile the source for wasm32-wasi", v.Call().Target().Name, m.Triple)
				}
			}
		}
	}
	return nil
}

func isHostBound(call ir.Call, f *ir.Function) bool {
	if f == nil || f.IsDefined() || f.AsksForImport() || !slices.Contains(hostBound, f.Name) {
		return false
	}
	return f.Name != "time" || call.NumArgs() != 1 || !call.Arg(0).IsZero() // that has only a result, which is adapted
}
