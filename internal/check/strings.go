package check

// <string.h>, <ctype.h>, and reading numbers. A function that can stop early reads no further.

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

const (
	noLimit = math.MaxInt64
	digits  = "0123456789abcdefghijklmnopqrstuvwxyz"
	spaces  = " \t\n\v\f\r"
)

func (c call) byteAt(p interp.Value, i int64) byte {
	x := c.Load(p.Plus(i), ir.I8)
	bits, defined := x.Bits()
	if defined != math.MaxUint64 {
		c.Defined(x, "a byte that @"+c.name+" reads")
	}
	return byte(bits)
}

// scan reads bytes up to a zero, or until goesOn refuses the last of those so far. It leaves that one out.
func (c call) scan(p interp.Value, limit int64, goesOn func(s []byte) bool) (s []byte) {
	for i := range limit {
		if s = append(s, c.byteAt(p, i)); s[i] == 0 || !goesOn(s) {
			return s[:i]
		}
	}
	return s
}

// stringAt reads up to a zero byte, or to the limit.
func (c call) stringAt(p interp.Value, limit int64) []byte {
	return c.scan(p, limit, func([]byte) bool { return true })
}

// span returns the start of the first argument, for as long as its bytes are in a set, or else are not.
func (c call) span(set []byte, inside bool) []byte {
	return c.scan(c.arg(0), noLimit, func(s []byte) bool { return slices.Contains(set, s[len(s)-1]) == inside })
}

// numeral returns as much of the first argument as could be a number. The string may go on for very long.
func (c call) numeral() []byte {
	lead := len(c.span([]byte(spaces+"+-"), true))
	return c.scan(c.arg(0), noLimit, func(s []byte) bool {
		return len(s) <= lead || strings.ContainsRune(digits, unicode.ToLower(rune(s[len(s)-1])))
	})
}

func (c call) string(i int) []byte { return c.stringAt(c.arg(i), noLimit) }

func (c call) length(i int, limit int64) int64 { return int64(len(c.stringAt(c.arg(i), limit))) }

func putString(c *interp.HostCall, p interp.Value, s []byte) {
	for i, b := range append(s[:len(s):len(s)], 0) {
		c.Fill(p.Plus(int64(i)), b, 1)
	}
}

func newString(c *interp.HostCall, s []byte) interp.Value {
	p := c.Allocate(int64(len(s))+1, heapAlign)
	putString(c, p, s)
	return p
}

// found returns the pointer to byte i of the first argument, or null if i is negative.
func (c call) found(i int) interp.Value {
	if i < 0 {
		return null
	}
	return c.arg(0).Plus(int64(i))
}

func (c call) compare(limit int64, stopsAtZero bool) interp.Value {
	for i := range limit {
		if x, y := c.byteAt(c.arg(0), i), c.byteAt(c.arg(1), i); x != y || x == 0 && stopsAtZero {
			return number(int(x) - int(y))
		}
	}
	return number(0)
}

// copyString copies at most limit bytes of the second argument, and returns where they end.
func (c call) copyString(to interp.Value, limit int64) interp.Value {
	n := c.length(1, limit)
	c.Copy(to, c.arg(1), n, false)
	return to.Plus(n)
}

// limit is argument i of a function such as strncmp, and no limit for its plain twin.
func (c call) limit(i int) int64 {
	if strings.HasPrefix(c.name, "strn") {
		return c.size(i)
	}
	return noLimit
}

