package libc_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func randomText(r *rand.Rand, longest int, pieces ...string) string {
	var text strings.Builder
	for range r.IntN(longest + 1) {
		text.WriteString(pick(r, pieces...))
	}
	return text.String()
}

// variadic lays out arguments, each aligned to its size.
type variadic []byte

func (v *variadic) add(x *big.Int, size int) {
	*v = append(*v, make([]byte, -len(*v)&(size-1))...)
	*v = append(*v, littleEndian(x, size)...)
}

// randomConversion returns a conversion of printf and adds its arguments.
func randomConversion(r *rand.Rand, arguments *variadic) string {
	amount := func(prefix string, longest int) string {
		if r.IntN(4) == 0 {
			arguments.add(big.NewInt(int64(r.IntN(40)-20)), 4)
			return prefix + "*"
		}
		return pick(r, "", "", prefix, prefix+strconv.Itoa(1+r.IntN(20)), prefix+strconv.Itoa(1+r.IntN(longest)))
	}
	letter := string(pick(r, []byte("diuoxXpcsssfFeEgGfeg")...))
	if letter == "p" { // takes no precision
		arguments.add(randomBits(r, 32), 4)
		return pick(r, "%p", "%12p", "%-12p")
	}
	conversion := "%" + randomText(r, 3, "-", "+", " ", "#", "0") + amount("", 40) + amount(".", 400)
	switch letter {
	case "c":
		arguments.add(randomBits(r, 32), 4)
	case "s":
		arguments.add(big.NewInt(slotC+r.Int64N(9)), 4)
	case "d", "i", "u", "o", "x", "X":
		length := pick(r, "", "", "hh", "h", "l", "ll", "j", "z", "t")
		size := cmp.Or(map[string]int{"ll": 8, "j": 8}[length], 4)
		arguments.add(randomBits(r, pick(r, 8*size, 4, 17)), size)
		return conversion + length + letter
	default:
		if r.IntN(20) == 0 {
			arguments.add(quad.random(r), 16)
			return conversion + "L" + letter
		}
		short := math.Round(sizes(-1, 24)(r)) / pick(r, 1., 2, 8, 10, 1000, 1e6)
		arguments.add(pick(r, double.random(r), double.encode(big.NewFloat(short))), 8)
	}
	return conversion + letter
}

type printed struct {
	count int32
	text  string
}

func (m *instance) snprintf(size int, pattern string, arguments variadic) printed {
	m.write(slotD, bytes.Repeat([]byte{'~'}, size+1))
	count := int32(m.call("snprintf", slotD, uint64(size), m.writeString(slotA, pattern), m.write(slotB, arguments)))
	return printed{count, m.read(slotD, min(size+1, max(int(count), 0)+2))}
}

func TestPrintfMatchesWasiLibc(t *testing.T) {
	t.Parallel()
	got, want, r := library(t, "snprintf"), reference(t, "snprintf"), newRandom()
	got.writeString(slotC, "café au lait")
	want.writeString(slotC, "café au lait")
	for range 20000 {
		var arguments variadic
		pattern := pick(r, "", "a", "%%") + randomConversion(r, &arguments)
		if r.IntN(4) == 0 {
			pattern += " | " + randomConversion(r, &arguments)
		}
		size := pick(r, 6000, 6000, 6000, r.IntN(12))
		agree(t, got, want, func(m *instance) printed { return m.snprintf(size, pattern, arguments) },
			"%q of %x into %d", pattern, arguments, size)
	}
}

func TestNumberedArgumentsMatchWasiLibc(t *testing.T) {
	t.Parallel()
	got, want, r := library(t, "snprintf"), reference(t, "snprintf"), newRandom()
	sizes := map[string]int{"d": 4, "hhx": 4, "lu": 4, "lld": 8, "jx": 8, "g": 8, "E": 8, "lf": 8, "Lg": 16}
	for range 3000 {
		var arguments variadic
		var parts []string
		amount, count := 1+r.IntN(3), 3+r.IntN(7) // wasi-libc takes up to nine
		for n := 1; n <= count; n++ {
			kind, star := pick(r, namesOf(sizes)...), fmt.Sprintf("*%d$", amount)
			if n == amount {
				arguments.add(big.NewInt(r.Int64N(20)), 4)
				parts = append(parts, fmt.Sprintf(pick(r, "%%%d$d", "%%%[1]d$*%[1]d$d"), n))
				continue
			}
			arguments.add(randomBits(r, 8*sizes[kind]-2), sizes[kind])
			for range 1 + r.IntN(2) {
				parts = append(parts, fmt.Sprint("%", n, "$", pick(r, "", "-4", "02", star, "3."+star), kind))
			}
		}
		r.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		pattern := strings.Join(parts, pick(r, " ", "%%1$f", "2$"))
		agree(t, got, want, func(m *instance) printed { return m.snprintf(6000, pattern, arguments) },
			"%q of %x", pattern, arguments)
	}
}

