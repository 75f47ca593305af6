package gobind

// Names come from the module, so none reaches the output but as an identifier
// of our making or an escaped string.

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
)

// locals are the names that the code around and inside a wrapper uses.
const locals = `api at bit config context ctx err extend failf fillArray h ifAny item lend lendList lib m math
	narrow pointerTo readArray readList share stack value watch word writeArray written`

const predeclared = `any bool byte clear copy error false float32 float64 int int8 int16 int32 int64 len max min nil
	string true uint8 uint16 uint32 uint64`

func namesBut(list string) iface.Names {
	names := iface.Names{}
	for word := range strings.FieldsSeq(list) {
		names[word] = 1
	}
	return names
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
}

// exported returns a name in Go's style: list_parse is ListParse, Z_BEST_SPEED is ZBestSpeed.
func exported(name, fallback string) string {
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	var b strings.Builder
	for _, word := range wordsOf(name) {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if !token.IsExported(b.String()) {
		return fallback + b.String()
	}
	return b.String()
}

// local returns a name for a parameter. It has no underscore, so it hides no helper for a type.
func local(name, fallback string) string {
	name = exported(name, "")
	if !token.IsExported(name) {
		return fallback
	}
	name = strings.ToLower(name[:1]) + name[1:]
	if token.IsKeyword(name) || slices.Contains(strings.Fields(predeclared), name) {
		return name + "Arg"
	}
	return name
}

// shown returns a name for a comment.
func shown(name string) string {
	if quoted := strconv.QuoteToASCII(name); quoted[1:len(quoted)-1] != name || strings.Contains(name, " ") {
		return quoted
	}
	return name
}

// textIf returns text, or nothing.
func textIf(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}