func init() {
	// both defines a function and its twin that takes a limit.
	both := func(name, params string, body func(c call) interp.Value) {
		define("str"+name, params, body)
		define("strn"+name, params+"i", body)
	}
	define("memcpy memmove", "ppi", func(c call) interp.Value {
		c.Copy(c.arg(0), c.arg(1), c.size(2), c.name == "memmove")
		return c.arg(0)
	})
	define("memset", "pii", func(c call) interp.Value { c.Fill(c.arg(0), byte(c.Arg(1)), c.size(2)); return c.arg(0) })
	define("memcmp bcmp", "ppi", func(c call) interp.Value { return c.compare(c.size(2), false) })
	define("memchr", "pii", func(c call) interp.Value {
		for i := range c.size(2) {
			if c.byteAt(c.arg(0), i) == byte(c.Arg(1)) {
				return c.arg(0).Plus(i)
			}
		}
		return null
	})
	both("len", "p", func(c call) interp.Value { return number(c.length(0, c.limit(1))) })
	both("cmp", "pp", func(c call) interp.Value { return c.compare(c.limit(2), true) })
	both("dup", "p", func(c call) interp.Value { return newString(c.HostCall, c.stringAt(c.arg(0), c.limit(1))) })
	both("cat", "pp", func(c call) interp.Value {
		c.Fill(c.copyString(c.arg(0).Plus(c.length(0, noLimit)), c.limit(2)), 0, 1)
		return c.arg(0)
	})
	define("strcpy", "pp", func(c call) interp.Value { c.Fill(c.copyString(c.arg(0), noLimit), 0, 1); return c.arg(0) })
	define("stpcpy", "pp", func(c call) interp.Value {
		end := c.copyString(c.arg(0), noLimit)
		c.Fill(end, 0, 1)
		return end
	})
	define("strncpy", "ppi", func(c call) interp.Value {
		c.Fill(c.copyString(c.arg(0), c.size(2)), 0, c.size(2)-c.length(1, c.size(2)))
		return c.arg(0)
	})
	define("strchr", "pi", func(c call) interp.Value {
		wanted := byte(c.Arg(1))
		if n := int64(len(c.span([]byte{wanted}, false))); c.byteAt(c.arg(0), n) == wanted {
			return c.arg(0).Plus(n)
		}
		return null
	})
	define("strrchr", "pi", func(c call) interp.Value {
		return c.found(bytes.LastIndexByte(append(c.string(0), 0), byte(c.Arg(1))))
	})
	define("strstr", "pp", func(c call) interp.Value {
		wanted := c.string(1)
		read := c.scan(c.arg(0), noLimit, func(s []byte) bool { return !bytes.HasSuffix(s[:len(s)-1], wanted) })
		return c.found(bytes.Index(read, wanted))
	})
	define("strspn strcspn", "pp", func(c call) interp.Value {
		return number(len(c.span(c.string(1), c.name == "strspn")))
	})
	defineCharacters()
	define("atoi atol atoll", "p", func(c call) interp.Value {
		n, _ := parseInteger(c.numeral(), 10)
		return number(n.Int64())
	})
	define("strtol strtoul strtoll strtoull", "ppi", strtol)
}

func defineCharacters() {
	isAlnum := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for name, test := range map[string]func(rune) bool{
		"isalpha": unicode.IsLetter, "isdigit": unicode.IsDigit, "isalnum": isAlnum, "isspace": unicode.IsSpace,
		"isupper": unicode.IsUpper, "islower": unicode.IsLower, "isprint": unicode.IsPrint,
		"iscntrl":  unicode.IsControl,
		"ispunct":  func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) },
		"isxdigit": func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) },
	} {
		define(name, "i", func(c call) interp.Value {
			if c.Arg(0) <= unicode.MaxASCII && test(rune(c.Arg(0))) {
				return number(1)
			}
			return number(0)
		})
	}
	for name, change := range map[string]func(rune) rune{"toupper": unicode.ToUpper, "tolower": unicode.ToLower} {
		define(name, "i", func(c call) interp.Value {
			if c.Arg(0) > unicode.MaxASCII {
				return c.arg(0)
			}
			return number(int(change(rune(c.Arg(0)))))
		})
	}
}

// parseInteger also returns how many bytes make up the number.
func parseInteger(text []byte, base int) (*big.Int, int) {
	rest, sign := strings.TrimLeft(string(text), spaces), "+"
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+") {
		sign, rest = rest[:1], rest[1:]
	}
	countDigits := func(s string, base int) int {
		return len(s) - len(strings.TrimLeft(s, digits[:base]+strings.ToUpper(digits[:base])))
	}
	switch isHex := len(rest) > 2 && strings.EqualFold(rest[:2], "0x") && countDigits(rest[2:], 16) > 0; {
	case isHex && (base == 0 || base == 16):
		base, rest = 16, rest[2:]
	case base == 0 && strings.HasPrefix(rest, "0"):
		base = 8
	case base == 0:
		base = 10
	case base < 2 || base > len(digits):
		return new(big.Int), 0
	}
	count := countDigits(rest, base)
	if n, ok := new(big.Int).SetString(sign+rest[:count], base); ok {
		return n, len(text) - len(rest) + count
	}
	return new(big.Int), 0
}

func strtol(c call) interp.Value {
	n, length := parseInteger(c.numeral(), int(c.signed(2)))
	if c.Arg(1) != 0 {
		c.Store(c.arg(1), ir.Ptr, c.arg(0).Plus(int64(length)))
	}
	greatest, size := c.Result.Mask(), new(big.Int).Abs(n)
	if !strings.Contains(c.name, "u") { // for a negative number, the bits of the least
		greatest = greatest>>1 + uint64(max(-n.Sign(), 0))
	}
	if size.IsUint64() && size.Uint64() <= greatest {
		return interp.Word(uint64(n.Sign()) * size.Uint64())
	}
	if g := c.module.Lookup("errno"); g != nil {
		const outOfRange = 68 // WASI's ERANGE
		c.Store(c.machine.Address(g), ir.I32, number(outOfRange))
	}
	return interp.Word(greatest)
}