func TestErrorMessagesMatchWasiLibc(t *testing.T) {
	t.Parallel()
	const last = 76 // ENOTCAPABLE
	got, want := library(t, "strerror"), reference(t, "strerror")
	message := func(m *instance, number uint64) string {
		text, _, _ := strings.Cut(m.read(m.call("strerror", number), 50), "\x00")
		return text
	}
	for number := range uint64(last + 1) {
		agree(t, got, want, func(m *instance) string { return message(m, number) }, "strerror(%d)", number)
	}
	for _, number := range []uint64{last + 1, 1000, math.MaxUint32} {
		if text := message(got, number); text != "Unknown error" {
			t.Errorf("strerror(%d) is %q", number, text)
		}
	}
}

func TestPrintfHexadecimalFloats(t *testing.T) {
	t.Parallel()
	m, r := library(t, "snprintf"), newRandom()
	for range 5000 {
		bits, places := double.randomFinite(r), r.IntN(17)-1
		var arguments variadic
		arguments.add(big.NewInt(int64(places)), 4)
		arguments.add(bits, 8)
		// Go renormalizes a carry into the leading digit, so compare values.
		want := strconv.FormatFloat(math.Float64frombits(bits.Uint64()), 'x', places, 64)
		got := strings.TrimRight(m.snprintf(99, pick(r, "%.*a", "%.*A"), arguments).text, "\x00~")
		x, _, err := ample().Parse(got, 0)
		check(t, err)
		y, _, err := ample().Parse(want, 0)
		check(t, err)
		if x.Cmp(y) != 0 || strings.IndexAny(got, "pP") != strings.IndexByte(want, 'p') {
			t.Fatalf("%%.%da gives %s, want %s", places, got, want)
		}
	}
}

func TestPrintfOddCases(t *testing.T) {
	t.Parallel()
	m := library(t, "snprintf")
	m.write(slotC, []byte("h\x00\x00\x00i\x00\x00\x00\x00\x00\x00\x00"))
	for _, c := range []struct {
		pattern  string
		argument int64
		count    int32
		text     string
	}{
		{"%s", 0, 6, "(null)"},
		{"%4ls|", slotC, 5, "  hi|"},
		{"%lc", 'x', 1, "x"},
		{"%lc", 0x3b1, -1, ""},
		{"%#b", 5, 5, "0b101"},
		{"%#.0a", 0, 7, "0x0.p+0"},
		{"%", 0, -1, ""},
		{"%y", 0, -1, ""},
		{"%lc", 0xdfe9, 1, "\xe9"},
		{"%0$d", 0, -1, ""},
	} {
		var arguments variadic
		arguments.add(big.NewInt(c.argument), 8)
		if got := m.snprintf(20, c.pattern, arguments); got != (printed{c.count, c.text + "\x00~"}) {
			t.Errorf("%q of %d gives %#v", c.pattern, c.argument, got)
		}
	}
	m.snprintf(2, "four%hn", binary.LittleEndian.AppendUint32(nil, slotC))
	if got := m.read(slotC, 5); got != "\x04\x00\x00\x00i" {
		t.Errorf("%%hn stored %q", got)
	}
}

var parsers = map[string]format{"strtof": single, "strtod": double, "strtold": quad}

