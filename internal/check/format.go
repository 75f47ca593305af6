package check

// The formats of printf.

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

var conversionSyntax = lazy.Regexp(`%([-+ #0']*)(\*|\d*)(\.\*|\.\d*)?(hh|h|ll|l|j|z|t|L)?(?s:(.?))`)

// widestField keeps a wrong width from taking all memory.
const widestField = 1 << 24

// A conversion is one % of a format.
type conversion struct {
	text, flags, modifier, verb string
	width, precision            int // the precision is negative if there is none
}

func (v *conversion) has(flag string) bool { return strings.Contains(v.flags, flag) }

// A formatter takes the arguments of one call.
type formatter struct {
	call
	next int          // the index of an argument, or
	list interp.Value // the va_list
	conversion
}

// format returns the text for the format that is argument i.
func (c call) format(i int) []byte {
	f := formatter{call: c, next: i + 1}
	if c.name[0] == 'v' {
		f.list = c.arg(i + 1)
	}
	return conversionSyntax().ReplaceAllFunc(c.string(i), func(text []byte) []byte {
		parts := conversionSyntax().FindStringSubmatch(string(text))
		f.conversion = conversion{text: parts[0], flags: parts[1], modifier: parts[4], verb: parts[5], precision: -1}
		if f.width = f.count(parts[2]); f.width < 0 {
			f.flags, f.width = f.flags+"-", -f.width
		}
		if parts[3] != "" {
			f.precision = f.count(parts[3][1:])
		}
		return f.pad(f.convert())
	})
}

func (f *formatter) count(text string) int {
	n, _ := strconv.Atoi(text) // no digits mean 0, and too many the greatest int
	if text == "*" {
		n = int(int32(f.word(ir.I32)))
	}
	if max(n, -n) > widestField {
		f.Stop(interp.Exhausted, "the field of %q is too wide to interpret", f.text)
	}
	return n
}

// take returns the next argument, which must have one of the types, and that type. A va_list is read as the first.
func (f *formatter) take(types ...*ir.Type) (x interp.Value, _ *ir.Type) {
	if f.name[0] == 'v' {
		x, f.list = f.NextVararg(f.list, types[0])
		return x, types[0]
	}
	if f.next++; f.next > len(f.Types) {
		f.Stop(interp.Undefined, "@%s has no argument for %q", f.name, f.text)
	}
	for _, t := range types {
		if t == f.Types[f.next-1] {
			return f.arg(f.next - 1), t
		}
	}
	f.Stop(interp.Undefined, "@%s is given %s for %q, which takes %s", f.name, f.Types[f.next-1], f.text, types[0])
	return x, nil
}

func (f *formatter) defined(x interp.Value) uint64 {
	return f.Defined(x, fmt.Sprintf("the argument of @%s for %q", f.name, f.text))
}

func (f *formatter) word(types ...*ir.Type) uint64 {
	x, _ := f.take(types...)
	return f.defined(x)
}

// convert returns what comes before any zeros that pad the field, and what comes after.
func (f *formatter) convert() (prefix, body string) {
	switch {
	case f.verb == "%":
		return "", "%"
	case f.modifier == "L", f.modifier == "l" && (f.verb == "c" || f.verb == "s"), f.verb == "":
	case f.verb == "c":
		return "", string([]byte{byte(f.word(ir.I32))})
	case f.verb == "s":
		p, _ := f.take(ir.Ptr)
		limit := int64(f.precision)
		if limit < 0 {
			limit = noLimit
		}
		return "", string(f.stringAt(p, limit))
	case f.verb == "p":
		return "0x", strconv.FormatUint(f.word(ir.Ptr), 16)
	case strings.Contains("diouxX", f.verb):
		return f.integer()
	case strings.Contains("fFeEgGaA", f.verb):
		prefix, body = f.float(math.Float64frombits(f.word(ir.F64)))
		if f.verb < "a" {
			return strings.ToUpper(prefix), strings.ToUpper(body)
		}
		return prefix, body
	}
	f.Stop(interp.Unsupported, "the format %q of @%s cannot be interpreted", f.text, f.name)
	return "", ""
}

func (f *formatter) pad(prefix, body string) []byte {
	missing := max(f.width-len(prefix)-len(body), 0)
	switch {
	case f.has("-"):
		return append([]byte(prefix+body), bytes.Repeat([]byte{' '}, missing)...)
	case f.has("0"):
		return []byte(prefix + strings.Repeat("0", missing) + body)
	}
	return []byte(strings.Repeat(" ", missing) + prefix + body)
}

func (v *conversion) padWithSpaces() { v.flags = strings.ReplaceAll(v.flags, "0", "") }

func (v *conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case v.has("+"):
		return "+"
	case v.has(" "):
		return " "
	}
	return ""
}

func (f *formatter) integer() (prefix, digits string) {
	types := []*ir.Type{ir.I32, ir.Ptr}
	switch f.modifier {
	case "ll", "j":
		types = []*ir.Type{ir.I64}
	case "l", "z", "t": // 64 bits in IR for a 64-bit host
		types = append(types, ir.I64)
	}
	x, t := f.take(types...)
	if narrow := map[string]*ir.Type{"h": ir.I16, "hh": ir.I8}[f.modifier]; narrow != nil {
		t = narrow
	}
	n, base := f.defined(x)&t.Mask(), 10
	switch f.verb {
	case "d", "i":
		prefix, n = f.sign(t.Signed(n) < 0), uint64(max(t.Signed(n), -t.Signed(n)))
	case "o":
		base = 8
	case "x", "X":
		if base = 16; n != 0 && f.has("#") {
			prefix = "0" + f.verb
		}
	}
	if digits = strconv.FormatUint(n, base); f.precision >= 0 {
		digits = strings.TrimPrefix(digits, "0")
		digits = strings.Repeat("0", max(f.precision-len(digits), 0)) + digits
		f.padWithSpaces()
	}
	if f.verb == "X" {
		digits = strings.ToUpper(digits)
	} else if base == 8 && f.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return prefix, digits
}

func (v *conversion) float(x float64) (prefix, body string) {
	const usualPrecision = 6
	prefix, x = v.sign(math.Signbit(x)), math.Abs(x)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		v.padWithSpaces()
		return prefix, strings.TrimPrefix(strings.ToLower(fmt.Sprint(x)), "+")
	}
	verb, precision, marker := strings.ToLower(v.verb)[0], v.precision, "e"
	if precision < 0 && verb != 'a' {
		precision = usualPrecision
	}
	switch verb {
	case 'a':
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', precision, 64)[len("0x"):], "p")
		n, _ := strconv.Atoi(exponent)
		prefix, body, marker = prefix+"0x", fmt.Sprintf("%sp%+d", mantissa, n), "p"
	case 'g':
		precision = max(precision, 1)
		body = strconv.FormatFloat(x, 'e', precision-1, 64)
		if n, _ := strconv.Atoi(body[strings.Index(body, "e")+1:]); -4 <= n && n < precision {
			body = strconv.FormatFloat(x, 'f', precision-1-n, 64)
		}
	default:
		body = strconv.FormatFloat(x, verb, precision, 64)
	}
	mantissa, _, _ := strings.Cut(body, marker)
	exponent, hasPoint := body[len(mantissa):], strings.Contains(mantissa, ".")
	if v.has("#") && !hasPoint {
		mantissa += "."
	} else if verb == 'g' && !v.has("#") && hasPoint {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return prefix, mantissa + exponent
}
