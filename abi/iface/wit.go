package iface

import (
	"fmt"
	"strings"
)

// This file says what the functions of an interface are called in WIT, and which of them it can express.

// The names that the component tools look for.
const (
	ReallocExport    = "cabi_realloc"
	PostReturnPrefix = "cabi_post_"
)

// AdapterPrefix keeps an adapter's name apart from all others until the exports are renamed.
const AdapterPrefix = "wit:"

// Renamings returns the final name of each export that is linked under another.
func (i *Interface) Renamings() map[string]string {
	names := map[string]string{}
	for _, f := range i.Exports {
		if f.WIT != "" {
			names[AdapterPrefix+f.WIT] = f.WIT
		}
		if f.Moved {
			names[f.Name] = f.Symbol()
		}
	}
	return names
}

// IsAdapterSupport reports whether an export of a module with adapters serves only them.
func IsAdapterSupport(name string) bool {
	return name == ReallocExport || strings.HasPrefix(name, PostReturnPrefix)
}

// maxCanonicalWeight bounds the size of an adapter, which has code for every scalar.
const maxCanonicalWeight = 1000

// WhyNotWIT returns what keeps f out of a WIT world, or "".
func (f *Func) WhyNotWIT() string {
	for i, v := range f.Values() {
		which := "its result"
		if i < len(f.Params) {
			if which = fmt.Sprintf("parameter %d", i+1); v.Name != "" {
				which = fmt.Sprintf("parameter %q", v.Name)
			}
		}
		why := ""
		if v.Type.weight > maxCanonicalWeight {
			return which + " has too many members"
		}
		if v.Type.Contains(func(t *Type) bool { why = foreignToWIT(t); return why != "" }) {
			return which + " has " + why
		}
	}
	return ""
}

func foreignToWIT(t *Type) string {
	switch {
	case t.Kind == Address:
		return "a pointer (only debug metadata, from -g, can show that one is a string)"
	case t.Kind == Pointer:
		return "a pointer other than const char *"
	case t.IsRef():
		return "a reference"
	case t.Opaque:
		return "a type that WIT lacks, such as long double"
	case t.Kind == Union:
		return "a union"
	case t.Bits > 64:
		return "an integer of more than 64 bits"
	case t.IsAggregate() && t.Len() == 0:
		return "an empty " + t.String()
	}
	return ""
}

// WITNames hands out names that differ in more than their hyphens, as those of a component must.
type WITNames map[string]int

// Reserve takes a name, whether or not it is free.
func (n WITNames) Reserve(name string) { n[strings.ReplaceAll(name, "-", "")]++ }

// Unique returns name if it is free, and otherwise name with "-v" and a number.
func (n WITNames) Unique(name string) string {
	letters := strings.ReplaceAll(name, "-", "")
	if number := Names(n).Unique(letters, "v")[len(letters):]; number != "" {
		return name + "-" + number
	}
	return name
}

// KebabName returns the WIT identifier for a name: "parseHTTPHeader_2" becomes "parse-http-header2".
// A name without letters becomes fallback.
func KebabName(name, fallback string) string {
	isIn := func(i int, first, last byte) bool {
		return 0 <= i && i < len(name) && first <= name[i] && name[i] <= last
	}
	var b strings.Builder
	apart := false
	for i := range len(name) {
		switch upper := isIn(i, 'A', 'Z'); {
		case isIn(i, '0', '9'): // no word may start with a digit
			if b.Len() == 0 {
				b.WriteString(fallback)
			}
			b.WriteByte(name[i])
			apart = false
		case upper || isIn(i, 'a', 'z'):
			startsWord := upper && (!isIn(i-1, 'A', 'Z') || isIn(i+1, 'a', 'z'))
			if (apart || startsWord) && b.Len() > 0 {
				b.WriteByte('-')
			}
			b.WriteByte(name[i] | 0x20)
			apart = false
		default:
			apart = true
		}
	}
	if b.Len() == 0 {
		return fallback
	}
	return b.String()
}