// A decimal at or next to the midpoint of two floats is the hardest to round.
func TestStrtodRoundsCorrectly(t *testing.T) {
	t.Parallel()
	m, r := library(t, "strtof strtod strtold"), newRandom()
	for _, name := range namesOf(parsers) {
		f := parsers[name]
		for range 30000 / f.exponentBits / max(f.width()-120, 1) {
			bits := f.randomFinite(r)
			next := f.decode(new(big.Int).Add(bits, big.NewInt(1)))
			middle := shift(exact().Add(f.decode(bits), next), -1).SetPrec(200)
			if middle.IsInf() {
				continue
			}
			digits, exponent, _ := strings.Cut(middle.Text('e', pick(r, r.IntN(18), r.IntN(45), f.allOnes()/2+100)),
				"e")
			text := pick(r, digits+"e"+exponent, digits+"0000001E"+exponent, middle.Text('x', r.IntN(40)))
			value, _ := new(big.Rat).SetString(text)
			want := f.encode(new(big.Float).SetPrec(uint(4*len(text) + 2*f.allOnes() + 400)).SetRat(value))
			want.SetBit(want, f.width()-1, bits.Bit(f.width()-1))
			if got := m.callWide(name, f.width(), m.writeString(slotA, text), 0); got.Cmp(want) != 0 {
				t.Fatalf("%s(%q) = %#x, want %#x", name, text, got, want)
			}
		}
	}
}

var numberPieces = []string{
	" ", "\n", "+", "-", "0", "0", "00", "1", "7", "9", "25", "308", "4294967296", "2147483648", "9223372036854775808",
	"18446744073709551615", ".", ".", "e", "E", "e-", "p", "0x", "0X", "f", "z", "inf", "INITY", "nan", "(", ")",
}

func TestNumberSyntaxMatchesWasiLibc(t *testing.T) {
	t.Parallel()
	const names = "errno strtof strtod strtol strtoul strtoll strtoull"
	const outOfRange = 68 // ERANGE
	got, want, r := library(t, names), reference(t, names), newRandom()
	for range 30000 {
		text, name, base := randomText(r, 6, numberPieces...), pick(r, strings.Fields(names)[1:]...),
			pick[uint64](r, 0, 0, 10, 10, 16, 8, 2, 36)
		agree(t, got, want, func(m *instance) string {
			f, isFloat := parsers[name]
			var value string
			if isFloat {
				value = f.canonical(m.callWide(name, f.width(), m.writeString(slotA, text), slotB))
			} else {
				value = fmt.Sprint(m.call(name, m.writeString(slotA, text), slotB, base))
			}
			// C leaves it open whether underflow sets errno.
			reported := m.takeErrno() == outOfRange && (!isFloat || strings.HasSuffix(value, "Inf"))
			return fmt.Sprint(value, " ends at ", m.readBits(slotB, 32).Int64()-slotA, reported)
		}, "%s(%q), base %d", name, text, base)
	}
}

func TestScanfMatchesWasiLibc(t *testing.T) {
	t.Parallel()
	const targets, targetSize = 4, 128
	got, want, r := library(t, "sscanf"), reference(t, "sscanf"), newRandom()
	var arguments variadic
	for i := range targets {
		arguments.add(big.NewInt(int64(slotD+i*targetSize)), 4)
	}
	for range 20000 {
		pattern := randomText(r, targets, "%d", "%hhd", "%hu", "%llu", "%2d", "%i", "%x", "%o",
			"%*d", "%p", "%f", "%lf", "%Lg", "%3lf", "%s", "%2s",
			"%*s", "%c", " %c", "%[0-9]", "%[^,]", "%3[]a-c-]", "%ls", "%S", "%C", "%n", " ", ",", "a", "%%")
		text := randomText(r, 8, " ", " ", "\t", ",", "-", "+", "0", "1", "42", "987", ".5", "e1 ",
			"0x1f", "a", "]", "%", "inf", "\xe9")
		agree(t, got, want, func(m *instance) printed {
			m.write(slotD, bytes.Repeat([]byte{'~'}, targets*targetSize))
			count := int32(m.call("sscanf", m.writeString(slotA, text), m.writeString(slotB, pattern),
				m.write(slotC, arguments)))
			return printed{count, strings.ReplaceAll(m.read(slotD, targets*targetSize), "~~~~~~~~", "…")}
		}, "sscanf(%q, %q)", text, pattern)
	}
}

func TestStringsMatchWasiLibc(t *testing.T) {
	t.Parallel()
	// A signature is the result and the parameters: a and b are strings, o a place
	// that overlaps a, c a byte, n a size; a result of ? counts only by its sign.
	signatures := map[string]string{
		"strlen": "na", "strnlen": "nan", "strchr": "nac", "strrchr": "nac", "strchrnul": "nac",
		"memchr": "nacn", "memrchr": "nacn",
		"strspn": "nab", "strcspn": "nab", "strpbrk": "nab", "strstr": "nab", "memmem": "nanbn", "strtok": "nab",
		"strcmp": "?ab", "strncmp": "?abn", "strcasecmp": "?ab", "strncasecmp": "?abn", "memcmp": "?abn",
		"bcmp":   "?abn",
		"strcpy": "nab", "stpcpy": "nab", "strncpy": "nabn", "stpncpy": "nabn", "strcat": "nab", "strncat": "nabn",
		"strlcpy": "nabn", "strlcat": "nabn", "memcpy": "nabn", "mempcpy": "nabn", "memccpy": "nabcn",
		"memmove": "naon", "memset": "nacn",
	}
	names := namesOf(signatures)
	got, want, r := library(t, strings.Join(names, " ")), reference(t, strings.Join(names, " ")), newRandom()
	for range 60000 {
		name, pieces := pick(r, names...),
			[]string{"a", "a", "a", "b", "aaaaaaab", "A", "\xff", "\x01", "\x80"}[:2+r.IntN(8)]
		a := randomText(r, 30, pieces...)
		b := pick(r, a[:r.IntN(len(a)+1)], a[r.IntN(len(a)+1):], "") + randomText(r, 3, pieces...)
		values := map[rune]uint64{
			'a': slotA + 64 + r.Uint64N(8), 'b': slotB + r.Uint64N(8), 'o': slotA + 24 + r.Uint64N(80),
			'c': pick[uint64](r, 0, 'b', 0xff, 0x161),
		}
		var arguments []uint64
		for _, kind := range signatures[name][1:] {
			values['n'] = r.Uint64N(pick[uint64](r, 10, 100))
			arguments = append(arguments, values[kind])
		}
		agree(t, got, want, func(m *instance) printed {
			m.write(slotA, make([]byte, 600))
			m.write(slotB, make([]byte, 300))
			m.writeString(values['a'], a)
			m.writeString(values['b'], b)
			result := int32(m.call(name, arguments...))
			if signatures[name][0] == '?' {
				result = int32(cmp.Compare(result, 0))
			}
			return printed{result, m.read(slotA, 600)}
		}, "%s%#x with %q and %q", name, arguments, a, b)
	}
}

func TestCharactersAndRandMatchWasiLibc(t *testing.T) {
	t.Parallel()
	const classes = "isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint " +
		"ispunct isspace isupper isxdigit"
	const names = classes + " tolower toupper rand srand"
	got, want := library(t, names), reference(t, names)
	for c := int32(-1); c < 256; c++ {
		argument := uint64(uint32(c))
		for name := range strings.FieldsSeq(classes) {
			agree(t, got, want, func(m *instance) bool { return m.call(name, argument) != 0 }, "%s(%d)", name, c)
		}
		agree(t, got, want, func(m *instance) [5]uint64 {
			return [...]uint64{
				m.call("tolower", argument), m.call("toupper", argument), m.call("rand"),
				m.call("srand", argument), m.call("rand"),
			}
		}, "tolower, toupper and rand for %d", c)
	}
}

func TestSearchInRepetitiveText(t *testing.T) {
	t.Parallel()
	m, r := library(t, "strstr memmem"), newRandom()
	for range 2000 {
		run := strings.Repeat("a", 20+r.IntN(20))
		text, pattern := randomText(r, 12, run, run, run, "a", "b", "\xff"), run+randomText(r, 2, "b", "a", "\xff")
		want := uint64(0)
		if i := strings.Index(text, pattern); i >= 0 {
			want = slotA + uint64(i)
		}
		a, b := m.writeString(slotA, text), m.writeString(slotB, pattern)
		if x, y := m.call("strstr", a, b),
			m.call("memmem", a, uint64(len(text)), b, uint64(len(pattern))); x != want || y != want {
			t.Fatalf("%q in %q: strstr gives %#x and memmem %#x, want %#x", pattern, text, x, y, want)
		}
	}
}

func TestAtoi(t *testing.T) {
	t.Parallel()
	m := library(t, "atoi atoll")
	for text, want := range map[string]int64{
		"": 0, " \n+12x": 12, "-2147483648": math.MinInt32, "+-1": 0, "010": 10, "5000000000": 5e9,
	} {
		a := m.writeString(slotA, text)
		if long, short := int64(m.call("atoll", a)), int32(m.call("atoi", a)); long != want || short != int32(want) {
			t.Errorf("%q gives %d and %d, want %d", text, long, short, want)
		}
	}
}
